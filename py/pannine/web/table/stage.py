"""Showing a table: at rest, or step by step through a round that is already saved."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pannine.modes.training import Training
from pannine.play.preferences import Preferences
from pannine.play.scenes import Scene, Step, current_scene
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.game import Game
from pannine.web.browser import dom
from pannine.web.browser.sound import Speaker
from pannine.web.kit.paint import Paint, flag, present
from pannine.web.kit.screen import Screen
from pannine.web.table.celebration import carry_winnings, vibrate
from pannine.web.table.scoreboard import Scoreboard
from pannine.web.table.views import bank, controls, felt, panel, roads, seats, signs, talk

if TYPE_CHECKING:
    from pannine.web.table.squeeze.hand import Squeezer

# Seconds at casino pace. The stylesheet's --tempo scales its animations to match.
_TEMPO = {"casino": 1.0, "quick": 0.45, "instant": 0.0}
_CARD_MOVES = 0.32
_PAUSES = {
    Step.SHUFFLE: 1.0,
    Step.BURN: 1.5,
    Step.STAKE: 0.15,
    Step.CARD: 0.04,
    Step.OTHERS: 0.36,
    Step.TURN: 0.22,
    Step.RULE: 0.9,
    Step.CUT: 1.1,
    Step.PAY: 1.0,
}
_JACKPOT_PAUSE = 4.0
_METER_TICKS = 5
_METER_TICK = 0.05
_SQUEEZED_CARD_SHOWN = 0.6  # at any pace


class Stage:
    """Shows scenes on the felt, the rail, the odds panel and the roads, at the player's pace."""

    def __init__(
        self,
        screen: Screen,
        table: Callable[[], Table],
        preferences: Callable[[], Preferences],
        load: Callable[[str], Awaitable[bool]],
    ) -> None:
        self.picked: set[int] = set()
        self.what_if: int | None = None
        # Other parts of the page can follow the live scene: their markup by id, and their painters.
        self.parts: dict[str, Callable[[Game], str]] = {
            "odds-body": panel.skeleton,
            "rack": controls.chip_rack,
        }
        self.watchers: dict[str, Callable[[Scene], None]] = {"roads": Scoreboard(screen).show}
        self.scene: Scene | None = None
        self.squeezing = False
        self.spots_unfolded = False  # those that a small felt has no room for
        self._screen = screen
        self._table = table
        self._preferences = preferences
        self._load = load
        self._speaker = Speaker()
        self._talk: Paint = {}
        self._squeezer: Squeezer | None = None
        self._playing: asyncio.Task[None] | None = None
        self._ahead: list[Scene] = []  # the steps still to be shown, and the scene that they end in

    @property
    def busy(self) -> bool:
        """Whether cards are moving or a replay is on view."""
        return bool(self._playing or (self.scene and self.scene.replay))

    def rest(self) -> None:
        """Show the table as it is, abandoning any steps or replay."""
        self.stop()
        self._show(current_scene(self._table()))

    def refresh(self) -> None:
        """Show the same scene again, after a change that deals no card."""
        if self.scene:
            self._show(self.scene)

    def stop(self) -> None:
        """Stop the cards where they are."""
        if self._playing:
            self._playing.cancel()
        self._playing, self.squeezing = None, False

    def skip(self) -> None:
        """Jump to the end of the steps, or leave a replay that has ended."""
        if self._playing:
            self._arrive(self._ahead[-1])
        else:
            self.rest()

    def hurry(self) -> None:
        """Jump ahead through the steps, but never past a card that is the player's to turn."""
        steps = [scene.step for scene in self._ahead] if self._playing else []
        if Step.SQUEEZE not in steps and not self.squeezing:
            self.skip()
        elif not self.squeezing:
            self._start(self._ahead[steps.index(Step.SQUEEZE) :])

    def play(self, steps: Callable[..., Sequence[Scene]] | None) -> None:
        """Go through any steps of the table's last action, at the player's pace."""
        self.spots_unfolded = False
        last, preferences = current_scene(self._table()), self._preferences()
        if steps and (_TEMPO[preferences.pace] or preferences.squeeze):
            self._begin([*steps(squeeze=preferences.squeeze), last])
        else:
            self._arrive(last)
            self._mark_result(last, Step.CARD)

    def replay(self, steps: Sequence[Scene]) -> None:
        """Go through a round for show, and leave it on view."""
        self._begin([*steps, replace(steps[-1], step=current_scene(self._table()).step)])

    def unfold_spots(self, *, on: bool) -> None:
        """Show the folded spots over the cards, or put them away."""
        self.spots_unfolded = on
        self.refresh()

    @property
    def table(self) -> Table:
        """The table that is being shown."""
        return self._table()

    def sound(self, name: str) -> None:
        """Play a sound unless the table is muted."""
        if self._preferences().sound:
            self._speaker.play(name)

    def announce(self, text: str) -> None:
        """Have a screen reader say something."""
        self._screen.element("announcer").textContent = text

    def _begin(self, steps: list[Scene]) -> None:
        self.stop()
        before = self.scene or steps[0]
        # At once, so that the page says `dealing` before the press has returned.
        opening = before if steps[0].player else steps[0]
        jackpot = opening.jackpot if opening.replay else before.jackpot
        self._show(replace(opening, step=Step.STAKE, jackpot=jackpot))
        self._start(steps)

    def _start(self, steps: list[Scene]) -> None:
        self.stop()
        self._ahead = steps
        self._playing = dom.spawn(self._perform())

    def _arrive(self, last: Scene) -> None:
        self.stop()
        self._show(last)
        self.announce(talk.announcement(last, self._talk))

    async def _perform(self) -> None:
        tempo = _TEMPO[self._preferences().pace]
        if self._ahead[-1].replay:
            tempo = tempo or _TEMPO["quick"]
        while len(self._ahead) > 1:
            scene = self._ahead[0]
            if scene.step is Step.SQUEEZE:
                await self._squeeze(scene, self._ahead[1])
            elif tempo:
                self.squeezing = False
                await self._step(scene, tempo)
            elif scene.step is Step.PAY:
                self._mark_result(scene, "push")
            self._ahead = self._ahead[1:]
        self._playing = None
        self._arrive(self._ahead[0])

    async def _step(self, scene: Scene, tempo: float) -> None:
        before = self.scene or scene
        if scene.moving and (scene.player, scene.dealer) == (before.player, before.dealer):
            return  # the player has just turned it
        if scene.moving:
            self._move_card(scene)
            await asyncio.sleep(_CARD_MOVES * tempo)
        elif scene.step is Step.PAY:
            self._mark_result(scene, "push")
        elif scene.step in {Step.SHUFFLE, Step.OTHERS}:
            self.sound(Step.CARD if scene.step is Step.OTHERS else scene.step)
        if gain := scene.jackpot - before.jackpot:
            for tick in range(1, _METER_TICKS):
                self._show(replace(scene, jackpot=before.jackpot + gain * tick // _METER_TICKS))
                await asyncio.sleep(_METER_TICK * tempo)
        self._show(scene)
        jackpot = scene.result and scene.result.won_jackpot
        pause = (_JACKPOT_PAUSE if jackpot else _PAUSES[scene.step]) * tempo
        if scene.step is Step.PAY:
            pause -= await carry_winnings(self._screen, scene, before.seat.bankroll, tempo)
        await asyncio.sleep(max(0, pause))

    def _mark_result(self, scene: Scene, otherwise: str) -> None:
        """Play the result's sound, or `otherwise` if the seat being played has none."""
        self.sound(_result_sound(scene) or otherwise)
        if self._preferences().sound and not scene.replay:
            vibrate(scene)

    async def _squeeze(self, scene: Scene, turned: Scene) -> None:
        if self._squeezer is None:
            if not await self._load("squeeze"):
                return
            from pannine.web.table.squeeze.hand import Squeezer

            self._squeezer = Squeezer(self._screen)
        assert turned.moving
        side, place = turned.moving
        card = turned.cards(side)[place]
        assert card
        self.squeezing = True
        self._show(scene)
        await self._squeezer.until_turned(scene, card)
        self._squeezer.show_turned(turned, card)
        self._show(turned)
        self.sound(Step.TURN)
        self.announce(card.name)
        await asyncio.sleep(_SQUEEZED_CARD_SHOWN)

    def _move_card(self, scene: Scene) -> None:
        """Start the one card that differs on its way. The figures wait until it has landed."""
        assert scene.moving
        side, place = scene.moving
        slot = f"{side}-place-{place}"
        self._screen.paint({("squeezing", "hidden"): "", ("felt", "data-squeezing"): None})
        shoe = self._screen.element("shoe-mouth").getBoundingClientRect()
        home = self._screen.element(slot).getBoundingClientRect()
        across, down = shoe.x - home.x - home.width / 2, shoe.y - home.y - home.height / 2
        slide = "slide-and-turn" if scene.cards(side)[place] else "slide"
        start: Paint = {
            (slot, "style"): f"--from:{across:.0f}px {down:.0f}px",
            (slot, "data-motion"): "turn" if scene.step is Step.TURN else slide,
        }
        self._screen.paint(felt.paint_cards(scene) | start)
        self.sound(scene.step)

    def _show(self, scene: Scene) -> None:
        table, screen = self._table(), self._screen
        live = current_scene(table) if scene.replay else scene
        preferences = self._preferences()
        screen.build("printing", felt.printing, scene.game)
        for element_id, markup in self.parts.items():
            screen.build(element_id, markup, live.game)
        sign = signs.sign(scene, table, guided=preferences.needs_guide(table))
        self._talk = talk.paint_talk(scene, table, preferences)
        paint = felt.paint_felt(scene, self.picked, spots_unfolded=self.spots_unfolded) | self._talk
        paint |= controls.paint_controls(
            scene, table, preferences, turning=self._has_cards_to_turn(scene)
        )
        # A replay's odds are not kept, so the panel stays with the table, between its rounds.
        paint |= panel.paint_panel(
            live,
            quiz=preferences.coach == "quiz" or bool(table.refusal(Act.COACH)),
            what_if=self.what_if,
            replaying=scene.replay,
        )
        paint |= seats.paint_seats(scene, table) | bank.paint_bank(live, table)
        paint["sign", "html"] = sign
        paint["squeezing", "hidden"] = present(not self.squeezing)
        paint["felt", "data-squeezing"] = present(self.squeezing)
        paint["page", "data-game"] = scene.game.key
        paint["page", "data-replay"] = present(scene.replay)
        paint["page", "data-roads"] = roads.layout(live.game, asked=preferences.all_roads)
        paint["all-roads", "aria-pressed"] = flag(preferences.all_roads)
        if Training.going_on(table) and not scene.replay:
            paint |= felt.paint_decks_unseen(scene)
        paint["page", "data-pace"] = preferences.pace
        paint["page", "data-state"] = scene.state
        screen.paint(paint)
        self.scene = scene
        for watcher in self.watchers.values():
            watcher(live)

    def _has_cards_to_turn(self, scene: Scene) -> bool:
        squeezes = self._preferences().squeeze and not scene.replay
        return squeezes and scene.state == "dealing" and not scene.paid


def _result_sound(scene: Scene) -> str | None:
    if not (result := scene.result):
        return None
    if result.won_jackpot:
        return "jackpot"
    return "win" if result.net > 0 else "lose" if result.net < 0 else "push"
