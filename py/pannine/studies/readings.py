"""The ways in which pasted text can be read as a shoe's results.

Only two have one meaning: a plain list, and a column headed as the winner that holds nothing but
results. For any other table the person chooses among its columns, its rows and its grid.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from pannine.play.roads import ROWS
from pannine.rules.errors import InputError
from pannine.rules.facts import Winner
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks
from pannine.studies.pasted import (
    DELIMITERS,
    PastedRow,
    commonest_delimiter,
    csv_rows,
    filled_rows,
    json_rows,
)
from pannine.studies.recorded import (
    MOST_RESULTS,
    NotAListError,
    Recorded,
    folded,
    read_results,
    require_room,
    require_size,
    result_in,
)

# Past these, a table is refused before any reading of it is worked out.
_LONGEST_SIDE, _MOST_CELLS, _MOST_RESULTS_TO_CHOOSE_FROM = 2_000, 60_000, 6_000
_RUN = re.compile("[BPT庄莊闲閒閑和]{2,}")
_WINNER_HEADING = re.compile(
    r"(?:(?:round|hand|game) )?(?:winners?|results?|outcomes?)|winning (?:side|hand)|who won"
    r"|won(?: by)?|ganador|resultados?|ket qua|ben thang|[结結]果|[赢贏]家|[胜勝]方"
)
_BOTH_PAIRS_HEADING = re.compile("pairs?|parejas?|doi|[对對]子")
_PAIR_HEADINGS = {
    "p": re.compile("(?:player|p)[ _]?pair|[闲閒]家?[对對]子?"),
    "b": re.compile("(?:banker|b)[ _]?pair|[庄莊]家?[对對]子?"),
}
_YES = frozenset({"1", "x", "y", "yes", "true", "si", "co", "是", "✓", "✔"})
_NO = frozenset({"", "0", "-", "n", "no", "false", "khong", "否"})

Rows = Sequence[PastedRow]
Grid = dict[tuple[int, int], Recorded]  # by row and column


class Layout(Enum):
    """Where in a text its results stand."""

    LIST = auto()
    COLUMN = auto()
    ROW = auto()
    COLUMN_PER_SIDE = auto()
    GRID_BY_ROWS = auto()
    GRID_BY_COLUMNS = auto()
    BIG_ROAD = auto()


class Reading(NamedTuple):
    """One way to read a text, with all that it would leave out."""

    results: tuple[Recorded, ...]
    layout: Layout
    place: int = 0  # the column's number from 1, or the row's line
    heading: str = ""
    rows_left_out: tuple[PastedRow, ...] = ()
    cells_left_out: tuple[str, ...] = ()  # other columns' headings, or a row's other cells


class Readings(NamedTuple):
    """All that can be made of a text: the one `certain` reading, or else `choices`."""

    certain: Reading | None
    choices: tuple[Reading, ...] = ()
    rows: tuple[PastedRow, ...] = ()


def certain_results(text: str) -> tuple[Recorded, ...]:
    """The results of a text that has one meaning. Raises `InputError` for any other."""
    if reading := readings_of(text).certain:
        return reading.results
    raise InputError(tr("That is not a plain list of results, so choose which part to read."))


@lru_cache(maxsize=4)
def readings_of(text: str) -> Readings:
    """Every way to read the text. Raises `InputError`, with the cause, if there is none."""
    require_size(len(text))
    text = as_it_looks(text)
    if "\0" in text:
        raise InputError(tr("That file is not text. Save the results as CSV, and open that."))
    try:
        listed = Reading(read_results(text), Layout.LIST)
    except NotAListError as fault:
        rows = _rows(text)
        found = _table_readings(rows)
        if not (found.certain or found.choices):
            found = _table_readings([_with_runs_spread(row) for row in rows])
        if found.certain or found.choices:
            return found
        raise _refusal(text, rows, fault) from None
    rows = _rows(text) if len(text.strip().splitlines()) > 1 else []
    if not _is_grid(rows):
        return Readings(listed)
    found = _table_readings([_with_runs_spread(row) for row in rows])
    return found if found.choices else found._replace(choices=(listed,))


def _refusal(text: str, rows: Rows, fault: NotAListError) -> InputError:
    if "\N{REPLACEMENT CHARACTER}" in text:
        advice = tr("That file is not in UTF-8, so its words may be garbled. Save it as CSV UTF-8.")
        return InputError(f"{advice} {fault}")
    if sum(len(row.cells) > 1 for row in rows) > 1:
        return InputError(
            tr("No column or row of that table holds results: B, P or T, or Banker, Player or Tie.")
        )
    return fault


# Splitting a text into cells


def _rows(text: str) -> list[PastedRow]:
    lines = text.splitlines()
    filled = [line.strip(" ") for line in lines if line.strip(DELIMITERS + " ")]
    rows = json_rows(text) if text.lstrip()[:1] in {"[", "{"} else None
    if rows is None:
        _require_table_size(len(filled))
        delimiter = commonest_delimiter(filled)
        spaced = [line for line in filled if " " in line and not result_in(line)]
        if delimiter and sum(delimiter in line for line in filled) >= len(spaced) / 2:
            rows = csv_rows(text, delimiter)
        else:
            rows = filled_rows(list(enumerate(_spaced_cells(lines), 1)))
    return rows


def _require_table_size(rows: int, columns: int = 1) -> None:
    if max(rows, columns) > _LONGEST_SIDE or rows * columns > _MOST_CELLS:
        require_room(rows * columns)


def _with_runs_spread(row: PastedRow) -> PastedRow:
    """The row with a cell for each result of a run such as `BBPT`."""
    spread = (list(cell) if _RUN.fullmatch(cell) else [cell] for cell in row.cells)
    return row._replace(cells=tuple(chain.from_iterable(spread)))


def _spaced_cells(lines: Sequence[str]) -> list[list[str]]:
    """Single letters keep the columns in which they were typed, gaps included."""
    filled = [line.rstrip() for line in lines if line.strip()]
    spaced_out = all(re.fullmatch(r"[ .-]*(?:[^\W\d](?:[ .-]+|$))*", line) for line in filled)
    # A big road's top row has no gap, and the rows under it do.
    closed_up = all(re.fullmatch("[BPT .-]+", line) for line in filled) and (
        1 < len(filled) <= ROWS and filled[0].isalpha() and not "".join(filled).isalpha()
    )
    if spaced_out or closed_up:
        starts = sorted({at for line in lines for at, key in enumerate(line) if key.isalpha()})
        _require_table_size(len(starts), sum(map(bool, lines)))
        return [[line[at : at + 1].strip(".-") for at in starts if line] for line in lines]
    return [[line] if result_in(line) else line.split() for line in lines]


def _is_grid(rows: Rows) -> bool:
    """Whether results stand both beside and under each other, so that their order is unknown."""
    runs_on = all(row.cells[-1] == "" and all(row.cells[:-1]) for row in rows[:-1])
    if len(rows) < 2 or (runs_on and len(rows[-1].cells) < len(rows[0].cells)):
        return False  # a list that was wrapped after its commas
    columns = {at for row in rows for at, cell in enumerate(row.cells) if result_in(cell)}
    return len(columns) > 1


# Reading a table


def _table_readings(rows: Rows) -> Readings:
    width = max((len(row.cells) for row in rows), default=0)
    _require_table_size(len(rows), width)
    columns = [_Column(rows, at, width) for at in range(width)]
    headed = [column for column in columns if column.rounds and column.is_headed_as_winner]
    if len(headed) == 1 and headed[0].holds_only_rounds:
        reading = headed[0].reading(headed[0].rounds)
        require_room(len(reading.results))
        return Readings(reading)
    if (in_all := sum(len(column.rounds) for column in columns)) > _MOST_RESULTS_TO_CHOOSE_FROM:
        require_room(in_all)
    columns.sort(key=lambda column: -len(column.rounds))
    down = [reading for column in columns for reading in column.readings()]
    across = list(filter(None, (_along_row(rows, row) for row in rows)))
    singles = [*across, *down] if width > len(rows) else [*down, *across]
    choices = [*_column_per_side(rows), *_grid_readings(rows), *singles]
    require_room(min((len(choice.results) for choice in choices), default=0))
    fitting = tuple(choice for choice in choices if len(choice.results) <= MOST_RESULTS)
    return Readings(None, fitting, tuple(rows))


class _Column:
    """One column of a table. Its `rounds` are the rows in which it holds a result."""

    def __init__(self, rows: Rows, at: int, width: int) -> None:
        self._rows, self._at, self._width = rows, at, width
        self.rounds = [row for row in rows if result_in(row.cell(at))]
        first = rows.index(self.rounds[0]) if self.rounds else 0
        self._headings = rows[first - 1] if first else PastedRow(0, ())
        self._body = rows[first:]
        self.is_headed_as_winner = bool(_WINNER_HEADING.fullmatch(folded(self._headings.cell(at))))

    @property
    def holds_only_rounds(self) -> bool:
        """Whether nothing in the column is in doubt. A blank row may begin another table."""
        last = self._body.index(self.rounds[-1])
        end = next(
            (n for n, row in enumerate(self._body) if n > last and row.after_gap), len(self._body)
        )
        filled = sum(bool(row.cell(self._at)) for row in self._body[:end])
        unheaded = any(
            result_in(cell) and not self._headings.cell(at)
            for row in self.rounds
            for at, cell in enumerate(row.cells)
        )
        return filled == len(self.rounds) == len(self._above_totals()) and not unheaded

    def _above_totals(self) -> list[PastedRow]:
        """The rounds without any last rows that could be each side's total instead."""
        rounds, at = self.rounds, self._at
        for start in range(max(1, len(rounds) - len(Winner)), len(rounds)):
            above, tail = rounds[:start], rounds[start:]
            if len({result_in(row.cell(at)) for row in tail}) < len(tail):
                continue
            counted = all(any(cell[:1].isdigit() for cell in row.cells) for row in tail)
            in_words = min(len(row.cell(at)) for row in tail) > max(len(r.cell(at)) for r in above)
            set_apart = tail[0].after_gap and not all(row.after_gap for row in above)
            unlike = all(_is_unlike(row, above) for row in tail)
            if counted and (unlike or set_apart or (in_words and len(tail) > 1)):
                return above
        return rounds

    def readings(self) -> Iterator[Reading]:
        """Nothing if most of the column is not results, and two if it may end in totals."""
        filled = sum(bool(row.cell(self._at)) for row in self._body)
        enough = len(self.rounds) > 1 and 2 * len(self.rounds) >= filled
        if enough or (self.rounds and self.is_headed_as_winner):
            if len(above := self._above_totals()) < len(self.rounds):
                yield self.reading(above)
            yield self.reading(self.rounds)

    def reading(self, rounds: Rows) -> Reading:
        """These rounds, with the pairs of any columns that are headed as pairs."""
        results = [result for row in rounds if (result := result_in(row.cell(self._at)))]
        unread = []
        for at in range(self._width):
            if (pairs := _pairs(self._headings.cell(at), rounds, at)) is not None:
                results = list(map(_with_pairs, results, pairs))
            elif at != self._at and any(row.cell(at) for row in rounds):
                unread.append(self._headings.cell(at) or tr("column {number}", number=at + 1))
        heading, read = self._headings.cell(self._at), set(rounds)
        if self.is_headed_as_winner:  # or else that row may be a mistyped round
            read.add(self._headings)
        others = tuple(row for row in self._rows if row not in read)
        return Reading(tuple(results), Layout.COLUMN, self._at + 1, heading, others, tuple(unread))


