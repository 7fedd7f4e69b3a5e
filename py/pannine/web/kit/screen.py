"""Applying a view's paint to the page. Only what has changed crosses into JavaScript."""

from collections.abc import Callable

from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.web.browser.dom import JsObject, by_id
from pannine.web.kit.paint import Paint

_PROPERTIES = {"text": "textContent", "html": "innerHTML"}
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
        painted = self._painted
        for slot, value in paint.items():
            if painted.get(slot, _UNPAINTED) == value:
                continue
            element, name = self.element(slot[0]), slot[1]
            if name in _PROPERTIES or name[0] == ".":
                setattr(element, _PROPERTIES.get(name, name[1:]), value)
            elif value is None:
                element.removeAttribute(name)
            else:
                element.setAttribute(name, value)
            painted[slot] = value
