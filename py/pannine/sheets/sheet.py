"""A table of figures, described once. `display` and `spreadsheet` render it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import floor, log10
from typing import Any, Literal, NamedTuple

from pannine.odds.figures import chance_text, decimal, nearest, percent
from pannine.rules.money import DOLLAR, dollars, signed_dollars

Real = Fraction | float


class Figure(NamedTuple):
    """A number as it is shown, and unrounded for CSV: shares as fractions, money in dollars."""

    text: str
    values: tuple[Real | str, ...]  # the figure, then the ends of its 95% interval if it has one
    interval: tuple[str, str] | None = None


SheetCell = Figure | str


class Sheet(NamedTuple):
    """A table of figures. The first cell of each row is its heading."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[SheetCell]]
    total: Sequence[SheetCell] = ()  # a last row, set apart
    # Either puts a row's heading above its figures on a phone.
    layout: Literal["", "stacks", "return-table"] = ""


def whole(value: int) -> Figure:
    """A whole number, with thousands marks."""
    return Figure(f"{value:,}", (value,))


def number(value: Real, places: int, *, signed: bool = False) -> Figure:
    """A number to so many decimals."""
    return Figure(decimal(value, places, signed=signed), (value,))


def never_zero(value: Real, places: int) -> Figure:
    """A number to so many decimals, or to three significant digits if it is too small for those."""
    if 0 < (size := abs(float(value))) < 10 ** (1 - places):
        places = 2 - floor(log10(size))
    return number(value, places)


def share(value: Real, places: int = 2, *, signed: bool = False) -> Figure:
    """A fraction shown as a percentage."""
    return Figure(percent(value, places, signed=signed), (value,))


def chance(value: Real, places: int = 2) -> Figure:
    """A probability, which is never rounded to impossible or to certain."""
    return Figure(chance_text(value, places), (value,))


def money(cents: Real, *, signed: bool = False, exact: bool = True) -> Figure:
    """An amount, to the nearest cent. Unless `exact`, whole dollars go without their cents."""
    write = signed_dollars if signed else dollars
    return Figure(write(nearest(cents), exact=exact), (Fraction(cents) / DOLLAR,))


def result(cents: Real) -> Figure:
    """A gain or a loss in cents, shown with its sign."""
    return money(cents, signed=True)


def estimated(estimate: Mapping[str, Any], show: Callable[[float], Figure]) -> Figure:
    """A `studies.intervals.Estimate`, with its interval if it has one."""
    value, low, high = show(estimate["value"]), show(estimate["low"]), show(estimate["high"])
    if estimate["low"] == estimate["high"]:
        return value
    ends = None if low.text == high.text else (low.text, high.text)
    return Figure(value.text, value.values + low.values + high.values, ends)