def _is_unlike(row: PastedRow, rounds: Rows) -> bool:
    """Whether a row lacks the number that each round begins with, or has one where none does."""
    if not row.cell(0)[:1].isdigit() and all(other.cell(0)[:1].isdigit() for other in rounds):
        return True
    numbers = (at for at, cell in enumerate(row.cells) if cell[:1].isdigit())
    return any(not any(other.cell(at) for other in rounds) for at in numbers)


def _pairs(heading: str, rounds: Rows, column: int) -> Sequence[str] | None:
    """Each round's pairs, if this is a column of pairs and all of it is understood."""
    heading = folded(heading)
    if not any(name.fullmatch(heading) for name in (_BOTH_PAIRS_HEADING, *_PAIR_HEADINGS.values())):
        return None
    cells = [folded(row.cell(column)) for row in rounds]
    if _BOTH_PAIRS_HEADING.fullmatch(heading):
        return cells if set(cells) <= {"", "p", "b", "pb", "bp"} else None
    for side, pattern in _PAIR_HEADINGS.items():
        if pattern.fullmatch(heading) and set(cells) <= _YES | _NO:
            return [side if cell in _YES else "" for cell in cells]
    return None


def _with_pairs(result: Recorded, pairs: str) -> Recorded:
    return result._replace(pairs="".join(side for side in "pb" if side in result.pairs + pairs))


