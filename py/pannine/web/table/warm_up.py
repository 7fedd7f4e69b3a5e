"""Doing between presses what is slow the first time, or the first rounds would wait for it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from time import perf_counter

from pannine.play.scenes import Scene
from pannine.play.state import TableState
from pannine.rules.game import Game
from pannine.web.browser import dom
from pannine.web.browser.bundles import IMPORT_ORDER, load_in_steps
from pannine.web.browser.runtime import BundleError
from pannine.web.browser.synth import SOUNDS, samples
from pannine.web.table.views.dry_run import dry_run

_FIRST_FRAME_SECONDS = 0.2
_WORK_SECONDS = 0.004
_PAUSE_SECONDS = 0.01  # room for a frame or a press


class WarmUp:
    """Runs a game's code between presses, whenever another game comes on view."""

    def __init__(self, table: Callable[[], TableState]) -> None:
        self._table = table
        self._game: Game | None = None
        self._working: asyncio.Task[None] | None = None

    def follow(self, scene: Scene) -> None:
        """Begin on the scene's game, unless that is the one already warmed."""
        if scene.game is not self._game:
            self._game = scene.game
            if self._working:
                self._working.cancel()
            steps = chain(dry_run(self._table().setup, len(scene.seats)), map(samples, SOUNDS))
            self._working = dom.spawn(_warm_up(steps))


async def _warm_up(steps: Iterator[object]) -> None:
    await asyncio.sleep(_FIRST_FRAME_SECONDS)
    await _between_presses(steps)
    for bundle in IMPORT_ORDER:
        with suppress(BundleError):  # a press will ask again, and say why if it fails
            await load_in_steps(bundle)


async def _between_presses(steps: Iterator[object]) -> None:
    resumed = perf_counter()
    for _ in steps:
        if perf_counter() - resumed > _WORK_SECONDS:
            await asyncio.sleep(_PAUSE_SECONDS)
            resumed = perf_counter()
