"""The browser's storage, as a `Store`."""

from pyodide.ffi import JsException
from pyscript import window

from pannine.table.save_slot import StoreError
from pannine.web.browser.dom import or_none


class BrowserStore:
    """`localStorage` or `sessionStorage`. Where storage is blocked, even naming it throws."""

    def __init__(self, name: str) -> None:
        self._name = name

    def get(self, key: str) -> str | None:
        """The text, or None if there is none."""
        try:
            text: str | None = or_none(getattr(window, self._name).getItem(key))
        except (JsException, AttributeError) as error:
            raise StoreError from error
        return text

    def set(self, key: str, text: str) -> None:
        """Replace the text."""
        try:
            getattr(window, self._name).setItem(key, text)
        except (JsException, AttributeError) as error:
            raise StoreError from error
