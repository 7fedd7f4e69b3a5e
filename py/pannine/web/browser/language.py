"""Takes up the catalogue that the boot script installed. The page imports this before any view."""

from functools import cache
from gettext import GNUTranslations

import js

from pannine.rules.language import use_catalogue

LANGUAGE = js.document.documentElement.lang
LAB_BUNDLE = f"lab-{LANGUAGE}" if LANGUAGE != "en" else ""  # has the Lab's own messages


@cache
def _catalogue(name: str) -> GNUTranslations:
    with open(f"/lib/pannine/{name}.mo", "rb") as file:  # noqa: PTH123 - pathlib is not shipped
        return GNUTranslations(file)


@cache
def take_up_lab_messages() -> None:
    """Add the Lab's messages to the catalogue. Call this after loading `LAB_BUNDLE`."""
    _catalogue("messages").add_fallback(_catalogue("lab"))


if LANGUAGE != "en":
    use_catalogue(_catalogue("messages"))
