"""The browser's Back closes whatever covers the table.

Opening a cover adds a history entry at the same address. Closing it any other way leaves that
entry, since `history.back()` would race with the next press, and Back later passes over it.
"""

from collections.abc import Callable

from pyscript import window

from pannine.web.browser import dom
from pannine.web.browser.address import is_embedded
from pannine.web.browser.dom import JsObject

_UNDER, _OVER = "under", "over"


def entry_state() -> tuple[str, str]:
    """The current entry's layer, and the game that it last showed. Either may be empty."""
    state = window.history.state
    layer, _, game = state.rpartition("/") if isinstance(state, str) else ("", "", "")
    return layer, game


def note_entry(game: str, address: str) -> None:
    """Replace the current entry's address, and the game that it remembers."""
    window.history.replaceState(f"{entry_state()[0]}/{game}", "", address)


class BackButton:
    """Makes Back call `uncover`, which closes what covers the table and says if anything did."""

    def __init__(self, uncover: Callable[[], bool]) -> None:
        self._uncover = uncover
        dom.listen(window, "popstate", self._moved)
        self._over: tuple[str, str] | None = None  # the game and address of a cover's entry
        self.note_place()

    def cover(self) -> None:
        """Add a history entry for a dialog or panel that has just come over the table."""
        layer, game = entry_state()
        if layer != _OVER and not is_embedded():
            window.history.replaceState(f"{_UNDER}/{game}", "")
            window.history.pushState(f"{_OVER}/{game}", "")
        self.note_place()

    def note_place(self) -> None:
        """Remember whether the current history entry is a cover's. Call it when that changes."""
        layer, game = entry_state()
        self._over = (game, str(window.location.href)) if layer == _OVER else None

    def _moved(self, _event: JsObject) -> None:
        if self._over and entry_state()[0] == _UNDER:
            note_entry(*self._over)  # a game chosen in the cover stays chosen
            if not self._uncover():
                window.history.back()
        self.note_place()
