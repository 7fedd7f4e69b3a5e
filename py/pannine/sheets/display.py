"""Results that show themselves: as tables in a notebook, and as aligned text in a terminal."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

_WIDE_ENOUGH = 10_000  # for no digit to be dropped


class FigureTable(NamedTuple):
    """A column of names, then columns of figures."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def html(self) -> h.Element:
        """Every cell stays text."""
        return h.table[
            self.title and h.caption[self.title],
            h.thead[h.tr[[h.th(scope="col")[heading] for heading in self.headings]]],
            h.tbody[
                [
                    h.tr[h.th(scope="row")[name], [h.td[c] for c in cells]]
                    for name, *cells in self.rows
                ]
            ],
        ]

    def text(self) -> str:
        """In columns."""
        from rich import box
        from rich.console import Console
        from rich.table import Table

        table = Table(self.headings[0], box=box.SIMPLE_HEAD, show_edge=False)
        for heading in self.headings[1:]:
            table.add_column(heading, justify="right")
        for row in self.rows:
            table.add_row(*row)
        printed = io.StringIO()
        plainly = {"markup": False, "emoji": False, "force_jupyter": False, "force_terminal": False}
        Console(file=printed, width=_WIDE_ENOUGH, **plainly).print(table)  # type: ignore[arg-type]
        lines = (line.rstrip() for line in [self.title, *printed.getvalue().splitlines()])
        return "\n".join(filter(None, lines))


Block = str | FigureTable  # a paragraph, or a table


def as_text(blocks: Sequence[Block]) -> str:
    """For a terminal."""
    return "\n\n".join(b if isinstance(b, str) else b.text() for b in blocks if b)


def as_html(blocks: Sequence[Block]) -> h.Fragment:
    """For a notebook or a page."""
    return h.fragment[[h.p[b] if isinstance(b, str) else b.html() for b in blocks if b]]


class Displayed:
    """A public result. As a dataclass, give it `repr=False`."""

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return str(as_html(self._blocks()))
