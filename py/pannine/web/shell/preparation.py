"""Compiling a game's odds in the page, under a progress bar that can be cancelled."""

from collections.abc import Iterator

from pannine.odds.enumeration import preparing
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.kit.screen import Screen


class PreparationCancelledError(InputError):
    """The person chose not to wait for a game's odds."""


class Preparation:
    """Compiles odds in slices, so that the page never freezes, with a bar for a long wait."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._cancellations = 0
        # The first link is prepared before the page takes any other press.
        dom.listen(dom.by_id("working-cancel"), "click", lambda _event: self.cancel())

    def cancel(self) -> None:
        """Stop every game that is being prepared."""
        self._cancellations += 1

    async def prepare(self, game: Game) -> None:
        """Compile a game's odds. Raises `InputError` if they cost too much, or on Cancel."""
        title = tr("Working out the odds of {game}", game=tr(game.name))

        def show(done: float) -> None:
            self._screen.paint(
                {
                    ("working", "hidden"): None,
                    ("working-title", "text"): title,
                    ("working-bar", "value"): f"{done:.2f}",
                }
            )

        try:
            await dom.in_slices(self._steps(game), show)
        finally:
            self._screen.paint({("working", "hidden"): ""})

    def _steps(self, game: Game) -> Iterator[float]:
        cancellations = self._cancellations
        for done in preparing(game):
            yield done
            if self._cancellations != cancellations:
                raise PreparationCancelledError(tr("You cancelled it."))
