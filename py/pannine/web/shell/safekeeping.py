"""Asking the browser to keep a game that has become worth keeping."""

from pyscript import window

from pannine.rules.language import tr
from pannine.web.shell.app import App
from pannine.web.table.views.notices import Notice

WORTH_KEEPING = 10  # rounds


async def ask_to_keep(app: App) -> None:
    """Where Safari will not promise to, say what the player can do."""
    storage = getattr(window.navigator, "storage", None)  # a plain HTTP page has none
    kept = storage is not None and await storage.persist()
    first_time = app.table.totals.rounds == WORTH_KEEPING
    if first_time and not kept and window.navigator.vendor.startswith("Apple"):
        text = tr(
            "Safari deletes a game left for seven days. Export it. A home-screen app is spared, "
            "but starts empty: import the file there."
        )
        app.notify("keep", Notice(text, "settings.export", tr("Export")))
