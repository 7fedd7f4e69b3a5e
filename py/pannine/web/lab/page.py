"""The Lab in the browser: events in, views out."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from pyscript import document, window

from pannine.links.setups import FILE, setup_pairs
from pannine.play.roads import Roads
from pannine.play.scenes import current_scene
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.studies.recorded import require_size
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.kit.roads import boards
from pannine.web.lab import shell
from pannine.web.lab.controls import controls
from pannine.web.lab.navigation import SETUP, Lab
from pannine.web.lab.part import Tab
from pannine.web.lab.parts import PARTS
from pannine.web.lab.parts.tracker import ShoeKeys
from pannine.web.lab.road_marks import RoadMarks
from pannine.web.lab.shoes import SCORECARD, SHOE_FIELDS
from pannine.web.lab.state import named_game
from pannine.web.lab.widgets import FIELDS
from pannine.web.shell.workspace import Host, Workspace, text_of

# These buttons are gone once they have been pressed.
_FOCUS_AFTER = {
    "fold": "lab-fold-{}",
    "stop": "lab-again",
    "own-count": "lab-tags",
    "choose-reading": "lab-take-back",
    "choose-column": "lab-take-back",
}
_TYPING_PAUSE = 0.4  # seconds without a keystroke before a job follows the fields
_RECORDING_PAUSE = 1  # seconds without a card or a result
# A browser takes seconds to lay out a huge text, so a longer paste is opened as a file is.
_LONGEST_IN_BOX = 15_000
_COLUMNS_ON_PAPER = 36  # a longer road goes on in a band below; lab_print.css has the same number


def tabs() -> Mapping[str, str]:
    """The name of each tab, by the key of its first part."""
    first = {tab: next(key for key, part in PARTS.items() if part.tab is tab) for tab in Tab}
    return {key: tr(tab) for tab, key in first.items()}


class LabPage(Workspace):
    """The Lab's regions, and the jobs behind them."""

    def __init__(self, app: Host) -> None:
        super().__init__(app, "lab", shell.frame())
        self.lab = Lab(PARTS, app.store, app.studied or app.table.setup)
        self._keys = ShoeKeys()
        self._marks: RoadMarks | None = None  # None while the scorecard is not on view
        self._setup_shown: object = None
        self._table_seen = self._table_pairs()
        self._decimal_comma = dom.has_decimal_comma()
        dom.listen(document, "keydown", self._on_key)
        dom.listen(self.root, "beforeinput", self._before_input)
        # Not `afterprint`, which Chrome on Android fires before it has rendered the page.
        for event in ("pointerdown", "keydown"):
            dom.listen(self.root, event, lambda _event: self.root.removeAttribute("data-printing"))

    def _table_pairs(self) -> dict[str, str]:
        """The table's setup as a link's keys, less the jackpot, which play moves."""
        return setup_pairs(self.app.table.setup._replace(jackpot=0))

    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. A designer's game is compiled in slices first, so the page never freezes."""
        if FILE in keys or "bets" in keys:
            dom.spawn(self._follow_when_ready(keys))
        else:
            self._follow(keys)

    async def _follow_when_ready(self, keys: Mapping[str, str]) -> None:
        asked = window.location.hash
        with suppress(InputError):  # following the link reports it
            await self.app.ready(named_game(keys))
        if window.location.hash == asked:
            self._follow(keys)

    def _follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. One that names only a part takes the table's setup, if that has changed."""
        self.let_go_of_field()
        self.root.removeAttribute("data-printing")
        seen, self._table_seen = self._table_seen, self._table_pairs()
        if seen != self._table_seen and not self.lab.gives_settings(keys):
            self.lab.take_setup(self.app.table.setup)
        self.lab.follow(keys)
        self._render()
        self.root.scrollTop = 0

    def record_changed(self, record_id: str) -> None:
        """Have a shoe or a class follow another tab."""
        self.lab.record_changed(record_id)
        if self.on_view:
            self._render()

    # Rendering

    def _render(self) -> None:
        lab = self.lab
        for study in lab.studies.values():
            study.drop_outdated_jobs(on_view=study is lab.study)
        self._render_results()
        self._render_roads()
        self._render_setup()
        self.render_region("lab-tools", shell.tools(lab, decimal_comma=self._decimal_comma))
        self.app.studied = lab.study.form.setup
        self.note_address(lab.link)

    def _render_setup(self) -> None:
        """Its fields are over half of the page's markup, and a result changes none of them."""
        lab, form = self.lab, self.lab.study.form
        texts = {**form.typed, "results": ""}
        shown = (
            form,
            lab.study.scenario,
            lab.part.key,
            texts,
            dict(form.problems),
            {*lab.unfolded},
        )
        if shown != self._setup_shown:
            self._setup_shown = shown
            self.render_region("lab-controls", controls(lab))
            dom.by_id("lab-frame").toggleAttribute("data-setup", SETUP in lab.unfolded)

    def _render_results(self) -> None:
        lab = self.lab
        if not self.typing and (job := lab.study.due(lab.part.starts(lab))):
            self._start(job)
        if (frame := dom.by_id("lab-frame")).getAttribute("data-part") != lab.part.key:
            frame.dataset.part = lab.part.key
        for region, view in shell.results(lab).items():
            self.render_region(region, view)

    def _render_roads(self) -> None:
        region, shoe = dom.by_id("lab-roads"), self.lab.shoe
        if self.lab.part.key != SCORECARD:
            region.textContent, self._marks = "", None
            return
        if self._marks is None:
            region.innerHTML, self._marks = str(boards(Roads(), "")), RoadMarks()
        roads = shoe.roads
        for name, change in self._marks.changes(shoe.results, roads).items():
            road = region.querySelector(f"[data-testid=road-{name}]")
            if not change.keep:
                road.textContent = ""
            for _ in range(road.childElementCount - change.keep):
                road.lastElementChild.remove()
            road.insertAdjacentHTML("beforeend", change.added)
            road.setAttribute("style", change.style)
            only_ties = name == "big" and bool(roads.ties[0] and not roads.big.cells)
            road.toggleAttribute("data-ties", only_ties)
            bands = max(1, -(-change.columns // _COLUMNS_ON_PAPER))
            if road.parentElement.getAttribute("style") != f"--bands:{bands}":
                road.parentElement.setAttribute("style", f"--bands:{bands}")

    def _start(self, name: str) -> None:
        job = self.lab.study.start(name)

        def on_news() -> None:
            part = self.lab.part
            watched = name in part.jobs or name in part.starts(self.lab)
            # While the table is on view, its frames matter more than a chart nobody sees.
            if self.on_view and (watched or not job.running):
                self._render_results()

        self.start_job(job, on_news)

    def _after_pause(self, seconds: float) -> None:
        self.after_typing(seconds, lambda: self._render_results() if self.on_view else None)

    # Events

    def entered(self, field: JsObject) -> None:
        """Take a keystroke, a choice from a menu, or a file of results."""
        if field.type == "file":
            dom.spawn(self._open_file(field))
        elif field.name == "results" and len(text := field.value) > _LONGEST_IN_BOX:
            field.value = self.lab.study.form.typed["results"]
            self._open_results(text)
        elif field.tagName == "SELECT":
            self.press("game" if field.name == "game" else f"set-{field.name}", field.value)
        else:
            self.lab.edit(field.name, field.value)
            self._after_pause(_TYPING_PAUSE)
            self._render()

    def left_field(self) -> None:
        """End the edit. Whether the shoe is kept may have changed, which shows after a pause."""
        record = self.lab.shoe.record
        self.lab.leave_field()
        if self.lab.shoe.record is not record:
            self._after_pause(_TYPING_PAUSE)

    def submit(self, form: JsObject) -> None:
        """Start a job, or show what stops it."""
        lab, job = self.lab, form.dataset.starts
        lab.leave_field()
        if problems := lab.study.problems(job):
            if lab.study.problems():
                lab.unfolded.add(SETUP)
            self._render()
            if field := dom.or_none(dom.by_id(FIELDS.id_of(next(iter(problems))))):
                field.focus()
        else:
            if dom.or_none(form.querySelector("#lab-seed:focus")):
                self.let_go_of_field()  # a new seed may be written in it
            lab.part.before_start(lab, job)
            self._start(job)
            self._render()

    def _on_key(self, event: JsObject) -> None:
        if self.lab.part.key not in SHOE_FIELDS or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.repeat or not self.on_view or dom.closest(event, "input,textarea,select,dialog"):
            return
        key, code = getattr(event, "key", ""), getattr(event, "code", "")
        if self._keys.press(self.lab, key, code, event.timeStamp):
            event.preventDefault()
            self._after_pause(_RECORDING_PAUSE)
            self._render()

    def press(self, action: str, value: str) -> None:
        """Do what a button names. Only the tools need the browser."""
        if tool := self._TOOLS.get(action):
            self.lab.notices, self.lab.message = [], ""
            tool(self, value)
        else:
            self.lab.press(action, value)
        if action in {"result", "undo"}:
            self._after_pause(_RECORDING_PAUSE)
        self._render()
        if action == "part" or (action, value) == ("fold", SETUP):
            self.root.scrollTop = 0
        if heir := dom.or_none(dom.by_id(_FOCUS_AFTER.get(action, "").format(value))):
            heir.focus()

    def _before_input(self, event: JsObject) -> None:
        text = dom.or_none(event.data) or ""
        if event.target.name == "results" and len(text) > _LONGEST_IN_BOX:
            event.preventDefault()
            self._open_results(text)

    async def _open_file(self, field: JsObject) -> None:
        for file in list(field.files):
            try:
                require_size(file.size)
                self._open_results(await text_of(file))
            except InputError as error:
                self.lab.study.form.problems["results"] = str(error)
                self._render()
        field.value = ""  # or the same file could not be opened again

    def _open_results(self, text: str) -> None:
        if self.lab.part.key == SCORECARD:
            self.let_go_of_field()
            self.press("open-results", text)
            if news := dom.or_none(self.root.querySelector(".lab-choosing, .lab-read")):
                news.scrollIntoView(dom.options(block="nearest"))

    # Tools

    def _export(self, form: str) -> None:
        lab, site = self.lab, window.location.href.partition("#")[0]
        if text := shell.export(lab, site, decimal_comma=form == "local"):
            name = f"pannine-{lab.study.form.standard.key}-{lab.part.key}.csv"
            dom.download(name, text, "text/csv")
            lab.message = tr("Exported as {name}.", name=name)
        else:
            lab.message = tr("This part has no figures to export yet.")

    def _take_shoe(self, _value: str) -> None:
        table = self.app.table
        self.lab.take_shoe(table.setup, current_scene(table).next_cards)

    def _share(self, link: str) -> None:
        title = tr("The class’s link") if link else tr("This page of the Lab")
        self.app.share(title, link or self.lab.link)

    def _print(self, what: str) -> None:
        self.root.dataset.printing = what
        window.print()

    _TOOLS: Mapping[str, Callable[["LabPage", str], None]] = {
        "take-shoe": _take_shoe,
        "export": _export,
        "share": _share,
        "print": _print,
    }
