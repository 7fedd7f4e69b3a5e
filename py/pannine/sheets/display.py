"""Sheets as HTML, for the site, a report or a notebook, and as aligned text for a terminal."""

import io
from collections.abc import Sequence

import htpy as h

from pannine.rules.language import tr
from pannine.sheets.sheet import Figure, Sheet, SheetCell

Block = str | Sheet  # a paragraph, or a table

_WIDE_ENOUGH = 10_000  # columns, for no digit to be dropped
# Without these, a notebook takes the text between two dollar signs as mathematics.
_NO_MATHEMATICS = ".tex2jax_ignore.mathjax_ignore"


def on_page(sheet: Sheet, *, captioned: bool = True) -> h.Element:
    """A sheet as the site's HTML. Unless `captioned`, only a screen reader gets the caption."""
    table = _table(sheet if captioned else sheet._replace(caption=""))
    look = ["scroll-x", sheet.layout]
    return h.div(class_=look, tabindex=0, role="group", aria_label=sheet.caption)[table]


def as_html(blocks: Sequence[Block]) -> h.Fragment:
    """Paragraphs and sheets as HTML, for a report or a notebook."""
    return h.fragment[[h.p[b] if isinstance(b, str) else _table(b) for b in blocks if b]]


def _table(sheet: Sheet) -> h.Element:
    return h.table(".figures")[
        sheet.caption and h.caption[sheet.caption],
        h.thead[h.tr[[h.th(scope="col")[heading] for heading in sheet.headings]]],
        h.tbody[[_row(*row) for row in sheet.rows]],
        h.tfoot[_row(*sheet.total)] if sheet.total else None,
    ]


def _row(heading: SheetCell, *cells: SheetCell) -> h.Element:
    return h.tr[h.th(scope="row")[_shown(heading)], [h.td[_shown(cell)] for cell in cells]]


def _shown(cell: SheetCell) -> h.Node:
    if isinstance(cell, str):
        return cell
    return [cell.text, " ", h.small[interval_of(cell)]] if cell.interval else cell.text


def interval_of(figure: Figure) -> str:
    """A figure's interval in the form `low to high`; empty for an exact figure."""
    if not figure.interval:
        return ""
    low, high = figure.interval
    return tr("{low} to {high}", low=low, high=high)


def as_text(blocks: Sequence[Block]) -> str:
    """Paragraphs and sheets as aligned text, for a terminal."""
    return "\n\n".join(b if isinstance(b, str) else _in_columns(b) for b in blocks if b)


def _in_columns(sheet: Sheet) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(sheet.headings[0], box=box.SIMPLE_HEAD, show_edge=False)
    for heading in sheet.headings[1:]:
        table.add_column(heading, justify="right")
    for row in filter(None, [*sheet.rows, sheet.total]):
        table.add_row(
            *(c if isinstance(c, str) else f"{c.text}\n{interval_of(c)}".strip() for c in row)
        )
    printed = io.StringIO()
    plainly = {"markup": False, "emoji": False, "force_jupyter": False, "force_terminal": False}
    Console(file=printed, width=_WIDE_ENOUGH, **plainly).print(table)  # type: ignore[arg-type]
    lines = (line.rstrip() for line in [sheet.caption, *printed.getvalue().splitlines()])
    return "\n".join(filter(None, lines))


class Displayed:
    """A public result that prints as tables. Give a dataclass of this kind `repr=False`."""

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return str(h.div(_NO_MATHEMATICS)[as_html(self._blocks())])
