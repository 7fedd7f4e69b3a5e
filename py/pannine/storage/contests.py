"""Days, matches and shoes to beat as records: their attempts, and the results that friends send.

Each attempt, and each seat of a match, is a record of its own. All those of one contest get every
result that arrives, so the order in which links are opened does not matter.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from pannine.links.setups import read_pairs
from pannine.links.tables import GuestLink
from pannine.modes.contest import Contest, Result
from pannine.modes.match import Match
from pannine.play.names import SIMULATED
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.storage.person import Person
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.storage.tables import save_table, stored_table, table_body

_SEAT = re.compile("&seat=[^&]*")


class ContestRecords:
    """What this device keeps of the contest that a link describes."""

    def __init__(self, store: Store, person: Person, link: GuestLink) -> None:
        self._store = store
        self._person = person
        self._link = link
        self._fragment = link.fragment
        self.kind = Kind.DAY if link.day else Kind.MATCH

    def latest(self, *, same_seat: bool = False) -> Record | None:
        """The record of the latest attempt at the link's seat or, if it names none, at any."""
        records = self._records()
        if self._link.seat or same_seat:
            records = [record for record in records if record.body["link"] == self._fragment]
        return max(records, key=self._rank, default=None)

    def keep(self, table: Table) -> Record:
        """Make a record of a new attempt or seat, with every result that has arrived so far."""
        contest = _contest_of(table)
        earlier = self._tables()
        for _, other in earlier:
            for result in _contest_of(other).rivals:
                if not _is_for_seat_here(result, table):
                    contest.add_result(result)
        for record, other in earlier:
            if not _has_seat(other):
                self._store.delete(record.id)  # it only held results until a seat was chosen
        return self._store.create(self.kind, self._name(), table_body(self._fragment, table))

    def next_attempt(self) -> int:
        """The number of an attempt that begins now. Attempts that were deleted still count."""
        begun = [
            _contest_of(table).attempt
            for record, table in self._tables()
            if _has_begun(table) and record.body["link"] == self._fragment
        ]
        return 1 + max([self._person.attempts.get(self._digest(), 0), *begun])

    def begin(self, table: Table) -> None:
        """Number the attempt whose first card has just been dealt, before the table is saved."""
        attempt = _contest_of(table).attempt = self.next_attempt()
        self._person.note(attempts=self._person.attempts | {self._digest(): attempt})

    def gather(self, results: Iterable[Result]) -> None:
        """Add friends' results to every record. One's own, and any repeat, change nothing."""
        tables = self._tables()
        own = [result for _, table in tables for result in _contest_of(table).own_results(table)]
        for record, table in tables:
            contest = _contest_of(table)
            before = contest.rivals
            for result in results:
                if not (_is_for_seat_here(result, table) or self._is_own(result, own)):
                    contest.add_result(result)
            if contest.rivals != before:
                save_table(self._store, record, table)

    def was_sent_from_here(self) -> bool:
        """Whether the link is a shoe to beat that was shared from this device."""
        return self._link.shoe in self._person.shoes_sent

    def _is_own(self, result: Result, own: list[Result]) -> bool:
        """Outside a match the player has no seat's name, so they are known by those they used."""
        if self._link.match or result.name not in {"", *self._person.names}:
            return False
        return any(mine._replace(name=result.name) == result for mine in own)

    def _records(self) -> list[Record]:
        contest = _SEAT.sub("", self._fragment)
        records = self._store.all(self.kind)
        return [r for r in records if _SEAT.sub("", str(r.body.get("link"))) == contest]

    def _tables(self) -> list[tuple[Record, Table]]:
        tables = [(record, stored_table(self._store, record.id)) for record in self._records()]
        return [(record, table) for record, table in tables if table and table.mode(Contest)]

    def _rank(self, record: Record) -> tuple[int, int]:
        table = stored_table(self._store, record.id)
        contest = table.mode(Contest) if table else None
        return contest.attempt if contest else 0, record.changed

    def _digest(self) -> str:
        return sha256(self._fragment.encode()).hexdigest()[:12]

    def _name(self) -> str:
        link = self._link
        people = ", ".join(name or tr("You") for name in link.seats if name != SIMULATED)
        subject = link.day or (people if link.match else tr("Play my shoe"))
        return f"{tr(link.game.name)}, {subject}"


def with_seat_of(record: Record, link: GuestLink) -> GuestLink:
    """A match's link, at the seat that this record of it plays."""
    seat = read_pairs(str(record.body.get("link"))).get("seat", "")
    return replace(link, seat=seat) if link.match else link


def _contest_of(table: Table) -> Contest:
    contest = table.mode(Contest)
    assert contest
    return contest


def _has_begun(table: Table) -> bool:
    return bool(table.rounds or table.deciding)


def _has_seat(table: Table) -> bool:
    match = table.mode(Match)
    return match is None or match.seat_chosen


def _is_for_seat_here(result: Result, table: Table) -> bool:
    """Whether a match's result bears the name of a seat that is played at this table."""
    if not (table.mode(Match) and _has_seat(table)):
        return False
    here = (seat.name for seat in table.seats if seat.is_played_here)
    return result.name.casefold() in map(str.casefold, here)
