"""The modules of `pannine` that the browser gets in another form, to start sooner."""

from dataclasses import fields, is_dataclass
from enum import Enum

from pannine.odds.ranking import higher_score_wins
from pannine.odds.road import road_of
from pannine.odds.selection import points_enumerator
from pannine.rules import built_in, catalogue_text
from pannine.rules.cards import Card
from pannine.rules.games import GAMES, OPENING_GAME
from sitebuild.project import Files

_GAME_IMPORTS = """\
from pannine.rules.bets import Bet, OtherPays, Published, Row
from pannine.rules.cards import DECK
from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Winner
from pannine.rules.game import About, Game, Progressive, SideRules
from pannine.rules.pays import Pay
"""


def replacements() -> Files:
    return {
        # The public API would bring in the whole Lab.
        "__init__.py": b"",
        "rules/built_in.py": games_source().encode(),
        "rules/catalogue_text.py": f"TEXT = {catalogue_text.TEXT!r}\n".encode(),
        "odds/ready_made.py": _opening_round().encode(),
    }


def games_source() -> str:
    """A module that holds the built-in games as values, so that a first round parses no file."""
    return f"{_GAME_IMPORTS}BUILT_IN = [{', '.join(map(_written, built_in.BUILT_IN))}]\n"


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


def _opening_round() -> str:
    bets = [bet for bet in (*OPENING_GAME.bets, road_of(OPENING_GAME)) if not bet.card_facts]
    enumerator = points_enumerator(OPENING_GAME.deal, bets)
    lanes, terms = enumerator.next_round_terms()
    ranking = [higher_score_wins(game) for game in GAMES.values()]
    return (
        "from pannine.rules.games import GAMES, OPENING_GAME\n"
        f"HIGHER_SCORE_WINS = dict(zip(GAMES.values(), {ranking!r}))\n"
        f"NEXT_ROUND = {{(OPENING_GAME.deal, {enumerator.keys!r}): "
        f"({lanes!r}, dict({tuple(terms.items())!r}))}}\n"
    )
