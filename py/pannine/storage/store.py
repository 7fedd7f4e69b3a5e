"""The one store of everything that a person plays, makes or chooses.

Each record has its own key, and is written by compare-and-swap. There are two policies:

- In a conflict the first writer keeps the record, and the later change becomes a numbered copy.
- While the storage is blocked or full, memory stands in, and each later write tries again.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from pannine.rules.errors import InputError
from pannine.storage.backend import Storage, StorageError
from pannine.storage.records import (
    FIRST_TABLE,
    LONGEST_NAME,
    Body,
    Kind,
    Record,
    require_name,
    tidy_name,
)

PREFIX = "pannine.record."
GUEST_PREFIX = "pannine.guest."
FIRST_TABLE_KEY = "pannine.save"
_SET_ASIDE_KEY = "pannine.save.aside."
_LAST_USED_KEY = "pannine.in-hand."


class _Unsaved(NamedTuple):
    record: Record
    replaces: str | None  # the stored text that it may overwrite


class Store:
    """Store in one of the browser's storages, under keys that begin with `prefix`."""

    def __init__(self, storage: Storage, prefix: str = PREFIX) -> None:
        # Each is told a record's id when another tab, an import or the list of records changes it.
        self.watchers: list[Callable[[str], object]] = []
        self.on_write: Callable[[Record], object] = lambda _record: None
        self._storage = storage
        self._prefix = prefix
        self._unsaved: dict[str, _Unsaved] = {}
        self._parsed: dict[str, Record] = {}
        self._copies: dict[str, Record] = {}  # by the text of the change that lost a conflict
        self._to_set_aside: list[str] = []  # until there is room for them
        self._last_used: dict[Kind, str] = {}
        self._clock = 0

    # Reading

    @property
    def saving(self) -> bool:
        """Whether every change has reached the storage."""
        return not self._unsaved

    def is_stored(self, record: Record) -> bool:
        """Whether the record would survive a reload. Ask this before saying that it is kept."""
        return record.id not in self._unsaved and self._stored(record.id) is not None

    def holds(self, record_id: str) -> bool:
        """Whether anything, readable or not, has this id."""
        return self._text(record_id) is not None

    def read(self, record_id: str) -> Record | None:
        """The record with this id, if any. Raises `InputError` if it cannot be read."""
        text = self._text(record_id)
        if text is None:
            return None
        record = self._parsed.get(record_id)
        if record is None or record.text != text:
            record = self._parsed[record_id] = Record.parse(text, record_id)
        return record

    def get(self, record_id: str) -> Record | None:
        """The record with this id, or None if there is none that can be read."""
        with suppress(InputError):
            return self.read(record_id)
        return None

    def all(self, kind: Kind | None = None) -> list[Record]:
        """Every readable record, or those of one kind, with the latest changed first."""
        records = filter(None, map(self.get, self._ids()))
        wanted = (record for record in records if kind in {None, record.kind})
        return sorted(wanted, key=lambda record: record.changed, reverse=True)

    def changed_since(self, record: Record) -> bool:
        """Whether the record's body has been changed, as by another tab, since it was read."""
        self._flush()
        if self._text(record.id) in {None, record.text}:
            return False
        current = self.get(record.id)
        return current is None or current.body != Record.parse(record.text, record.id).body

    def last_used(self, kind: Kind) -> Record | None:
        """The record of this kind that this tab, or else any tab, last opened or changed."""
        record_id = self._last_used.get(kind) or self._item(_LAST_USED_KEY + kind)
        return self.get(record_id or "") or next(iter(self.all(kind)), None)

    def id_at(self, key: str) -> str | None:
        """The id of the record that a storage key holds, if it is the key of one."""
        if key == FIRST_TABLE_KEY:
            return FIRST_TABLE
        return key.removeprefix(self._prefix) if key.startswith(self._prefix) else None

    # Writing

    def create(self, kind: Kind, name: str, body: Body, record_id: str = "") -> Record:
        """A new record, with a number after its name if that is taken.

        Give a `record_id` only for a record that is always found by it, and is not there yet.
        """
        name = tidy_name(name) if record_id else self._free_name(kind, name)
        record = self._write(Record(record_id or _new_id(), kind, name, self._now(), body))
        if not record_id:
            self.mark_used(record)
        return record

    def update(self, base: Record, body: Body) -> Record:
        """Give a record another body, and return it as it now is.

        If another tab has changed it since `base` was read, theirs stays, and the record that is
        returned is a copy with another id. A record that has been deleted comes back.
        """
        self._flush()
        base = self._copies.pop(base.text, base)
        if self._text(base.id) not in {None, base.text}:
            current = self.get(base.id)
            if current is None or (current.body != body and self.changed_since(base)):
                return self.create(base.kind, (current or base).name, body)
            base = current  # it was only renamed
        record = self._write(base._replace(body=body, changed=self._now()))
        if record.kind in {Kind.DESIGN, Kind.SHOE, Kind.CLASS}:
            self.mark_used(record)
        return record

    def mark_used(self, record: Record) -> None:
        """Make this the record that `last_used` gives for its kind."""
        self._last_used[record.kind] = record.id
        with suppress(StorageError):
            self._storage.set(_LAST_USED_KEY + record.kind, record.id)

    def rename(self, record_id: str, name: str) -> Record | None:
        """Rename a record, numbering a name that is taken. Refuses an empty or overlong name."""
        require_name(name)
        record = self.get(record_id)
        if record and record.name != tidy_name(name):
            record = self._write(record._replace(name=self._free_name(record.kind, name, record)))
            self.tell(record_id)
        return record

    def delete(self, record_id: str) -> Record | None:
        """Remove a record, and return it so that `restore` can undo this."""
        record = self.get(record_id)
        self._unsaved.pop(record_id, None)
        with suppress(StorageError):
            self._storage.remove(self._key(record_id))
        self._flush()
        if record:
            self.on_write(record)
        self.tell(record_id)
        return record

    def restore(self, records: Iterable[Record]) -> list[Record]:
        """Bring back deleted or imported records, replacing nothing. Returns those that were added.

        One whose id is in use is added as a copy, unless this device has its very contents.
        """
        added = []
        for record in records:
            in_use = self.holds(record.id)
            if in_use and any(other.body == record.body for other in self.all(record.kind)):
                continue
            name = self._free_name(record.kind, record.name)
            added.append(
                self._write(record._replace(id=_new_id() if in_use else record.id, name=name))
            )
        for record in added:
            self.tell(record.id)
        return added

    def tell(self, record_id: str) -> None:
        """Let the watchers know that a record has changed under them."""
        self._flush()
        for watcher in self.watchers:
            watcher(record_id)

    # What cannot be read

    def set_aside(self, record_id: str) -> str:
        """Free an unreadable record's id. Its text, which is returned, is kept as it is."""
        text = self._text(record_id) or ""
        self._unsaved.pop(record_id, None)
        self.keep_unreadable(text)
        return text

    def keep_unreadable(self, text: str) -> None:
        """Add a text to those that `unreadable` gives."""
        self._to_set_aside.append(text)
        self._flush()

    def unreadable(self) -> list[str]:
        """The texts that are damaged or from a newer version, with those set aside first."""
        in_place = (self._text(each) for each in self._ids() if not self.get(each))
        texts = [*self._texts_set_aside(), *self._to_set_aside, *in_place]
        return [text for text in dict.fromkeys(texts) if text is not None]

    def _texts_set_aside(self) -> list[str]:
        texts: list[str] = []
        while (text := self._item(f"{_SET_ASIDE_KEY}{len(texts)}")) is not None:
            texts.append(text)
        return texts

    # The storage

    def _key(self, record_id: str) -> str:
        return FIRST_TABLE_KEY if record_id == FIRST_TABLE else self._prefix + record_id

    def _item(self, key: str) -> str | None:
        try:
            return self._storage.get(key)
        except StorageError:
            return None

    def _stored(self, record_id: str) -> str | None:
        return self._item(self._key(record_id))

    def _text(self, record_id: str) -> str | None:
        if record_id in self._unsaved:
            return self._unsaved[record_id].record.text
        text = self._stored(record_id)
        return None if text in self._to_set_aside else text

    def _ids(self) -> list[str]:
        keys: list[str] = []
        with suppress(StorageError):
            keys = self._storage.keys()
        return list(dict.fromkeys([*filter(None, map(self.id_at, keys)), *self._unsaved]))

    def _write(self, record: Record) -> Record:
        record = _with_text(record)
        earlier = self._unsaved.get(record.id)
        replaces = earlier.replaces if earlier else self._stored(record.id)
        self._unsaved[record.id] = _Unsaved(record, replaces)
        self._flush()
        self.on_write(record)
        return record

    def _flush(self) -> None:
        """Store as much as there is room for of what memory holds."""
        for text in list(self._to_set_aside):
            with suppress(StorageError):
                self._move_aside(text)
        for record, replaces in list(self._unsaved.values()):
            with suppress(StorageError):
                self._swap(record, replaces)

    def _move_aside(self, text: str) -> None:
        texts = self._texts_set_aside()
        if text not in texts:
            self._storage.set(f"{_SET_ASIDE_KEY}{len(texts)}", text)
        self._to_set_aside.remove(text)
        for record_id in self._ids():
            if self._stored(record_id) == text:
                self._storage.remove(self._key(record_id))

    def _swap(self, record: Record, replaces: str | None) -> None:
        stored = self._storage.get(self._key(record.id))
        if stored in self._to_set_aside:
            return  # with no room for its copy, it has to stay where it is
        if stored not in {None, replaces}:
            del self._unsaved[record.id]
            if record.kind is Kind.PERSON:
                return  # a person has one set of settings, and the other tab's are the later
            name = self._free_name(record.kind, record.name)
            copy = _with_text(record._replace(id=_new_id(), name=name))
            self._copies[record.text], self._unsaved[copy.id] = copy, _Unsaved(copy, None)
            record = copy
        self._storage.set(self._key(record.id), record.text)
        del self._unsaved[record.id]

    def _free_name(self, kind: Kind, name: str, renamed: Record | None = None) -> str:
        taken = {record.name for record in self.all(kind) if record is not renamed}
        free = name = tidy_name(name)
        number = 1
        while free in taken:
            number += 1
            free = f"{name[: LONGEST_NAME - 6]} ({number})"
        return free

    def _now(self) -> int:
        # A browser coarsens its clock, and two changes must still be in order.
        self._clock = max(self._clock + 1, round(time.time() * 1000))
        return self._clock


def _with_text(record: Record) -> Record:
    text = json.dumps(
        record.written(), ensure_ascii=False, separators=(",", ":"), check_circular=False
    )
    # Half of a pasted character would make the whole record unreadable.
    return record._replace(text=text if text.isascii() else text.encode(errors="replace").decode())


def _new_id() -> str:
    return secrets.token_hex(6)
