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
