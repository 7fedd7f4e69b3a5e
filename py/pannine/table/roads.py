"""The bead plate and the big road, laid out as baccarat scoreboards do."""

from typing import NamedTuple

from pannine.table.rounds import TIE

ROWS = 6


class Mark(NamedTuple):
    """A cell of a scoreboard."""

    column: int
    row: int
    winner: str
    figure: int  # on the bead plate the winning score; on the big road the ties that followed


def bead_plate(road: str) -> list[Mark]:
    """Every round of `Run.road`, down each column in turn."""
    return [
        Mark(*divmod(place, ROWS), winner, int(score))
        for place, (winner, score) in enumerate(zip(road[::2], road[1::2], strict=True))
    ]


def big_road(winners: str) -> list[Mark]:
    """A column for each streak, which turns right for good at the bottom or at another's tail.

    Ties are counted on the last result, and leading ties on the first.
    """
    marks: list[Mark] = []
    taken: set[tuple[int, int]] = set()
    head, turned = -1, False
    leading = len(winners) - len(winners.lstrip(TIE))
    for winner in winners[leading:]:
        if winner == TIE:
            marks[-1] = marks[-1]._replace(figure=marks[-1].figure + 1)
            continue
        if marks and marks[-1].winner == winner:
            column, row = marks[-1].column, marks[-1].row
            turned = turned or row + 1 == ROWS or (column, row + 1) in taken
            column, row = (column + 1, row) if turned else (column, row + 1)
        else:
            column, row, turned = head + 1, 0, False
        if row == 0:
            head = column
        marks.append(Mark(column, row, winner, 0 if marks else leading))
        taken.add((column, row))
    return marks or ([Mark(0, 0, TIE, leading)] if leading else [])
