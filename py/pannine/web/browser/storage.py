"""The browser's storage, behind the `Storage` protocol."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyodide.ffi import JsException
from pyscript import window

from pannine.storage.backend import StorageError
from pannine.web.browser.dom import JsObject, or_none


class BrowserStorage:
    """`localStorage` or `sessionStorage`, whose failures all become `StorageError`."""

    def __init__(self, name: str) -> None:
        self._name = name

    @contextmanager
    def _opened(self) -> Iterator[JsObject]:
        try:
            yield getattr(window, self._name)
        except (JsException, AttributeError) as error:
            raise StorageError from error

    def get(self, key: str) -> str | None:
        """The text under this key, or None if there is none."""
        with self._opened() as storage:
            text: str | None = or_none(storage.getItem(key))
        return text

    def set(self, key: str, text: str) -> None:
        """Replace the text under this key."""
        with self._opened() as storage:
            storage.setItem(key, text)

    def keys(self) -> list[str]:
        """Every key that has a text."""
        with self._opened() as storage:
            return [storage.key(place) for place in range(storage.length)]

    def remove(self, key: str) -> None:
        """Forget a key."""
        with self._opened() as storage:
            storage.removeItem(key)
