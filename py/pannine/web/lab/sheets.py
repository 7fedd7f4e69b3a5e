"""Tables of figures, described once for the page and for CSV."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import htpy as h

from pannine.odds.figures import decimal, percent
from pannine.rules.money import DOLLAR, dollars, signed_dollars
from pannine.studies.intervals import Estimate

Real = Fraction | float
_IN_CSV = ("", ", 95% low", ", 95% high")


class Figure(NamedTuple):
    """A number as it is shown, and unrounded for CSV: shares as fractions, money in dollars."""

    text: str
    values: tuple[Real, ...]  # the figure, then the ends of its interval if it has one
    interval: tuple[str, str] | None = None


SheetCell = Figure | str


class Sheet(NamedTuple):
    """Each row begins with its heading."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[SheetCell]]
    stacks: bool = False  # on a phone, each row's heading goes above its figures
    wide: bool = False  # and there its second column of figures needs twice the room


def whole(value: int) -> Figure:
    """A whole number."""
    return Figure(f"{value:,}", (value,))


def number(value: Real, places: int, *, signed: bool = False) -> Figure:
    """To so many decimals."""
    return Figure(decimal(value, places, signed=signed), (value,))


def share(value: Real, places: int = 2, *, signed: bool = False) -> Figure:
    """A percentage."""
    return Figure(percent(value, places, signed=signed), (value,))


def chance(value: Real) -> Figure:
    """A probability, which is never rounded to impossible or to certain."""
    if 0 < value < 0.00005:
        return Figure("under 0.01%", (value,))
    return Figure("over 99.99%", (value,)) if 0.99995 <= value < 1 else share(value)


def money(cents: Real, *, signed: bool = False, exact: bool = True) -> Figure:
    """An amount, to the nearest cent."""
    write = signed_dollars if signed else dollars
    return Figure(write(_nearest(cents), exact=exact), (Fraction(cents) / DOLLAR,))


def _nearest(cents: Real) -> int:
    """Halves go away from zero, as in every other figure."""
    return int(abs(Fraction(cents)) + Fraction(1, 2)) * (-1 if cents < 0 else 1)


def result(cents: Real) -> Figure:
    """A gain or a loss."""
    return money(cents, signed=True)


def estimated(estimate: Estimate, show: Callable[[float], Figure]) -> Figure:
    """A figure with its interval, if it has one."""
    value, low, high = show(estimate["value"]), show(estimate["low"]), show(estimate["high"])
    if estimate["low"] == estimate["high"]:
        return value
    ends = None if low.text == high.text else (low.text, high.text)
    return Figure(value.text, value.values + low.values + high.values, ends)


def sheet_table(sheet: Sheet) -> h.Element:
    """The sheet on the page."""
    return h.div(".scroll-x", tabindex=0, role="group", aria_label=sheet.caption)[
        h.table(class_=["figures", "lab-sheet", {"stacks": sheet.stacks, "wide": sheet.wide}])[
            h.caption[sheet.caption],
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in sheet.headings)]],
            h.tbody[
                (
                    h.tr[h.th(scope="row")[_shown(first)], (h.td[_shown(cell)] for cell in rest)]
                    for first, *rest in sheet.rows
                )
            ],
        ]
    ]


def _shown(cell: SheetCell) -> h.Node:
    if isinstance(cell, str):
        return cell
    return [cell.text, " ", h.small[interval_of(cell)]] if cell.interval else cell.text


def interval_of(figure: Figure) -> h.Node:
    """`low to high`, which may wrap, but never between a sign and its amount."""
    return figure.interval and [h.span[figure.interval[0]], " to ", h.span[figure.interval[1]]]


def sheet_rows(sheet: Sheet) -> Iterator[list[str]]:
    """The sheet for CSV, where an interval has columns of its own."""
    rows = [[_exported(cell) for cell in row] for row in sheet.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield [sheet.caption]
    yield [
        heading + part
        for heading, width in zip(sheet.headings, widths, strict=True)
        for part in _IN_CSV[:width]
    ]
    for row in rows:
        yield [
            text
            for texts, width in zip(row, widths, strict=True)
            for text in [*texts, "", ""][:width]
        ]


def _exported(cell: SheetCell) -> list[str]:
    if isinstance(cell, str):
        return [cell]
    return [str(int(value)) if value == int(value) else repr(float(value)) for value in cell.values]
