"""What axe finds on a page."""

from axe_playwright_python.sync_playwright import Axe


def axe_faults(page):
    """Each rule that the page breaks, with the element that breaks it."""
    violations = Axe().run(page).response["violations"]
    return [(fault["id"], node["html"]) for fault in violations for node in fault["nodes"]]
