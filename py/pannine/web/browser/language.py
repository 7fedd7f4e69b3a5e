"""Takes up the catalogue that the boot script installed. The page imports this before any view."""

from gettext import GNUTranslations

import js

from pannine.rules.language import speak

_CATALOGUE = "/lib/pannine/messages.mo"

if js.document.documentElement.lang != "en":
    with open(_CATALOGUE, "rb") as file:  # noqa: PTH123 - pathlib is not shipped
        speak(GNUTranslations(file))
