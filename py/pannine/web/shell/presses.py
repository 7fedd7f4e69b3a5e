"""Clicks, taps and keys, turned into named actions."""

from pyscript import document

from pannine.play.chips import chips_for
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.shell.app import App
from pannine.web.table.views.keys import ACTION_KEYS, key_name, spot_keys

# While cards move, a press on one of these only skips ahead: the player has not seen the result.
_ON_THE_FELT = {
    *("deal", "deal-free", "draw", "stand", "check", "rebuy", "toggle"),
    *("bet", "undo", "double", "clear", "lower-bets", "take-bank", "pass-bank", "seat"),
}
# These would show the result, so they finish the round first. All others leave the cards moving,
# and a squeeze in the player's hands.
_GIVING_AWAY = {
    "open-history",
    "open-share",
    "open-games",
    "open-standings",
    "open-seat",
    "leave",
    "break-even",
    "watch",
    "fill",
}


class Presses:
    """The page's listeners. An element names its action in `data-action` or `data-dialog`."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._began_outside = False
        dom.listen(document, "pointerdown", self._pointer_down)
        dom.listen(document, "click", self._click)
        dom.listen(document, "keydown", self._key)

    def _pointer_down(self, event: JsObject) -> None:
        self._began_outside = _on_backdrop(event)

    def _click(self, event: JsObject) -> None:
        target = dom.closest(event, "[data-action],[data-dialog],#squeezing,#felt,dialog")
        if target is None:
            return
        dialog = dom.or_none(target.getAttribute("data-dialog"))
        action = f"open-{dialog}" if dialog else dom.or_none(target.getAttribute("data-action"))
        value = dom.or_none(target.getAttribute("data-value")) or ""
        scope, _, name = (action or "").rpartition(".")
        if scope:
            if target.tagName == "BUTTON":
                event.preventDefault()  # rendering may make this very element one that submits
            self._app.scopes[scope](name, value)
        elif action:
            self._press(action, value)
        elif target.id == "felt" and self._app.stage.busy:
            self._app.stage.hurry()
        elif self._began_outside and _on_backdrop(event):
            target.close()

    def _key(self, event: JsObject) -> None:
        if not hasattr(event, "code") or event.repeat or event.defaultPrevented:
            return
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        if dom.or_none(document.querySelector("dialog[open],#room[hidden]")) is not None:
            return
        if dom.closest(event, "select,textarea,input:not([type=range])") is not None:
            return
        key, stage = key_name(event.key, event.code), self._app.stage
        if shortcut := self._shortcut(key):
            event.preventDefault()
            self._press(*shortcut)
        elif key in {" ", "Enter"} and stage.busy and not stage.squeezing:
            event.preventDefault()
            stage.hurry()

    def _shortcut(self, key: str) -> tuple[str, str] | None:
        table = self._app.table
        shortcuts = {letter: (action, "") for letter, action in ACTION_KEYS.items()}
        shortcuts["Escape"] = ("fold", "")
        shortcuts |= {letter: ("bet", bet) for bet, letter in spot_keys(table.game).items()}
        if table.deciding and table.game.best_cards:
            places = range(table.game.opening_cards)
            shortcuts |= {str(place + 1): ("toggle", str(place)) for place in places}
        else:
            shortcuts |= {
                str(n): ("chip", str(chip)) for n, chip in enumerate(chips_for(table.game), 1)
            }
        return shortcuts.get(key)

    def _press(self, action: str, value: str) -> None:
        stage = self._app.stage
        self._app.refuse("")
        if stage.busy and action in _ON_THE_FELT:
            stage.hurry()
            return
        if stage.busy and action in _GIVING_AWAY:
            stage.skip()
        self._app.scopes[""](action, value)


def _on_backdrop(event: JsObject) -> bool:
    """Whether a press fell outside a dialog. `closedby` would close it on the opening click."""
    target = event.target
    if getattr(target, "tagName", "") != "DIALOG" or target.getAttribute("role") == "alertdialog":
        return False
    box = target.getBoundingClientRect()
    return not (box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom)
