"""When the control that has the focus goes away, the nearest one takes it."""

import asyncio

from pyscript import document, ffi, window

from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject

_NEXT_FRAME_SECONDS = 0.1
_LIKELIEST = ".play:not([aria-disabled=true]),.primary"
_ANY = "button,a[href],input,select,summary,[tabindex]"


class FocusKeeper:
    """Moves the keyboard's focus on when its element is hidden or removed.

    Not every browser blurs such an element, so this watches for the loss of its size.
    """

    def __init__(self) -> None:
        self._path: JsObject = None  # the element last focused, and then its ancestors
        self._observer = window.ResizeObserver.new(ffi.create_proxy(self._check))
        dom.listen(document, "focusin", self._focused)
        dom.listen(document, "focusout", self._check)

    def _focused(self, event: JsObject) -> None:
        self._path = event.composedPath()
        self._observer.disconnect()
        self._observer.observe(event.target)
        # The observer never hears of one that goes before the next frame.
        asyncio.get_event_loop().call_later(_NEXT_FRAME_SECONDS, self._check)

    def _check(self, *_reports: JsObject) -> None:
        if self._path is None:
            return
        lost = self._path[0]
        if _on_view(lost) or document.activeElement not in (lost, document.body):
            return
        # Later, since observing another element from within the observer is an error.
        asyncio.get_event_loop().call_soon(self._pass_on)

    def _pass_on(self) -> None:
        if document.activeElement not in (self._path[0], document.body):
            return
        for ancestor in list(self._path)[1:-2]:
            # A part of the page may name a better place than its own other controls.
            elsewhere = dom.or_none(ancestor.getAttribute("data-focus-next"))
            near = dom.by_id(elsewhere) if elsewhere else ancestor
            for selector in (_LIKELIEST, _ANY):
                for control in filter(_on_view, near.querySelectorAll(selector)):
                    control.focus(dom.options(preventScroll=True))
                    if document.activeElement == control:
                        return


def _on_view(element: JsObject) -> bool:
    return bool(element.getClientRects().length)
