"""Applying a view's paint to the page. Only what has changed crosses into JavaScript."""

from collections.abc import Callable

from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.web.browser.dom import JsObject, by_id
from pannine.web.browser.runtime import paint_slots
from pannine.web.kit.paint import Paint

_UNPAINTED = object()


class Screen:
    """The page, and what was last painted on it."""

    def __init__(self) -> None:
        self._painted: Paint = {}
        self._elements: dict[str, JsObject] = {}
        # The page comes with a built-in game's felt and panel.
        shown = GAMES.get(by_id("page").dataset.game)
        self._built_for = {"printing": shown, "odds-body": shown, "rack": shown}

    def element(self, element_id: str) -> JsObject:
        """The element, looked up once."""
        if element_id not in self._elements:
            self._elements[element_id] = by_id(element_id)
        return self._elements[element_id]

    def build(self, element_id: str, markup: Callable[[Game], str], game: Game) -> None:
        """Give an element the game's children, which will be painted in their turn."""
        if self._built_for.get(element_id) is not game:
            self._built_for[element_id] = game
            self.element(element_id).innerHTML = markup(game)
            self._painted.clear()
            self._elements.clear()

    def paint(self, paint: Paint) -> None:
        """Bring the page in line with `paint`."""
        changed = [
            (*slot, value)
            for slot, value in paint.items()
            if self._painted.get(slot, _UNPAINTED) != value
        ]
        if changed:
            paint_slots(changed)
            self._painted |= paint
