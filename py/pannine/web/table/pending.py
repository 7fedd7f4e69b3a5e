"""Pricing a designer's slow bets between frames, while the panel shows them as pending."""

import asyncio
from collections.abc import Callable
from itertools import chain

from pannine.odds.tally import Tally
from pannine.play.pending_odds import pending_bets, slow_bets
from pannine.play.scenes import Scene
from pannine.web.browser import dom
from pannine.web.table.views.panel import tallies_on_view


class PendingOdds:
    """Finishes the slow bets' odds for the scene on view, and then has it shown again."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh = refresh
        self._working: asyncio.Task[None] | None = None

    def follow(self, scene: Scene) -> None:
        """Start on the odds that this scene lacks. Work that is broken off is kept by its tally."""
        if self._working:
            self._working.cancel()
            self._working = None
        if slow := slow_bets(scene.game):
            late = [tally for tally in tallies_on_view(scene) if pending_bets(scene.game, tally)]
            self._working = dom.spawn(self._finish(late, slow)) if late else None

    async def _finish(self, tallies: list[Tally], keys: tuple[str, ...]) -> None:
        await asyncio.sleep(0.001)  # the quick figures are painted first
        await dom.in_slices(chain.from_iterable(tally.steps(keys) for tally in tallies))
        self._working = None
        self._refresh()
