"""The names of the people at a table, as they are typed and as a link lists them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from pannine.play.house import MOST_SEATS
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr

LONGEST_NAME = 20
SIMULATED = "*"  # in place of a name
UNNAMED = "You"  # how a link names a person who has given no name, in every language

_COMMAS = "[,;、，；]"
_NOT_IN_A_NAME = re.compile(rf"{_COMMAS}|[*\x00-\x1f\x7f\ud800-\udfff]")


def parse_name(text: str) -> str:
    """A person's name without stray spaces; empty for `UNNAMED`."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= LONGEST_NAME or _NOT_IN_A_NAME.search(name):
        raise InputError(
            tr(
                "A name is 1 to {most} characters, with no comma or asterisk, not {text}.",
                most=LONGEST_NAME,
                text=quote(text),
            )
        )
    return "" if name.casefold() == UNNAMED.casefold() else name


def require_distinct(names: Iterable[str]) -> None:
    """Refuse two people with one name, since their results could not be told apart."""
    known = set()
    for name in names:
        if name.casefold() in known:
            raise InputError(tr("Two people are called {name}.", name=quote(name or tr("You"))))
        known.add(name.casefold())


def parse_seats(text: str) -> tuple[str, ...]:
    """Each seat's name, or `SIMULATED`, from a list such as `Ana,Bo,*,*`."""
    entries = [entry.strip().replace("＊", SIMULATED) for entry in re.split(_COMMAS, text)]
    if len(entries) > MOST_SEATS:
        raise InputError(tr("A table has at most {most} seats.", most=MOST_SEATS))
    seats = tuple(entry if entry == SIMULATED else parse_name(entry) for entry in entries)
    people = [name for name in seats if name != SIMULATED]
    if not people:
        raise InputError(tr("A table needs at least one person."))
    require_distinct(people)
    return seats


def spell_seats(seats: Sequence[str]) -> str:
    """The list of seats that `parse_seats` reads back."""
    return ",".join(name or UNNAMED for name in seats)
