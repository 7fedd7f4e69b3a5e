"""Showing how a pasted table was understood, and asking which part of it was meant."""

from collections.abc import Mapping, Sequence

import htpy as h

from pannine.rules.errors import quote
from pannine.rules.language import tr, trn
from pannine.studies.pasted import PastedRow
from pannine.web.kit.widgets import button

_ROWS_SHOWN, _COLUMNS_SHOWN, _LONGEST_CELL = 6, 12, 18
_MOST_QUOTED = 4


def chooser(
    question: str, rows: Sequence[PastedRow], action: str, choices: Mapping[str, h.Node]
) -> h.Element:
    """The table's first rows, and a button for each choice by its value."""
    shown = rows[:_ROWS_SHOWN]
    columns = range(min(_COLUMNS_SHOWN, max(len(row.cells) for row in shown)))
    table = h.table[
        h.thead[h.tr[h.th(scope="col")[tr("Line")], (h.th(scope="col")[at + 1] for at in columns)]],
        h.tbody[
            (
                h.tr[h.th(scope="row")[row.line], (h.td[_short(row.cell(at))] for at in columns)]
                for row in shown
            )
        ],
    ]
    more = len(rows) - len(shown)
    return h.div(".lab-panel.lab-choosing", data_testid="choosing")[
        h.p[h.b[question]],
        h.div(".lab-preview", tabindex=0, role="group", aria_label=tr("The first rows"))[table],
        h.small[trn("and {n} more row", "and {n} more rows", more)] if more else None,
        h.div(".lab-choices")[(button(label, action, value) for value, label in choices.items())],
    ]


def choice(where: str, amount: str, sample: str) -> h.Node:
    """The label of one choice: where it is, how much it gives, and how that begins."""
    return [h.span[where], " ", h.b[amount], " ", h.small[sample]]


def _short(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…"


def left_out(things: Sequence[str]) -> str:
    """A sentence that quotes the first few of these and counts the rest; empty for none."""
    quoted, more = ", ".join(map(quote, things[:_MOST_QUOTED])), len(things) - _MOST_QUOTED
    if more > 0:
        return tr("Left out: {things} and {number} more.", things=quoted, number=f"{more:,}")
    return tr("Left out: {things}.", things=quoted) if things else ""


def account(text: str, action: str | None) -> h.Element:
    """What was read, with a button for the `action` that takes it back."""
    undo = action and button(tr("Take it back"), action, id="lab-take-back")
    return h.div(".lab-read")[h.p(role="status", data_testid="lab-read")[text], undo]
