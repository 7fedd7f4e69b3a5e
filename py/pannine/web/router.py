"""Following the address: on load, when the fragment changes, and on Back and Forward."""

import asyncio
from typing import NamedTuple

import js

from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.table.invitation import Invitation, read_link
from pannine.table.links import read_pairs, write_pairs
from pannine.table.scenes import current_scene
from pannine.web import dom
from pannine.web.app import App
from pannine.web.views.notices import Notice
from pannine.web.views.paint import present

_LETTING_GO_SECONDS = 0.5  # a closing tab passes on the focus before it drops its lock


class ShoeInPlay(NamedTuple):
    """What the Lab may know of the table."""

    game: Game
    decks: int
    unseen: Composition
    jackpot: int


class Router:
    """Keeps the table, or the Lab, and the address in step."""

    def __init__(self, app: App) -> None:
        self.in_lab = False
        self._app = app
        self._table_fragment = ""
        self._one_at_a_time = asyncio.Lock()
        dom.listen(js.window, "hashchange", lambda _event: dom.spawn(self.follow()))
        dom.listen(js.window, "focus", lambda _event: dom.spawn(self._sit_if_free()))

    async def follow(self) -> None:
        """Open what the address asks for."""
        async with self._one_at_a_time:
            app, fragment = self._app, js.location.hash
            notice = None
            try:
                keys = read_pairs(fragment)
                asked = None if "lab" in keys else read_link(fragment)
            except InputError as fault:
                keys, asked = {}, None
                notice = Notice(f"That link cannot be opened, so this is your own table. {fault}")
            dom.close_dialogs()
            if "lab" not in keys:
                self._table_fragment = "" if notice else fragment
                notice = await self._open_table(asked) or notice
            elif not app.session.seated:
                await app.session.open_own()
            app.redraw()
            app.notify("link", notice)
            self._show_lab(visible="lab" in keys and await self._open_lab(keys))

    def switch_game(self, key: str) -> None:
        """Move to a game, in such a way that a reload stays there."""
        if self._app.change(lambda table: table.switch_game(key)):
            self.note_game()
        if self.in_lab:
            self.leave_lab()

    def note_game(self) -> None:
        """Make the address agree with the game on view at the player's own table."""
        if self._app.session.invitation:
            return
        key = self._app.table.game_key
        self._table_fragment = self._table_fragment and write_pairs({"game": key})
        if not self.in_lab:
            js.history.replaceState(key, "", self._address(self._table_fragment))

    def leave_lab(self) -> None:
        """Go back to the table that the Lab was opened from."""
        self.go(self._table_fragment)

    def go(self, fragment: str) -> None:
        """Follow a link. Unlike setting the hash, this can leave no `#` behind."""
        js.history.pushState(None, "", self._address(fragment))
        dom.spawn(self.follow())

    @staticmethod
    def _address(fragment: str) -> str:
        return str(js.location.href).partition("#")[0] + fragment

    async def _sit_if_free(self) -> None:
        """The tab that held the table may have been closed while this one was out of sight."""
        await asyncio.sleep(_LETTING_GO_SECONDS)
        async with self._one_at_a_time:
            session = self._app.session
            if session.seated and session.elsewhere:
                await session.open_own()
                if not session.elsewhere:
                    self._app.redraw()
                    self.note_game()

    async def _open_table(self, asked: Invitation | Game | None) -> Notice | None:
        app = self._app
        if isinstance(asked, Invitation):
            app.session.open_guest(asked)
            return None
        # An address with no game remembers, for Back, the game that it last showed.
        remembered = js.history.state if app.session.seated else None
        await app.session.open_own()
        key = asked.key if asked else remembered if isinstance(remembered, str) else None
        refusal = None
        if key in GAMES and key != app.table.game_key and not app.session.elsewhere:
            refusal = app.attempt(lambda table: table.switch_game(key))
        if not asked:
            js.history.replaceState(app.table.game_key, "")
        return Notice(refusal) if refusal and asked else None

    async def _open_lab(self, keys: dict[str, str]) -> bool:
        if not await self._app.load("lab"):
            return False
        from pannine.web.lab.page import show

        self._show_lab(visible=True)
        show(dom.by_id("lab"), keys, self._shoe_in_play)
        return True

    def _show_lab(self, *, visible: bool) -> None:
        self.in_lab = visible
        self._app.screen.paint(
            {
                ("page", "data-view"): "lab" if visible else "table",
                ("lab", "hidden"): present(not visible),
                ("to-lab", "hidden"): present(visible),
                ("room", "hidden"): present(visible),
                ("to-table", "hidden"): present(not visible),
            }
        )

    def _shoe_in_play(self) -> ShoeInPlay:
        table = self._app.table
        unseen = current_scene(table).next_cards
        return ShoeInPlay(table.game, table.seat.policy.decks, unseen, table.jackpot)
