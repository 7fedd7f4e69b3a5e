"""The result of Today's shoe, with decisions apart from luck."""

import htpy as h

from pannine.rules.language import tr
from pannine.rules.money import signed_dollars
from pannine.table.coach import Grade
from pannine.table.table import Table
from pannine.web.dialogs.split import split_parts, split_tiles


def _title(table: Table) -> str:
    return tr("{game}, the shoe of {day}", game=tr(table.game.name), day=table.day)


def _accuracy(table: Table) -> str:
    counts = table.accuracy.grades.get(table.game_key)
    if not counts:
        return ""
    made = sum(counts.values())
    return tr("Right decisions: {right} of {made}", right=made - counts[Grade.MISTAKE], made=made)


def day_summary(table: Table) -> str:
    """A few lines to paste into a chat. They give no card away."""
    parts = (f"{part.name}: {signed_dollars(part.cents)}" for part in split_parts(table.totals))
    return "\n".join(filter(None, [f"Pan Nine · {_title(table)}", *parts, _accuracy(table)]))


def day_page(table: Table) -> h.Fragment:
    """What happened, and how much of it was the player's doing."""
    return h.fragment[
        h.p[_title(table)],
        split_tiles(table.totals),
        h.p(".strategy-rule")[_accuracy(table)],
        h.p[tr("The bets and the decisions were yours. The rest was luck.")],
        h.div(".buttons")[
            h.button(".button.primary", data_action="share-day")[tr("Share my result")],
            h.button(".button", data_action="own-table")[tr("Back to my table")],
        ],
    ]
