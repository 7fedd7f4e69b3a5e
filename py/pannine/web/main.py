"""The entry point: every named action, and what it does."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pyscript import window

from pannine.odds.enumeration import priced
from pannine.odds.jackpot import JackpotOdds
from pannine.rules.facts import Action
from pannine.rules.money import DOLLAR
from pannine.table.links import table_link, write_pairs
from pannine.table.scenes import current_scene
from pannine.table.table import Table
from pannine.web.browser import card_art, dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.doubles import DoubleGuard
from pannine.web.browser.focus import FocusKeeper
from pannine.web.browser.runtime import place_early_bets
from pannine.web.shell.app import App, TableAction
from pannine.web.shell.presses import Presses
from pannine.web.shell.recovery import Recovery
from pannine.web.shell.router import Router
from pannine.web.shell.safekeeping import WORTH_KEEPING, ask_to_keep
from pannine.web.table.unfolding import Unfolding
from pannine.web.table.warm_up import WarmUp

if TYPE_CHECKING:
    from pannine.web.dialogs.settings import SettingsDialog

_PAGES = ("rules", "games", "pays", "edge", "returns", "day", "settings")


class Page:
    """The parts of the page, wired together."""

    def __init__(self) -> None:
        app = self.app = App()
        router = self.router = Router(app)
        app.on_new_game = router.note_game
        unfolding = self._unfolding = Unfolding(app.screen)
        self._asked_to_keep = False
        app.stage.watchers["trainer"] = self._call_trainer
        app.stage.watchers["warm-up"] = WarmUp().follow
        self._actions: dict[str, Callable[[str], object]] = {
            "chip": lambda cents: self._prefer("chip", int(cents)),
            "bet": lambda bet: app.move_chips(lambda t: t.add_chip(bet, t.preferences.chip)),
            "undo": lambda _: app.move_chips(Table.undo),
            "double": lambda _: app.move_chips(Table.double),
            "clear": lambda _: app.move_chips(Table.clear),
            "lower-bets": lambda _: app.move_chips(Table.lower_bets),
            "rebuy": lambda _: self._rebuy(),
            "deal": lambda _: self._play(Table.deal),
            "watch": lambda _: self._play(Table.watch),
            "draw": lambda _: self._play(lambda t: t.decide(Action.DRAW)),
            "stand": lambda _: self._play(lambda t: t.decide(Action.STAND)),
            "toggle": self._toggle_pick,
            "check": lambda _: self._play(lambda t: t.pick(app.stage.picked)),
            "turn-all": lambda _: app.stage.skip(),
            "leave-replay": lambda _: app.stage.rest(),
            "squeeze": lambda _: self._prefer("squeeze", not app.table.preferences.squeeze),
            "mute": lambda _: self._prefer("sound", not app.table.preferences.sound),
            "skip-guide": lambda _: app.change(Table.skip_guide),
            "guide": lambda _: self._guide(),
            "game": router.switch_game,
            "today": lambda game: router.go(write_pairs({"game": game, "day": _today()})),
            "start-again": lambda _: self._start_again(),
            "break-even": lambda _: self._play_at_break_even(),
            "live-jackpot": lambda _: self._suppose(None),
            "dismiss": app.dismiss,
            "take-over": lambda _: dom.spawn(router.take_over()),
            "own-table": lambda _: router.go(""),
            "leave-lab": lambda _: router.leave_lab(),
            "unfold": unfolding.show,
            "fold": lambda _: unfolding.show(""),
            **{f"open-{name}": partial(self._page, name) for name in _PAGES},
            "open-record": lambda _: dom.spawn(self._open_record()),
            "open-share": lambda _: dom.spawn(self._share(day=False)),
            "share-day": lambda _: dom.spawn(self._share(day=True)),
            "print": lambda _: window.print(),
            "export": lambda _: self._in_settings(lambda s: s.export()),
            "download-aside": lambda n: self._in_settings(lambda s: s.download_set_aside(n)),
            "reset": lambda _: self._in_settings(lambda s: s.ask_to_reset()),
            "replace-game": lambda _: self._in_settings(lambda s: s.replace_game()),
            "reload": lambda _: window.location.reload(),
        }

    def listen(self) -> None:
        """Start taking presses."""
        DoubleGuard()
        FocusKeeper()
        self.app.scopes[""] = lambda action, value: self._actions[action](value)
        Presses(self.app)
        dom.listen(dom.by_id("odds-body"), "input", self._slide_jackpot)
        dom.listen(dom.by_id("shoe-watch"), "toggle", lambda _event: dom.spawn(self._watch_shoe()))

    def _play(self, action: TableAction) -> None:
        app = self.app
        app.play(action)
        worth_keeping = app.table.totals.rounds >= WORTH_KEEPING and not app.session.guest_link
        if worth_keeping and not self._asked_to_keep:
            self._asked_to_keep = True
            dom.spawn(ask_to_keep(app))

    def _prefer(self, name: str, value: object) -> None:
        """Unlike other changes, this leaves the cards moving."""
        refusal = self.app.attempt(lambda table: table.prefer(name, value))
        self.app.stage.refresh()
        self.app.refuse(refusal or "")

    def _rebuy(self) -> None:
        if self.app.change(Table.rebuy):
            self.app.stage.sound("win")

    def _guide(self) -> None:
        dom.close_dialogs()
        self.app.change(Table.recall_guide)

    def _toggle_pick(self, place: str) -> None:
        self.app.stage.picked ^= {int(place)}
        self.app.stage.refresh()

    def _start_again(self) -> None:
        self.app.session.start_again()
        self.app.rerender()

    def _slide_jackpot(self, event: JsObject) -> None:
        self._suppose(int(event.target.value) * DOLLAR)

    def _suppose(self, jackpot: int | None) -> None:
        self.app.stage.what_if = jackpot
        self.app.stage.refresh()

    def _play_at_break_even(self) -> None:
        """At a guest table with the same cards gone, so that it is this shoe's break-even."""
        table = self.app.table
        scene = current_scene(table)
        line = JackpotOdds.of(priced(scene.game, scene.next_cards, scene.jackpot))
        if line and (jackpot := line.break_even()) is not None:
            seen = scene.full.without(scene.next_cards.cards()).cards()
            link = table_link(table.seat.setup._replace(jackpot=round(jackpot)), seen)
            self._unfolding.show("")
            self.router.go(link)

    def _page(self, name: str, value: str) -> None:
        async def open_it() -> None:
            if await self.app.load("dialogs"):
                from pannine.web.dialogs.dialogs import open_page

                open_page(self.app, name, value)

        dom.spawn(open_it())

    def _in_settings(self, action: Callable[["SettingsDialog"], None]) -> None:
        async def act() -> None:
            if await self.app.load("dialogs"):
                from pannine.web.dialogs.dialogs import settings_dialog

                action(settings_dialog(self.app))

        dom.spawn(act())

    async def _open_record(self) -> None:
        if await self.app.load("dialogs"):
            from pannine.web.dialogs.history.dialog import record_dialog

            record_dialog(self.app).open()

    async def _watch_shoe(self) -> None:
        if await self.app.load("dialogs"):
            from pannine.web.dialogs.history.dialog import watch_shoe

            watch_shoe(self.app, on=dom.by_id("shoe-watch").open)

    def _call_trainer(self, _scene: object) -> None:
        """The trainer takes this watcher's place once it has been fetched."""
        app = self.app

        async def fetch() -> None:
            if await app.load("trainer"):
                from pannine.web.table.trainer.page import Trainer

                app.stage.watchers["trainer"] = Trainer(app, self.router.open_own_game).show
                app.stage.refresh()
            else:
                app.stage.watchers["trainer"] = self._call_trainer

        if app.table.live_training:
            app.stage.watchers["trainer"] = lambda _scene: None
            dom.spawn(fetch())

    async def _share(self, *, day: bool) -> None:
        if await self.app.load("share"):
            from pannine.web.dialogs.share.dialog import show_choices, show_day

            (show_day if day else show_choices)(self.app)


def _today() -> str:
    now = window.Date.new()
    return f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"


async def start() -> None:
    """Open the table that the address asks for."""
    page = Page()
    Recovery(page.app)
    with dom.guarded():
        await page.router.follow()
    page.listen()
    place_early_bets()
    dom.spawn(card_art.read_ahead())
