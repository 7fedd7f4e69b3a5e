"""Compiling draws and stands between presses, or the first hand of each kind would stall one."""

import asyncio

from pannine.odds.decisions import openings
from pannine.odds.points import point_ways
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.table.scenes import Scene
from pannine.web import dom

_PAUSE_SECONDS = 0.02  # room for a frame or a press


class WarmUp:
    """It follows the game on view."""

    def __init__(self) -> None:
        self._game: Game | None = None

    def follow(self, scene: Scene) -> None:
        """Begin on a game that leaves the player a choice, when it first comes on view."""
        if scene.game is not self._game:
            self._game = scene.game
            if scene.game.player.chooses:
                dom.spawn(self._compile(scene.game, scene.full.by_points))

    async def _compile(self, game: Game, counts: tuple[int, ...]) -> None:
        for points in openings(game):
            for action in Action:
                await asyncio.sleep(_PAUSE_SECONDS)
                if game is not self._game:
                    return
                point_ways(game, counts, points, (), action)
