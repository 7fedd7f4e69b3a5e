"""A table of figures, described once. `display` and `spreadsheet` render it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pannine.odds.figures import chance_text, decimal, nearest, percent
from pannine.rules.money import DOLLAR, dollars, signed_dollars

Real = Fraction | float


class Figure(NamedTuple):
    """A number as it is shown, and unrounded for CSV: shares as fractions, money in dollars."""

    text: str
    values: tuple[Real | str, ...]  # the figure, then the ends of its 95% interval if it has one
    interval: tuple[str, str] | None = None


Cell = Figure | str


class Sheet(NamedTuple):
    """Each row begins with its heading."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    total: Sequence[Cell] = ()  # a last row, set apart
    # Either puts a row's heading above its figures on a phone.
    layout: Literal["", "stacks", "return-table"] = ""


def whole(value: int) -> Figure:
    """A whole number."""
    return Figure(f"{value:,}", (value,))


def number(value: Real, places: int, *, signed: bool = False) -> Figure:
    """To so many decimals."""
    return Figure(decimal(value, places, signed=signed), (value,))


def share(value: Real, places: int = 2, *, signed: bool = False) -> Figure:
    """A percentage."""
    return Figure(percent(value, places, signed=signed), (value,))


def chance(value: Real, places: int = 2) -> Figure:
    """A probability, which is never rounded to impossible or to certain."""
    return Figure(chance_text(value, places), (value,))


def money(cents: Real, *, signed: bool = False, exact: bool = True) -> Figure:
    """An amount, to the nearest cent. Unless `exact`, whole dollars go without their cents."""
    write = signed_dollars if signed else dollars
    return Figure(write(nearest(cents), exact=exact), (Fraction(cents) / DOLLAR,))


def result(cents: Real) -> Figure:
    """A gain or a loss."""
    return money(cents, signed=True)


def estimated(estimate: Mapping[str, Any], show: Callable[[float], Figure]) -> Figure:
    """A `studies.intervals.Estimate`, with its interval if it has one."""
    value, low, high = show(estimate["value"]), show(estimate["low"]), show(estimate["high"])
    if estimate["low"] == estimate["high"]:
        return value
    ends = None if low.text == high.text else (low.text, high.text)
    return Figure(value.text, value.values + low.values + high.values, ends)
