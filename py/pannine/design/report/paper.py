"""Fitting sheets to a printed page."""

import re
from collections.abc import Sequence

from pannine.sheets.sheet import Sheet, SheetCell

_FIGURES_ACROSS = 7


def _is_nothing(cell: SheetCell) -> bool:
    return not cell if isinstance(cell, str) else not re.search("[1-9]", cell.text)


def with_columns(sheet: Sheet, places: Sequence[int]) -> Sheet:
    """The sheet with only these columns after the rows' headings."""
    headings, total = (
        [row[at] for at in (0, *places) if row] for row in (sheet.headings, sheet.total)
    )
    rows = [[row[at] for at in (0, *places)] for row in sheet.rows]
    return sheet._replace(headings=list(map(str, headings)), rows=rows, total=total)


def without_empty_columns(sheet: Sheet) -> Sheet:
    """The sheet without the columns that are blank or zero throughout."""
    places = range(1, len(sheet.headings))
    return with_columns(
        sheet, [n for n in places if not all(_is_nothing(r[n]) for r in sheet.rows)]
    )


def without_empty_rows(sheet: Sheet) -> Sheet:
    """The sheet without the rows that are blank or zero throughout."""
    return sheet._replace(rows=[row for row in sheet.rows if not all(map(_is_nothing, row[1:]))])


def across_pages(sheet: Sheet) -> list[Sheet]:
    """The sheet split into parts of even width, so that none is too wide to print."""
    places = range(1, len(sheet.headings))
    parts = -(-len(places) // _FIGURES_ACROSS)
    width = -(-len(places) // parts) if parts else 1
    return [with_columns(sheet, places[at : at + width]) for at in range(0, len(places), width)]
