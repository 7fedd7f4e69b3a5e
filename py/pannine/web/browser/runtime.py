"""What the boot script, static/js/boot.js, does on Python's behalf."""

import json
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from pannine.rules.language import tr


class BundleError(Exception):
    """A part of the game could not be loaded. Asking again may work."""


async def load_bundle(name: str) -> None:
    """Make a bundle, such as "dialogs", importable. It is fetched the first time."""
    try:
        await window.pannine.loadBundle(name)
    except JsException as error:
        advice = tr("Check the connection and try again, or reload the page.")
        raise BundleError(f"{error.message} {advice}") from error


def place_early_bets() -> None:
    """Presses again the chips and spots that were pressed while Python started."""
    window.pannine.placeEarlyBets()


def paint_slots(slots: list[tuple[str, str, str | None]]) -> None:
    """Sets each element's text, markup or attribute, with one call in place of one apiece."""
    window.pannine.paint(json.dumps(slots, check_circular=False))


def open_storage(name: str) -> Any:
    """`localStorage` or `sessionStorage`, as the `TextStorage` of static/js/storage.js."""
    return window.pannine.openStorage(name)


def morph(element: Any, html: str) -> None:
    """Patches the element's children to match `html`, keeping focus and what is being typed."""
    window.pannine.morph(element, html)


def start_worker() -> Any:
    """A Worker that passes each string posted to it to `pannine.web.worker.jobs.run`.

    A failure arrives as its `error` event. It has no DOM and no `pyscript`, so neither `jobs` nor
    the `__init__` of a package above it may need them.
    """
    return window.pannine.startWorker()
