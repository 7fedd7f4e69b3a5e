"""Pasted text as a table: a spreadsheet's cells, a CSV file or JSON."""

import csv
import io
import json
from collections.abc import Sequence
from typing import NamedTuple

from pannine.rules.errors import InputError
from pannine.rules.language import tr

DELIMITERS = "\t;,|"


class PastedRow(NamedTuple):
    """A row that is not blank, with the number of the line on which it begins."""

    line: int
    cells: tuple[str, ...]
    after_gap: bool = False  # whether a blank row stands just above it

    def cell(self, column: int) -> str:
        """The text in a column, counted from 0. It is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        """The filled cells, for quoting the row to a person."""
        return ", ".join(filter(None, self.cells))


def commonest_delimiter(lines: Sequence[str], candidates: str = DELIMITERS) -> str:
    """The candidate that is on the most lines, the earlier of equals; empty if none is on any."""
    counts = {mark: sum(mark in line for line in lines) for mark in candidates}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def csv_rows(text: str, delimiter: str) -> list[PastedRow]:
    """The rows of CSV text, in which a quoted cell may hold line breaks. Raises `InputError`."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return filled_rows([(reader.line_num, cells) for cells in reader])
    except csv.Error as error:
        raise InputError(tr("That is not a table that can be read: {cause}", cause=error)) from None


def filled_rows(records: Sequence[tuple[int, Sequence[str]]]) -> list[PastedRow]:
    """The rows that hold anything, from each record's last line number and its cells."""
    rows: list[PastedRow] = []
    first_line, after_gap = 1, False
    for last_line, cells in records:
        tidy = tuple(" ".join(cell.split()) for cell in cells)
        if any(tidy):
            rows.append(PastedRow(first_line, tidy, after_gap))
        first_line, after_gap = last_line + 1, not any(tidy)
    return rows


def json_rows(text: str) -> list[PastedRow] | None:
    """The rows of a JSON list, with any objects' keys as a heading; None if it is not JSON."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, list | dict):
        return None
    return filled_rows([(n, list(map(_cell, row))) for n, row in enumerate(_table(value), 1)])


def _table(value: list[object] | dict[str, object]) -> Sequence[Sequence[object]]:
    if isinstance(value, dict):
        lists = {key: member for key, member in value.items() if isinstance(member, list)}
        if not lists:
            return [[key, member] for key, member in value.items()]
        return [row for key, items in lists.items() for row in [[key], *_table(items)]]
    keys = list({key: None for item in value if isinstance(item, dict) for key in item})
    if keys:
        objects = (item if isinstance(item, dict) else {keys[0]: item} for item in value)
        return [list(keys), *([item.get(key) for key in keys] for item in objects)]
    return [item if isinstance(item, list) else [item] for item in value]


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="replace").decode()  # JSON can escape half of a surrogate pair
