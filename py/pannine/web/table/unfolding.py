"""On a phone the odds and the roads are strips, which unfold over the table."""

from pyscript import window

from pannine.web.browser import dom
from pannine.web.kit.paint import Paint, flag, present
from pannine.web.kit.screen import Screen

_UNFOLDING = ("odds", "roads")
_COVERED = ("table", "controls", "trainer", *_UNFOLDING)


class Unfolding:
    """Which part, if any, lies over the table."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.part = ""
        dom.listen(window, "resize", lambda _event: self._fold_if_beside_the_felt())

    def show(self, part: str) -> None:
        """Unfold `odds` or `roads`, or neither if `part` is empty."""
        before, self.part = self.part, part
        paint: Paint = {(name, "inert"): present(part and name != part) for name in _COVERED}
        for name in _UNFOLDING:
            paint[name, "data-unfolded"] = present(name == part)
            paint[f"unfold-{name}", "aria-expanded"] = flag(name == part)
        self._screen.paint(paint)
        if part and not before:
            dom.cover()
        if part != before:
            dom.by_id(f"fold-{part}" if part else f"unfold-{before}").focus()

    def _fold_if_beside_the_felt(self) -> None:
        if self.part and dom.or_none(dom.by_id(f"fold-{self.part}").offsetParent) is None:
            self.show("")
