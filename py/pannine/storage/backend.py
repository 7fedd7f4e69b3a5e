"""What the store needs of the browser's storage."""

from typing import Protocol


class StorageError(Exception):
    """The storage is blocked or full."""


class Storage(Protocol):
    """Text by key. Any method may raise `StorageError`."""

    def get(self, key: str) -> str | None:
        """The text under this key, or None if there is none."""

    def set(self, key: str, text: str) -> None:
        """Replace the text under this key, all at once."""

    def keys(self) -> list[str]:
        """Every key that has a text."""

    def remove(self, key: str) -> None:
        """Forget a key, if it is there."""


class MemoryStorage:
    """A storage that lasts only as long as the page, for a table that must keep nothing."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        """The text under this key, or None if there is none."""
        return self._texts.get(key)

    def set(self, key: str, text: str) -> None:
        """Replace the text under this key."""
        self._texts[key] = text

    def keys(self) -> list[str]:
        """Every key that has a text."""
        return list(self._texts)

    def remove(self, key: str) -> None:
        """Forget a key, if it is there."""
        self._texts.pop(key, None)
