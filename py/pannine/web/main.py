"""The entry point: the table's named actions, and what each does."""

import gc
from collections.abc import Callable
from functools import partial

from pyscript import window

from pannine.links.setups import table_link, write_pairs
from pannine.modes.contest import Contest
from pannine.modes.training import Training
from pannine.odds.enumeration import priced
from pannine.odds.figures import nearest
from pannine.odds.jackpot import JackpotOdds
from pannine.play.rare_hands import rare_hands_of_last_round, with_rare_hands
from pannine.play.scenes import current_scene
from pannine.play.table import Table
from pannine.rules.facts import Action
from pannine.rules.games import OPENING_GAME
from pannine.rules.money import DOLLAR
from pannine.web.browser import card_art, dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.doubles import DoubleGuard
from pannine.web.browser.focus import FocusKeeper
from pannine.web.browser.runtime import place_early_bets
from pannine.web.shell.app import App, TableAction
from pannine.web.shell.autoplay import Autoplay
from pannine.web.shell.presses import Presses
from pannine.web.shell.recovery import Recovery
from pannine.web.shell.router import Router
from pannine.web.table.pending import PendingOdds
from pannine.web.table.unfolding import Unfolding
from pannine.web.table.warm_up import WarmUp
from pannine.web.workspaces import new_workspace

# A notice or a banner may name one of these dialogs' actions before the dialogs are loaded.
_DIALOG_SCOPES = ("settings", "mine", "seat", "match")


def _print_rules(part: str) -> None:
    dom.by_id("rules-body").dataset.printing = part
    window.print()


