"""Keeping the scorecard's roads on the page, so that a press redraws only their ends."""

from typing import NamedTuple

from pannine.play.roads import Roads
from pannine.play.rounds import DEALER_PAIR, PLAYER_PAIR
from pannine.studies.recorded import Recorded
from pannine.web.kit.roads import ROAD_NAMES, cells_of, mark, widths_of

_PAIR_CODES = {"": 0, "p": PLAYER_PAIR, "b": DEALER_PAIR, "pb": PLAYER_PAIR + DEALER_PAIR}


class RoadChange(NamedTuple):
    """What must be done to one road's element."""

    keep: int  # how many of its marks stay
    added: str  # the markup of those that follow them
    style: str
    columns: int


class RoadMarks:
    """Remembers which results the page's roads show."""

    def __init__(self) -> None:
        self._results: tuple[Recorded, ...] = ()
        self._drawn = dict.fromkeys(ROAD_NAMES, 0)

    def changes(self, results: tuple[Recorded, ...], roads: Roads) -> dict[str, RoadChange]:
        """What turns each road into that of these results, by the road's name."""
        if results == self._results and results:
            return {}
        shared = min(len(results), len(self._results))
        continues = results[:shared] == self._results[:shared]
        beads = "".join([f"{winner} {_PAIR_CODES[pairs]}" for winner, pairs in results])
        styles, changes = widths_of(roads), {}
        for name, cells in cells_of(roads).items():
            # The last mark is drawn again, since ties may have come or gone on it.
            keep = max(0, min(self._drawn[name], len(cells)) - 1) if continues else 0
            added = (mark(name, n, cells[n], roads, beads) for n in range(keep, len(cells)))
            columns = max((cell.column + 1 for cell in cells[-100:]), default=0)
            changes[name] = RoadChange(keep, "".join(added), styles[name], columns)
            self._drawn[name] = len(cells)
        self._results = results
        return changes
