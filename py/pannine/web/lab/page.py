"""The Lab in the browser: events in, views out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import htpy as h
import js
from pyodide.ffi import JsException

from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.web.dom import by_id, closest, download, listen, spawn
from pannine.web.lab import shell
from pannine.web.lab.controls import controls
from pannine.web.lab.state import Lab
from pannine.web.lab.workers import work
from pannine.web.runtime import BundleError, load_bundle, morph

# The table's game, its decks, its unseen cards and its meter.
ShoeInPlay = Callable[[], tuple[Game, int, Composition, int]]

_REGIONS = {
    "lab-tabs": shell.tabs,
    "lab-controls": controls,
    "lab-part": shell.part,
    "lab-tools": shell.tools,
}
# These buttons are gone once they have been pressed.
_FOCUS_AFTER = {"cancel": "lab-start", "fold": "lab-fold"}


class _Page:
    def __init__(self, root: Any, shoe_in_play: ShoeInPlay) -> None:
        self.root = root
        self.shoe_in_play = shoe_in_play
        self.lab = Lab(shoe_in_play()[0].key)
        self._drawn: dict[str, str] = {}
        root.innerHTML = shell.FRAME
        listen(root, "input", self._on_input)
        listen(root, "click", self._on_click)
        listen(root, "submit", self._on_submit)

    def follow(self, keys: Mapping[str, str]) -> None:
        self._let_go_of_field()
        self.lab.follow(keys)
        self._draw()
        self.root.scrollTop = 0

    def _let_go_of_field(self) -> None:
        """A redraw spares the field that has the focus, and Safari's buttons do not take it."""
        if field := self.root.querySelector("input:focus, textarea:focus"):
            field.blur()

    def _draw(self) -> None:
        self._draw_results()
        self._draw_region("lab-controls")
        self._draw_region("lab-tools")
        # Safari limits how often the address may change. The next change catches up.
        with suppress(JsException):
            if js.location.hash != self.lab.link:
                js.history.replaceState(js.history.state, "", self.lab.link)

    def _draw_results(self) -> None:
        if self.lab.part == "evening" and self.lab.desk.evening_is_due():
            self._start()
        self._draw_region("lab-tabs")
        self._draw_region("lab-part")

    def _draw_region(self, region: str) -> None:
        html = str(h.fragment[_REGIONS[region](self.lab)])
        if self._drawn.get(region) != html:
            self._drawn[region] = html
            morph(by_id(region), html)

    def _start(self) -> None:
        lab, kind = self.lab, self.lab.part

        def on_change() -> None:
            # While the table is on view, its frames matter more than a chart nobody sees.
            if self.root.getClientRects().length and (
                lab.part == kind or not (job and job.running)
            ):
                self._draw_results()

        if job := lab.desk.start(kind):
            spawn(work(job, on_change))

    def _on_input(self, event: Any) -> None:
        self.lab.notices = []
        self.lab.desk.form.enter({event.target.name: event.target.value})
        self._draw()

    def _on_submit(self, event: Any) -> None:
        event.preventDefault()
        if problems := self.lab.desk.problems(self.lab.part):
            self.lab.settings_open |= bool(self.lab.desk.problems())
            self._draw()
            if field := by_id(f"lab-{next(iter(problems))}"):
                field.focus()
        else:
            self._start()
            self._draw()

    def _on_click(self, event: Any) -> None:
        if not (button := closest(event, "[data-lab]")):
            return
        self._let_go_of_field()
        self.lab.notices = []
        action = button.dataset.lab
        if tool := self._TOOLS.get(action):
            tool(self)
        else:
            self.lab.press(action, button.value)
        self._draw()
        if heir := _FOCUS_AFTER.get(action):
            by_id(heir).focus()

    def _export(self) -> None:
        if text := shell.export(self.lab):
            download(f"pannine-{self.lab.game_key}-{self.lab.part}.csv", text, "text/csv")
        else:
            self.lab.notices = ["This part has no figures to export yet."]

    async def _share(self) -> None:
        try:
            await load_bundle("share")
        except BundleError as error:
            self.lab.notices = [str(error)]
            self._draw()
        else:
            from pannine.web.share.dialog import show_link

            show_link("This page of the Lab", self.lab.link)

    _TOOLS: Mapping[str, Callable[["_Page"], object]] = {
        "take-shoe": lambda page: page.lab.take_shoe(*page.shoe_in_play()),
        "export": _export,
        "share": lambda page: spawn(page._share()),
        "print": lambda _page: js.window.print(),
    }


_pages: list[_Page] = []


def show(root: Any, keys: Mapping[str, str], shoe_in_play: ShoeInPlay) -> None:
    """Show the Lab in `root`, as the link's `keys` ask. Entries and jobs outlive each call."""
    if not _pages:
        _pages.append(_Page(root, shoe_in_play))
    _pages[0].shoe_in_play = shoe_in_play
    _pages[0].follow(keys)
