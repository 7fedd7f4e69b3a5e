"""The Lab in the browser: events in, views out."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import htpy as h
from pyodide.ffi import JsException
from pyscript import document, window

from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.web.browser.dom import by_id, closest, download, listen, spawn
from pannine.web.browser.runtime import BundleError, load_bundle, morph
from pannine.web.lab import shell
from pannine.web.lab.controls import controls
from pannine.web.lab.parts.tracker import shortcut
from pannine.web.lab.state import Lab
from pannine.web.worker.pool import work

# The table's game, its decks, its unseen cards and its jackpot.
AskTheTable = Callable[[], tuple[Game, int, Composition, int]]

_REGIONS = {
    "lab-tabs": shell.tabs,
    "lab-controls": controls,
    "lab-part": shell.part,
    "lab-tools": shell.tools,
}
# These buttons are gone once they have been pressed.
_FOCUS_AFTER = {
    "cancel": "lab-start-{}",
    "stop": "lab-again",
    "fold": "lab-fold",
    "own-count": "lab-tags",
}
_TYPING_PAUSE = 0.4  # seconds without a keystroke before a job follows the fields
_ADDRESS_RETRY = 2  # seconds


class _Page:
    def __init__(self, root: Any, shoe_in_play: AskTheTable) -> None:
        self.root = root
        self.shoe_in_play = shoe_in_play
        self.lab = Lab(shoe_in_play()[0])
        self._rendered: dict[str, str] = {}
        self._typing: asyncio.Task[None] | None = None
        root.innerHTML = shell.FRAME
        listen(root, "input", self._on_input)
        listen(root, "focusout", lambda _event: self.lab.study.form.end_edit())
        listen(root, "click", self._on_click)
        listen(root, "submit", self._on_submit)
        listen(document, "keydown", self._on_key)
        listen(window, "afterprint", lambda _event: root.removeAttribute("data-printing"))

    @property
    def _on_view(self) -> bool:
        return bool(self.root.getClientRects().length)

    def follow(self, keys: Mapping[str, str]) -> None:
        self._let_go_of_field()
        self.lab.follow(keys)
        self._render()
        self.root.scrollTop = 0

    def _let_go_of_field(self) -> None:
        """A rerender spares the field that has the focus, and Safari's buttons do not take it."""
        if field := self.root.querySelector("input:focus, textarea:focus"):
            field.blur()

    def _render(self) -> None:
        for study in self.lab.studies.values():
            study.drop_outdated_jobs(on_view=study is self.lab.study)
        self._render_results()
        self._render_region("lab-controls")
        self._render_region("lab-tools")
        self._note_address()

    def _note_address(self) -> None:
        """Safari limits how often the address may change, and a tracked shoe lives in it."""
        try:
            if self._on_view and window.location.hash != self.lab.link:
                window.history.replaceState(window.history.state, "", self.lab.link)
        except JsException:
            asyncio.get_event_loop().call_later(_ADDRESS_RETRY, self._note_address)

    def _render_results(self) -> None:
        lab = self.lab
        if not self._typing and (kind := lab.study.due(shell.PARTS[lab.part].UNASKED)):
            self._start(kind)
        by_id("lab-frame").dataset.part = lab.part
        self._render_region("lab-tabs")
        self._render_region("lab-part")

    def _render_region(self, region: str) -> None:
        html = str(h.fragment[_REGIONS[region](self.lab)])
        if self._rendered.get(region) != html:
            self._rendered[region] = html
            morph(by_id(region), html)

    def _start(self, kind: str) -> None:
        job, part = self.lab.study.start(kind), self.lab.part

        drawn = job.result

        def on_change() -> None:
            nonlocal drawn
            # While the table is on view, its frames matter more than a chart nobody sees.
            if not self._on_view:
                return
            if not job.running or (self.lab.part == part and job.result is not drawn):
                drawn = job.result
                self._render_results()
            elif job.progress is not None:
                for bar in self.root.querySelectorAll(f"progress[data-of={kind}]"):
                    bar.value = job.progress

        spawn(work(job, on_change))

    def _on_input(self, event: Any) -> None:
        field = event.target
        if not (field.id or "").startswith("lab-"):
            return
        if field.name == "game":
            self._press("game", field.value)
            return
        self.lab.notices, self.lab.message = [], ""
        self.lab.study.form.edit(field.name, field.value)
        if self._typing:
            self._typing.cancel()
        self._typing = spawn(self._after_typing())
        self._render()

    async def _after_typing(self) -> None:
        await asyncio.sleep(_TYPING_PAUSE)
        self._typing = None
        if self._on_view:
            self._render_results()

    def _on_submit(self, event: Any) -> None:
        if not (form := closest(event, "[data-kind]")):
            return
        event.preventDefault()
        study, kind = self.lab.study, form.dataset.kind
        study.form.end_edit()
        if problems := study.problems(kind):
            self.lab.table_open |= bool(study.problems())
            self._render()
            if field := by_id(f"lab-{next(iter(problems))}"):
                field.focus()
        else:
            self._start(kind)
            self._render()

    def _on_click(self, event: Any) -> None:
        if button := closest(event, "[data-lab]"):
            event.preventDefault()  # the rerender may make this very element a button that submits
            self._let_go_of_field()
            self._press(button.dataset.lab, button.value)

    def _on_key(self, event: Any) -> None:
        if self.lab.part != "tracker" or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.repeat or not self._on_view or closest(event, "input, textarea, select, dialog"):
            return
        if press := shortcut(self.lab, getattr(event, "key", ""), getattr(event, "code", "")):
            event.preventDefault()
            self._press(*press)

    def _press(self, action: str, value: str) -> None:
        self.lab.notices, self.lab.message = [], ""
        if tool := self._TOOLS.get(action):
            tool(self)
        else:
            self.lab.press(action, value)
        self._render()
        if action in {"part", "fold"}:
            self.root.scrollTop = 0
        if (heir := _FOCUS_AFTER.get(action)) and (element := by_id(heir.format(value))):
            element.focus()

    def _export(self) -> None:
        if text := shell.export(self.lab, window.location.href.partition("#")[0]):
            name = f"pannine-{self.lab.study.form.standard.key}-{self.lab.part}.csv"
            download(name, text, "text/csv")
            self.lab.message = f"Exported as {name}."
        else:
            self.lab.message = "This part has no figures to export yet."

    async def _share(self) -> None:
        try:
            await load_bundle("share")
        except BundleError as error:
            self.lab.message = str(error)
            self._render()
        else:
            from pannine.web.dialogs.share.dialog import show_link

            show_link("This page of the Lab", self.lab.link)

    def _print(self, what: str) -> None:
        self.root.dataset.printing = what
        window.print()

    _TOOLS: Mapping[str, Callable[["_Page"], object]] = {
        "take-shoe": lambda page: page.lab.take_shoe(*page.shoe_in_play()),
        "export": _export,
        "share": lambda page: spawn(page._share()),
        "print": lambda page: page._print("part"),
        "print-card": lambda page: page._print("card"),
    }


_pages: list[_Page] = []


def show(root: Any, keys: Mapping[str, str], shoe_in_play: AskTheTable) -> None:
    """Show the Lab in `root`, as the link's `keys` ask. Entries and jobs outlive each call."""
    if not _pages:
        _pages.append(_Page(root, shoe_in_play))
    _pages[0].shoe_in_play = shoe_in_play
    _pages[0].follow(keys)
