"""Following the address: on load, when the fragment changes, and on Back and Forward."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

from pyscript import window

from pannine.links.setups import needs_files, read_pairs, write_pairs
from pannine.links.tables import GUEST_KEYS, GuestLink, read_link
from pannine.play.state import Act
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.rules.setup import Setup
from pannine.storage.tables import named_tables, record_link
from pannine.web.browser import address, dom
from pannine.web.browser.back import BackButton, entry_state, note_entry
from pannine.web.browser.language import LAB_BUNDLE, take_up_lab_messages
from pannine.web.browser.runtime import BundleError, load_bundle
from pannine.web.kit.paint import present
from pannine.web.kit.roads import ROAD_NAMES
from pannine.web.shell.app import App
from pannine.web.shell.preparation import PreparationCancelledError
from pannine.web.table.views.notices import Notice

if TYPE_CHECKING:
    from pannine.web.shell.workspace import Workspace

_SECTIONS = ("room", "lab", "studio")
_LETTING_GO_SECONDS = 0.5  # a closing tab passes on the focus before it drops its lock


class Router:
    """Keeps the table, or the Lab, and the address in step."""

    def __init__(
        self,
        app: App,
        uncover: Callable[[], bool],
        new_workspace: Callable[[App, str], "Workspace"],
    ) -> None:
        """`uncover` closes whatever lies over the table, and says whether anything did."""
        self._new_workspace = new_workspace
        self.in_lab = False
        self.address_unread = False  # so nothing may write over it yet
        self._app = app
        self._uncover = uncover
        self._workspaces: dict[str, Workspace] = {}
        self._table_fragment = address.noted_table()
        address.fold_query_into_fragment(GUEST_KEYS | {"game", "lab"})
        self.back = BackButton(uncover)
        self._one_at_a_time = asyncio.Lock()
        dom.listen(window, "hashchange", lambda _event: dom.spawn(self.follow()))
        dom.listen(window, "focus", lambda _event: dom.spawn(self._sit_if_free()))

    def follow(self, *, afresh: bool = False) -> Coroutine[Any, Any, None]:
        """Mark the address as unread at once, and return the coroutine that opens what it asks for.

        With `afresh`, a guest table starts over.
        """
        self.address_unread = True
        return self._open_address(afresh=afresh)

    async def _open_address(self, *, afresh: bool) -> None:
        self._app.preparation.cancel()  # of a link that this one supersedes
        async with self._one_at_a_time:
            app, fragment, self.address_unread = self._app, window.location.hash, False
            keys = _keys(fragment)
            to_lab = "lab" in keys and not app.embedded
            self._uncover()
            self.note_lab_part(keys.get("lab", ""))
            refusal = None
            # Behind the Lab stands the table that it was opened from.
            if not (to_lab and app.session.seated):
                behind = self._table_fragment if to_lab else fragment
                if not app.session.seated:
                    behind = self._resumed(behind, in_address=not to_lab)
                refusal = await self._open_table(behind, afresh=afresh)
            app.rerender()
            app.refuse(refusal or "")
            self._show(await self._open_lab(keys) if to_lab else "room")
            if to_lab and not self.in_lab:
                # Or the Lab's button, which leads to this same address, would do nothing.
                self._replace_address()
            elif refusal:
                self.note_game()
            self.back.note_place()
            app.arrived()

    def switch_game(self, key: str) -> None:
        """Move to a game, in such a way that a reload stays there."""
        dom.close_dialogs()
        session, table = self._app.session, self._app.table
        # These tables are of one game, so the list leads away from them to the player's own.
        if session.record or table.refusal(Act.CHANGE_GAME) or not table.game.built_in:
            self.go(write_pairs({"game": key}))
        elif self._app.change(lambda table: table.switch_game(key)):
            self.note_game()

    def note_game(self) -> None:
        """Make the address agree with the game on view at the player's own table."""
        if not self._app.session.guest_link:
            key = self._app.table.game_key
            self.note_table(self._table_fragment and write_pairs({"game": key}))

    def note_table(self, fragment: str) -> None:
        """Give the table on view another address."""
        self._table_fragment = fragment
        if not self.in_lab:
            self._replace_address()

    def note_record(self) -> None:
        """Give the table on view the address of its record, if it has one."""
        if record := self._app.session.record:
            self.note_table(record_link(record))

    def leave_lab(self) -> None:
        """Go back to the table that the Lab was opened from."""
        self.go(self._table_fragment)

    def leave_guest(self) -> None:
        """Go to the player's own table. One that has yet to be played opens at this game."""
        if record := self._app.store.get(self._app.person.own_table):
            self.go(record_link(record))
        else:
            dom.spawn(self._bring_game(self._app.table.game, self.visit("")))

    def go(self, fragment: str, *, afresh: bool = False) -> None:
        """Follow a link, as `visit` does, without waiting."""
        dom.spawn(self.visit(fragment, afresh=afresh))

    def visit(self, fragment: str, *, afresh: bool = False) -> Coroutine[Any, Any, None]:
        """Follow a link, and return the coroutine that opens it.

        The address changes at once, so that a reload before the link has opened leads there too.
        Unlike setting the hash, this can leave no `#` behind.
        """
        address.go_to(fragment)
        return self.follow(afresh=afresh)

    async def take_over(self) -> None:
        """Move the player's table to this tab, at the game that it is at."""
        async with self._one_at_a_time:
            await self._app.session.open_own(take_over=True)
            self._app.rerender()
            self.note_game()

    async def _bring_game(self, game: Game, opening: Awaitable[None]) -> None:
        """Once the player's own table has opened, move it to a game unless it has been played."""
        await opening
        own = self._app.table
        if game.built_in and not (own.rounds or own.deciding or self._app.session.elsewhere):
            self.switch_game(game.key)

    def _resumed(self, fragment: str, *, in_address: bool) -> str:
        """The table to open at the start: for the plain address, the kept one last played."""
        reloaded = bool(entry_state()[1])  # at the first table, whose address is the plain one
        record = self._app.store.get(self._app.person.place)
        if reloaded or record is None or _keys(fragment).keys() - {"lang"}:
            return fragment
        if in_address:
            window.history.replaceState(None, "", address.with_fragment(record_link(record)))
        return record_link(record)

    def _offer_kept(self, link: GuestLink) -> Notice | None:
        """A notice that leads to the kept table of which this link is a fresh copy, if any."""
        if self._app.session.on_device:
            return None
        for record in named_tables(self._app.store):
            if record.body.get("link") == link.fragment:
                text = tr("You keep this table as {name}.", name=quote(record.name))
                return Notice(text, "go", tr("Open"), value=record_link(record))
        return None

    def _replace_address(self) -> None:
        if not self.address_unread:
            note_entry(self._app.table.game_key, address.with_fragment(self._table_fragment))
            self.back.note_place()

    async def _sit_if_free(self) -> None:
        """Take the first table if the tab that held it was closed while this one was hidden."""
        await asyncio.sleep(_LETTING_GO_SECONDS)
        async with self._one_at_a_time:
            session = self._app.session
            if session.seated and session.elsewhere:
                await session.open_own()
                if not session.elsewhere:
                    self._app.rerender()
                    self.note_game()

    async def _open_table(self, fragment: str, *, afresh: bool) -> str | None:
        """Open a link's table. Returns why its game cannot be played just now, if it cannot."""
        app, notice, keys = self._app, None, _keys(fragment)
        try:
            if needs_files(keys):
                await load_bundle("files")
            asked = read_link(fragment)
            if isinstance(asked, GuestLink):
                await app.ready(asked.game)
        except (InputError, BundleError) as fault:
            if isinstance(fault, PreparationCancelledError) and app.session.seated:
                self._replace_address()
                return None
            asked, fragment = None, ""
            text = tr("That link cannot be opened, so this is your own table. {cause}", cause=fault)
            notice = Notice(str(fault) if app.embedded else text)
        if app.embedded and not isinstance(asked, GuestLink):
            asked = GuestLink(Setup.usual(asked or OPENING_GAME))
        self._table_fragment = fragment
        refusal = None
        if isinstance(asked, GuestLink):
            app.session.open_guest(asked, keys.get("record", ""), afresh=afresh)
            notice = notice or self._offer_kept(asked)
        else:
            refusal = await self._open_own(asked)
        app.notify("link", notice)
        return refusal

    async def _open_own(self, asked: Game | None) -> str | None:
        app = self._app
        # An address with no game remembers, for Back, the game that it last showed.
        remembered = entry_state()[1] if app.session.seated else None
        await app.session.open_own()
        key = asked.key if asked else remembered
        refusal = None
        if key in GAMES and key != app.table.game_key and not app.session.elsewhere:
            refusal = app.attempt(lambda table: table.switch_game(key))
        if not asked:
            note_entry(app.table.game_key, window.location.href)
        return refusal if asked else None

    async def _open_lab(self, keys: dict[str, str]) -> str:
        """Load the Lab or the Studio and follow a link in it. Returns the section to show."""
        section = "studio" if keys["lab"].lower() == "studio" else "lab"
        if not (await self._app.load("lab") and await self._app.load(section)):
            return "room"
        if LAB_BUNDLE and section == "lab":
            if not await self._app.load(LAB_BUNDLE):
                return "room"
            take_up_lab_messages()
        address.note_table(self._table_fragment if self._app.session.guest_link else "")
        self._show(section)
        if section not in self._workspaces:
            self._workspaces[section] = self._new_workspace(self._app, section)
        self._workspaces[section].follow(keys)
        return section

    def note_lab_part(self, part: str) -> None:
        """Point the header's Lab link at this part or, given none, at the one last used."""
        person = self._app.person
        if part:
            person.note(lab_part=part)
        if person.lab_part:
            self._app.screen.paint({("to-lab", "href"): write_pairs({"lab": person.lab_part})})

    def _show(self, section: str) -> None:
        self.in_lab = section != "room"
        self._app.screen.paint(
            {
                # The Lab's scorecard has roads of the same names.
                **{
                    (f"road-{n}", "data-testid"): None if self.in_lab else f"road-{n}"
                    for n in ROAD_NAMES
                },
                ("page", "data-view"): "lab" if self.in_lab else "table",
                ("page", "data-section"): section,
                ("to-lab", "hidden"): present(self.in_lab),
                ("to-table", "hidden"): present(not self.in_lab),
                **{(other, "hidden"): present(other != section) for other in _SECTIONS},
            }
        )


def _keys(fragment: str) -> dict[str, str]:
    try:
        return read_pairs(fragment)
    except InputError:
        return {}  # opening the table reports it
