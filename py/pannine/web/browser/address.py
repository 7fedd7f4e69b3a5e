"""The page's address: what it asks for, and what it should remember."""

from contextlib import suppress

from pyscript import document, window

from pannine.links.setups import read_pairs
from pannine.storage.backend import StorageError
from pannine.web.browser.storage import BrowserStorage

_LEFT_FOR_THE_LAB = "pannine.table-address"


def is_embedded() -> bool:
    """Whether the page is the table alone, as `embed=1` asks. It then keeps nothing."""
    return bool(document.documentElement.hasAttribute("data-embed"))


def go_to(fragment: str) -> None:
    """Change the address. A frame shares its history with the page around it, so adds no entry."""
    change = window.history.replaceState if is_embedded() else window.history.pushState
    change(None, "", with_fragment(fragment))


def with_fragment(fragment: str) -> str:
    """This page's address, with another fragment or none."""
    if is_embedded():
        fragment = f"{fragment}&embed=1" if fragment else "#embed=1"
    return str(window.location.href).partition("#")[0] + fragment


def fold_query_into_fragment(known_keys: frozenset[str]) -> None:
    """Rewrite an address such as `?game=pan9` as `#game=pan9`, which is what it means."""
    location = window.location
    if known_keys & read_pairs(location.search).keys():
        page = str(location.href).partition("?")[0]
        parts = filter(None, (location.search[1:], location.hash[1:]))
        window.history.replaceState(None, "", f"{page}#{'&'.join(parts)}")


def note_table(fragment: str) -> None:
    """Keep the table's fragment for this tab, so that a reload of the Lab finds the way back."""
    if fragment != noted_table():
        with suppress(StorageError):
            BrowserStorage("sessionStorage").set(_LEFT_FOR_THE_LAB, fragment)


def noted_table() -> str:
    """The fragment of the guest table from which this tab opened the Lab, if any."""
    with suppress(StorageError):
        if not is_embedded():
            return BrowserStorage("sessionStorage").get(_LEFT_FOR_THE_LAB) or ""
    return ""
