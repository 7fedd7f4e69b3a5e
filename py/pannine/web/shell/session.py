"""Which table this tab is at, and the record that holds it."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from pannine.links.tables import GuestLink
from pannine.modes.contest import Contest
from pannine.modes.day import Day
from pannine.play.house import NotAllowedError
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.storage.contests import ContestRecords, with_seat_of
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, SAVE, Kind, Record
from pannine.storage.store import Store
from pannine.storage.tables import (
    keep_table,
    restarted,
    save_table,
    stored_table,
    table_body,
    table_in,
)
from pannine.web.browser import dom
from pannine.web.browser.tabs import TabLock


class SetAside(NamedTuple):
    """A save that could not be read."""

    text: str
    cause: str


class Session:
    """The first table, a view of it while another tab holds it, or a link's table.

    A link's table is a guest of this tab alone, until it is kept on the device. Any tab may then
    play at it, and the others follow.
    """

    def __init__(
        self, device: Store, guests: Store, person: Person, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called when another tab takes the table or plays at it."""
        self.guest_link: GuestLink | None = None
        self.set_aside: SetAside | None = None  # what stood in the place of the table on view
        self._store = self._device = device
        self._guests = guests
        self._person = person
        self._record: Record | None = None  # in `_store`, as this tab last read or wrote it
        self._table: Table | None = None
        self._contests: ContestRecords | None = None  # while the link is a contest's
        self._on_change = on_change
        self._lock = TabLock(self._look_on)
        device.watchers.append(self._record_changed)

    @property
    def table(self) -> Table:
        """The table on view."""
        if self._table is None:
            self._table = self._fresh_table()
        return self._table

    @property
    def record(self) -> Record | None:
        """The record of the table on view, unless that is the first table or a guest's."""
        return self._record if self.guest_link and self.on_device else None

    @property
    def guest_record(self) -> Record | None:
        """The record of the table on view, if only this tab keeps it."""
        return None if self.on_device else self._record

    @property
    def on_device(self) -> bool:
        """Whether the table on view outlives this tab."""
        return self._store is self._device

    @property
    def saving(self) -> bool:
        """Whether a reload would lose nothing of the table on view or of any kept record."""
        return self._store.saving and self._device.saving

    @property
    def seated(self) -> bool:
        """Whether a table has been opened."""
        return self._table is not None

    @property
    def elsewhere(self) -> bool:
        """Whether another tab holds the table on view."""
        return self.guest_link is None and not self._lock.held

    @property
    def sent_this_shoe(self) -> bool:
        """Whether the table on view is a shoe to beat that this person played first, and shared."""
        return bool(self._contests and self._contests.was_sent_from_here())

    @property
    def standings_are_open(self) -> bool:
        """Whether the table is a contest whose results may be shown, since its player is done."""
        contest = self.table.mode(Contest)
        if contest is None:
            return False
        return contest.is_over(self.table) or bool(contest.rivals and self.sent_this_shoe)

    @property
    def has_results_to_show(self) -> bool:
        """Whether the link was opened for its standings, and these may be shown."""
        brought = self.guest_link is not None and bool(self.guest_link.results)
        return self.standings_are_open and (brought or self.sent_this_shoe)

    def first_table(self) -> Table | None:
        """The first table as it was last saved, if it has been."""
        return stored_table(self._device, FIRST_TABLE)

    async def open_own(self, *, take_over: bool = False) -> None:
        """Go to the first table, or look on if another tab holds it."""
        await self._lock.acquire(take_over=take_over)
        self.guest_link, self._contests, self._store = None, None, self._device
        if self._lock.held:
            self._open(FIRST_TABLE)
        else:
            self._record, self._table = None, self.first_table() or self._fresh_table()
        self._note_place()

    def open_guest(self, link: GuestLink, record_id: str = "", *, afresh: bool = False) -> None:
        """Go to a link's table: to its record if this device has one, or as this tab left it."""
        self._lock.release()
        self.guest_link = link
        contests = ContestRecords(self._device, self._person, link) if link.is_contest else None
        record = self._device.get(record_id) if record_id else None
        if not (record and SAVE in record.body):
            record = contests.latest() if contests else None
        if record and contests:
            link = self.guest_link = with_seat_of(record, link)
            contests = ContestRecords(self._device, self._person, link)
        self._contests, self._store = contests, self._device if record else self._guests
        self._open(record.id if record else sha256(link.fragment.encode()).hexdigest()[:16])
        if afresh and not record:
            self.start_again()
        if contests and not record and (link.results or link.seat or self._has_begun):
            self._keep_contest()
        if contests and link.results:
            contests.gather(link.results)
            self._catch_up()
        self._note_place()

    def act(self, action: Callable[[Table], object]) -> None:
        """Do something at the table, and save it before anything is shown."""
        if self._lock.held and self._changed_elsewhere:
            self._lock.lose()
        if self.elsewhere:
            raise NotAllowedError(
                tr("Your table is open in another tab. Press “Play here” to move it.")
            )
        if self.record and self._catch_up():
            raise NotAllowedError(tr("Another tab has just played here. This is how it stands."))
        had_begun = self._has_begun
        action(self.table)
        if self._contests and self._has_begun and not had_begun:
            self._contests.begin(self.table)
        self._save()
        if self._contests and self._has_begun and not self.on_device:
            self._keep_contest()
        self._note_place()

    def keep(self, name: str) -> Record:
        """Keep the guest table on view on the device, as it stands."""
        assert self.guest_link
        return self._move_to(keep_table(self._device, self.guest_link, self.table, name))

    def reset(self) -> None:
        """Put a new table in this one's place. A contest's attempts are all kept."""
        contest, link = self.table.mode(Contest), self.guest_link
        if contest and self._contests:
            if not contest.is_over(self.table):
                raise NotAllowedError(tr("Play this to its end first: every attempt is kept."))
            self._table = self._fresh_table()
            self._keep_contest()
        elif self.on_device:
            self.act(lambda table: self._swap(restarted(table, link, secrets.token_hex(16))))
        else:
            self.act(lambda _table: self._swap(self._fresh_table()))

    def replace_first_table(self, table: Table) -> None:
        """Put an imported table in the first table's place, whichever table is on view."""
        if self._lock.held:
            self.act(lambda _table: self._swap(table))
            return
        if (old := self.first_table()) and (reason := old.why_not_bet()):
            raise NotAllowedError(reason)
        record = self._device.get(FIRST_TABLE)
        if old and record:
            save_table(self._device, record, table)
        else:
            if self._device.holds(FIRST_TABLE):
                self._device.set_aside(FIRST_TABLE)
            self._device.create(Kind.TABLE, "Pan Nine", table_body("", table), FIRST_TABLE)
        self._device.tell(FIRST_TABLE)

    def start_again(self) -> None:
        """Put a guest table back as its link first opened it, even during a hand."""
        if self.guest_link and not self._contests:
            self._table = self._fresh_table()
            self._save()

    def recover(self) -> None:
        """Drop whatever has happened since the last save."""
        record_id = self._record.id if self._record else FIRST_TABLE
        self._table = _dated(stored_table(self._store, record_id) or self._fresh_table())

    @property
    def _has_begun(self) -> bool:
        return bool(self.table.rounds or self.table.deciding)

    @property
    def _changed_elsewhere(self) -> bool:
        return self._record is not None and self._store.changed_since(self._record)

    def _open(self, record_id: str) -> None:
        """Sit at the table with this id, or at a new one if there is none that can be read."""
        self.set_aside = None
        try:
            if record := self._store.read(record_id):
                self._record, self._table = record, _dated(table_in(record))
                return
        except InputError as fault:
            self.set_aside = SetAside(self._store.set_aside(record_id), str(fault))
        link, table = self.guest_link, self._fresh_table()
        kind = self._contests.kind if self._contests else Kind.TABLE
        name = tr(table.game.name) if link else "Pan Nine"
        body = table_body(link.fragment if link else "", table)
        self._record, self._table = self._store.create(kind, name, body, record_id), table

    def _save(self) -> None:
        assert self._record
        self._record = save_table(self._store, self._record, self.table)

    def _swap(self, table: Table) -> None:
        if reason := self.table.why_not_bet():
            raise NotAllowedError(reason)
        self._table = table

    def _note_place(self) -> None:
        if not self.on_device:
            return
        person, record = self._person, self.record
        if record is None or record.kind is Kind.TABLE:
            place = own_table = record.id if record else ""
        else:
            own_table = person.own_table
            place = own_table if self.standings_are_open or not self._has_begun else record.id
        if (place, own_table) != (person.place, person.own_table):
            person.note(place=place, own_table=own_table)

    def _keep_contest(self) -> None:
        assert self._contests
        self._move_to(self._contests.keep(self.table))

    def _move_to(self, record: Record) -> Record:
        """Save the current table to this lasting record from now on, and delete its guest copy."""
        if self.guest_record:
            self._guests.delete(self.guest_record.id)
        self._store, self._record = self._device, record
        self._note_place()
        return record

    def _catch_up(self) -> bool:
        """Show the table as another tab has left it. Returns whether one had played at it."""
        if (
            not self.on_device
            and self._contests
            and (record := self._contests.latest(same_seat=True))
        ):
            self._store = self._device
        elif not (self._changed_elsewhere and (record := self.record)):
            return False
        self._open(record.id)
        return True

    def _record_changed(self, record_id: str) -> None:
        if self.guest_link is None:
            if record_id != FIRST_TABLE or not self.seated:
                return
            if not self._lock.held:
                self._look_on()
            elif self._changed_elsewhere:
                self._lock.lose()
        elif self._catch_up():
            self._on_change()
        elif self.record and self.record.id == record_id:
            self._record = self._device.get(record_id) or self._record  # it has a new name
            self._on_change()

    def _fresh_table(self) -> Table:
        seed = secrets.token_hex(16)
        table = self.guest_link.open(seed) if self.guest_link else Table.new(seed)
        if self._contests and (contest := table.mode(Contest)):
            contest.attempt = self._contests.next_attempt()
        return _dated(table)

    def _look_on(self) -> None:
        self._table = self.first_table() or self._table
        self._on_change()


def _dated(table: Table) -> Table:
    """Tell a day's table whether its date is today's."""
    if day := table.mode(Day):
        day.is_today = day.date == dom.today()
    return table
