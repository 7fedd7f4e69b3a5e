"""One guard for every control: the second half of a double click, tap or key press is dropped.

That half would land on whatever the first put in its place. A control that is meant to be pressed
twice running, such as a spot or a keypad, says so with `data-repeat`.
"""

from math import dist

from pyscript import window

from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject

_CONTROL = "button,a,summary,label,select,dialog,#felt"
_DOUBLE_CLICK_MS = 500
_DOUBLE_TAP_MS = 300
_FINGER_PIXELS = 24


class DoubleGuard:
    """Drops the second half of an accidental double press, ahead of every other listener."""

    def __init__(self) -> None:
        self._touching = False
        # The last press that counted.
        self._control: JsObject = None
        self._label = ""
        self._when = 0.0
        self._where: tuple[float, float] | None = None  # None for a key
        self._labelled: JsObject = None  # the field that a label is about to pass its click to
        dom.listen(window, "pointerdown", self._pointer_down, capture=True)
        dom.listen(window, "click", self._click, capture=True)
        dom.listen(window, "keydown", self._key_down, capture=True)

    def _pointer_down(self, event: JsObject) -> None:
        self._touching = event.pointerType == "touch"

    def _key_down(self, event: JsObject) -> None:
        if getattr(event, "key", None) not in {"Enter", " "}:
            self._when = 0  # the player has moved on, as by Tab
        elif event.repeat and dom.closest(event, "button") is not None:
            event.preventDefault()  # or a held Enter would click it over and over

    def _click(self, event: JsObject) -> None:
        passed_on, self._labelled = event.target == self._labelled, None
        if passed_on or not event.isTrusted:
            return
        control = dom.closest(event, _CONTROL)
        if control is None:
            return
        where = (event.clientX, event.clientY) if event.detail else None
        if self._is_second_half(event, control, where):
            event.preventDefault()
            event.stopImmediatePropagation()
        else:
            self._control, self._label = control, control.textContent
            self._when, self._where = event.timeStamp, where
            if control.tagName == "LABEL" and control.control != event.target:
                self._labelled = control.control

    def _is_second_half(
        self, event: JsObject, control: JsObject, where: tuple[float, float] | None
    ) -> bool:
        since, same = event.timeStamp - self._when, control == self._control
        if same and control.hasAttribute("data-repeat"):
            return False
        if where is None:
            # A key presses what has the focus, so it goes astray only if that has been replaced.
            replaced = not same or control.textContent != self._label
            return self._where is None and since < _DOUBLE_TAP_MS and replaced
        if self._touching:  # a touch screen may not count its taps
            near = self._where is not None and dist(where, self._where) < _FINGER_PIXELS
            return near and since < _DOUBLE_TAP_MS
        # Someone who keeps clicking is heard again.
        return bool(event.detail == 2 or (event.detail > 2 and since < _DOUBLE_CLICK_MS))
