"""Which table this tab is at, and the record that holds it."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from pannine.links.tables import GuestLink
from pannine.modes.day import Day
from pannine.play.house import NotAllowedError
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, SAVE, Kind, Record
from pannine.storage.store import Store
from pannine.storage.tables import (
    attempt_of,
    keep_table,
    latest_attempt,
    save_table,
    stored_table,
    table_body,
    table_in,
)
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

    def first_table(self) -> Table | None:
        """The first table as it was last saved, if it has been."""
        return stored_table(self._device, FIRST_TABLE)

    async def open_own(self, *, take_over: bool = False) -> None:
        """Go to the first table, or look on if another tab holds it."""
        await self._lock.acquire(take_over=take_over)
        self.guest_link, self._store = None, self._device
        if self._lock.held:
            self._open(FIRST_TABLE)
        else:
            self._record, self._table = None, self.first_table() or self._fresh_table()
        self._note_place()

    def open_guest(self, link: GuestLink, record_id: str = "", *, afresh: bool = False) -> None:
        """Go to a link's table: to its record if this device has one, or as this tab left it."""
        self._lock.release()
        self.guest_link = link
        record = self._device.get(record_id) if record_id else None
        if not (record and SAVE in record.body):
            record = self._days_record()
        self._store = self._device if record else self._guests
        self._open(record.id if record else sha256(link.fragment.encode()).hexdigest()[:16])
        if afresh and not record:
            self.start_again()
        if link.rival and (day := self.table.mode(Day)):
            day.add_result(link.rival)
            self._save()
        self._keep_day()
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
        action(self.table)
        self._save()
        self._keep_day()
        self._note_place()

    def keep(self, name: str) -> Record:
        """Keep the guest table on view on the device, as it stands."""
        assert self.guest_link
        record = keep_table(self._device, self.guest_link, self.table, name)
        if self.guest_record:
            self._guests.delete(self.guest_record.id)
        self._store, self._record = self._device, record
        self._note_place()
        return record

    def reset(self) -> None:
        """Put a new table in this one's place. A day's attempts are all kept."""
        if self.table.mode(Day):
            self._attempt_again()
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
        if self.guest_link and not self.guest_link.day:
            self._table = self._fresh_table()
            self._save()

    def recover(self) -> None:
        """Drop whatever has happened since the last save."""
        record_id = self._record.id if self._record else FIRST_TABLE
        self._table = stored_table(self._store, record_id) or self._fresh_table()

    @property
    def _changed_elsewhere(self) -> bool:
        return self._record is not None and self._store.changed_since(self._record)

    def _open(self, record_id: str) -> None:
        """Sit at the table with this id, or at a new one if there is none that can be read."""
        self.set_aside = None
        try:
            if record := self._store.read(record_id):
                self._record, self._table = record, table_in(record)
                return
        except InputError as fault:
            self.set_aside = SetAside(self._store.set_aside(record_id), str(fault))
        link, table = self.guest_link, self._fresh_table()
        kind = Kind.DAY if link and link.day else Kind.TABLE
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
            place = own_table if self._day_is_over else record.id
        if (place, own_table) != (person.place, person.own_table):
            person.note(place=place, own_table=own_table)

    @property
    def _day_is_over(self) -> bool:
        day = self.table.mode(Day)
        return bool(day and day.is_over(self.table))

    def _attempt_again(self) -> None:
        day = self.table.mode(Day)
        if not (day and day.is_over(self.table)):
            raise NotAllowedError(tr("Finish today's shoe first: a first attempt is always kept."))
        again, latest = self._fresh_table(), self._days_record()
        attempt = 1 + max(day.attempt, attempt_of(latest) if latest else 0)
        again.modes = [Day(day.date, attempt, rivals=day.rivals)]
        self._table = again
        self.keep("")

    def _days_record(self) -> Record | None:
        link = self.guest_link
        return latest_attempt(self._device, link) if link and link.day else None

    def _keep_day(self) -> None:
        """A day is kept from its first card."""
        table = self.table
        if table.mode(Day) and not self.on_device and (table.deciding or table.rounds):
            self.keep("")

    def _catch_up(self) -> bool:
        """Show the table as another tab has left it. Returns whether one had played at it."""
        if not self.on_device and (record := self._days_record()):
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
        return self.guest_link.open(seed) if self.guest_link else Table.new(seed)

    def _look_on(self) -> None:
        self._table = self.first_table() or self._table
        self._on_change()
