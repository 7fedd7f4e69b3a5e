"""The entry point: every named action, and what it does."""

from collections.abc import Callable

import js

from pannine.rules.money import DOLLAR
from pannine.table.scenes import current_scene
from pannine.table.table import Table
from pannine.web import dom, faces
from pannine.web.app import App
from pannine.web.dom import JsObject
from pannine.web.presses import Presses
from pannine.web.recovery import Recovery
from pannine.web.router import Router
from pannine.web.settings import Settings, set_preference
from pannine.web.views.paint import flag, present
from pannine.web.views.returns import returns_page


class Page:
    """The parts of the page, wired together."""

    def __init__(self) -> None:
        app = self.app = App()
        router = self.router = Router(app)
        settings = Settings(app, router.note_game)
        self._actions: dict[str, Callable[[str], object]] = {
            "chip": lambda cents: app.change(lambda t: set_preference(t, "chip", int(cents))),
            "bet": lambda bet: app.move_chips(lambda t: t.add_chip(bet, t.preferences.chip)),
            "undo": lambda _: app.move_chips(Table.undo),
            "double": lambda _: app.move_chips(Table.double),
            "clear": lambda _: app.move_chips(Table.clear),
            "rebuy": lambda _: self._rebuy(),
            "deal": lambda _: app.play(Table.deal),
            "draw": lambda _: app.play(lambda t: t.decide("draw")),
            "stand": lambda _: app.play(lambda t: t.decide("stand")),
            "toggle": self._toggle_pick,
            "check": lambda _: app.play(lambda t: t.pick(app.stage.picked)),
            "game": router.switch_game,
            "mute": lambda _: app.change(
                lambda t: set_preference(t, "sound", not t.preferences.sound)
            ),
            "dismiss": app.dismiss,
            "take-over": lambda _: dom.spawn(self._take_over()),
            "own-table": lambda _: router.go(""),
            "leave-lab": lambda _: router.leave_lab(),
            "unfold-odds": lambda _: self._unfold_odds(unfolded=True),
            "fold-odds": lambda _: self._unfold_odds(unfolded=False),
            "open-returns": self._open_returns,
            "open-rules": lambda _: self._open_rules(),
            "print": lambda _: js.window.print(),
            "open-record": lambda _: dom.spawn(self._open_record()),
            "open-share": lambda _: dom.spawn(self._open_share()),
            "open-settings": lambda _: settings.open(),
            "export": lambda _: settings.export(),
            "download-aside": settings.download_set_aside,
            "reset": lambda _: settings.ask_to_reset(),
            "replace-game": lambda _: settings.replace_game(),
            "reload": lambda _: js.location.reload(),
        }

    def listen(self) -> None:
        """Start taking presses."""
        Presses(self.app, lambda action, value: self._actions[action](value))
        dom.listen(dom.by_id("odds-body"), "input", self._slide_meter)
        dom.listen(dom.by_id("shoe-watch"), "toggle", lambda _event: dom.spawn(self._watch_shoe()))
        dom.listen(js.window, "resize", lambda _event: self._fold_odds_if_beside_the_felt())

    def _rebuy(self) -> None:
        if self.app.change(Table.rebuy):
            self.app.stage.sound("win")
            dom.by_id("deal").focus()

    def _toggle_pick(self, place: str) -> None:
        self.app.stage.picked ^= {int(place)}
        self.app.stage.refresh()

    async def _take_over(self) -> None:
        await self.app.session.open_own(take_over=True)
        await self.router.follow()

    def _slide_meter(self, event: JsObject) -> None:
        self.app.stage.what_if = int(event.target.value) * DOLLAR
        self.app.stage.refresh()

    def _unfold_odds(self, *, unfolded: bool) -> None:
        """On a phone the panel is a strip, which unfolds over the table."""
        was_unfolded = dom.by_id("odds").hasAttribute("data-unfolded")
        self.app.screen.paint(
            {
                ("odds", "data-unfolded"): present(unfolded),
                ("unfold-odds", "aria-expanded"): flag(unfolded),
                ("table", "inert"): present(unfolded),
                ("controls", "inert"): present(unfolded),
            }
        )
        if unfolded != was_unfolded:
            dom.by_id("fold-odds" if unfolded else "unfold-odds").focus()

    def _fold_odds_if_beside_the_felt(self) -> None:
        if dom.or_none(dom.by_id("fold-odds").offsetParent) is None:
            self._unfold_odds(unfolded=False)

    def _open_returns(self, bet: str) -> None:
        table = self.app.table
        dom.by_id("returns-title").textContent = f"{table.game.bet[bet].name} return table"
        dom.by_id("returns-body").innerHTML = returns_page(current_scene(table), bet)
        dom.show_dialog("returns")

    def _open_rules(self) -> None:
        dom.by_id(f"rules-{self.app.table.game_key}").checked = True
        dom.show_dialog("rules")

    async def _open_record(self) -> None:
        if await self.app.load("record"):
            from pannine.web.record.dialog import record_dialog

            record_dialog(self.app).open()

    async def _watch_shoe(self) -> None:
        if await self.app.load("record"):
            from pannine.web.record.dialog import watch_shoe

            watch_shoe(self.app, on=dom.by_id("shoe-watch").open)

    async def _open_share(self) -> None:
        if await self.app.load("share"):
            from pannine.web.share.dialog import show_choices

            show_choices(self.app)


async def start() -> None:
    """Open the table that the address asks for."""
    page = Page()
    Recovery(page.app)
    with dom.guarded():
        await page.router.follow()
    page.listen()
    dom.spawn(faces.read_ahead())
