"""The one store of what a person makes or finishes: designs, tracked shoes, days and tables.

Each record has a key of its own in the storage, so that tabs which work on different records
never write over each other. docs/saves.md has the format.
"""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from pannine.rules.errors import InputError
from pannine.rules.fields import Field, parse_json
from pannine.rules.language import tr
from pannine.storage.backend import ListedStorage, StorageError

PREFIX = "pannine.record."
VERSION = 1
LONGEST_NAME = 60
_IN_HAND = "pannine.in-hand."
_ID = re.compile("[0-9a-f]{12}")

Body = dict[str, Any]  # plain JSON, which the part that made it reads


class Shelf(StrEnum):
    """What sort of thing a record is."""

    TABLE = "table"
    DAY = "day"
    DESIGN = "design"
    SHOE = "shoe"


CAPS = {Shelf.TABLE: 20, Shelf.DAY: 100, Shelf.DESIGN: 30, Shelf.SHOE: 50}


class Record(NamedTuple):
    """One thing that is kept."""

    id: str
    shelf: Shelf
    name: str
    changed: int  # in milliseconds since 1970
    body: Body

    @classmethod
    def read(cls, saved: Field) -> "Record":
        """The inverse of `written`."""
        saved["version"].whole(1, VERSION)
        shelf, name = Shelf(saved["shelf"].choice(tuple(Shelf))), _tidy(saved["name"].text())
        changed = saved["changed"].whole(0, 10**14)
        return cls(saved["id"].text(_ID), shelf, name, changed, saved["body"].copy())

    def written(self) -> Body:
        """As the storage and an export have it."""
        return {"version": VERSION, **self._asdict()}


