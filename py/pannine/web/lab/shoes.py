"""The tracked shoe, as cards or as results: entering it, and keeping it as a record."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pannine.links.setups import SETUP_KEYS, read_pairs, write_pairs
from pannine.play.roads import Roads
from pannine.rules.cards import rank_label
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.studies.readings import Reading, Readings, readings_of
from pannine.studies.recorded import Recorded, read_results, spell_results
from pannine.web.lab.form import Form, without_roster

TRACKER, SCORECARD = "tracker", "scorecard"
SHOE_FIELDS = {TRACKER: "seen", SCORECARD: "results"}  # the field that each of the two parts fills
TRACKED = tuple(SHOE_FIELDS.values())


def pairs_of(record: Record) -> dict[str, str]:
    """The keys of a record's link; none if an import brought something else."""
    link = record.body.get("link")
    try:
        return read_pairs(link) if isinstance(link, str) else {}
    except InputError:
        return {}


def shoe_texts(record: Record) -> dict[str, str]:
    """A kept shoe's cards and results, as their fields hold them."""
    pairs = pairs_of(record)
    return {"seen": pairs.get("seen", "").replace(",", " "), "results": pairs.get("results", "")}


def last_shoe(store: Store, field: str) -> Record | None:
    """The shoe that was last worked on, of those that have cards (`seen`) or `results`."""
    records = [store.last_used(Kind.SHOE), *store.all(Kind.SHOE)]
    return next((record for record in records if record and pairs_of(record).get(field)), None)


class _Contents(NamedTuple):
    """What makes a shoe that very shoe."""

    table: dict[str, str]
    cards: tuple[str, ...]
    results: tuple[Recorded, ...]

    @classmethod
    def of(cls, pairs: Mapping[str, str]) -> "_Contents":
        """Raises `InputError` if the link's results cannot be read."""
        table = {key: text for key, text in pairs.items() if key in SETUP_KEYS}
        cards = tuple(filter(None, pairs.get("seen", "").split(",")))
        return cls(table, cards, read_results(pairs.get("results", "")))

    def missing_from(self, other: "_Contents") -> int:
        """How many of these cards and results the other shoe lacks."""
        return _missing(self.cards, other.cards) + _missing(self.results, other.results)


def _missing(old: Sequence[object], new: Sequence[object]) -> int:
    """How many entries of `old` lie between the start and the end that it shares with `new`."""
    shortest = min(len(old), len(new))
    if old[:shortest] == new[:shortest]:
        return len(old) - shortest
    start = next(n for n in range(shortest) if old[n] != new[n])
    end = next((n for n in range(shortest - start) if old[-1 - n] != new[-1 - n]), shortest - start)
    return len(old) - start - end


class _Earlier(NamedTuple):
    """The shoe as it was before a list, a file or a new shoe replaced it."""

    texts: dict[str, str]
    record: Record | None


