"""Everything that this device keeps, to open, rename or delete."""

from pannine.rules.errors import InputError
from pannine.storage.records import Kind, Record
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.kept_views import kept_page, listed
from pannine.web.shell.app import App


class KeptDialog:
    """The list of records, with the kind on view and the deletions that can be undone."""

    def __init__(self, app: App) -> None:
        self._store = app.store
        self._kind = Kind.TABLE
        self._deleted: list[Record] = []
        self._problem = ""
        app.store.watchers.append(lambda _record_id: self._render())
        dom.listen(dom.by_id("kept-body"), "change", self._rename)

    def press(self, action: str, value: str) -> None:
        """Take an action. `open` takes a kind, or else shows that of the latest record."""
        self._problem = ""
        if action == "open":
            latest = next(iter(listed(self._store)), None)
            self._kind = Kind(value or (latest.kind if latest else Kind.TABLE))
            if not dom.by_id("kept-dialog").open:
                dom.close_dialogs()
            dom.show_dialog("kept")
        elif action == "delete":
            self._deleted += filter(None, [self._store.delete(value)])
        elif action == "undo" and self._deleted:
            record = self._deleted.pop()
            self._kind = record.kind
            self._store.restore([record])
        elif action == "unreadable":
            dom.download(
                "pannine-unreadable.txt", "\n".join(self._store.unreadable()), "text/plain"
            )
        self._render()

    def _rename(self, event: JsObject) -> None:
        field, self._problem = event.target, ""
        try:
            record = self._store.rename(field.name, field.value)
        except InputError as refusal:
            self._problem, record = str(refusal), self._store.get(field.name)
        if record:
            field.value = record.name
        self._render()

    def _render(self) -> None:
        if dom.by_id("kept-dialog").open:
            page = kept_page(self._store, self._kind, self._deleted[-1:], self._problem)
            morph(dom.by_id("kept-body"), str(page))
