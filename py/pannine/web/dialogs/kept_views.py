"""The markup of the list of records."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h

from pannine.play.house import MOST_SEATS
from pannine.rules.errors import InputError, quote
from pannine.rules.fields import Field
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.storage.records import FIRST_TABLE, PERSON, SAVE, Kind, Record
from pannine.storage.store import Store
from pannine.storage.tables import record_link
from pannine.web.dialogs.standings_views import attempt_mark
from pannine.web.kit.widgets import button, note, segmented

_KINDS = {
    Kind.TABLE: translatable("Tables"),
    Kind.DAY: translatable("Days"),
    Kind.MATCH: translatable("Matches"),
    Kind.DESIGN: translatable("Designs"),
    Kind.SHOE: translatable("Shoes"),
    Kind.CLASS: translatable("Classes"),
}


def listed(store: Store) -> list[Record]:
    """The records that can be renamed or deleted: all but the first table and the settings."""
    return [record for record in store.all() if record.id not in {FIRST_TABLE, PERSON}]


def kept_page(store: Store, kind: Kind, deleted: Sequence[Record], problem: str) -> h.Fragment:
    """The records of one kind. `deleted` has the one that Undo would bring back, if any."""
    records = listed(store)
    kept = [record for record in records if record.kind is kind]
    in_use = {Kind.TABLE, kind, *(record.kind for record in records)}
    tabs = {str(key): tr(name) for key, name in _KINDS.items() if key in in_use}
    return h.fragment[
        segmented(tr("What is kept"), "kept.open", tabs, kind),
        h.div(".kept-status", role="status")[
            (
                [h.p[tr("Deleted {name}.", name=quote(gone.name))], button(tr("Undo"), "kept.undo")]
                for gone in deleted
            )
        ],
        h.p(".problem", role="alert")[problem],
        h.ul(".kept")[map(_row, kept)] if kept else h.p[tr("Nothing is kept here yet.")],
        note(tr("Export, in Settings, takes them to another device.")),
        bool(store.unreadable())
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
        record.kind is Kind.TABLE
        and button(tr("Edit"), "mine.edit", record.id, aria_label=tr("Edit {name}", name=name)),
        button(tr("Delete"), "kept.delete", record.id, aria_label=tr("Delete {name}", name=name)),
    ]


def summary(record: Record) -> str:
    """How a table or a contest stands, in a line. It is empty for any other record."""
    with suppress(InputError, IndexError):
        saved = Field(record.body)[SAVE]
        seat = saved
        if "games" in saved:  # or else it is from before tables had seats
            seat = saved["seats"].items(MOST_SEATS)[saved["playing"].whole(0, MOST_SEATS - 1)]
        totals = seat["totals"]
        amount = dollars(seat["bankroll"].whole())
        attempt = saved.get("attempt", 1)
        for mode in saved.get("modes", {}).members().values():
            attempt = mode.get("attempt", attempt.value)
        if record.kind is not Kind.TABLE:
            amount = signed_dollars(totals["net"].signed())
        line = standing(amount, totals["rounds"].whole())
        return " · ".join(filter(None, [line, attempt_mark(attempt.whole(1))]))
    return ""


def standing(amount: str, rounds: int) -> str:
    """An amount and the rounds played, such as `$1,005 after 3 rounds`."""
    return trn("{amount} after {n} round", "{amount} after {n} rounds", rounds, amount=amount)