class TrackedShoe:
    """One game's recorded cards and results.

    Its record follows a change that loses at most one entry, as a correction or Undo does. After
    any larger change, or a change of table, the record stays as it is and a new one begins.
    """

    def __init__(self, form: Form, store: Store) -> None:
        self.record: Record | None = None
        self.reading: Reading | None = None  # how the last list or file was read, until a press
        self.waiting: Readings | None = None  # a file's table, until its reading is chosen
        self._form = form
        self._store = store
        self._kept = _Contents({}, (), ())  # what the record holds
        self._earlier: _Earlier | None = None
        self._created = ""  # the id of a record that was made since `_earlier`
        self._roads, self._roads_of = Roads(), tuple[Recorded, ...]()

    # Entering

    def remove_card(self, rank: str, suit: str = "") -> None:
        """Take a card out of the shoe, by its rank alone unless it has a `suit`."""
        form = self._form
        if form.typed["seen"] != form.in_force["seen"]:
            form.enter({"seen": f"{form.typed['seen']} {rank}{suit}"})  # their list to mend
            return
        before, left = form.in_force["seen"], form.inputs.scenario.unseen.by_rank[rank]
        form.enter({"seen": " ".join([*form.inputs.seen, rank + suit])})
        if "seen" in form.problems:
            form.typed["seen"] = before
            if not left:
                form.problems["seen"] = tr(
                    "There is no {rank} left in this shoe.", rank=rank_label(rank)
                )

    @property
    def results(self) -> tuple[Recorded, ...]:
        """The scorecard's results, from the last list that was accepted."""
        return read_results(self._form.inputs.words["results"])

    @property
    def roads(self) -> Roads:
        """The roads of the results. One more result extends them, and builds nothing again."""
        results, drawn = self.results, self._roads_of
        if results[: len(drawn)] != drawn:
            self._roads, drawn = Roads(), ()
        for result in results[len(drawn) :]:
            self._roads.add(result.winner)
        self._roads_of = results
        return self._roads

    def add_result(self, result: Recorded) -> None:
        """Add a round. A list that was refused stays on view with it, to be mended."""
        form, self.reading, self.waiting = self._form, None, None
        mending = form.typed["results"] != form.in_force["results"]
        before = f"{form.typed['results']}\n" if mending else form.inputs.words["results"]
        form.enter({"results": f"{before}{result}"})
        if not mending and "results" in form.problems:
            form.typed["results"] = form.in_force["results"]

    def note_typed_list(self) -> None:
        """Remember how the list that was just typed or pasted was read."""
        text = self._form.typed["results"]
        accepted = text == self._form.in_force["results"] and self.results
        self.reading = readings_of(text).certain if accepted else None

    def take_reading(self, reading: Reading) -> None:
        """Begin another shoe with these results."""
        self.begin_anew(*TRACKED)
        self._form.enter({"results": spell_results(reading.results)})
        self.reading, self.waiting = reading, None

    def undo(self, field: str) -> None:
        """Take back the field's last entry, a list that was refused, or a new shoe."""
        form, seen, self.reading = self._form, self._form.inputs.seen, None
        if form.typed[field] != form.in_force[field]:
            form.enter({field: form.in_force[field]})
        elif not form.inputs.words[field]:
            self.take_back()
        elif field == "seen":
            form.enter({field: " ".join(seen[:-1])})
        else:
            form.enter({field: spell_results(self.results[:-1])})

    def can_undo(self, field: str) -> bool:
        """Whether `undo` has anything to take back."""
        return bool(self._form.typed[field] or (self._earlier and self._earlier.texts[field]))

    def remember(self) -> None:
        """Note the shoe as it stands, for `take_back`."""
        self._earlier = _Earlier({name: self._form.in_force[name] for name in TRACKED}, self.record)
        self._created, self.reading, self.waiting = "", None, None

    def begin_anew(self, *fields: str) -> None:
        """Empty these fields. The record stays as it is."""
        if self.tracked or self.reading or not self._earlier:
            self.remember()
        self._form.enter(dict.fromkeys(fields, ""))
        self.record = None

    def take_back(self) -> None:
        """Return to the remembered shoe, and delete any record that only its successor needed."""
        earlier, self._earlier, self.reading = self._earlier, None, None
        if earlier is None:
            return
        self._form.enter(earlier.texts)
        if self.record and earlier.record and self.record.id == earlier.record.id:
            self._kept = self._contents()  # so that `keep` writes over it
            return
        held, self.record = self.record, None
        if held and held.id == self._created:
            self._store.delete(held.id)

    # Keeping

    @property
    def tracked(self) -> bool:
        """Whether any card or result has been entered."""
        return any(self._form.inputs.words[name] for name in TRACKED)

    @property
    def is_recorded(self) -> bool:
        """Whether the record holds the shoe just as it is on view."""
        return bool(self.record) and self._kept == self._contents()

    def _contents(self) -> _Contents:
        return _Contents.of(self._form.to_pairs())

    def open(self, record: Record) -> None:
        """Take up a record, whose shoe is in the form already."""
        self.record, self._kept, self.reading = record, self._contents(), None
        self.waiting = None
        self._store.mark_used(record)

    def find_record(self) -> None:
        """Take up the record that holds this very shoe, if there is one."""
        if self.is_recorded:
            return
        self.record, contents = None, self._contents()
        for record in self._store.all(Kind.SHOE) if self.tracked else ():
            with suppress(InputError):
                if _Contents.of(pairs_of(record)) == contents:
                    self.record, self._kept = record, contents
                    self._store.mark_used(record)
                    return

    def keep(self, part: str, *, typing: bool = False) -> str:
        """Write the shoe to its record, or to a new one. Returns any notice for the person."""
        now, held = self._contents(), self.record
        lost, moved = self._kept.missing_from(now), self._kept.table != now.table
        if held and typing and (moved or (lost and not now.missing_from(self._kept))):
            return ""  # nothing is new yet, and the typing may be on its way to another shoe
        if not held or moved or lost > 1:
            self.find_record()
            if not self.record and self.tracked:
                name = tr("{game} shoe", game=tr(self._form.standard.name))
                self.record = self._store.create(Kind.SHOE, name, self._body(part))
                self._kept, self._created = now, self.record.id
            return ""
        if not self.tracked:  # its only entry was taken back
            self.record = None
            self._store.delete(held.id)
        elif (body := self._body(part)) != held.body:
            self.record, self._kept = self._store.update(held, body), now
            if self.record.id != held.id:
                return tr(
                    "Another tab changed this too. Both are kept, and this one is {name}.",
                    name=quote(self.record.name),
                )
        return ""

    def _body(self, part: str) -> dict[str, str]:
        pairs = without_roster(self._form.to_pairs())
        of_cards = {"track": "cards"} if part == TRACKER and "results" in pairs else {}
        return {"link": write_pairs({"lab": part, **pairs, **of_cards})}
