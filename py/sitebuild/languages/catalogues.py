"""The gettext catalogues in translations/."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from sitebuild.bundles import owner
from sitebuild.bytecode import module_name
from sitebuild.project import ROOT, BuildError

FOLDER = ROOT / "translations"
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")


def path(code: str) -> Path:
    return FOLDER / f"{code}.po"


def read(code: str) -> Catalog:
    try:
        with path(code).open("rb") as file:
            return read_po(file, abort_invalid=True)
    except PoFileError as error:
        raise BuildError(f"translations/{code}.po cannot be read: {error}") from error


def compiled(code: str, *, for_lab: bool = False) -> bytes:
    """The .mo file of the table, or of what the Lab alone shows, which is loaded with the Lab.

    A message that is missing stays English; one that would break is refused.
    """
    catalogue = read(code)
    if broken := next(mismatched(catalogue), None):
        raise BuildError(f"translations/{code}.po changes the {{placeholders}} of {broken!r}.")
    for message in list(catalogue):
        if message.id and _only_in_lab(message) != for_lab:
            del catalogue[_forms(message.id)[0]]
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def _only_in_lab(message: Message) -> bool:
    modules = {module_name(place.removeprefix("py/")) for place, _ in message.locations}
    return set(map(owner, modules)) == {"lab"}


def update(code: str, template: Catalog) -> None:
    """Adds the template's new messages, untranslated, and drops those that it no longer has."""
    catalogue = read(code)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalogue)


def write(code: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard("python-format")
    with path(code).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def missing(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """The template's messages that would be shown in English."""
    for wanted in filter(lambda message: message.id, template):
        found = catalogue.get(_forms(wanted.id)[0])
        if not found or found.id != wanted.id or found.fuzzy or not all(_forms(found.string)):
            yield _forms(wanted.id)[0]


def mismatched(catalogue: Catalog) -> Iterator[str]:
    """The messages whose translation lacks a placeholder, or has one that the English has not."""
    for message in catalogue:
        if message.id and not all(_fits(message, text) for text in _forms(message.string) if text):
            yield _forms(message.id)[0]


def _fits(message: Message, text: str) -> bool:
    # A plural's forms may each spell the number out, as in "One card".
    optional = {"{n}"} if message.pluralizable else set()
    english = {name for form in _forms(message.id) for name in _BRACES.findall(form)}
    return set(_BRACES.findall(text)) - optional == english - optional


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)
