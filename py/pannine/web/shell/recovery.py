"""The error screen, and the way back from it."""

import traceback

from pyscript import window

from pannine.web.browser import dom
from pannine.web.shell.app import App


class Recovery:
    """Turns an unexpected exception into a message and a way back to the last saved state."""

    def __init__(self, app: App) -> None:
        self._app = app
        dom.on_error(self._show)
        dom.listen(dom.by_id("error-dialog"), "close", lambda _event: self._recover())

    def _show(self, error: Exception) -> None:
        window.console.error("".join(traceback.format_exception(error)))
        self._app.stage.stop()
        self._app.screen.paint({("page", "data-state"): "error"})
        dom.by_id("error-cause").textContent = f"{type(error).__name__}: {error}"
        dom.show_dialog("error")

    def _recover(self) -> None:
        dom.close_dialogs()
        self._app.session.recover()
        self._app.rerender()
