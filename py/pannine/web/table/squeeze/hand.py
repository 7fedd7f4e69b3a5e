"""Bending a face-down card by finger, mouse or keys."""

import asyncio
from math import dist

from pannine.play.scenes import Scene
from pannine.rules.cards import Card
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.kit.screen import Screen
from pannine.web.table.squeeze import views

_TURNS_OVER = 0.56  # of the card's length, when it is let go
_FURTHEST = 0.66
_FOLD_PER_DRAG = 0.62
_KEY_STEP = 0.11
_STILL_PIXELS = 6
_EDGE_FOR_KEY = {
    "ArrowUp": "bottom",
    "ArrowDown": "top",
    "ArrowLeft": "right",
    "ArrowRight": "left",
}


class Squeezer:
    """The card in the player's hands. Its face enters the page when it is first bent."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._card: Card | None = None
        self._turned = asyncio.Event()
        self._edge: str | None = None
        self._bend = 0.0
        self._grip: tuple[float, float] | None = None
        self._finger = 0  # the pointer that has the grip
        self._dragged = False
        dom.by_id("squeezing").innerHTML = views.frame()
        self._button = dom.by_id("squeezed")
        for event, handler in {
            "pointerdown": self._take_hold,
            "pointermove": self._drag,
            "pointerup": self._let_go,
            "pointercancel": self._drop,
            "click": self._click,
            "keydown": self._key,
        }.items():
            dom.listen(self._button, event, handler)

    async def until_turned(self, scene: Scene, card: Card) -> None:
        """Hand the player this card, face down."""
        self._card, self._grip = card, None
        self._turned.clear()
        self._screen.paint(
            {
                ("squeeze-seen", "html"): views.cards_so_far(scene),
                ("outs", "html"): views.prospects(scene),
                ("reverse", "data-card"): "back",
                ("flap", "data-card"): None,
            }
        )
        self._fold(None, 0)
        self._button.focus(dom.options(preventScroll=True))
        try:
            await self._turned.wait()
        finally:
            self._card = None

    def show_turned(self, scene: Scene, card: Card) -> None:
        """Lay the card face up."""
        self._fold(None, 0)
        self._screen.paint(
            {
                ("reverse", "data-card"): str(card),
                ("squeeze-seen", "html"): views.cards_so_far(scene),
            }
        )

    def _fold(self, edge: str | None, bend: float) -> None:
        self._edge, self._bend = edge, min(max(bend, 0), _FURTHEST)
        if edge:
            self._screen.paint({("flap", "data-card"): str(self._card)})
        self._screen.paint(
            {("squeezed", "data-edge"): edge, ("squeezed", "style"): f"--bend:{self._bend:.3f}"}
        )

    def _take_hold(self, event: JsObject) -> None:
        if self._card and not self._grip:
            self._finger, self._dragged = event.pointerId, False
            self._grip, self._edge = (event.clientX, event.clientY), None
            self._button.setPointerCapture(event.pointerId)

    def _drag(self, event: JsObject) -> None:
        if not (self._grip and self._card and event.pointerId == self._finger):
            return
        now = event.clientX, event.clientY
        if not self._edge and dist(now, self._grip) < _STILL_PIXELS:
            return
        across = (now[0] - self._grip[0]) / self._button.offsetWidth
        down = (now[1] - self._grip[1]) / self._button.offsetHeight
        pulls = {"left": across, "right": -across, "top": down, "bottom": -down}
        edge = self._edge or max(pulls, key=pulls.__getitem__)
        self._dragged = True
        self._fold(edge, pulls[edge] * _FOLD_PER_DRAG)

    def _drop(self, event: JsObject) -> None:
        """The system took the touch away, as for a call, so the card falls back."""
        if event.pointerId == self._finger:
            self._grip = None
            self._fold(None, 0)

    def _let_go(self, event: JsObject) -> None:
        if event.pointerId != self._finger:
            return
        self._grip = None
        if self._bend >= _TURNS_OVER:
            self._turned.set()
        elif self._dragged:
            self._fold(None, 0)

    def _click(self, event: JsObject) -> None:
        # A drag ends in a click too, and a second finger may tap while the first has hold.
        if not (event.detail and (self._dragged or self._grip)):
            self._turned.set()

    def _key(self, event: JsObject) -> None:
        if self._card and (edge := _EDGE_FOR_KEY.get(event.key)):
            event.preventDefault()
            self._fold(edge, (self._bend if edge == self._edge else _KEY_STEP) + _KEY_STEP)
            if self._bend >= _TURNS_OVER:
                self._turned.set()
