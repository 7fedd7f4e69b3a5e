"""The Lab as a whole: which part is on view, its link, and what each press does."""

from collections.abc import Callable, Mapping

from pannine.links.setups import write_pairs
from pannine.rules.errors import quote
from pannine.rules.language import tr
from pannine.rules.normalise import loosely
from pannine.rules.setup import Setup
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.web.lab.classes import CLASS, class_keys
from pannine.web.lab.fields import USUAL_SEED, describes_table
from pannine.web.lab.form import without_roster
from pannine.web.lab.part import LabPart
from pannine.web.lab.shoes import (
    SCORECARD,
    SHOE_FIELDS,
    TRACKED,
    TRACKER,
    last_shoe,
    pairs_of,
    shoe_texts,
)
from pannine.web.lab.state import LabState

SETUP = "setup"  # the folding section that holds the table's fields


def part_of(keys: Mapping[str, str]) -> str:
    """The key of the part that a link opens. The scorecard and a class have two spellings each."""
    part, track = keys.get("lab", "").lower(), loosely(keys.get("track", ""))
    if part == TRACKER and (track == "results" or (not track and "results" in keys)):
        return SCORECARD
    if part == "simulation" and loosely(keys.get("simulate", "")) == CLASS:
        return CLASS
    return part


class Lab(LabState):
    """The Lab's state with the part on view. It and its parts take the actions `lab.ACTION`."""

    def __init__(self, parts: Mapping[str, LabPart], store: Store, setup: Setup) -> None:
        fields = {name: field for part in parts.values() for name, field in part.fields.items()}
        jobs = {name: job for part in parts.values() for name, job in part.jobs.items()}
        super().__init__(fields, jobs, store, setup)
        self.parts = parts
        self.part = next(iter(parts.values()))
        self._typing = False

    def neighbours(self) -> list[LabPart]:
        """The parts of the tab on view that suit the game, and the one on view in any case."""
        game, tab = self.study.form.standard, self.part.tab
        parts = self.parts.values()
        return [p for p in parts if p is self.part or (p.tab == tab and p.suits(game))]

    # Links and records

    @property
    def link(self) -> str:
        """A fragment that opens what is on view. It never holds a class's list of students."""
        pairs = {"lab": self.part.key, **self._pairs()}
        return write_pairs(pairs | ({} if part_of(pairs) == self.part.key else {"track": "cards"}))

    def _pairs(self) -> dict[str, str]:
        form = self.study.form
        return without_roster(form.to_pairs()) | self.part.link_keys(form.inputs)

    def gives_settings(self, keys: Mapping[str, str]) -> bool:
        """Whether a link does more than name a part."""
        return "record" in keys or bool(self.known_keys(keys))

    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. One that names only a part leaves all that was entered as it is."""
        self.leave_field()
        self.notices, self.message, self.linked_part = [], "", ""
        part = part_of(keys) or self.part.key
        if part not in self.parts:
            values = {"text": quote(part), "parts": ", ".join(self.parts)}
            self.notices.append(tr("The Lab has no part called {text}: try {parts}.", **values))
            part = self.part.key
        if part == CLASS and "simulate" in keys:  # in this spelling, the seed stands in for a code
            keys = {"code": keys.get("seed") or USUAL_SEED, **keys}
        if not self.gives_settings(keys):
            self._open_part(part)
            return
        self.part, self.linked_part = self.parts[part], part
        self.unfolded.discard(SETUP)
        if "record" in keys:
            self._open_record(self.store.get(keys["record"]))
            return
        if self.known_keys(keys) != self._pairs():
            self.enter_link(keys)
            self.part.after_link(self, keys)
        if part == CLASS:
            self.kept_class.resume(listed="students" in keys)
        elif part in SHOE_FIELDS:
            self.shoe.find_record()
            if keys.get("results") == "" and (record := last_shoe(self.store, "results")):
                self._open_record(record)

    def _open_part(self, key: str) -> None:
        self.part, self.next_entry = self.parts[key], ""
        self.unfolded.discard(SETUP)
        if key == CLASS:
            record = self.store.last_used(Kind.CLASS)
            if record and class_keys(record):
                self._open_record(record)
            else:
                self.kept_class.begin_anew()
        elif key in SHOE_FIELDS:
            self.shoe.find_record()
            if not self.shoe.tracked and (record := last_shoe(self.store, SHOE_FIELDS[key])):
                table = {k: v for k, v in self.study.form.to_pairs().items() if describes_table(k)}
                if not self.setup_chosen or table.items() <= pairs_of(record).items():
                    self._open_record(record)

    def _open_record(self, record: Record | None) -> None:
        if record and record.kind is Kind.CLASS and (keys := class_keys(record)):
            self.part = self.parts[CLASS]
            if self.enter_link(keys, keep_others=True):
                self.kept_class.open(record)
        elif record and record.kind is Kind.SHOE and (keys := pairs_of(record)):
            if self.linked_part or not keys.get(SHOE_FIELDS.get(self.part.key, "")):
                self.part = self.parts[SCORECARD if part_of(keys) == SCORECARD else TRACKER]
            if self.enter_link(keys, keep_others=True):
                self.shoe.open(record)
        elif self.part.key == CLASS:
            self.notices.append(tr("That class is not kept on this device."))
            self.kept_class.begin_anew()
        else:
            self.notices.append(tr("That shoe is not kept on this device."))

    def record_changed(self, record_id: str) -> None:
        """Follow another tab's change to a shoe or a class. A deleted one stays on view."""
        record = self.store.get(record_id)
        for choice, shoe in self.shoes.items():
            if shoe.record and shoe.record.id == record_id:
                held, shoe.record = shoe.record, record
                if record and record.body != held.body:
                    self.studies[choice].form.enter(shoe_texts(record))
                    shoe.open(record)
        for choice, kept in self.classes.items():
            if kept.record and kept.record.id == record_id:
                held, kept.record = kept.record, record
                on_view = choice == self.choice and self.part.key == CLASS
                if record and record.body != held.body and on_view:
                    self._open_record(record)

    # What a person does

    def edit(self, name: str, text: str) -> None:
        """Take a keystroke in a field."""
        if name in TRACKED and not self._typing:
            self.shoe.remember()
        elif name == "students" and not self._typing:
            self.kept_class.remember_list()
        self._typing = True
        self._act(lambda: self.study.form.edit(name, text))
        self.setup_chosen |= describes_table(name)
        if name == "results":
            self.shoe.note_typed_list()

    def leave_field(self) -> None:
        """End an edit. What is in force now is kept, and is what the next edit falls back on."""
        self.study.form.end_edit()
        if self._typing:
            self._typing = False
            self._keep()

    def press(self, action: str, value: str) -> None:
        """Do what a button names, with the button's value."""
        self.leave_field()
        moves: dict[str, Callable[[], object]] = {
            "part": lambda: self._open_part(value),
            "game": lambda: self._choose_game(value),
            "fold": lambda: self.unfolded.symmetric_difference_update({value}),
            "refill": lambda: self.shoe.begin_anew("seen"),
            "reopen": lambda: self._open_record(self.store.get(value)),
            "standard": self._standard_table,
            "cancel": lambda: self.study.cancel(value),
        }
        if action in moves:
            self.notices, self.message, self.linked_part = [], "", ""
            moves[action]()
        elif action.startswith("set-"):
            self._act(lambda: self.study.form.enter({action.removeprefix("set-"): value}))
        else:
            self._act(lambda: self.part.actions[action](self, value))

    def _standard_table(self) -> None:
        """In the tracker the cards stay, and their record keeps the table that they came from."""
        form, kept = self.study.form, {"seen"} if self.part.key in SHOE_FIELDS else set()
        form.reset(filter(describes_table, form.typed.keys() - kept))
        self.setup_chosen = False
        if self.part.key == CLASS:
            self._keep()

    def _choose_game(self, key: str) -> None:
        self.open_game(self.games()[key])
        self.setup_chosen, self.next_entry = True, ""
        if not self.part.suits(self.study.form.standard):
            self.part = next(iter(self.parts.values()))
        elif self.part.key in SHOE_FIELDS:
            self.shoe.find_record()
        elif self.part.key == CLASS:
            self.kept_class.resume()

    def _act(self, change: Callable[[], object]) -> None:
        self.notices, self.message, self.linked_part = [], "", ""
        change()
        self._keep()

    def _keep(self) -> None:
        """Only a shoe's or a class's own part writes to its record."""
        news = ""
        if self.part.key in SHOE_FIELDS:
            news = self.shoe.keep(self.part.key, typing=self._typing)
        elif self.part.key == CLASS:
            news = self.kept_class.keep()
        if news:
            self.notices.append(news)
