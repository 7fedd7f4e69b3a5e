"""Loading a bundle a few modules at a time, so that no one import holds up the page."""

import sys
from collections.abc import Iterator
from importlib import import_module

from pannine.web.browser import dom
from pannine.web.browser.runtime import load_bundle

# Each module comes after the slow ones that it imports.
IMPORT_ORDER = {
    "dialogs": (
        *("pannine.sheets.display", "pannine.sheets.history", "pannine.web.kit.chart"),
        *("pannine.web.dialogs.rules", "pannine.web.dialogs.history.dialog"),
        *("pannine.web.dialogs.settings", "pannine.web.dialogs.directory"),
    ),
    "share": ("xml.sax.saxutils", "segno", "pannine.web.dialogs.share.dialog"),
}


async def load_in_steps(bundle: str) -> None:
    """Fetch a bundle and import its slow modules between frames. Raises `BundleError`."""
    modules = IMPORT_ORDER.get(bundle, ())
    if not (modules and modules[-1] in sys.modules):
        await load_bundle(bundle)
        await dom.in_slices(_importing(modules))


def _importing(modules: tuple[str, ...]) -> Iterator[float]:
    for done, module in enumerate(modules, 1):
        import_module(module)
        yield done / len(modules)
