"""The browser's storage, behind the `Storage` protocol."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyodide.ffi import JsException, to_js

from pannine.storage.backend import StorageError
from pannine.web.browser.dom import or_none
from pannine.web.browser.runtime import open_storage


class BrowserStorage:
    """`localStorage` or `sessionStorage`, whose failures all become `StorageError`."""

    def __init__(self, name: str) -> None:
        self._storage = open_storage(name)
        self._texts: dict[str, str | None] = {}  # as each was last read or written

    def get(self, key: str) -> str | None:
        """The text under this key, or None if there is none."""
        with _as_storage_error():
            if self._storage.hasChanged(key):
                self._texts[key] = or_none(self._storage.get(key))
        return self._texts[key]

    def set(self, key: str, text: str) -> None:
        """Replace the text under this key."""
        with _as_storage_error():
            self._storage.set(key, to_js(text.encode("utf-16-le", "surrogatepass")))
        self._texts[key] = text

    def keys(self) -> list[str]:
        """Every key that has a text."""
        with _as_storage_error():
            return list(self._storage.keys())

    def remove(self, key: str) -> None:
        """Forget a key."""
        with _as_storage_error():
            self._storage.remove(key)
        self._texts.pop(key, None)


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise StorageError from error
