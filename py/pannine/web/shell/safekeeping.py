"""Asking the browser not to clear its storage, once that holds something worth keeping."""

from pyscript import window

from pannine.rules.language import tr
from pannine.storage.person import Person
from pannine.web.table.views.notices import Notice

WORTH_KEEPING = 10  # rounds at the first table; anything else is worth keeping at once


async def ask_to_keep(person: Person) -> Notice | None:
    """Ask for lasting storage. The first time that Safari refuses, returns a notice to show."""
    storage = getattr(window.navigator, "storage", None)  # a plain HTTP page has none
    kept = storage is not None and await storage.persist()
    if kept or person.warned_of_deletion or not window.navigator.vendor.startswith("Apple"):
        return None
    person.note(warned_of_deletion=True)
    text = tr(
        "Safari deletes a game left for seven days. Export it. A home-screen app is spared, "
        "but starts empty: import the file there."
    )
    return Notice(text, "settings.export", tr("Export"))
