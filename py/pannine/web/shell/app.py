"""Where a press meets the table: event, table action, save, and then the page."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from pyscript import window

from pannine.play.house import NotAllowedError
from pannine.play.preferences import Preferences
from pannine.play.rounds import Round
from pannine.play.scenes import Scene, current_scene
from pannine.play.steps import replay_scenes, scenes_since
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.setup import Setup
from pannine.storage.backend import MemoryStorage
from pannine.storage.earlier import adopt_earlier
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, PERSON, Record
from pannine.storage.store import GUEST_PREFIX, Store
from pannine.web.browser import dom
from pannine.web.browser.address import is_embedded
from pannine.web.browser.bundles import load_in_steps
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import BundleError
from pannine.web.browser.storage import BrowserStorage
from pannine.web.kit.screen import Screen
from pannine.web.shell.preparation import Preparation
from pannine.web.shell.safekeeping import WORTH_KEEPING, ask_to_keep
from pannine.web.shell.session import Session
from pannine.web.table.stage import Stage
from pannine.web.table.views.controls import stakes_announcement
from pannine.web.table.views.notices import Notice, notice_list, paint_guest_banner

TableAction = Callable[[Table], object]


class Navigation(Protocol):
    """What the parts of the page may ask of the router, which itself depends on them."""

    address_unread: bool  # the address has changed, so nothing may write over it yet

    def go(self, fragment: str, *, afresh: bool = False) -> None:
        """Follow a link, without waiting for it to open."""

    def visit(self, fragment: str, *, afresh: bool = False) -> Awaitable[None]:
        """Follow a link, which opens once awaited. With `afresh`, a guest table starts over."""

    def note_game(self) -> None:
        """Make the address agree with the game on view at the first table."""

    def note_table(self, fragment: str) -> None:
        """Give the table on view another address."""

    def note_record(self) -> None:
        """Give the table on view the address of its record, if it has one."""

    def note_lab_part(self, part: str) -> None:
        """Point the header's Lab link at this part."""


class ShareLink(Protocol):
    """Opens the Share dialog, which is loaded on demand and itself depends on the app."""

    def __call__(self, title: str, fragment: str, message: str = "") -> None:
        """Offer a link, with a message to pass on beside it."""


