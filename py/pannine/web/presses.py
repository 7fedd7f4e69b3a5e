"""Clicks, taps and keys, turned into named actions."""

from collections.abc import Callable

import js

from pannine.table.house import CHIPS
from pannine.web import dom
from pannine.web.app import App
from pannine.web.dom import JsObject
from pannine.web.views.felt import SPOT_KEYS

_KEYS = {
    "d": "deal",
    "h": "draw",
    "s": "stand",
    "k": "check",
    "u": "undo",
    "x": "double",
    "c": "clear",
    "r": "rebuy",
    "m": "mute",
}
_ROUND_ACTIONS = {"deal", "draw", "stand", "check", "rebuy"}
# While cards move, a press on one of these only skips ahead: the player has not seen the result.
_TABLE_ACTIONS = _ROUND_ACTIONS | {"bet", "undo", "double", "clear", "toggle"}
_DOUBLE_TAP_MS = 300
_DOUBLE_CLICK_MS = 500


class Presses:
    """The page's listeners. An element names its action in `data-action` or `data-dialog`."""

    def __init__(self, app: App, perform: Callable[[str, str], object]) -> None:
        self._app = app
        self._perform = perform
        self._last_heard = ("", 0.0)
        self._touching = False
        dom.listen(js.document, "pointerdown", self._pointer_down)
        dom.listen(js.document, "click", self._click)
        dom.listen(js.document, "keydown", self._key)

    def _pointer_down(self, event: JsObject) -> None:
        self._touching = event.pointerType == "touch"

    def _click(self, event: JsObject) -> None:
        target = dom.closest(event, "[data-action],[data-dialog],#felt,dialog")
        if target is None:
            return
        dialog = dom.or_none(target.getAttribute("data-dialog"))
        action = f"open-{dialog}" if dialog else dom.or_none(target.getAttribute("data-action"))
        if action in _ROUND_ACTIONS and self._repeats_last(event, action):
            return
        if action:
            self._press(action, dom.or_none(target.getAttribute("data-value")) or "")
        elif target.id == "felt" and self._app.stage.busy:
            self._app.stage.skip()

    def _repeats_last(self, event: JsObject, action: str) -> bool:
        """Whether this is the tail of a double click. Someone who keeps clicking is heard again."""
        last_action, then = self._last_heard
        since = event.timeStamp - then
        if self._touching:  # a touch screen may not count its taps
            repeats = action == last_action and since < _DOUBLE_TAP_MS
        else:
            repeats = event.detail == 2 or (event.detail > 2 and since < _DOUBLE_CLICK_MS)
        if not repeats:
            self._last_heard = action, event.timeStamp
        return bool(repeats)

    def _key(self, event: JsObject) -> None:
        self._touching = False
        key = (getattr(event, "key", None) or "").lower()
        if event.repeat:
            # A held Enter would otherwise click the focused button over and over.
            if key == "enter" and dom.closest(event, "[data-action]") is not None:
                event.preventDefault()
            return
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        if dom.or_none(js.document.querySelector("dialog[open],#room[hidden]")) is not None:
            return
        if shortcut := self._shortcut(key):
            event.preventDefault()
            self._press(*shortcut)
        elif key in {" ", "enter"} and self._app.stage.busy:
            event.preventDefault()
            self._app.stage.skip()

    def _shortcut(self, key: str) -> tuple[str, str] | None:
        table = self._app.table
        shortcuts = {letter: (action, "") for letter, action in _KEYS.items()}
        shortcuts |= {"?": ("open-rules", ""), "escape": ("fold-odds", "")}
        shortcuts |= {
            k.lower(): ("bet", bet) for k, bet in zip(SPOT_KEYS, table.game.bet, strict=False)
        }
        if table.deciding and not table.game.offers_draw:
            shortcuts |= {str(place + 1): ("toggle", str(place)) for place in range(3)}
        else:
            shortcuts |= {str(n): ("chip", str(chip)) for n, chip in enumerate(CHIPS, 1)}
        return shortcuts.get(key)

    def _press(self, action: str, value: str) -> None:
        stage = self._app.stage
        self._app.refuse("")
        if stage.busy:
            stage.skip()
            if action in _TABLE_ACTIONS:
                return
        self._perform(action, value)
