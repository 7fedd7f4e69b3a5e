"""Which table this tab is at, and where that table is kept."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from pyscript import window

from pannine.rules.language import tr
from pannine.table.guest_links import GuestLink
from pannine.table.house import NotAllowedError
from pannine.table.preferences import Preferences
from pannine.table.save_slot import SaveSlot
from pannine.table.table import Table
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.storage import BrowserStorage
from pannine.web.browser.tabs import TabLock

SAVE_KEY = "pannine.save"


class Session:
    """The player's own table, a guest table, or a view of the one that another tab holds."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called when another tab takes the table or plays at it."""
        self.own = self.slot = SaveSlot(BrowserStorage("localStorage"), SAVE_KEY)
        self.guest_link: GuestLink | None = None
        self._table: Table | None = None
        self._guests: dict[str, SaveSlot] = {}
        self._on_change = on_change
        self._lock = TabLock(self._mirror)
        dom.listen(window, "storage", self._stored_elsewhere)

    @property
    def table(self) -> Table:
        """The table on view."""
        if self._table is None:
            self._table = self._fresh_table()
        return self._table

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
        self.guest_link, self.slot = None, self.own
        if self._lock.held:
            self._sit(self.own.open())
        else:
            self._table = self.own.peek() or self._fresh_table()

    def open_guest(self, guest_link: GuestLink) -> None:
        """Go to a guest table, which this tab alone remembers."""
        self._lock.release()
        key = f"pannine.guest.{sha256(guest_link.fragment.encode()).hexdigest()[:16]}"
        self.slot = self._guests.setdefault(key, SaveSlot(BrowserStorage("sessionStorage"), key))
        self.guest_link = guest_link
        self._sit(self.slot.open())

    def act(self, action: Callable[[Table], object]) -> None:
        """Do something at the table, and save it before anything is shown."""
        if self._lock.held and self.own.overtaken():
            self._lock.lose()
        if self.elsewhere:
            raise NotAllowedError(
                tr("Your table is open in another tab. Press “Play here” to move it.")
            )
        action(self.table)
        self.slot.save(self.table)

    def replace(self, table: Table | None) -> None:
        """Put another game, or a new one, in this one's place."""

        def swap(old: Table) -> None:
            if reason := old.why_not_bet():
                raise NotAllowedError(reason)
            self._table = table or self._fresh_table()

        self.act(swap)

    def start_again(self) -> None:
        """Put a guest table back as its link first opened it, even during a hand."""
        if self.guest_link:
            self._sit(None)

    def recover(self) -> None:
        """Drop whatever has happened since the last save."""
        saved = self.own.peek() if self.elsewhere else self.slot.last_saved()
        self._table = saved or self._fresh_table()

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
