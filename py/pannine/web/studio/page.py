"""The Studio in the browser: events in, views out."""

from collections.abc import Callable, Mapping

from pyodide.ffi import JsException
from pyscript import window

from pannine.links.setups import FILE, read_setup, setup_pairs
from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import in_english
from pannine.rules.setup import Setup
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.shell.app import App
from pannine.web.shell.workspace import Workspace
from pannine.web.studio import views
from pannine.web.studio.state import TEXT, Studio
from pannine.web.studio.widgets import field_id
from pannine.web.worker.pool import work
from pannine.web.worker.progress import Job

_TYPING_PAUSE = 0.25  # seconds without a keystroke before the file follows a field
_FOCUS_AFTER = {
    "take-bet": "studio-add-bet",
    "remove-row": "studio-add-row",
    "remove-bet": "studio-add-bet",
}


class StudioPage(Workspace):
    """Its messages are all in English, whatever the table speaks."""

    @in_english()
    def __init__(self, app: App, lab_tabs: Callable[[Game | None], Mapping[str, str]]) -> None:
        """`lab_tabs` names the parts of the Lab that suit a game, by key."""
        super().__init__(app, "studio", views.FRAME)
        self._lab_tabs = lab_tabs
        self._studio = Studio(app.store, app.studied or app.table.setup)
        self._typed: tuple[str, str] | None = None  # a field's name and text, not yet in the file
        self._from_lab: Setup | None = None  # what the Lab had on view, if it is not this design
        self._found: object = None  # the design as it was on coming from there
        dom.listen(window, "pagehide", lambda _event: self._take_typing())

    @in_english()
    def follow(self, keys: Mapping[str, str]) -> None:
        """A link's setup becomes a design. It leaves the address, for a reload to keep it."""
        studio, studied = self._studio, self.app.studied
        studio.message, self._from_lab, self._found = "", None, None
        if "record" in keys:
            studio.open(keys["record"])
        elif keys.keys() & {FILE, "game", "bets"}:
            try:
                studio.start_from(read_setup(keys))
            except InputError as fault:
                studio.message = f"The link’s game cannot be opened. {fault}"
        elif studied and studio.is_design(studied):
            studio.take_changes(studied)
        elif studied:
            self._from_lab, self._found = studied, (studio.draft, studio.draft.text)
        self.note_address("#lab=studio")
        self._render()

    @in_english()
    def record_changed(self, record_id: str) -> None:
        """Typing that is under way goes in first, so that both sides are kept."""
        record = self._studio.draft.record
        if not record or record.id != record_id:
            return
        now = self.app.store.get(record_id)
        if not now or now.body != record.body:
            self._take_typing()
            self.let_go_of_field()
        self._studio.follow(record_id)
        if self.on_view:
            self.after_typing(_TYPING_PAUSE, self._catch_up)

    def _starts(self) -> dict[str, tuple[str, Setup]]:
        """The setups at hand that are not just a built-in game, with their names."""
        setups = {"This table’s": self.app.table.setup, "The Lab’s": self._from_lab}
        return {
            whose: (f"{whose} {setup.game.name}", setup)
            for whose, setup in setups.items()
            if setup and (setup_pairs(setup) != _usual_pairs(setup.game.key))
        }

    @in_english()
    def _render(self) -> None:
        studio = self._studio
        if job := studio.next_job():
            self._start(job)
        # The Lab keeps what it had, unless a design has been opened or changed since.
        carried = None
        if self._found != (studio.draft, studio.draft.text):
            carried = studio.setup or (studio.figures.setup if studio.figures else None)
        if carried and self.on_view:
            self.app.studied = carried
        in_lab = carried or self.app.studied
        parts = self._lab_tabs(in_lab.game if in_lab else None)
        self.render_region("studio-tabs", views.tabs(parts, carried))
        starts = {key: name for key, (name, _) in self._starts().items()}
        self.render_region("studio-head", views.head(studio, starts))
        for region, view in views.REGIONS.items():
            self.render_region(region, view(studio))
        for panel in ("studio-game", "studio-bets-panel", "studio-cover"):
            dom.by_id(panel).hidden = not views.shows_forms(studio)
        if field := self.root.querySelector("details:not([open]) .problem"):
            field.closest("details").open = True

    def _start(self, job: Job, then: Callable[[], object] = lambda: None) -> None:
        @in_english()
        def on_change() -> None:
            if job.running:
                self.render_region("studio-tools", views.REGIONS["studio-tools"](self._studio))
                return
            self._catch_up()
            if job.state == "done":
                then()

        dom.spawn(work(job, on_change))

    # Fields

    @in_english()
    def entered(self, field: JsObject) -> None:
        """A choice takes effect at once, and typing after a pause."""
        studio, name = self._studio, field.name
        studio.message = ""
        if self._typed and self._typed[0] != name:
            self._take_typing()
        if field.type in {"text", "textarea"}:
            self._wait_for_a_pause(name, field.value)
            return
        if name == views.UPLOAD:
            dom.spawn(self._upload(field))
        elif name == views.START:
            chosen, field.value = field.value, ""
            self._start_from(chosen)
        else:
            studio.draft.end_typing()
            studio.enter(name, "on" * field.checked if field.type == "checkbox" else field.value)
            studio.draft.end_typing()
        self._render()

    def _wait_for_a_pause(self, name: str, text: str) -> None:
        self._typed = name, text
        if odds := self._studio.preview_pay(name, text):
            cells = views.summary_cells(odds) | {"studio-glance-line": views.glance_line(odds)}
            for cell, figure in cells.items():
                dom.by_id(cell).textContent = figure
            self.forget_region("studio-figures")
            self.forget_region("studio-glance")
        self.after_typing(_TYPING_PAUSE, self._catch_up)

    def _catch_up(self) -> None:
        self._take_typing()
        self._render()

    @in_english()
    def _take_typing(self) -> None:
        typed, self._typed = self._typed, None
        if typed:
            self._studio.enter(*typed)

    def left_field(self) -> None:
        """What was typed goes into the file, as one change to undo."""
        self._take_typing()
        self._studio.draft.end_typing()

    def _start_from(self, chosen: str) -> None:
        if chosen:
            starts, self._found = self._starts(), None
            self._studio.start_from(
                starts[chosen][1] if chosen in starts else Setup.usual(GAMES[chosen])
            )

    async def _upload(self, field: JsObject) -> None:
        file, studio = dom.or_none(field.files.item(0)), self._studio
        try:
            if file and file.size > MAX_FILE_BYTES:
                studio.message = (
                    f"{quote(file.name)} is over the limit of {MAX_FILE_BYTES:,} bytes."
                )
            elif file:
                content = (await file.arrayBuffer()).to_bytes()
                with in_english():
                    studio.upload(file.name, content)
        except JsException:
            studio.message = f"The browser could not read {quote(file.name)}."
        field.value = ""
        self._render()

    # Buttons

    @in_english()
    def submit(self, _form: JsObject) -> None:
        """Solve. On a phone the answer would be below the screen."""

        def reveal() -> None:
            if answer := dom.by_id("studio-proposals"):
                answer.scrollIntoView(dom.options(block="nearest"))

        self._take_typing()
        if job := self._studio.solve():
            self._start(job, then=reveal)
        self._render()
        reveal()

    @in_english()
    def press(self, action: str, value: str) -> None:
        """A link is followed after this, and must carry what has just been typed."""
        self._take_typing()
        self._studio.message = ""
        if tool := self._TOOLS.get(action):
            tool(self, value)
        else:
            self._studio.press(action, value)
        self._render()
        if heir := dom.by_id(_FOCUS_AFTER.get(action, "")):
            heir.focus()
        if action == "add-bet":
            _offer_bets()

    def _file_name(self, ending: str) -> str:
        return (self._studio.game.key if self._studio.game else "draft") + ending

    def _report(self) -> None:
        job = self._studio.reporting
        if job and job.running:
            job.cancel()
        elif job and job.result and job.state == "done":
            dom.download(self._file_name("-report.html"), job.result.value, "text/html")
        elif job := self._studio.report(dom.today()):
            self._start(job, then=self._report)

    def _share(self) -> None:
        if game := self._studio.game:
            self.app.share(game.name, views.play_link(self._studio))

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

    _TOOLS: Mapping[str, Callable[["StudioPage", str], object]] = {
        "download": lambda page, _: dom.download(
            page._file_name(".toml"), page._studio.draft.text, "application/toml"
        ),
        "report": lambda page, _: page._report(),
        "share": lambda page, _: page._share(),
        "refresh": lambda _page, _: None,
        "go-to-line": _go_to_line,
    }


def _offer_bets() -> None:
    """The blank bet's name is ready for typing, unless a keyboard would hide the catalogue."""
    name = dom.by_id(field_id("bet.name"))
    if name and window.matchMedia("(pointer: fine)").matches:
        name.focus()
        name.select()
    dom.by_id("studio-offers").scrollIntoView(dom.options(block="nearest"))


def _usual_pairs(key: str) -> dict[str, str]:
    return setup_pairs(Setup.usual(GAMES[key])) if key in GAMES else {}
