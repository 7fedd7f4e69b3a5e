"""Showing a table: at rest, or step by step through a round that is already saved."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from pannine.rules.game import Game
from pannine.table.scenes import Scene, current_scene
from pannine.table.table import Table
from pannine.web import dom
from pannine.web.screen import Screen
from pannine.web.sound import Speaker
from pannine.web.views import controls, felt, panel
from pannine.web.views.paint import Paint

# Seconds at casino pace. The stylesheet's --tempo scales its animations to match.
_TEMPO = {"casino": 1.0, "quick": 0.45}
_CARD_MOVES = 0.32
_PAUSES = {"shuffle": 1.0, "stake": 0.15, "card": 0.04, "turn": 0.22, "pay": 1.15}
_JACKPOT_PAUSE = 4.0
_METER_TICKS = 5
_METER_TICK = 0.05


class Stage:
    """The felt, the rail and the odds panel."""

    def __init__(self, screen: Screen, table: Callable[[], Table]) -> None:
        self.picked: set[int] = set()
        self.what_if: int | None = None
        # Other parts of the page can follow the live scene: their markup by id, and their painters.
        self.parts: dict[str, Callable[[Game], str]] = {"odds-body": panel.skeleton}
        self.watchers: dict[str, Callable[[Scene], None]] = {}
        self._screen = screen
        self._table = table
        self._speaker = Speaker()
        self._playing: asyncio.Task[None] | None = None
        self._last: Scene | None = None  # where the steps being played will end
        self.scene: Scene | None = None

    @property
    def busy(self) -> bool:
        """Whether cards are moving or a replay is on view."""
        return bool(self._playing or (self.scene and self.scene.replay_of))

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
        self._playing = self._last = None

    def skip(self) -> None:
        """Jump to the end of the steps, or leave a replay that has ended."""
        if self._playing and self._last:
            self._arrive(self._last)
        else:
            self.rest()

    def play(self, steps: Callable[[], Sequence[Scene]]) -> None:
        """Go through the steps of the table's last action, at the player's pace."""
        table = self._table()
        last = current_scene(table)
        if table.preferences.pace in _TEMPO:
            self._start(steps(), last, _TEMPO[table.preferences.pace])
        else:
            self._arrive(last)
            self.sound(_result_sound(last) or "card")

    def replay(self, steps: Sequence[Scene]) -> None:
        """Go through an old round, and leave it on view."""
        table = self._table()
        last = replace(steps[-1], step=current_scene(table).step)
        self._start(steps, last, _TEMPO.get(table.preferences.pace, _TEMPO["quick"]))

    def sound(self, name: str) -> None:
        """Play a sound unless the table is muted."""
        if self._table().preferences.sound:
            self._speaker.play(name)

    def announce(self, text: str) -> None:
        """Tell a screen reader."""
        self._screen.element("announcer").textContent = text

    def _start(self, steps: Sequence[Scene], last: Scene, tempo: float) -> None:
        self.stop()
        before = self.scene or steps[0]
        # At once, so that the page says `dealing` before the press has returned.
        opening = before if steps[0].player else steps[0]
        self._show(replace(opening, step="stake", jackpot=before.jackpot))
        self._last = last
        self._playing = dom.spawn(self._perform(steps, last, tempo))

    def _arrive(self, last: Scene) -> None:
        self.stop()
        self._show(last)
        self.announce(controls.announcement(last, self._table()))

    async def _perform(self, steps: Sequence[Scene], last: Scene, tempo: float) -> None:
        for scene in steps:
            before = self.scene or scene
            if scene.step in {"card", "turn"}:
                self._move_card(before, scene)
                await asyncio.sleep(_CARD_MOVES * tempo)
            elif scene.step != "stake":
                self.sound(_result_sound(scene) or scene.step)
            if gain := scene.jackpot - before.jackpot:
                for tick in range(1, _METER_TICKS):
                    self._show(replace(scene, jackpot=before.jackpot + gain * tick // _METER_TICKS))
                    await asyncio.sleep(_METER_TICK * tempo)
            self._show(scene)
            jackpot = scene.result and scene.result.won_jackpot
            await asyncio.sleep((_JACKPOT_PAUSE if jackpot else _PAUSES[scene.step]) * tempo)
        self._playing = None
        self._arrive(last)

    def _move_card(self, before: Scene, scene: Scene) -> None:
        """Start the one card that differs on its way. The figures wait until it has landed."""
        side = "player" if scene.player != before.player else "dealer"
        was, now = getattr(before, side), getattr(scene, side)
        place = next(place for place, card in enumerate(now) if was[place : place + 1] != (card,))
        slot = f"{side}-place-{place}"
        shoe = self._screen.element("shoe-mouth").getBoundingClientRect()
        home = self._screen.element(slot).getBoundingClientRect()
        across, down = shoe.x - home.x - home.width / 2, shoe.y - home.y - home.height / 2
        motion = "turn" if scene.step == "turn" else "slide-and-turn" if now[place] else "slide"
        start: Paint = {
            (slot, "style"): f"--from:{across:.0f}px {down:.0f}px",
            (slot, "data-motion"): motion,
        }
        self._screen.paint(felt.paint_cards(scene) | start)
        self.sound(scene.step)

    def _show(self, scene: Scene) -> None:
        table, screen = self._table(), self._screen
        live = current_scene(table) if scene.replay_of else scene
        preferences = table.preferences
        screen.build("printing", felt.printing(scene.game))
        for element_id, markup in self.parts.items():
            screen.build(element_id, markup(live.game))
        paint = felt.paint_felt(scene, table.seat.policy.cut, self.picked)
        paint |= controls.paint_controls(scene, table)
        paint |= panel.paint_panel(live, quiz=preferences.coach == "quiz", what_if=self.what_if)
        paint |= {
            (f"{side}-place-{n}", "data-motion"): None for side in felt.SIDES for n in range(3)
        }
        paint["page", "data-game"] = scene.game.key
        paint["page", "data-pace"] = preferences.pace
        paint["page", "data-state"] = scene.state
        screen.paint(paint)
        self.scene = scene
        for watcher in self.watchers.values():
            watcher(live)


def _result_sound(scene: Scene) -> str | None:
    if not (result := scene.result):
        return None
    if result.won_jackpot:
        return "jackpot"
    return "win" if result.net > 0 else "lose" if result.net < 0 else "push"
