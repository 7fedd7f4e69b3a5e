"""The road's mark, written as a bet so that it is tallied as any other is."""

from functools import lru_cache

from pannine.rules.bets import Bet, Row
from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Side, Winner
from pannine.rules.game import Game

ROAD = ""  # its key, which no bet of a file can have

_SCORES = tuple(Node("score", group=side.value) for side in Side)


@lru_cache(maxsize=16)
def road_of(game: Game) -> Bet:
    """A bet whose rows are the road's marks. It agrees with `Game.road_mark`."""
    marked = (pair for bet in game.marking_bets for pair in bet.settled_by(lambda row: row.mark))
    marks = [(row.mark, tree) for row, tree in marked if row.mark]
    marks.append((Winner.PLAYER, Node("compare", _SCORES, (">",))))
    marks.append((Winner.DEALER, Node("compare", _SCORES, ("<",))))
    rows = [Row(mark.value, "", when=Condition("", tree)) for mark, tree in marks]
    name = "".join(f"bets.{bet.key}" for bet in game.marking_bets[:1])
    last, order = Row(Winner.TIE.value, ""), tuple(mark.value for mark in Winner)
    return Bet(ROAD, name, required=False, minimum=0, maximum=0, rows=(*rows, last), order=order)
