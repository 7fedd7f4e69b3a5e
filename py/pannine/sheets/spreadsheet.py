"""CSV that a spreadsheet opens cleanly."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from pannine.sheets.sheet import Real, Sheet, SheetCell

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?%?")
# Excel keeps 15 digits of a number. With underscores it is text to Excel, and a number to Python.
_TOO_LONG_FOR_EXCEL = re.compile(r"[1-9][0-9]{15,999}")
_FORMULA = re.compile(r"\s*[-=+@]|[\t\r]")
_INTERVAL_COLUMNS = ("", ", 95% low", ", 95% high")


def to_csv(rows: Iterable[Iterable[object]], *, decimal_comma: bool = False) -> str:
    """The rows as CSV, in which text is never read as a formula and no digit is lost.

    Where the decimal mark is a comma, Excel expects `4,75`, and semicolons between cells.
    """
    out, (mark, delimiter) = io.StringIO(), ",;" if decimal_comma else ".,"
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    out.write("\ufeff")
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerows([_cell(str(value), mark) for value in row] for row in rows)
    return out.getvalue()


def _cell(text: str, decimal_mark: str) -> str:
    number = text.replace("\u2212", "-")
    if _TOO_LONG_FOR_EXCEL.fullmatch(number):
        return f"{int(number):_}"
    if _NUMBER.fullmatch(number):
        return number.replace(".", decimal_mark)
    return "'" + text if _FORMULA.match(text) else text


def sheet_rows(sheet: Sheet) -> Iterator[list[str]]:
    """A sheet's headings and unrounded figures. An interval has columns of its own."""
    rows = [[_unrounded(cell) for cell in row] for row in [*sheet.rows, sheet.total] if row]
    widths = [max((len(row[at]) for row in rows), default=1) for at in range(len(sheet.headings))]
    yield [
        heading + part
        for heading, width in zip(sheet.headings, widths, strict=True)
        for part in _INTERVAL_COLUMNS[:width]
    ]
    for row in rows:
        yield [
            text
            for texts, width in zip(row, widths, strict=True)
            for text in [*texts, "", ""][:width]
        ]


def _unrounded(cell: SheetCell) -> list[str]:
    return [cell] if isinstance(cell, str) else [_in_full(value) for value in cell.values] or [""]


def _in_full(value: Real | str) -> str:
    if isinstance(value, str):
        return value
    return str(int(value)) if value == int(value) else repr(float(value))
