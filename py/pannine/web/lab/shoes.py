"""The tracked shoe, as cards or as results: entering it, and keeping it as a record."""

from collections.abc import Mapping

from pannine.links.setups import game_pairs, read_pairs, write_pairs
from pannine.rules.cards import rank_label
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.studies.recorded import Recorded, read_results, spell_results
from pannine.web.lab.form import Form

TRACKED = ("seen", "results")  # the fields that hold a shoe


def tracked_in(pairs: Mapping[str, str]) -> dict[str, str]:
    """Those of a link's keys that are the shoe itself."""
    return {name: pairs[name] for name in TRACKED if pairs.get(name)}


def pairs_of(record: Record) -> dict[str, str]:
    """The keys of a record's link; none if an import brought something else."""
    link = record.body.get("link")
    try:
        return read_pairs(link) if isinstance(link, str) else {}
    except InputError:
        return {}


class TrackedShoe:
    """One game's. Only the tracker writes to its record, so no other part can erase it."""

    def __init__(self, form: Form, records: Store) -> None:
        self.record: Record | None = None
        self._form = form
        self._records = records
        self._replaced: dict[str, str] = {}  # by a new shoe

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
        """Those in force."""
        return read_results(self._form.inputs.words["results"])

    def add_result(self, result: Recorded) -> None:
        """A list that was refused stays on view, to be mended."""
        form = self._form
        mending = form.typed["results"] != form.in_force["results"]
        before = f"{form.typed['results']}\n" if mending else form.inputs.words["results"]
        form.enter({"results": f"{before}{result}"})
        if not mending and "results" in form.problems:
            form.typed["results"] = form.in_force["results"]

    def undo(self, field: str) -> None:
        """Take back the last of one of `TRACKED`, a list that was refused, or a new shoe."""
        form, seen = self._form, self._form.inputs.seen
        if form.typed[field] != form.in_force[field]:
            form.enter({field: form.in_force[field]})
        elif not form.inputs.words[field]:
            form.enter(self._replaced)
            self._replaced = {}
        elif field == "seen":
            form.enter({field: " ".join(seen[:-1])})
        else:
            form.enter({field: spell_results(self.results[:-1])})

    def can_undo(self, field: str) -> bool:
        """Whether `undo` has anything to take back."""
        return bool(self._form.typed[field] or self._replaced)

    def begin_anew(self, *fields: str) -> None:
        """Empty these fields. The record stays as it is."""
        typed = {name: self._form.typed[name] for name in fields}
        self._replaced = typed if any(typed.values()) else self._replaced
        self._form.enter(dict.fromkeys(fields, ""))
        self.record = None

    # Keeping

    @property
    def tracked(self) -> dict[str, str]:
        """As `tracked_in`, of the fields in force."""
        return tracked_in(self._form.inputs.words)

    def find_record(self) -> None:
        """Take up the record that holds this very shoe, if there is one."""
        held, tracked = [self.record] if self.record else [], self.tracked
        game = game_pairs(self._form.standard)
        self.record = None
        for record in [*held, *self._records.all(Kind.SHOE)] if tracked else ():
            pairs = pairs_of(record)
            if tracked_in(pairs) == tracked and game.items() <= pairs.items():
                self.record = record
                self._records.mark_used(record)
                return

    def keep(self) -> str:
        """Write the shoe to its record, or to a new one. Returns what the person should be told."""
        tracked, before = self.tracked, self.record and tracked_in(pairs_of(self.record))
        if self.record and before and not _continues(before, tracked):
            if len("".join(before.values())) <= 2:  # its only entry was undone
                self._records.delete(self.record.id)
            self.record = None
        if not self.record:
            self.find_record()
        if not tracked:
            return ""
        body = {"link": write_pairs({"lab": "tracker", **self._form.to_pairs()})}
        try:
            if not self.record:
                name = tr("{game} shoe", game=tr(self._form.standard.name))
                self.record = self._records.create(Kind.SHOE, name, body)
            elif body != self.record.body:
                held, self.record = self.record, self._records.update(self.record, body)
                if self.record.id != held.id:
                    return tr(
                        "Another tab changed this shoe too. Both are kept, and this one is "
                        "“{name}”.",
                        name=self.record.name,
                    )
        except InputError as error:
            return tr("This shoe is kept only in the address. {cause}", cause=error)
        return ""


def _continues(before: Mapping[str, str], now: Mapping[str, str]) -> bool:
    """Whether a shoe was edited, and not emptied or pasted over: one of its ends is the same."""
    return all(
        (new := now.get(name, ""))
        and (old.startswith(new[:8]) or new.startswith(old[:8]) or old[-8:] == new[-8:])
        for name, old in before.items()
    )
