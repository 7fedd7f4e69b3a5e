"""CSV that a spreadsheet opens cleanly."""

import csv
import io
import re
from collections.abc import Iterable

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?%?")
_FORMULA = re.compile(r"\s*[-=+@]|[\t\r]")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, in which text is never read as a formula."""
    out = io.StringIO()
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    out.write("\ufeff")
    csv.writer(out).writerows([_cell(str(value)) for value in row] for row in rows)
    return out.getvalue()


def _cell(text: str) -> str:
    number = text.replace("\u2212", "-")
    if _NUMBER.fullmatch(number):
        return number
    return "'" + text if _FORMULA.match(text) else text
