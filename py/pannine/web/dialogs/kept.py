"""Everything that this device keeps, to open, rename or delete."""

from pannine.rules.errors import InputError
from pannine.storage.records import Record, Shelf
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.kept_views import kept_page
from pannine.web.shell.app import App


class KeptDialog:
    """Which shelf is on view, and the deletions that can still be undone."""

    def __init__(self, app: App) -> None:
        self._records = app.records
        self._shelf = Shelf.TABLE
        self._deleted: list[Record] = []
        self._problem = ""
        app.records.watchers.append(lambda _record_id: self._render())
        dom.listen(dom.by_id("kept-body"), "change", self._rename)

    def press(self, action: str, value: str) -> None:
        """`open` takes a shelf, or none for the first that has something."""
        self._problem = ""
        if action == "open":
            latest = next(iter(self._records.all()), None)
            self._shelf = Shelf(value or (latest.shelf if latest else Shelf.TABLE))
            if not dom.by_id("kept-dialog").open:
                dom.close_dialogs()
            dom.show_dialog("kept")
        elif action == "delete":
            self._deleted += filter(None, [self._records.delete(value)])
        elif action == "undo":
            self._undo()
        elif action == "unreadable":
            dom.download(
                "pannine-unreadable.txt", "\n".join(self._records.unreadable()), "text/plain"
            )
        self._render()

    def _undo(self) -> None:
        try:
            self._records.restore(self._deleted[-1:])
        except InputError as refusal:
            self._problem = str(refusal)
        else:
            self._shelf = self._deleted.pop().shelf

    def _rename(self, event: JsObject) -> None:
        field, self._problem = event.target, ""
        try:
            self._records.rename(field.name, field.value)
        except InputError as refusal:
            self._problem, field.value = str(refusal), field.defaultValue
        self._render()

    def _render(self) -> None:
        if dom.by_id("kept-dialog").open:
            page = kept_page(self._records, self._shelf, self._deleted[-1:], self._problem)
            morph(dom.by_id("kept-body"), str(page))
