"""Keeping a table in storage that may be blocked, full, or holding something unreadable."""

from contextlib import suppress

from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.storage.backend import Storage, StorageError
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump


class SaveSlot:
    """One table's place in storage. Memory stands in while the storage will not have it."""

    def __init__(self, storage: Storage, key: str) -> None:
        self._storage = storage
        self._key = key
        self._latest: str | None = None
        self._stored: str | None = None  # behind `_latest` while the storage is full
        self._looked = True  # False once the storage has refused to say what it holds
        self._to_set_aside: str | None = None  # until a copy of it is safely stored
        self.saving = True
        self.unreadable: tuple[str, str] | None = None  # what `open` could not read, and why

    def peek(self) -> Table | None:
        """The stored table, if there is a sound one. Nothing is written."""
        try:
            text = self._storage.get(self._key)
            return None if text is None else load(text)
        except (StorageError, InputError):
            return None

    def open(self) -> Table | None:
        """The saved table, if any. One that cannot be read is set aside by the next `save`."""
        try:
            text = self._storage.get(self._key)
        except StorageError:
            self.saving = self._looked = False
            return self.last_saved()
        self._looked = True
        if text is None or text == self._stored:
            return self.last_saved()
        self._stored, self._to_set_aside = text, None
        try:
            table = load(text)
        except InputError as fault:
            self.unreadable, self._to_set_aside = (text, str(fault)), text
            return None
        self._latest = text
        return table

    def save(self, table: Table) -> None:
        """Write the table, and note in `saving` whether that worked."""
        self._latest = dump(table)
        self.saving = False
        if not self._looked:
            return
        with suppress(StorageError):
            # With no room for a copy, what is unreadable has to stay where it is.
            if (text := self._to_set_aside) is not None:
                self._storage.set(f"{self._key}.aside.{self.set_aside().index(text)}", text)
                self._to_set_aside = None
            self._storage.set(self._key, self._latest)
            self.saving, self._stored = True, self._latest

    def overtaken(self) -> bool:
        """Whether someone else has written since, so that writing now would undo their play."""
        try:
            return self._storage.get(self._key) not in (None, self._stored)
        except StorageError:
            return False

    def last_saved(self) -> Table | None:
        """The table as this slot last read or wrote it."""
        return load(self._latest) if self._latest else None

    def set_aside(self) -> list[str]:
        """Every save that was ever set aside, oldest first."""
        texts: list[str] = []
        try:
            while (text := self._storage.get(f"{self._key}.aside.{len(texts)}")) is not None:
                texts.append(text)
        except StorageError:
            pass
        if self.unreadable and self.unreadable[0] not in texts:
            texts.append(self.unreadable[0])
        return texts
