"""Dealing a betting system's evening while its player watches."""

import asyncio

from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.shell.app import App

_BETWEEN_ROUNDS_SECONDS = 0.7


class Autoplay:
    """Deals round after round. It waits for the cards, so it goes at the player's pace."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._dealing: asyncio.Task[None] | None = None

    def toggle(self) -> None:
        """Stop dealing, or go on."""
        self.play(on=self._dealing is None)

    def play(self, *, on: bool) -> None:
        """Start dealing, or stop."""
        if self._dealing:
            self._dealing.cancel()
        self._dealing = dom.spawn(self._deal()) if on else None
        self._app.screen.paint({("autoplay", "text"): tr("Stop") if on else tr("Go on")})

    async def _deal(self) -> None:
        app = self._app
        while True:
            await asyncio.sleep(_BETWEEN_ROUNDS_SECONDS)
            if not (app.stage.busy or dom.dialog_is_open() or app.play(Table.play_by_the_book)):
                self.play(on=False)
                return
