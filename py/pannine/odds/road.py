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
    """Its rows' keys are the marks. It agrees with `Game.road_mark`."""
    marks: list[tuple[Winner, Node]] = []
    for bet in game.marking_bets:
        unmarked: list[Node] = []  # the earlier rows that would leave the mark to the scores
        for row in bet.rows:
            if row.when and row.mark:
                marks.append((row.mark, Node("and", (row.when.tree, *unmarked))))
            elif row.when:
                unmarked.append(Node("not", (row.when.tree,)))
    marks.append((Winner.PLAYER, Node("compare", _SCORES, (">",))))
    marks.append((Winner.DEALER, Node("compare", _SCORES, ("<",))))
    rows = [Row(mark.value, "", when=Condition("", tree)) for mark, tree in marks]
    name = "".join(f"bets.{bet.key}" for bet in game.marking_bets[:1])
    last, order = Row(Winner.TIE.value, ""), tuple(mark.value for mark in Winner)
    return Bet(ROAD, name, required=False, minimum=0, maximum=0, rows=(*rows, last), order=order)
