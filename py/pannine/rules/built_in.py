"""The games that come with Pan Nine. The site ships `compiled_source()` in place of this file."""

from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

from pannine.rules.cards import Card
from pannine.rules.files import parse_game
from pannine.rules.game import Game

_FOLDER = Path(__file__).parents[1] / "games"
_IMPORTS = """\
from pannine.rules.bets import Bet, OtherPays, Published, Row
from pannine.rules.cards import DECK
from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Winner
from pannine.rules.game import About, Game, Progressive, SideRules
from pannine.rules.pays import Pay
"""

BUILT_IN: list[Game] = sorted(
    (parse_game(path.read_text("utf-8"), built_in=True) for path in _FOLDER.glob("*.toml")),
    key=lambda game: game.about.place,
)


def compiled_source() -> str:
    """A module that holds the same games ready made, so that a first round parses no file."""
    return f"{_IMPORTS}BUILT_IN = [{', '.join(map(_written, BUILT_IN))}]\n"


def _written(value: object) -> str:
    if isinstance(value, Card):
        return f"DECK[{value.place}]"
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if is_dataclass(value):
        parts = [getattr(value, part.name) for part in fields(value)]
    elif isinstance(value, tuple):
        parts = list(value)
    else:
        return repr(value)
    name = "" if type(value) is tuple else type(value).__name__
    return f"{name}({''.join(_written(part) + ',' for part in parts)})"