class Page:
    """The parts of the page, wired together."""

    def __init__(self) -> None:
        app = self.app = App()
        unfolding = self._unfolding = Unfolding(app.screen)
        router = self.router = app.router = Router(app, self._uncover, new_workspace)
        app.share = self._share_link
        dom.on_cover(router.back.cover)
        autoplay = self._autoplay = Autoplay(app)
        self._minimum = OPENING_GAME.limits[0]  # of the table last arrived at
        app.arrived = self._arrived
        self._results_known = 0
        app.on_change_elsewhere.append(self._show_new_results)
        app.stage.watchers["trainer"] = self._call_trainer
        app.stage.watchers["pending"] = PendingOdds(app.stage.refresh).follow
        app.stage.watchers["warm-up"] = WarmUp(lambda: app.table).follow
        self._actions: dict[str, Callable[[str], object]] = {
            "chip": lambda cents: app.prefer("chip", int(cents)),
            "bet": lambda bet: app.move_chips(
                lambda t: t.add_chip(bet, app.preferences.chip_for(t.game))
            ),
            "undo": lambda _: app.move_chips(Table.undo),
            "double": lambda _: app.move_chips(Table.double),
            "clear": lambda _: app.move_chips(Table.clear),
            "lower-bets": lambda _: app.move_chips(Table.lower_bets),
            "more-spots": lambda _: app.stage.unfold_spots(on=not app.stage.spots_unfolded),
            "rebuy": lambda _: self._rebuy(),
            "deal": lambda _: self._play(lambda t: t.deal(practice=app.preferences.practice)),
            "take-bank": lambda _: app.change(Table.take_bank),
            "pass-bank": lambda _: app.change(Table.pass_bank),
            "seat": self._press_seat,
            "fill": lambda _: self._in_dialog("seat", "fill", ""),
            "leave": lambda _: self._in_dialog("seat", "leave", ""),
            "practice": lambda _: self._toggle("practice"),
            "deal-free": lambda _: app.play(Table.deal_free_rounds, at_once=True),
            "watch": lambda _: self._play(Table.watch),
            "draw": lambda _: self._play(lambda t: t.decide(Action.DRAW)),
            "stand": lambda _: self._play(lambda t: t.decide(Action.STAND)),
            "toggle": self._toggle_pick,
            "check": lambda _: self._play(lambda t: t.pick(app.stage.picked)),
            "turn-all": lambda _: app.stage.skip(),
            "leave-replay": lambda _: app.stage.rest(),
            "autoplay": lambda _: autoplay.toggle(),
            "squeeze": lambda _: self._toggle("squeeze"),
            "mute": lambda _: self._toggle("sound"),
            "all-roads": lambda _: self._toggle("all_roads"),
            "skip-guide": lambda _: app.prefer(
                "taught", sorted({*app.preferences.taught, *app.table.games})
            ),
            "guide": lambda _: self._guide(),
            "game": router.switch_game,
            "go": router.go,
            "go-afresh": partial(router.go, afresh=True),
            "today": lambda _: self._play_today(),
            "start-again": lambda _: self._start_again(),
            "break-even": lambda _: self._play_at_break_even(),
            "live-jackpot": lambda _: self._suppose(None),
            "dismiss": app.dismiss,
            "take-over": lambda _: dom.spawn(router.take_over()),
            "own-table": lambda _: router.leave_guest(),
            "leave-lab": lambda _: router.leave_lab(),
            "unfold": unfolding.show,
            "fold": lambda _: self._fold(),
            "open-share": lambda _: dom.spawn(self._share()),
            "print": _print_rules,
            "reload": lambda _: window.location.reload(),
        }

    def listen(self) -> None:
        """Start taking presses."""
        DoubleGuard()
        FocusKeeper()
        self.app.scopes[""] = self._press
        self.app.scopes |= {scope: partial(self._in_dialog, scope) for scope in _DIALOG_SCOPES}
        Presses(self.app)
        dom.listen(dom.by_id("odds-body"), "input", self._slide_jackpot)
        dom.listen(dom.by_id("shoe-watch"), "toggle", lambda _event: dom.spawn(self._watch_shoe()))

    def _press(self, action: str, value: str) -> None:
        if action in self._actions:
            self._actions[action](value)
        else:
            self._in_dialog(action.removeprefix("open-"), "open", value)

    def _in_dialog(self, name: str, action: str, value: str) -> None:
        async def press() -> None:
            if await self.app.load("dialogs"):
                from pannine.web.dialogs.directory import press_in

                press_in(self.app, name, action, value)

        dom.spawn(press())

    def _uncover(self) -> bool:
        covered = bool(self._unfolding.part) | dom.close_dialogs()
        self._unfolding.show("")
        dom.by_id("more").togglePopover(False)
        return covered

    def _fold(self) -> None:
        self._unfolding.show("")
        self.app.stage.unfold_spots(on=False)

    def _arrived(self) -> None:
        """Start whatever the table that the address has just led to does by itself."""
        table, at_table = self.app.table, not self.router.in_lab
        minimum = table.game.limits[0]
        if minimum != self._minimum and self.app.preferences.chip < minimum:
            self.app.prefer("chip", minimum)  # or one press on a spot would not be a bet
        self._minimum = minimum
        self._autoplay.play(on=at_table and table.deals_itself and not table.rounds)
        if at_table and table.prompt and not table.rounds:
            self._press(table.prompt.action, "")
        elif at_table and self.app.session.has_results_to_show:
            self._press("open-standings", "")
        contest = table.mode(Contest)
        self._results_known = len(contest.rivals) if contest else 0

    def _play(self, action: TableAction) -> None:
        app, table = self.app, self.app.table
        rounds, arranged = table.rounds, table.live.chosen
        # A hand that a link chose was not dealt to anyone, so it is no rarity.
        finished = app.play(action) and app.table.rounds > rounds and not arranged
        if finished and (held := rare_hands_of_last_round(app.table, dom.today)):
            app.note_rare_hands(with_rare_hands(app.rare_hands, held))

    def _press_seat(self, value: str) -> None:
        """Play another person's seat, or else open the seat to see who is in it."""
        table, number = self.app.table, int(value)
        anothers = number < len(table.seats) and number != table.playing
        if anothers and table.seats[number].is_played_here and not table.deciding:
            if self.app.change(lambda table: table.play_seat(number)):
                self.app.stage.announce(table.seats[number].label)
        else:
            self._in_dialog("seat", "open", value)

    def _toggle(self, preference: str) -> None:
        self.app.prefer(preference, not getattr(self.app.preferences, preference))

    def _rebuy(self) -> None:
        if self.app.change(Table.rebuy):
            self.app.stage.sound("win")

    def _guide(self) -> None:
        dom.close_dialogs()
        self.app.prefer("taught", ())
        # The game's lesson stands where the last round's cards are.
        self.app.change(lambda table: setattr(table, "result_on_view", False))

    def _toggle_pick(self, place: str) -> None:
        self.app.stage.picked ^= {int(place)}
        self.app.stage.refresh()

    def _play_today(self) -> None:
        game = self.app.table.game
        key = game.key if game.built_in else OPENING_GAME.key
        self.router.go(write_pairs({"game": key, "day": dom.today()}))

    def _start_again(self) -> None:
        self.app.session.start_again()
        self.app.rerender()
        self._arrived()

    def _slide_jackpot(self, event: JsObject) -> None:
        self._suppose(int(event.target.value) * DOLLAR)

    def _suppose(self, jackpot: int | None) -> None:
        self.app.stage.what_if = jackpot
        self.app.stage.refresh()

    def _play_at_break_even(self) -> None:
        """Open a guest table with the same cards gone, and a jackpot that breaks even."""
        table = self.app.table
        scene = current_scene(table)
        line = JackpotOdds.of(priced(scene.game, scene.next_cards, scene.jackpot))
        if line and (jackpot := line.break_even()) is not None:
            seen = scene.full.without(scene.next_cards.cards()).cards()
            link = table_link(table.setup._replace(jackpot=nearest(jackpot)), seen)
            self.router.go(link, afresh=True)

    async def _watch_shoe(self) -> None:
        if await self.app.load("dialogs"):
            from pannine.web.dialogs.history.shoe import watch_shoe

            watch_shoe(self.app.stage, self.app.screen, on=dom.by_id("shoe-watch").open)

    def _call_trainer(self, _scene: object) -> None:
        """Fetch the trainer when a table needs it. It then takes this watcher's place."""
        app = self.app

        async def fetch() -> None:
            if await app.load("trainer"):
                from pannine.web.trainer.page import Trainer

                app.stage.watchers["trainer"] = Trainer(app).show
                app.stage.refresh()
            else:
                app.stage.watchers["trainer"] = self._call_trainer

        if Training.going_on(app.table):
            app.stage.watchers["trainer"] = lambda _scene: None
            dom.spawn(fetch())

    async def _share(self) -> None:
        if await self.app.load("share"):
            from pannine.web.dialogs.share.dialog import show_choices

            show_choices(self.app)

    def _share_link(self, title: str, fragment: str, message: str = "") -> None:
        async def offer() -> None:
            if await self.app.load("share"):
                from pannine.web.dialogs.share.dialog import show_link

                show_link(self.app, title, fragment, message)

        dom.spawn(offer())

    def _show_new_results(self) -> None:
        """Show a friend's result that another tab has opened, if this player has finished."""
        contest = self.app.table.mode(Contest)
        known, self._results_known = self._results_known, len(contest.rivals) if contest else 0
        free = not (self.router.in_lab or dom.dialog_is_open())
        if self._results_known > known and free and self.app.session.standings_are_open:
            self._press("open-standings", "")


async def start() -> None:
    """Open the table that the address asks for."""
    page = Page()
    Recovery(page.app)
    with dom.guarded():
        await page.router.follow()
    page.listen()
    gc.freeze()  # or a press would wait two frames while the collector looked over the modules
    place_early_bets()
    dom.spawn(card_art.read_ahead())
