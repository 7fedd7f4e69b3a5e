"""The Lab in the browser: events in, views out."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from pyscript import document, window

from pannine.links.setups import FILE, setup_pairs
from pannine.play.scenes import current_scene
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.studies.recorded import require_size, text_of_file
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.lab import shell
from pannine.web.lab.controls import controls
from pannine.web.lab.parts import PARTS
from pannine.web.lab.parts.tracker import TrackerKeys
from pannine.web.lab.state import TRACKER, Lab, named_game
from pannine.web.shell.app import App
from pannine.web.shell.workspace import Workspace
from pannine.web.worker.pool import work

# These buttons are gone once they have been pressed.
_FOCUS_AFTER = {
    "cancel": "lab-start-{}",
    "stop": "lab-again",
    "fold": "lab-fold",
    "own-count": "lab-tags",
}
_TYPING_PAUSE = 0.4  # seconds without a keystroke before a job follows the fields
_RECORDING_PAUSE = 1  # and without a result, in the scorecard


def tabs(game: Game | None) -> Mapping[str, str]:
    """The names of the parts, by key: all of them, or those that a game has."""
    return {key: tr(part.tab) for key, part in PARTS.items() if not game or part.suits(game)}


class LabPage(Workspace):
    """The Lab's regions, and the jobs behind them."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "lab", shell.frame())
        self.lab = Lab(PARTS, app.store, app.studied or app.table.setup)
        self._keys = TrackerKeys()
        self._table_seen = self._table_pairs()
        self._decimal_comma = dom.has_decimal_comma()
        dom.listen(document, "keydown", self._on_key)
        dom.listen(window, "afterprint", lambda _event: self.root.removeAttribute("data-printing"))

    def _table_pairs(self) -> dict[str, str]:
        """A jackpot that play has moved is not another setup."""
        return setup_pairs(self.app.table.setup._replace(jackpot=0))

    def follow(self, keys: Mapping[str, str]) -> None:
        """A designer's game is compiled in slices first, so that the page never freezes."""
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
        """A link that names only a part follows the table, if that has changed since."""
        self.let_go_of_field()
        seen, self._table_seen = self._table_seen, self._table_pairs()
        if seen != self._table_seen and not self.lab.gives_settings(keys):
            self.lab.take_setup(self.app.table.setup)
        self.lab.follow(keys)
        self._render()
        self.root.scrollTop = 0

    def record_changed(self, record_id: str) -> None:
        """A tracked shoe follows another tab."""
        self.lab.record_changed(record_id)
        if self.on_view:
            self._render()

    def _render(self) -> None:
        lab = self.lab
        for study in lab.studies.values():
            study.drop_outdated_jobs(on_view=study is lab.study)
        self._render_results()
        self.render_region("lab-controls", controls(lab))
        self.render_region("lab-tools", shell.tools(lab, decimal_comma=self._decimal_comma))
        self.app.studied = lab.study.form.setup
        self.note_address(lab.link)

    def _render_results(self) -> None:
        lab = self.lab
        if not self.typing and (job := lab.study.due(lab.part.starts(lab))):
            self._start(job)
        dom.by_id("lab-frame").dataset.part = lab.part.key
        self.render_region("lab-tabs", shell.tabs(lab))
        self.render_region("lab-part", shell.part(lab))

    def _start(self, name: str) -> None:
        job = self.lab.study.start(name)
        rendered = job.result

        def on_change() -> None:
            nonlocal rendered
            # While the table is on view, its frames matter more than a chart nobody sees.
            if not self.on_view:
                return
            part = self.lab.part
            watched = name in part.jobs or name in part.starts(self.lab)
            if not job.running or (watched and job.result is not rendered):
                rendered = job.result
                self._render_results()
            elif job.progress is not None:
                for bar in self.root.querySelectorAll(f"progress[data-of={name}]"):
                    bar.value = job.progress

        dom.spawn(work(job, on_change))

    def _after_pause(self, seconds: float) -> None:
        self.after_typing(seconds, lambda: self._render_results() if self.on_view else None)

    def entered(self, field: JsObject) -> None:
        """A keystroke, a choice from a menu, or a file of results."""
        if field.type == "file":
            dom.spawn(self._open_results(field))
        elif field.tagName == "SELECT":
            self.press("game" if field.name == "game" else f"set-{field.name}", field.value)
        else:
            self.lab.edit(field.name, field.value)
            self._after_pause(_TYPING_PAUSE)
            self._render()

    def left_field(self) -> None:
        """What is in force now is what the next edit falls back on."""
        self.lab.study.form.end_edit()

    def submit(self, form: JsObject) -> None:
        """Start a job, or show what stops it."""
        lab, job = self.lab, form.dataset.starts
        lab.study.form.end_edit()
        if problems := lab.study.problems(job):
            lab.table_open |= bool(lab.study.problems())
            self._render()
            if field := dom.or_none(dom.by_id(f"lab-{next(iter(problems))}")):
                field.focus()
        else:
            if dom.or_none(form.querySelector("#lab-seed:focus")):
                self.let_go_of_field()  # a new seed may be written in it
            lab.part.before_start(lab, job)
            self._start(job)
            self._render()

    def _on_key(self, event: JsObject) -> None:
        if self.lab.part.key != TRACKER or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.repeat or not self.on_view or dom.closest(event, "input,textarea,select,dialog"):
            return
        key, code = getattr(event, "key", ""), getattr(event, "code", "")
        if self._keys.press(self.lab, key, code, event.timeStamp):
            event.preventDefault()
            self._after_pause(_RECORDING_PAUSE)
            self._render()

    def press(self, action: str, value: str) -> None:
        """The tools need the browser, and the rest is the Lab's own."""
        if tool := self._TOOLS.get(action):
            self.lab.notices, self.lab.message = [], ""
            tool(self, value)
        else:
            self.lab.press(action, value)
        if action in {"result", "undo"}:
            self._after_pause(_RECORDING_PAUSE)
        self._render()
        if action in {"part", "fold"}:
            self.root.scrollTop = 0
        if heir := action in _FOCUS_AFTER and dom.or_none(
            dom.by_id(_FOCUS_AFTER[action].format(value))
        ):
            heir.focus()

    async def _open_results(self, field: JsObject) -> None:
        for file in list(field.files):
            try:
                require_size(file.size)
                self.lab.press("open-results", text_of_file((await file.arrayBuffer()).to_bytes()))
            except InputError as error:
                self.lab.notices = [str(error)]
        field.value = ""  # or the same file could not be opened again
        self._render()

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
