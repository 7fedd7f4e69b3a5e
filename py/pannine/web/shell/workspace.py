"""The page that the Lab and the Studio each stand on: regions of markup, fields and presses."""

import asyncio
from collections.abc import Callable, Mapping

import htpy as h
from pyodide.ffi import JsException
from pyscript import window

from pannine.links.setups import read_pairs
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.shell.app import App

_ADDRESS_RETRY_SECONDS = 2


class Workspace:
    """It fills the section with the id `name`, and takes the actions `name.ACTION`.

    One lives as long as the page does, so entries and jobs outlast a visit to the table.
    """

    def __init__(self, app: App, name: str, frame: h.Node) -> None:
        self.app = app
        self.root = dom.by_id(name)
        self._rendered: dict[str, str] = {}
        self._pause: asyncio.TimerHandle | None = None
        self._fragment = ""
        self.root.innerHTML = str(h.fragment[frame])
        app.scopes[name] = self._pressed
        app.store.watchers.append(self.record_changed)
        dom.listen(self.root, "input", lambda event: self.entered(event.target))
        dom.listen(self.root, "focusout", lambda _event: self.left_field())
        dom.listen(self.root, "submit", self._submitted)

    # What each workspace says for itself

    def follow(self, keys: Mapping[str, str]) -> None:
        """Show what a link's keys ask for. `record` is the id of a record to open."""
        raise NotImplementedError

    def press(self, action: str, value: str) -> None:
        """Do what a button names, and render."""
        raise NotImplementedError

    def entered(self, field: JsObject) -> None:
        """Take a keystroke or a choice."""
        raise NotImplementedError

    def left_field(self) -> None:
        """A field has lost the focus. Rendering now would move the page under a click."""

    def submit(self, form: JsObject) -> None:
        """A form's button, or Enter in one of its fields."""

    def record_changed(self, record_id: str) -> None:
        """Another tab, or the list of records, has changed, renamed or deleted this one."""

    # What they share

    @property
    def on_view(self) -> bool:
        """Whether the section is shown."""
        return not self.root.hidden

    @property
    def typing(self) -> bool:
        """Whether `after_typing` is still waiting for a pause."""
        return self._pause is not None

    def render_region(self, region: str, view: h.Node) -> None:
        """Patch the element with this id, if its markup has changed."""
        html = str(h.fragment[view])
        if self._rendered.get(region) != html:
            self._rendered[region] = html
            morph(dom.by_id(region), html)

    def forget_region(self, region: str) -> None:
        """Its text was set by hand, so the next rendering must not be skipped."""
        self._rendered.pop(region, None)

    def after_typing(self, seconds: float, then: Callable[[], object]) -> None:
        """Call `then` once so long has passed without another call of this."""

        def paused() -> None:
            self._pause = None
            with dom.guarded():
                then()

        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_event_loop().call_later(seconds, paused)

    def let_go_of_field(self) -> None:
        """Rendering spares the field that has the focus, and Safari's buttons do not take it."""
        if field := self.root.querySelector("input:focus, textarea:focus"):
            field.blur()

    def note_address(self, fragment: str) -> None:
        """Keep the address in step. Safari limits how often it may change, so this tries again."""
        self._fragment = fragment
        leaving = self.app.router.address_unread
        try:
            if self.on_view and not leaving and window.location.hash != fragment:
                window.history.replaceState(window.history.state, "", fragment)
                self.app.router.note_lab_part(read_pairs(fragment).get("lab", ""))
        except JsException:
            asyncio.get_event_loop().call_later(
                _ADDRESS_RETRY_SECONDS, lambda: self.note_address(self._fragment)
            )

    def _pressed(self, action: str, value: str) -> None:
        self.let_go_of_field()
        self.press(action, value)

    def _submitted(self, event: JsObject) -> None:
        event.preventDefault()
        self.submit(event.target)
