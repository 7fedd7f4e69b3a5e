"""The person's settings. They change how a table is shown, and never what it deals."""

from typing import NamedTuple

from pannine.play.chips import chips_for
from pannine.play.state import Act, TableState
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR

PACES = ("casino", "quick", "instant")
COACH_MODES = ("hint", "quiz", "off")


class Preferences(NamedTuple):
    """What a person has chosen, and which introductions they have seen."""

    pace: str = "casino"
    sound: bool = True
    coach: str = "hint"  # `quiz` keeps the hint until the player has chosen
    practice: bool = False  # where the best cards play, pick them before the dealer turns over
    chip: int = 5 * DOLLAR
    squeeze: bool = False
    taught: tuple[str, ...] = ()  # the games whose first round needs no guide
    squeeze_offered: bool = False
    all_roads: bool = False  # on a wide screen, in a game that has the big road alone

    def chip_for(self, game: Game) -> int:
        """The chosen chip or, where this game's rack has no such chip, the table's minimum."""
        return self.chip if self.chip in chips_for(game) else game.limits[0]

    def coach_at(self, table: TableState) -> str:
        """Which of `COACH_MODES` applies at a table, whose modes may silence the coach."""
        return "off" if table.refusal(Act.COACH) else self.coach

    def needs_guide(self, table: TableState) -> bool:
        """Whether the person has yet to finish a first round of the table's game."""
        return table.game_key not in self.taught

    def offers_squeeze(self, table: TableState) -> bool:
        """Whether to suggest the squeeze: once, beside the first result after the guide."""
        known = self.squeeze or self.squeeze_offered
        return table.result_on_view and not (known or self.needs_guide(table) or table.modes)

    def after_seeing(self, table: TableState) -> "Preferences":
        """These preferences once the person moves on from the result that the table shows."""
        if self.offers_squeeze(table):
            return self._replace(squeeze_offered=True)
        if table.result_on_view and self.needs_guide(table):
            return self._replace(taught=(*self.taught, table.game_key))
        return self
