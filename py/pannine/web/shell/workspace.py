"""The page on which the Lab and the Studio each stand: its regions, fields, presses and jobs."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

import htpy as h
from pyodide.ffi import JsException, create_once_callable
from pyscript import window

from pannine.links.setups import read_pairs
from pannine.play.table import Table
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.setup import Setup
from pannine.storage.store import Store
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.worker.pool import work
from pannine.web.worker.progress import Job

_ADDRESS_RETRY_SECONDS = 2


class AddressKeeper(Protocol):
    """What a workspace needs of the router."""

    address_unread: bool

    def note_lab_part(self, part: str) -> None:
        """Point the header's Lab link at this part."""


class Host(Protocol):
    """What a workspace needs of the app that holds it."""

    store: Store
    scopes: dict[str, Callable[[str, str], object]]
    studied: Setup | None

    @property
    def router(self) -> AddressKeeper:
        """The owner of the page's address."""

    @property
    def table(self) -> Table:
        """The table that the workspace was opened from."""

    async def ready(self, game: Game) -> None:
        """Compile a game's odds without freezing the page. Raises `InputError`."""

    def share(self, title: str, fragment: str) -> None:
        """Offer a link in the Share dialog."""


class Workspace:
    """Fills the section with the id `name`, and takes the actions `name.ACTION`.

    A workspace lives as long as the page does, so entries and jobs outlast a visit to the table.
    """

    def __init__(self, app: Host, name: str, frame: h.Node) -> None:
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

    # What each workspace defines

    def follow(self, keys: Mapping[str, str]) -> None:
        """Show what a link's keys ask for. The key `record` is the id of a record to open."""
        raise NotImplementedError

    def press(self, action: str, value: str) -> None:
        """Do what a button names, and render."""
        raise NotImplementedError

    def entered(self, field: JsObject) -> None:
        """Take a keystroke, a choice from a menu, or a chosen file."""
        raise NotImplementedError

    def left_field(self) -> None:
        """Note that a field has lost the focus. Rendering now would move the page under a click."""

    def submit(self, form: JsObject) -> None:
        """Take a press of a form's button, or Enter in one of its fields."""

    def record_changed(self, record_id: str) -> None:
        """Follow a change, renaming or deletion made by another tab or in the list of records."""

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
        """Make the next `render_region` patch this region, whose text was set directly."""
        self._rendered.pop(region, None)

    def start_job(self, job: Job, on_news: Callable[[], object]) -> None:
        """Run a job in a worker, and call `on_news` when it has a new result or has ended.

        In between, its progress moves every bar whose `data-of` is the job's name.
        """
        told = job.result

        def on_change() -> None:
            nonlocal told
            if not job.running or job.result is not told:
                told = job.result
                on_news()
            elif job.progress is not None and self.on_view:
                for bar in self.root.querySelectorAll(f"progress[data-of={job.name}]"):
                    bar.value = job.progress

        dom.spawn(work(job, on_change))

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
        """Take the focus from a field, since rendering leaves a focused field's text alone."""
        if field := self.root.querySelector("input:focus, textarea:focus"):
            field.blur()

    def note_address(self, fragment: str) -> None:
        """Keep the address in step. Safari limits how often it may change, so this tries again."""
        self._fragment = fragment
        leaving = self.app.router.address_unread
        try:
            if self.on_view and not leaving and window.location.hash != fragment:
                window.history.replaceState(window.history.state, "", fragment)
                self.app.router.note_lab_part(read_pairs(fragment.partition("&")[0])["lab"])
        except JsException:
            asyncio.get_event_loop().call_later(
                _ADDRESS_RETRY_SECONDS, lambda: self.note_address(self._fragment)
            )

    def _pressed(self, action: str, value: str) -> None:
        self.let_go_of_field()  # Safari's buttons do not take the focus
        self.press(action, value)

    def _submitted(self, event: JsObject) -> None:
        event.preventDefault()
        self.submit(event.target)


async def text_of(file: JsObject) -> str:
    """A chosen file's text: UTF-8, or UTF-16 by its byte-order mark. Raises `InputError`."""
    reader, finished = window.FileReader.new(), asyncio.Event()
    reader.onloadend = create_once_callable(lambda _event: finished.set())
    reader.readAsText(file)
    await finished.wait()
    if dom.or_none(reader.error):
        raise InputError(tr("The browser could not read {name}.", name=quote(file.name)))
    return str(reader.result)