def _along_row(rows: Rows, row: PastedRow) -> Reading | None:
    results = tuple(filter(None, map(result_in, row.cells)))
    others = tuple(cell for cell in row.cells if cell and not result_in(cell))
    # Two results side by side in a long table are a bet and a winner, and not a shoe.
    if len(results) < (2 if len(rows) < 3 else 3) or _is_row_of_sides(row):
        return None
    if len(rows) == 1 and 2 * len(results) < len(others):
        return None
    left_out = tuple(other for other in rows if other is not row)
    return Reading(results, Layout.ROW, row.line, "", left_out, others)


def _is_row_of_sides(row: PastedRow) -> bool:
    """Whether a row names each side once, in words, as a heading would."""
    named = [cell for cell in row.cells if result_in(cell)]
    in_words = all(len(cell) > 1 or not cell.isascii() for cell in named)
    return len(named) > 1 and in_words and len(set(map(result_in, named))) == len(named)


def _column_per_side(rows: Rows) -> Iterator[Reading]:
    """Under a heading that names the sides, a round is a row with a mark in just one of them."""
    top = next((n for n, row in enumerate(rows) if any(map(result_in, row.cells))), None)
    if top is None:
        return
    sides = {at: side for at, cell in enumerate(rows[top].cells) if (side := result_in(cell))}
    if len(sides) < 2 or len(set(sides.values())) < len(sides):
        return
    results, left_out = [], list(rows[:top])
    for row in rows[top + 1 :]:
        marks = {at: mark for at in sides if (mark := folded(row.cell(at))) not in _NO}
        at, mark = next(iter(marks.items())) if len(marks) == 1 else (0, "")
        if mark and (mark in _YES or result_in(mark) == sides[at]):
            results.append(sides[at])
        else:
            left_out.append(row)
    if 2 * len(results) >= len(rows) - top - 1 and results:
        yield Reading(tuple(results), Layout.COLUMN_PER_SIDE, rows_left_out=tuple(left_out))


