"""Which table this tab is at, and where that table is kept."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from pyscript import window

from pannine.links.tables import GuestLink
from pannine.play.chips import chips_for
from pannine.play.house import NotAllowedError
from pannine.play.preferences import Preferences
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.games import OPENING_GAME
from pannine.rules.language import tr
from pannine.storage.kept_tables import SAVE, RecordStorage, attempt_of, keep_table, latest_attempt
from pannine.storage.records import Record, Records
from pannine.storage.save_slot import SaveSlot
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.storage import BrowserStorage
from pannine.web.browser.tabs import TabLock

SAVE_KEY = "pannine.save"


class Session:
    """The player's own table, or a view of it while another tab holds it, or a link's table.

    A link's table is a guest of this tab alone, until it is kept as a record. Any tab may then
    play at it, and the others follow.
    """

    def __init__(self, records: Records, on_change: Callable[[], None]) -> None:
        """`on_change` is called when another tab takes the table or plays at it."""
        self.own = self.slot = SaveSlot(BrowserStorage("localStorage"), SAVE_KEY)
        self.guest_link: GuestLink | None = None
        self.unkept_day = ""  # why the day being played has no record
        self._records = records
        self._kept: RecordStorage | None = None
        self._table: Table | None = None
        self._guests: dict[str, SaveSlot] = {}
        self._on_change = on_change
        self._lock = TabLock(self._mirror)
        records.watchers.append(self._record_changed)
        dom.listen(window, "storage", self._stored_elsewhere)

    @property
    def table(self) -> Table:
        """The table on view."""
        if self._table is None:
            self._table = self._fresh_table()
        return self._table

    @property
    def record(self) -> Record | None:
        """That of the table on view, if it is a day or a named table."""
        return self._kept.record if self._kept else None

    @property
    def seated(self) -> bool:
        """Whether a table has been opened."""
        return self._table is not None

    @property
    def elsewhere(self) -> bool:
        """Whether another tab holds the table on view."""
        return self.guest_link is None and not self._lock.held

    async def open_own(self, *, take_over: bool = False) -> None:
        """Go to the player's own table, or look on if another tab holds it."""
        await self._lock.acquire(take_over=take_over)
        self.guest_link, self.slot, self._kept, self.unkept_day = None, self.own, None, ""
        if self._lock.held:
            self._sit(self.own.open())
        else:
            self._table = self.own.peek() or self._fresh_table()

    def open_guest(self, link: GuestLink, record_id: str = "", *, afresh: bool = False) -> None:
        """Go to a link's table: to its record if this device has one, or as this tab left it."""
        self._lock.release()
        self.guest_link, self._kept, self.unkept_day = link, None, ""
        record = self._records.get(record_id) if record_id else None
        if record := record if record and SAVE in record.body else self._days_record():
            self._use(record)
        else:
            key = f"pannine.guest.{sha256(link.fragment.encode()).hexdigest()[:16]}"
            slot = SaveSlot(BrowserStorage("sessionStorage"), key)
            self.slot = self._guests.setdefault(key, slot)
        self._sit(None if afresh else self.slot.open())
        if link.rival and link.rival != self.table.rival:
            self.table.rival = link.rival
            self.slot.save(self.table)
        self._keep_day()

    def act(self, action: Callable[[Table], object]) -> None:
        """Do something at the table, and save it before anything is shown."""
        if self._lock.held and self.own.overtaken():
            self._lock.lose()
        if self.elsewhere:
            raise NotAllowedError(
                tr("Your table is open in another tab. Press “Play here” to move it.")
            )
        if self._kept and self._catch_up():
            raise NotAllowedError(tr("Another tab has just played here. This is how it stands."))
        action(self.table)
        self.slot.save(self.table)
        self._keep_day()

    def keep(self, name: str) -> Record:
        """Make the guest table on view a record, as it stands."""
        assert self.guest_link
        record = keep_table(self._records, self.guest_link, self.table, name)
        self._use(record)
        self.slot.open()
        return record

    def replace(self, table: Table | None) -> None:
        """Put another game, or a new one, in this one's place. A day's attempts are all kept."""
        if self.table.day and table is None:
            self._attempt_again()
            return

        def swap(old: Table) -> None:
            if reason := old.why_not_bet():
                raise NotAllowedError(reason)
            self._table = table or self._fresh_table()

        self.act(swap)

    def start_again(self) -> None:
        """Put a guest table back as its link first opened it, even during a hand."""
        if self.guest_link and not self.guest_link.day:
            self._sit(None)

    def recover(self) -> None:
        """Drop whatever has happened since the last save."""
        saved = self.own.peek() if self.elsewhere else self.slot.last_saved()
        self._table = saved or self._fresh_table()

    def _attempt_again(self) -> None:
        if not self.table.day_is_over:
            raise NotAllowedError(tr("Finish today's shoe first: a first attempt is always kept."))
        assert self.guest_link
        again, latest = self._fresh_table(), self._days_record()
        again.rival = self.table.rival
        again.attempt = 1 + max(self.table.attempt, attempt_of(latest) if latest else 0)
        self._use(keep_table(self._records, self.guest_link, again))
        self._sit(self.slot.open())

    def _days_record(self) -> Record | None:
        link = self.guest_link
        return latest_attempt(self._records, link) if link and link.day else None

    def _keep_day(self) -> None:
        """From its first card."""
        table = self.table
        if table.day and not self._kept and (table.deciding or table.totals.rounds):
            try:
                self.keep("")
            except InputError as refusal:
                self.unkept_day = str(refusal)
            else:
                self.unkept_day = ""

    def _use(self, record: Record) -> None:
        self._kept = RecordStorage(self._records, record)
        self.slot = SaveSlot(self._kept, SAVE)

    def _catch_up(self) -> bool:
        """Whether another tab had played at the table on view, which now shows that."""
        if not self._kept and (record := self._days_record()):
            self._use(record)
        if not (self._kept and self.slot.overtaken()):
            return False
        self._sit(self.slot.open())
        return True

    def _record_changed(self, record_id: str) -> None:
        renamed = self._kept is not None and self._kept.record.id == record_id
        if self._catch_up() or renamed:
            self._on_change()

    def _sit(self, saved: Table | None) -> None:
        self._table = saved or self._fresh_table()
        if saved is None:
            self.slot.save(self._table)

    def _fresh_table(self) -> Table:
        seed = secrets.token_hex(16)
        table = self.guest_link.open(seed) if self.guest_link else Table.new(seed)
        if known := self._table or (self.own.peek() if self.guest_link else None):
            table.preferences = known.preferences
        elif window.matchMedia("(prefers-reduced-motion: reduce)").matches:
            table.preferences = Preferences(pace="instant")
        if chips_for(table.game) != chips_for(known.game if known else OPENING_GAME):
            table.prefer("chip", table.game.limits[0])
        return table

    def _stored_elsewhere(self, event: JsObject) -> None:
        if event.key != SAVE_KEY or self.guest_link or not self.seated:
            return
        if not self._lock.held:
            self._mirror()
        elif self.own.overtaken():
            self._lock.lose()

    def _mirror(self) -> None:
        self._table = self.own.peek() or self._table
        self._on_change()