class Records:
    """Memory stands in for a record while the storage will not have it."""

    def __init__(self, storage: ListedStorage) -> None:
        # Told a record's id when another tab, or the list of records, has changed it.
        self.watchers: list[Callable[[str], object]] = []
        self.on_write: Callable[[], object] = lambda: None
        self._storage = storage
        self._unsaved: dict[str, tuple[Record, str | None]] = {}  # with what was stored before it
        self._in_hand: dict[Shelf, str] = {}
        self._latest = 0

    @property
    def saving(self) -> bool:
        """Whether the storage has every record."""
        return not self._unsaved

    def get(self, record_id: str) -> Record | None:
        """None if there is no such record, or it cannot be read."""
        if record_id in self._unsaved:
            return self._unsaved[record_id][0]
        return _parsed(self._stored(record_id) or "null")

    def all(self, shelf: Shelf | None = None) -> list[Record]:
        """The latest first."""
        found = (record for record in map(self.get, self._ids()) if record)
        wanted = [record for record in found if shelf in {None, record.shelf}]
        return sorted(wanted, key=lambda record: record.changed, reverse=True)

    def unreadable(self) -> list[str]:
        """The texts of those that are damaged or from a newer version. They are left alone."""
        return [self._stored(key) or "" for key in self._ids() if not self.get(key)]

    def in_hand(self, shelf: Shelf) -> Record | None:
        """What this tab, or else any tab, last worked on; failing that, the shelf's latest."""
        record_id = self._in_hand.get(shelf)
        with suppress(StorageError):
            record_id = record_id or self._storage.get(_IN_HAND + shelf)
        return self.get(record_id or "") or next(iter(self.all(shelf)), None)

    def take_in_hand(self, record: Record) -> None:
        """Have `in_hand` give this one. Creating or updating a record does so too."""
        self._in_hand[record.shelf] = record.id
        with suppress(StorageError):
            self._storage.set(_IN_HAND + record.shelf, record.id)

    def create(self, shelf: Shelf, name: str, body: Body) -> Record:
        """A new record, numbered if its name is taken. A full shelf refuses it and drops none."""
        self._require_room(shelf, 1)
        return self._add(shelf, name, body)

    def update(self, base: Record, body: Body) -> Record:
        """`base` with another body.

        If another tab has changed it since `base` was read, both are kept: theirs stays, and the
        record that is returned is a new one, with another id.
        """
        current = self.get(base.id) or base
        _, stored_before = self._unsaved.get(base.id, (None, None))
        overtaken = base.id in self._unsaved and self._stored(base.id) != stored_before
        if overtaken or current.body not in (base.body, body):
            self._unsaved.pop(base.id, None)
            return self._add(base.shelf, current.name, body)
        record = self._write(current._replace(body=body, changed=self._now()))
        self.take_in_hand(record)
        return record

    def rename(self, record_id: str, name: str) -> None:
        """Refuses an empty name, or one past `LONGEST_NAME`."""
        require_name(name)
        if record := self.get(record_id):
            self._write(record._replace(name=_tidy(name)))
            self.tell(record_id)

    def delete(self, record_id: str) -> Record | None:
        """Returns it, for `restore`."""
        record = self.get(record_id)
        self._unsaved.pop(record_id, None)
        with suppress(StorageError):
            self._storage.remove(PREFIX + record_id)
        self._flush()
        self.tell(record_id)
        return record

    def restore(self, records: Iterable[Record]) -> int:
        """Add deleted or imported records, all or none, replacing nothing. Returns how many."""
        here = {(record.shelf, json.dumps(record.body)) for record in self.all()}
        new = [record for record in records if (record.shelf, json.dumps(record.body)) not in here]
        for shelf in Shelf:
            self._require_room(shelf, sum(record.shelf is shelf for record in new))
        for record in new:
            if record.id in self._ids():
                name = self._free_name(record.shelf, record.name)
                self._write(record._replace(id=_new_id(), name=name))
            else:
                self._write(record)
                self.tell(record.id)
        return len(new)

    def tell(self, record_id: str) -> None:
        """Let the watchers know that a record has changed under them."""
        for watcher in self.watchers:
            watcher(record_id)

    def _require_room(self, shelf: Shelf, more: int) -> None:
        if more and len(self.all(shelf)) + more > CAPS[shelf]:
            raise InputError(
                tr(
                    "This device keeps at most {most} of these. Delete some under “Kept on this "
                    "device”, in the list of games.",
                    most=CAPS[shelf],
                )
            )

    def _add(self, shelf: Shelf, name: str, body: Body) -> Record:
        name = self._free_name(shelf, _tidy(name))
        record = self._write(Record(_new_id(), shelf, name, self._now(), body))
        self.take_in_hand(record)
        return record

    def _free_name(self, shelf: Shelf, name: str) -> str:
        taken, free, number = {record.name for record in self.all(shelf)}, name, 1
        while free in taken:
            number += 1
            free = f"{name[: LONGEST_NAME - 6]} ({number})"
        return free

    def _now(self) -> int:
        # A browser coarsens its clock, and two changes must still be in order.
        self._latest = max(self._latest + 1, round(time.time() * 1000))
        return self._latest

    def _ids(self) -> list[str]:
        keys: list[str] = []
        with suppress(StorageError):
            keys = self._storage.keys()
        stored = [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]
        return list(dict.fromkeys([*stored, *self._unsaved]))

    def _stored(self, record_id: str) -> str | None:
        with suppress(StorageError):
            return self._storage.get(PREFIX + record_id)
        return None

    def _write(self, record: Record) -> Record:
        self._unsaved[record.id] = record, self._stored(record.id)
        self._flush()
        return record

    def _flush(self) -> None:
        for record, stored_before in list(self._unsaved.values()):
            if self._stored(record.id) == stored_before:  # or `update` will keep both
                with suppress(StorageError):
                    text = json.dumps(record.written(), separators=(",", ":"))
                    self._storage.set(PREFIX + record.id, text)
                    del self._unsaved[record.id]
        self.on_write()


@lru_cache(maxsize=4)  # a press at a kept table reads its record several times
def _parsed(text: str) -> Record | None:
    with suppress(InputError):
        return Record.read(Field(parse_json(text)))
    return None


def require_name(name: str) -> None:
    """Refuse a name that a record cannot have."""
    if not 0 < len(" ".join(name.split())) <= LONGEST_NAME:
        raise InputError(tr("A name is 1 to {most} characters.", most=LONGEST_NAME))


def _tidy(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME] or "?"


def _new_id() -> str:
    return secrets.token_hex(6)