def _grid_readings(rows: Rows) -> Iterator[Reading]:
    body = [row for row in rows if any(map(result_in, row.cells))]
    grid = {
        (down, across): result
        for down, row in enumerate(body)
        for across, cell in enumerate(row.cells)
        if (result := result_in(cell))
    }
    if len(body) < 2 or (len(grid) == len(body) and not _is_grid(rows)):
        return
    by_columns = tuple(grid[place] for place in sorted(grid, key=lambda place: place[::-1]))
    orders = {Layout.GRID_BY_ROWS: tuple(grid.values()), Layout.GRID_BY_COLUMNS: by_columns}
    road = _along_big_road(grid, longest_tails=False) or _along_big_road(grid, longest_tails=True)
    if road and len(body) <= ROWS:
        orders = {Layout.BIG_ROAD: road} | {
            k: order for k, order in orders.items() if order != road
        }
    left_out = tuple(row for row in rows if row not in body)
    others = tuple(cell for row in body for cell in row.cells if cell and not result_in(cell))
    for layout, results in orders.items():
        yield Reading(results, layout, rows_left_out=left_out, cells_left_out=others)


def _along_big_road(grid: Grid, *, longest_tails: bool) -> tuple[Recorded, ...]:
    """A streak runs down its column, and turns right once blocked. Empty if that misses a cell.

    Where a tail meets the foot of a later streak of its side, it either goes on or stops.
    """
    path: Grid = {}
    for head in [place for place in grid if place[0] == 0]:
        (down, across), turned, side = head, False, grid[head].winner
        if path and head not in path and side is next(reversed(path.values())).winner:
            return ()  # two streaks of one side never stand next to each other
        while (result := grid.get((down, across))) and (down, across) not in path:
            column = [grid.get((row, across)) for row in range(down + 1)]
            is_foot = turned and all(cell and cell.winner is side for cell in column)
            if result.winner is not side or (is_foot and not longest_tails):
                break
            path[down, across] = result
            turned = turned or down + 1 == ROWS or (down + 1, across) in path
            down, across = (down, across + 1) if turned else (down + 1, across)
    return tuple(path.values()) if len(path) == len(grid) else ()
