"""The markup of the list of records."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h

from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.storage.kept_tables import attempt_of, record_link, saved_fields
from pannine.storage.records import CAPS, Record, Records, Shelf
from pannine.web.dialogs.day import attempt_mark
from pannine.web.kit.widgets import button, note, segmented

_SHELVES = {
    Shelf.TABLE: translatable("Tables"),
    Shelf.DAY: translatable("Days"),
    Shelf.DESIGN: translatable("Designs"),
    Shelf.SHOE: translatable("Shoes"),
}


def kept_page(
    records: Records, shelf: Shelf, deleted: Sequence[Record], problem: str
) -> h.Fragment:
    """One shelf. `deleted` has the record that Undo would bring back, if any."""
    kept, tabs = records.all(shelf), {str(key): tr(name) for key, name in _SHELVES.items()}
    return h.fragment[
        segmented(tr("What is kept"), "kept.open", tabs, shelf),
        h.div(".kept-status", role="status")[
            (
                [h.p[tr("Deleted {name}.", name=quote(gone.name))], button(tr("Undo"), "kept.undo")]
                for gone in deleted
            )
        ],
        h.p(".problem", role="alert")[problem],
        h.ul(".kept")[map(_row, kept)] if kept else h.p[tr("Nothing is kept here yet.")],
        note(
            tr(
                "{kept} of at most {most}. Export, in Settings, takes them to another device.",
                kept=len(kept),
                most=CAPS[shelf],
            )
        ),
        bool(records.unreadable())
        and h.div(".kept-status")[
            h.p[tr("Some are damaged, or from a newer version. They are left as they are.")],
            button(tr("Download it"), "kept.unreadable"),
        ],
    ]


def _row(record: Record) -> h.Element:
    name = record.name
    return h.li(id=f"kept-{record.id}")[
        h.div(".field")[
            h.input(name=record.id, value=name, aria_label=tr("Name"), autocomplete="off"),
            h.small(".note")[summary(record)],
        ],
        button(tr("Open"), "go", record_link(record), aria_label=tr("Open {name}", name=name)),
        button(tr("Delete"), "kept.delete", record.id, aria_label=tr("Delete {name}", name=name)),
    ]


def summary(record: Record) -> str:
    """How a table or a day stands. Empty for anything else."""
    with suppress(InputError):
        saved = saved_fields(record)
        totals = saved["totals"]
        amount = dollars(saved["bankroll"].whole())
        if record.shelf is Shelf.DAY:
            amount = signed_dollars(totals["net"].signed())
        line = standing(amount, totals["rounds"].whole())
        return " · ".join(filter(None, [line, attempt_mark(attempt_of(record))]))
    return ""


def standing(amount: str, rounds: int) -> str:
    """Such as `$1,005 after 3 rounds`."""
    return trn("{amount} after {n} round", "{amount} after {n} rounds", rounds, amount=amount)