class App:
    """The store, the session, the stage, and the notices between them."""

    router: Navigation
    share: ShareLink

    def __init__(self) -> None:
        self.screen = Screen()
        self.preparation = Preparation(self.screen)
        self.embedded = is_embedded()
        storage, guests = (
            MemoryStorage() if self.embedded else BrowserStorage(name)
            for name in ("localStorage", "sessionStorage")
        )
        self.store = Store(storage)
        still = window.matchMedia("(prefers-reduced-motion: reduce)").matches
        self.person = Person(self.store, Preferences(pace="instant") if still else Preferences())
        adopt_earlier(storage, self.store, self.person)
        self.session = Session(
            self.store, Store(guests, GUEST_PREFIX), self.person, self._changed_elsewhere
        )
        self.store.on_write = self._written
        self.store.watchers.append(self._settings_changed)
        self._asked_to_keep = False
        # Who takes the actions `SCOPE.ACTION`, with each one's value. The table's scope is empty.
        self.scopes: dict[str, Callable[[str, str], object]] = {}
        self.studied: Setup | None = None  # what the Lab or the Studio last had on view
        self.on_change_elsewhere: list[Callable[[], None]] = []
        self.arrived: Callable[[], None] = lambda: None  # the router has opened an address
        self.stage = Stage(
            self.screen, lambda: self.session.table, lambda: self.preferences, self.load
        )
        self.stage.watchers["guest"] = self._paint_guest_banner
        self._notices: dict[str, Notice] = {}
        self._dismissed: set[Notice] = set()
        self._refusal = ""
        self._told: tuple[object, ...] | None = None
        dom.listen(window, "storage", self._stored_elsewhere)

    @property
    def table(self) -> Table:
        """The table on view."""
        return self.session.table

    @property
    def preferences(self) -> Preferences:
        """The person's settings, which are the same at every table and in every tab."""
        return self.person.preferences

    @property
    def rare_hands(self) -> list[Any]:
        """The rare hands that the person has held, each as plain JSON."""
        return self.person.rare_hands

    def note_rare_hands(self, hands: list[Any]) -> None:
        """Replace the person's list of rare hands."""
        self.person.note(rare_hands=hands)

    def attempt(self, action: TableAction) -> str | None:
        """Act and save. If the action is refused, nothing changes and the reason is returned."""
        seen = self.preferences.after_seeing(self.table)
        on_view = (self.table.rounds, self.table.game_key, False)
        try:
            self.session.act(action)
        except (NotAllowedError, InputError) as refusal:
            return str(refusal)
        if on_view != (self.table.rounds, self.table.game_key, self.table.deciding):
            self._note_introductions(seen)
        if self.session.on_device and self.table.rounds >= WORTH_KEEPING:
            self._ask_to_keep()
        return None

    def _note_introductions(self, seen: Preferences) -> None:
        for name in ("taught", "squeeze_offered"):
            if getattr(seen, name) != getattr(self.preferences, name):
                self.person.prefer(name, getattr(seen, name))

    def change(self, action: TableAction) -> bool:
        """Do an action that deals no card. Returns False if it was refused."""
        refusal = self.attempt(action)
        self.stage.rest()
        self.refuse(refusal or "")
        return not refusal

    def move_chips(self, action: TableAction) -> None:
        """Do an action on the stakes, with its sound and its announcement."""
        if self.change(action):
            self.stage.sound("chip")
            self.stage.announce(stakes_announcement(self.table))

    def prefer(self, name: str, value: object) -> None:
        """Change a preference. Unlike other changes, this leaves the cards moving."""
        self.person.prefer(name, value)
        self.stage.refresh()

    def play(self, action: TableAction, *, at_once: bool = False) -> bool:
        """Do an action that deals or turns cards, and show it. Returns False if it was refused."""
        before = self.stage.scene or current_scene(self.table)
        refusal = self.attempt(action)
        if not refusal:
            self._notices.pop("done", None)  # what it says is about to be out of date
            self.stage.picked.clear()
            self.stage.play(None if at_once else partial(scenes_since, before, self.table))
        self.refuse(refusal or "")
        return not refusal

    async def ready(self, game: Game) -> None:
        """Compile a game's odds. Raises `InputError` if that costs too much or is cancelled."""
        await self.preparation.prepare(game)

    def replay(self, played: Round) -> None:
        """Deal an old round again, for show."""
        self.stage.replay(replay_scenes(played, self.table))

    def rerender(self) -> None:
        """Show the table afresh, as after moving to another."""
        self.stage.picked.clear()
        self.stage.what_if = None
        self.stage.rest()
        self.refuse("")

    async def load(self, bundle: str) -> bool:
        """Fetch a bundle of code. If that fails, put up a notice and return False."""
        try:
            await load_in_steps(bundle)
        except BundleError as error:
            self.notify("bundle", Notice(str(error)))
            return False
        self.notify("bundle", None)
        return True

    def refuse(self, reason: str) -> None:
        """Say why the last press did nothing; an empty reason takes that back."""
        self._refusal = reason
        self._paint_notices()

    def notify(self, topic: str, notice: Notice | None) -> None:
        """Put up a topic's notice, or take it down."""
        self._notices.pop(topic, None)
        if notice:
            self._notices[topic] = notice
            self._dismissed.discard(notice)
        self._paint_notices()

    def dismiss(self, topic: str) -> None:
        """Take down a notice that the player has read."""
        with suppress(KeyError):
            self._dismissed.add(self._standing()[topic])
        self._paint_notices()

    def _stored_elsewhere(self, event: JsObject) -> None:
        if record_id := self.store.id_at(dom.or_none(event.key) or ""):
            self.store.tell(record_id)

    def _settings_changed(self, record_id: str) -> None:
        if record_id == PERSON and self.session.seated:
            self.stage.refresh()

    def _written(self, record: Record) -> None:
        self._paint_notices()
        if record.id not in {FIRST_TABLE, PERSON}:
            self._ask_to_keep()

    def _ask_to_keep(self) -> None:
        async def ask() -> None:
            self.notify("keep", await ask_to_keep(self.person))

        if not (self._asked_to_keep or self.embedded):
            self._asked_to_keep = True
            dom.spawn(ask())

    def _changed_elsewhere(self) -> None:
        self.rerender()
        for listener in self.on_change_elsewhere:
            listener()

    def _standing(self) -> dict[str, Notice]:
        session = self.session
        notices = {}
        if session.seated and session.elsewhere:
            text = tr("Your table is open in another tab.")
            notices["tab"] = Notice(text, "take-over", tr("Play here"), dismissible=False)
        if session.set_aside:
            text = tr(
                "Your saved game has been set aside, unchanged, and a new one begun. {cause}",
                cause=session.set_aside.cause,
            )
            notices["save"] = Notice(text, "settings.download-aside", tr("Download it"))
        not_saved = Notice(
            tr(
                "This game is not being saved: the browser's storage is blocked or full. "
                "You can play on."
            )
        )
        if self.session.saving:
            self._dismissed.discard(not_saved)
        else:
            notices["storage"] = not_saved
        notices |= self._notices
        return {topic: notice for topic, notice in notices.items() if notice not in self._dismissed}

    def _paint_notices(self) -> None:
        standing = self._standing()
        told = (self._refusal, *standing.values())
        if told != self._told:
            self._told = told
            self.screen.element("notice").innerHTML = notice_list(standing, self._refusal)
        self._paint_saving()

    def _paint_saving(self) -> None:
        """Tell the page whether all is saved. If not, an update waits, since it would reload."""
        self.screen.paint({("page", "data-saving"): None if self.session.saving else "off"})

    def _paint_guest_banner(self, scene: Scene) -> None:
        self.screen.paint(
            paint_guest_banner(scene, self.table, self.session.guest_link, self.session.record)
        )
