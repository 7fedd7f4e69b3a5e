"""Applying a view's paint to the page. Only what has changed crosses into JavaScript."""

from pannine.web.dom import JsObject, by_id
from pannine.web.views.paint import Paint

_PROPERTIES = {"text": "textContent", "html": "innerHTML"}
_UNPAINTED = object()


class Screen:
    """The page, and what was last painted on it."""

    def __init__(self) -> None:
        self._painted: Paint = {}
        self._elements: dict[str, JsObject] = {}
        self._structures: dict[str, str] = {}

    def element(self, element_id: str) -> JsObject:
        """The element, looked up once."""
        if element_id not in self._elements:
            self._elements[element_id] = by_id(element_id)
        return self._elements[element_id]

    def build(self, element_id: str, markup: str) -> None:
        """Give an element children that will be painted in their turn."""
        if self._structures.get(element_id) != markup:
            self._structures[element_id] = markup
            self.element(element_id).innerHTML = markup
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
