"""One table of a TOML file: each value has the expected type, or its key is named."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, NoReturn, TypeVar

from pannine.rules.errors import InputError, quote
from pannine.rules.language import Verbatim
from pannine.rules.money import parse_money

MAX_NAME = 60
MAX_PROSE = 600
_MAX_ITEMS = 20

T = TypeVar("T")


class FileError(InputError):
    """A game file that cannot be used. It has the `key` at fault, or else perhaps the `line`."""

    def __init__(self, reason: str, key: str = "", line: int | None = None) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)
        self.reason, self.key, self.line = reason, key, line


class Section:
    """A table of the file, and the path of keys that leads to it."""

    def __init__(
        self, members: object, path: str, known: Collection[str] | None, words: type[str] = Verbatim
    ) -> None:
        """A key that is not `known` is refused, since a misspelt one would be passed over."""
        if not isinstance(members, dict):
            raise FileError("It must be a table of keys and values.", path)
        self.members: dict[str, Any] = members
        self.path = path
        self.words = words  # the type of its text: `str` for ours, which is translated
        for key in members if known else ():
            if known and key not in known:
                near = get_close_matches(key[:MAX_NAME], known, 1)
                advice = f"Did you mean “{near[0]}”?" if near else f"Use {', '.join(known)}."
                self.refuse(key, f"There is no such key. {advice}")

    def __contains__(self, key: str) -> bool:
        return key in self.members

    def _path_to(self, key: str) -> str:
        shown = key if key.isprintable() and 0 < len(key) <= MAX_NAME else quote(key)
        return f"{self.path}.{shown}" if self.path else shown

    def refuse(self, key: str, reason: str) -> NoReturn:
        """Raise an error that names the key."""
        raise FileError(reason, self._path_to(key))

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Name the key in any InputError."""
        try:
            yield
        except FileError:
            raise
        except InputError as fault:
            raise FileError(str(fault), self._path_to(key)) from None

    def get(self, key: str, expected: type[T], wanted: str, default: T | None = None) -> T:
        """A value of exactly this type. Without a default, the key must be there."""
        if key not in self.members and default is None:
            self.refuse(key, f"It is missing, and must be {wanted}.")
        value = self.members.get(key, default)
        if type(value) is not expected:
            self.refuse(key, f"It must be {wanted}.")
        return value

    def flag(self, key: str) -> bool:
        """False unless given."""
        return self.get(key, bool, "true or false, without quotes", default=False)

    def whole(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """A whole number in a range."""
        wanted = f"a whole number from {least:,} to {most:,}"
        value = self.get(key, int, wanted, default)
        if not least <= value <= most:
            self.refuse(key, f"It must be {wanted}.")
        return value

    def money(self, key: str) -> int:
        """Cents, from a number of dollars."""
        value = self.members.get(key)
        if type(value) not in {int, float} or not -1e30 < self.members[key] < 1e30:
            self.refuse(key, "It must be a number of dollars, without quotes.")
        with self.blaming(key):
            if round(self.members[key], 2) != value:
                raise InputError("It can have at most two decimals.")
            return parse_money(f"{value:.2f}", "It")

    def text(self, key: str, default: str | None = None, longest: int = MAX_NAME) -> str:
        """Text for people to read, on one line."""
        if key not in self and default is not None:
            return default
        return self._tidy(key, self.get(key, str, "text in quotes"), longest, default)

    def texts(self, key: str, longest: int = MAX_NAME, most: int = _MAX_ITEMS) -> tuple[str, ...]:
        """A list of such texts; empty unless given."""
        items = self._items(key, most, "texts in quotes")
        if any(type(item) is not str for item in items):
            self.refuse(key, "It must be a list of texts in quotes.")
        return tuple(self._tidy(key, item, longest, None) for item in items)

    def _tidy(self, key: str, text: str, longest: int, default: str | None) -> str:
        text = " ".join(text.split())
        if len(text) > longest:
            self.refuse(key, f"It is longer than the limit of {longest} characters.")
        if any(char < " " or "\x7f" <= char <= "\x9f" for char in text):
            self.refuse(key, "It has a control character in it.")
        if not text and default is None:
            self.refuse(key, "It is empty.")
        return self.words(text) if text else default or ""

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        """One of some words."""
        value = self.text(key, default)
        if value != default and value not in choices:
            self.refuse(key, f"It must be one of {', '.join(choices)}, not {quote(value)}.")
        return str(value)

    def parsed(self, key: str, parse: Callable[[str], T]) -> T:
        """Text that means something."""
        text = self.get(key, str, "text in quotes")
        with self.blaming(key):
            return parse(text)

    def section(self, key: str, known: Collection[str] | None) -> "Section":
        """A table inside this one; empty unless given."""
        return Section(self.members.get(key, {}), self._path_to(key), known, self.words)

    def sections(self, key: str, known: Collection[str], most: int = _MAX_ITEMS) -> list["Section"]:
        """A list of tables, which paths number from 1; empty unless given."""
        return [
            Section(item, f"{self._path_to(key)}[{number}]", known, self.words)
            for number, item in enumerate(self._items(key, most, "tables"), 1)
        ]

    def _items(self, key: str, most: int, wanted: str) -> list[Any]:
        items: list[Any] = self.get(key, list, f"a list of {wanted}", [])
        if len(items) > most:
            self.refuse(key, f"It has {len(items):,} items, and the limit is {most}.")
        return items
