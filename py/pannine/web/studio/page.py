"""The Studio in the browser: events in, views out."""

from collections.abc import Callable, Mapping

from pyscript import window

from pannine.links.setups import FILE, read_setup, setup_pairs, write_pairs
from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES
from pannine.rules.games import GAMES
from pannine.rules.language import in_english
from pannine.rules.setup import Setup
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.shell.workspace import Host, Workspace, text_of
from pannine.web.studio import views
from pannine.web.studio.state import TEXT, Studio
from pannine.web.studio.widgets import FIELDS
from pannine.web.worker.progress import Job

_TYPING_PAUSE = 0.25  # seconds without a keystroke before the file follows a field
_FOCUS_AFTER = {
    "take-bet": "studio-add-bet",
    "remove-row": "studio-add-row",
    "remove-bet": "studio-add-bet",
}


class StudioPage(Workspace):
    """The Studio's regions and events. It is in English, whatever the page's language."""

    @in_english()
    def __init__(self, app: Host, lab_tabs: Callable[[], Mapping[str, str]]) -> None:
        """`lab_tabs` gives the name of each of the Lab's tabs, by the key that opens it."""
        super().__init__(app, "studio", views.FRAME)
        self._lab_tabs = lab_tabs
        self._studio: Studio = Studio(app.store, app.studied or app.table.setup)
        self._typed: tuple[str, str] | None = None  # a field's name and text, not yet in the file
        self._from_lab: Setup | None = None  # what the Lab had on view, if it is not this design
        self._found: object = None  # the design as it was on coming from there
        dom.listen(window, "pagehide", lambda _event: self._take_typing())

    @in_english()
    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a kept design, make one of a link's setup, or take in what the Lab has changed."""
        studio, studied = self._studio, self.app.studied
        studio.message, self._from_lab, self._found = "", None, None
        held = studio.draft.record
        if "record" in keys and not (held and held.id == keys["record"]):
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
        self._render()

    @in_english()
    def record_changed(self, record_id: str) -> None:
        """Follow another tab. Any typing goes in first, so that both sides are kept."""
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
        """The table's and the Lab's setups by name, unless they are just a built-in game."""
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
        self.render_region("studio-tabs", views.tabs(self._lab_tabs(), carried))
        starts = {key: name for key, (name, _) in self._starts().items()}
        self.render_region("studio-head", views.head(studio, starts))
        for region, view in views.REGIONS.items():
            self.render_region(region, view(studio))
        for panel in ("studio-game", "studio-bets-panel", "studio-cover"):
            dom.by_id(panel).hidden = not views.shows_forms(studio)
        if field := self.root.querySelector("details:not([open]) .problem:not(:empty)"):
            field.closest("details").open = True
        # With its record in the address, a reloaded tab returns to its own design.
        record = {"record": studio.draft.record.id} if studio.draft.record else {}
        self.note_address(write_pairs({"lab": "studio", **record}))

    def _start(self, job: Job, then: Callable[[], object] = lambda: None) -> None:
        @in_english()
        def on_news() -> None:
            if not job.running:
                self._catch_up()
            if job.state == "done":
                then()

        self.start_job(job, on_news)

    # Fields

    @in_english()
    def entered(self, field: JsObject) -> None:
        """Take a choice at once, and typing after a pause."""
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
            studio.enter(name, _value_of(field))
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
        """Put what was typed into the file, as one change to undo."""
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
                text = await text_of(file)
                with in_english():
                    studio.upload(file.name, text)
        except InputError:
            studio.message = f"The browser could not read {quote(file.name)}."
        field.value = ""
        self._render()

    # Buttons

    @in_english()
    def submit(self, _form: JsObject) -> None:
        """Solve the pays, and scroll to the answer, which on a phone is below the screen."""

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
        """Do what a button names. A link that is followed next must carry what was just typed."""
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
        box, lines = dom.by_id(FIELDS.id_of(TEXT)), self._studio.draft.text.split("\n")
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


def _value_of(field: JsObject) -> str:
    """A menu's choice. A checkbox gives empty text unless it is ticked."""
    return str(field.value) if field.type != "checkbox" or field.checked else ""


def _offer_bets() -> None:
    """Show the catalogue, and select the new bet's name unless a keyboard would hide that."""
    name = dom.by_id(FIELDS.id_of("bet.name"))
    if name and window.matchMedia("(pointer: fine)").matches:
        name.focus()
        name.select()
    dom.by_id("studio-offers").scrollIntoView(dom.options(block="nearest"))


def _usual_pairs(key: str) -> dict[str, str]:
    return setup_pairs(Setup.usual(GAMES[key])) if key in GAMES else {}
