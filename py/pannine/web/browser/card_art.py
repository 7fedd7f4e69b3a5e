"""Reading the card art ahead of need, or the first deals would wait for it."""

import asyncio

from pyodide.ffi import JsException
from pyscript import window

from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject

_AT_A_TIME = 4
_FIRST_FRAME_SECONDS = 0.1
_PAUSE_SECONDS = 0.004  # room for a frame or a press

# The browser keeps a picture only while something holds it.
_pictures: list[JsObject] = []


async def read_ahead() -> None:
    """Load each picture in the cards' stylesheet, and then let the other seats' cards show them."""
    await asyncio.sleep(_FIRST_FRAME_SECONDS)
    for done, rule in enumerate(reversed(_rules())):  # the slow court cards are last
        if done % _AT_A_TIME == 0:
            await asyncio.sleep(_PAUSE_SECONDS)
        picture = window.Image.new()
        picture.src = rule.style.backgroundImage.removeprefix('url("').removesuffix('")')
        _pictures.append(picture)
    dom.by_id("seats").dataset.art = "read"


def _rules() -> list[JsObject]:
    try:
        return list(dom.by_id("cards-style").sheet.cssRules)
    except JsException:
        return []  # a page with no origin may not see them; each card then loads as it is dealt
