"""The game file being written, with its undo list, kept across reloads."""

import json
from contextlib import suppress

from pannine.rules.errors import InputError
from pannine.table.fields import Field
from pannine.table.save_slot import Store, StoreError

STORE_KEY = "pannine.draft"
_VERSION = 1
_MOST_UNDOS = 100
_KEPT_UNDOS = 10  # across a reload, since the saved game shares the browser's storage


class Draft:
    """The text is all there is to a draft: the forms read it and write it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.text = ""
        self.earlier: list[str] = []
        self.later: list[str] = []
        self.kept = True
        self._field = ""
        with suppress(StoreError, InputError, ValueError):
            saved = Field(json.loads(store.get(STORE_KEY) or "null"))
            self.text = saved["text"].text()
            self.earlier = [text.text() for text in saved["undo"].items(_MOST_UNDOS)]

    def change(self, text: str, field: str = "") -> None:
        """Typing that goes on in one `field` is undone as one."""
        if text != self.text:
            if self.text and not (field and field == self._field):
                self.earlier = [*self.earlier, self.text][-_MOST_UNDOS:]
            self.later = []
            self._keep(text, field)

    def end_typing(self) -> None:
        """The next change is undone by itself."""
        self._field = ""

    def undo(self) -> None:
        """Go back one change, if there is one."""
        if self.earlier:
            self.later.append(self.text)
            self._keep(self.earlier.pop())

    def redo(self) -> None:
        """Take back the last undo, if nothing has changed since."""
        if self.later:
            self.earlier.append(self.text)
            self._keep(self.later.pop())

    def _keep(self, text: str, field: str = "") -> None:
        self.text, self._field, self.kept = text, field, False
        saved = {"version": _VERSION, "text": text, "undo": self.earlier[-_KEPT_UNDOS:]}
        with suppress(StoreError):
            self._store.set(STORE_KEY, json.dumps(saved))
            self.kept = True
