"""The Studio in the browser: events in, views out."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import date

import htpy as h
from pyodide.ffi import JsException
from pyscript import window

from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES
from pannine.rules.game import Game
from pannine.rules.pay_lists import read_pays
from pannine.table.links import FILE, linked_game
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import BundleError, load_bundle, morph
from pannine.web.browser.storage import BrowserStore
from pannine.web.studio import views
from pannine.web.studio.state import TEXT, Studio
from pannine.web.studio.widgets import field_id
from pannine.web.worker.pool import work
from pannine.web.worker.progress import Job

_TYPING_PAUSE = 0.25  # seconds without a keystroke before the file follows a field
_FOCUS_AFTER = {
    "add-bet": field_id("bet.name"),
    "remove-row": "studio-add-row",
    "remove-bet": "studio-add-bet",
}


class _Page:
    def __init__(self, root: JsObject, table_game: Game) -> None:
        self.table_game = table_game
        self._root = root
        self._studio = Studio(BrowserStore("localStorage"), table_game)
        self._rendered: dict[str, str] = {}
        self._typed: tuple[str, str] | None = None  # a field's name and text, not yet in the file
        self._pause: asyncio.TimerHandle | None = None
        root.innerHTML = views.FRAME
        dom.listen(root, "input", self._on_input)
        dom.listen(root, "focusout", self._on_leaving)
        dom.listen(root, "click", self._on_click)
        dom.listen(root, "submit", self._on_submit)
        dom.listen(window, "pagehide", lambda _event: self._take_typing())

    def follow(self, keys: Mapping[str, str]) -> None:
        """A link's game becomes the draft. It leaves the address, or a reload would undo edits."""
        self._studio.message = ""
        if keys.keys() & {FILE, "game"}:
            try:
                self._studio.start_from(read_pays(linked_game(keys), keys.get("pays", "")))
            except InputError as fault:
                self._studio.message = f"The link’s game cannot be opened. {fault}"
            window.history.replaceState(None, "", "#lab=studio")
        self._render()

    def _render(self) -> None:
        studio, game = self._studio, self.table_game
        if job := studio.next_count():
            self._start(job)
        self._render_region(
            "studio-head", views.head(studio, game.name * (game.altered or not game.built_in))
        )
        for region, view in views.REGIONS.items():
            self._render_region(region, view(studio))
        folded, path = dom.by_id("studio-game"), studio.fault.key if studio.fault else ""
        folded.hidden = studio.as_text or studio.members is None
        folded.open = folded.open or bool(path and not path.startswith("bets"))

    def _render_region(self, region: str, view: h.Node) -> None:
        html = str(h.fragment[view])
        if self._rendered.get(region) != html:
            self._rendered[region] = html
            morph(dom.by_id(region), html)

    def _start(self, job: Job, then: Callable[[], object] = lambda: None) -> None:
        def on_change() -> None:
            if job.running:
                self._render_region("studio-tools", views.REGIONS["studio-tools"](self._studio))
                return
            self._take_typing()
            self._render()
            if job.state == "done":
                then()

        dom.spawn(work(job, on_change))

    # Fields

    def _on_input(self, event: JsObject) -> None:
        field, studio = event.target, self._studio
        name, kind = field.name, field.type
        studio.message = ""
        if self._typed and self._typed[0] != name:
            self._take_typing()
        if kind in {"text", "textarea"}:
            self._wait_for_a_pause(name, field.value)
            return
        if name == views.UPLOAD:
            dom.spawn(self._upload(field))
        elif name == views.START:
            chosen, field.value = field.value, ""
            self._start_from(chosen)
        else:
            studio.draft.end_typing()
            studio.enter(name, "on" * field.checked if kind == "checkbox" else field.value)
            studio.draft.end_typing()
        self._render()

    def _wait_for_a_pause(self, name: str, text: str) -> None:
        self._typed = name, text
        if odds := self._studio.preview_pay(name, text):
            cells = views.summary_cells(odds) | {"studio-glance-line": views.glance_line(odds)}
            for cell, figure in cells.items():
                dom.by_id(cell).textContent = figure
            self._rendered.pop("studio-figures", None)
            self._rendered.pop("studio-glance", None)
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_event_loop().call_later(_TYPING_PAUSE, self._after_typing)

    def _after_typing(self) -> None:
        with dom.guarded():
            self._take_typing()
            self._render()

    def _take_typing(self) -> None:
        typed, self._typed = self._typed, None
        if typed:
            self._studio.enter(*typed)

    def _on_leaving(self, _event: JsObject) -> None:
        """The page is not drawn here: it would move under the click that is taking the focus."""
        self._take_typing()
        self._studio.draft.end_typing()

    def _start_from(self, chosen: str) -> None:
        if chosen == views.FROM_TABLE:
            self._studio.start_from(self.table_game)
        elif chosen:
            self._studio.press("start", chosen)
        self._studio.message = "Undo brings back what was here."

    async def _upload(self, field: JsObject) -> None:
        file, studio = dom.or_none(field.files.item(0)), self._studio
        try:
            if file and file.size > MAX_FILE_BYTES:
                studio.message = (
                    f"{quote(file.name)} is over the limit of {MAX_FILE_BYTES:,} bytes."
                )
            elif file:
                studio.upload(file.name, (await file.arrayBuffer()).to_bytes())
        except JsException:
            studio.message = f"The browser could not read {quote(file.name)}."
        field.value = ""
        self._render()

    # Buttons

    def _on_submit(self, event: JsObject) -> None:
        event.preventDefault()
        self._take_typing()
        if job := self._studio.solve():
            self._start(job)
        self._render()

    def _on_click(self, event: JsObject) -> None:
        pressed = dom.closest(event, "[data-studio],a")
        if pressed is None:
            return
        # A rerender spares the field that has the focus, and Safari's buttons do not take it.
        if field := self._root.querySelector("input:focus, textarea:focus"):
            field.blur()
        self._take_typing()
        self._studio.message = ""
        action, value = pressed.getAttribute("data-studio"), getattr(pressed, "value", "")
        if pressed.tagName == "A":
            # A link is followed after this, and must carry what has just been typed.
            if pressed.id == "studio-play" and not self._studio.game:
                event.preventDefault()
        elif tool := self._TOOLS.get(action):
            tool(self, value)
        else:
            self._studio.press(action, value)
        self._render()
        if heir := dom.by_id(_FOCUS_AFTER.get(action or "", "")):
            heir.focus()
            if heir.tagName == "INPUT":
                heir.select()

    def _file_name(self, ending: str) -> str:
        return (self._studio.game.key if self._studio.game else "draft") + ending

    def _report(self) -> None:
        job = self._studio.reporting
        if job and job.running:
            job.cancel()
        elif job and job.result and job.state == "done":
            dom.download(self._file_name("-report.html"), job.result.value, "text/html")
        elif job := self._studio.report(_today().isoformat()):
            self._start(job, then=self._report)

    async def _share(self) -> None:
        try:
            await load_bundle("share")
        except BundleError as error:
            self._studio.message = str(error)
            self._render()
            return
        from pannine.web.dialogs.share.dialog import show_link

        if game := self._studio.game:
            show_link(game.name, views.play_link(self._studio))

    def _go_to_line(self, number: str) -> None:
        box, lines = dom.by_id(field_id(TEXT)), self._studio.draft.text.split("\n")
        # JavaScript counts a string in UTF-16.
        start, end = (
            len("\n".join(lines[:n]).encode("utf-16-le")) // 2
            for n in (int(number) - 1, int(number))
        )
        box.focus()
        box.setSelectionRange(start + bool(start), end)
        box.scrollTop = box.scrollHeight * (int(number) - 1) / len(lines) - box.clientHeight / 2

    _TOOLS: Mapping[str, Callable[["_Page", str], object]] = {
        "download": lambda page, _: dom.download(
            page._file_name(".toml"), page._studio.draft.text, "application/toml"
        ),
        "report": lambda page, _: page._report(),
        "share": lambda page, _: dom.spawn(page._share()),
        "go-to-line": _go_to_line,
    }


def _today() -> date:
    now = window.Date.new()
    return date(now.getFullYear(), now.getMonth() + 1, now.getDate())


_pages: list[_Page] = []


def show(root: JsObject, keys: Mapping[str, str], table_game: Game) -> None:
    """Show the Studio in `root`. With no draft yet, it starts from the table's game."""
    if not _pages:
        _pages.append(_Page(root, table_game))
    _pages[0].table_game = table_game
    _pages[0].follow(keys)
