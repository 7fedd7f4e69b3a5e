"""Settings that change how a table is shown and never what it deals."""

from typing import NamedTuple

from pannine.rules.money import DOLLAR

PACES = ("casino", "quick", "instant")
COACH_MODES = ("hint", "quiz", "off")


class Preferences(NamedTuple):
    """The player's settings."""

    pace: str = "casino"
    sound: bool = True
    coach: str = "hint"  # `quiz` keeps the hint until the player has chosen
    practice: bool = False  # where the best cards play, pick them before the dealer turns over
    chip: int = 5 * DOLLAR
    squeeze: bool = False
    taught: tuple[str, ...] = ()  # the games whose first round needs no guide
    squeeze_offered: bool = False
    all_roads: bool = False  # on a wide screen, in a game that has the big road alone
