"""Making the Lab's page or the Studio's, once its bundle has been loaded."""

from typing import TYPE_CHECKING

from pannine.web.shell.app import App

if TYPE_CHECKING:
    from pannine.web.shell.workspace import Workspace


def new_workspace(app: App, section: str) -> "Workspace":
    """The page that fills the section with this id."""
    from pannine.web.lab.page import LabPage, tabs

    if section == "lab":
        return LabPage(app)
    from pannine.web.studio.page import StudioPage

    return StudioPage(app, tabs)
