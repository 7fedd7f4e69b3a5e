"""The five roads of a baccarat scoreboard, built a result at a time."""

from typing import NamedTuple

ROWS = 6
PLAYER, BANKER, TIE = "P", "B", "T"
RED, BLUE = "red", "blue"
# How many streaks back each derived road looks.
DERIVED = {"big_eye": 1, "small": 2, "cockroach": 3}


class Cell(NamedTuple):
    """A mark on a road, with its column and row."""

    column: int
    row: int
    mark: str


class Road:
    """A road with a column for each streak, which turns right at the bottom or at a tail."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.columns = 0
        self._taken: set[tuple[int, int]] = set()
        self._head = -1  # the last column used in the top row
        self._turned = False

    def add(self, mark: str) -> None:
        """Place the next mark."""
        if self.cells and self.cells[-1].mark == mark:
            column, row, _ = self.cells[-1]
            self._turned = self._turned or row + 1 == ROWS or (column, row + 1) in self._taken
            column, row = (column + 1, row) if self._turned else (column, row + 1)
        else:
            column, row, self._turned = self._head + 1, 0, False
        if row == 0:
            self._head = column
        self.cells.append(Cell(column, row, mark))
        self._taken.add((column, row))
        self.columns = max(self.columns, column + 1)


class Roads:
    """Every road of one shoe."""

    def __init__(self) -> None:
        self.beads: list[Cell] = []
        self.big = Road()
        self.derived = {name: Road() for name in DERIVED}
        self.ties = [0]  # after each mark of the big road; leading ties go on its first
        self.totals = dict.fromkeys((BANKER, PLAYER, TIE), 0)
        self._streaks: list[int] = []

    def add(self, winner: str) -> None:
        """Add a round's winner to every road."""
        self.beads.append(Cell(*divmod(len(self.beads), ROWS), winner))
        self.totals[winner] += 1
        if winner == TIE:
            self.ties[-1] += 1
            return
        for name, colour in self.ask(winner).items():
            if colour:
                self.derived[name].add(colour)
        if self._continues(winner):
            self._streaks[-1] += 1
        else:
            self._streaks.append(1)
        if self.big.cells:
            self.ties.append(0)
        self.big.add(winner)

    def ask(self, winner: str) -> dict[str, str | None]:
        """The mark that a win for this side would add to each derived road."""
        streaks = self._streaks
        if self._continues(winner):
            streak, depth = len(streaks) - 1, streaks[-1]
        else:
            streak, depth = len(streaks), 0

        def colour(back: int) -> str | None:
            if depth:
                return None if streak < back else BLUE if streaks[streak - back] == depth else RED
            if streak <= back:
                return None
            return RED if streaks[streak - 1] == streaks[streak - 1 - back] else BLUE

        return {name: colour(back) for name, back in DERIVED.items()}

    def _continues(self, winner: str) -> bool:
        return bool(self.big.cells) and self.big.cells[-1].mark == winner
