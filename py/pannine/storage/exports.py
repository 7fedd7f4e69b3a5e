"""One file that carries every record to another browser."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from pannine.links.tables import GuestLink
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.language import tr
from pannine.storage.earlier import settings_in_save
from pannine.storage.named_tables import usual_name
from pannine.storage.person import Person
from pannine.storage.records import (
    FIRST_TABLE,
    PERSON,
    SAVE_FORMAT,
    Body,
    Kind,
    Record,
    parse_object,
    require_known_version,
)
from pannine.storage.saves.loading import read_table
from pannine.storage.store import Store
from pannine.storage.tables import table_body, table_in

FORMAT = "pannine-export"
VERSION = 1
MAX_EXPORT_BYTES = 12_000_000  # more than a browser's storage holds


class Export(NamedTuple):
    """What a file holds."""

    first_table: Table | None
    settings: Body
    records: list[Record]  # all the others
    unreadable: list[str]

    def restore(self, store: Store, person: Person) -> list[Record]:
        """Add all but the first table to this device. Returns the records that were new to it."""
        added = store.restore(self.records)
        for text in self.unreadable:
            store.keep_unreadable(text)
        person.merge(self.settings)
        return added


def write_export(store: Store, guests: Iterable[Record] = ()) -> str:
    """Everything in the store, and any guest tables, which an import keeps by name."""
    export = {
        "format": FORMAT,
        "version": VERSION,
        "records": [record.written() for record in (*store.all(), *guests)],
        "unreadable": store.unreadable(),
    }
    return json.dumps(export, separators=(",", ":"))


def require_export_size(size: int) -> None:
    """Refuse a file that is too large to be an export, before it is read."""
    if size > MAX_EXPORT_BYTES:
        raise InputError(
            tr(
                "It is too large to be a save: the limit is {most} bytes.",
                most=f"{MAX_EXPORT_BYTES:,}",
            )
        )


def read_export(content: bytes) -> Export:
    """Read an export of any release, or a record that was set aside and downloaded.

    A damaged record is listed as unreadable, and does not stop the others. Raises `InputError`
    for a file that holds nothing to restore.
    """
    require_export_size(len(content))
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InputError(tr("It is not a Pan Nine save: it is not text.")) from None
    saved = parse_object(text)
    if saved.get("format") == SAVE_FORMAT:
        return _read_earlier_export(saved)
    if "body" in saved:
        Record.parse(text, "")
        return _read_records([saved])
    if saved.get("format") != FORMAT:
        raise InputError(tr("It is not a Pan Nine save."))
    require_known_version(Field(saved)["version"].whole(1), VERSION)
    export = _read_records(_list_in(saved, "records"))
    export.unreadable.extend(map(str, _list_in(saved, "unreadable")))
    return export


def _list_in(saved: Body, key: str) -> list[object]:
    items = saved.get(key, [])
    if not isinstance(items, list):
        raise InputError(tr("It is damaged: {cause}", cause=f"{key} is not a list."))
    return items


def _read_records(items: list[object]) -> Export:
    export = Export(None, {}, [], [])
    for item in items:
        try:
            record = Record.read(Field(item))
            if record.id == FIRST_TABLE:
                export = export._replace(first_table=table_in(record))
            elif record.id == PERSON:
                export.settings.update(record.body)
            else:
                export.records.append(record)
        except InputError:
            export.unreadable.append(json.dumps(item))
    return export


def _read_earlier_export(saved: Body) -> Export:
    """Read a save of the table that was on view, with any records under the key `records`."""
    export = _read_records(_list_in(saved, "records"))
    save = {key: value for key, value in saved.items() if key != "records"}
    export.settings.update(settings_in_save(save))
    try:
        table = read_table(Field(save))
    except InputError:
        if not export.records:
            raise
        export.unreadable.append(json.dumps(save))
        return export
    if not _was_a_guest_table(save, table):
        return export._replace(first_table=table)
    record_id = sha256(json.dumps(save, sort_keys=True).encode()).hexdigest()[:12]
    day = save.get("day")
    link = GuestLink(table.setup, day=day and str(day), buy_in=table.buy_in).fragment
    name = f"{tr(table.game.name)}, {day}" if day else usual_name(table.game)
    body = table_body(link, table)
    export.records.append(Record(record_id, Kind.DAY if day else Kind.TABLE, name, 0, body))
    return export


def _was_a_guest_table(save: Body, table: Table) -> bool:
    """Whether the table has something that only a link could have given it."""
    games = (state.game for state in table.games.values())
    return any(save.get(key) for key in ("plan", "day", "challenge")) or any(
        game.altered or game.added or not game.built_in or game.limits != game.standard.limits
        for game in games
    )
