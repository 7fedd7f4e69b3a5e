"""Reading data that cannot be trusted, such as a save or a game file, a value at a time."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

from pannine.rules.cards import Hand, parse_cards
from pannine.rules.errors import InputError, quote
from pannine.rules.money import parse_money

_LARGEST = 10**60  # beyond any total that the largest pays and stakes could reach
_MAX_NESTING = 20
_LONGEST_KEY = 60

T = TypeVar("T")


class FileError(InputError):
    """Data that cannot be used. It has the `key` at fault, or else perhaps the `line`."""

    def __init__(self, reason: str, key: str = "", line: int | None = None) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)
        self.reason, self.key, self.line = reason, key, line


class NestingError(InputError):
    """JSON that is nested more deeply than any of ours."""


def parse_json(text: str) -> object:
    """The value that some JSON holds. Raises `InputError` if it is damaged or nested too deeply."""
    # In a browser, deep nesting overflows the stack before Python can raise RecursionError.
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > _MAX_NESTING:
            raise NestingError("It is nested too deeply.")
    try:
        return json.loads(text)
    except ValueError:
        raise InputError("It cannot be read as JSON.") from None


class Field:
    """A value from JSON or TOML, and the path that leads to it, such as `bets.tie.rows[1].pays`.

    Each reading method returns a value of its type, or raises a `FileError` that names the path.
    Paths number a list's items from 1.
    """

    def __init__(self, value: object, path: str = "") -> None:
        self.value = value
        self.path = path

    def __bool__(self) -> bool:
        """False only for JSON's null, and for a key that `get` did not find."""
        return self.value is not None

    def error(self, reason: str) -> FileError:
        """An error that gives this field's path, and then a sentence."""
        return FileError(reason, self.path)

    def refuse(self, why: str) -> NoReturn:
        """Raise an error that says what is wrong with this field: `refuse("is cut short")`."""
        raise self.error(f"It {why}.")

    def must_be(self, wanted: str) -> NoReturn:
        """Raise an error that says what this field should have held."""
        self.refuse(f"must be {wanted}" if self else f"is missing, and must be {wanted}")

    # Tables and lists

    def _table(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.must_be("a table of keys and values")
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self._table()

    def __getitem__(self, key: str) -> "Field":
        if key not in self:
            self.refuse(f"has no “{key}”")
        return self.get(key)

    def get(self, key: str, default: object = None) -> "Field":
        """A member that may be absent. It then holds `default`, or reads as missing."""
        shown = key if key.isprintable() and 0 < len(key) <= _LONGEST_KEY else quote(key)
        path = f"{self.path}.{shown}" if self.path else shown
        return Field(self._table().get(key, default), path)

    def members(self) -> dict[str, "Field"]:
        """Every member of a table, by its key."""
        return {key: self.get(key) for key in self._table()}

    def copy(self) -> dict[str, Any]:
        """A table's members as they are, for a migration to change."""
        return dict(self._table())

    def items(self, most: int) -> list["Field"]:
        """The items of a list that is no longer than `most`."""
        if not isinstance(self.value, list):
            self.must_be("a list")
        if len(self.value) > most:
            self.refuse(f"has {len(self.value):,} items, and the limit is {most:,}")
        return [Field(item, f"{self.path}[{n}]") for n, item in enumerate(self.value, 1)]

    # Single values

    def whole(self, least: int = 0, most: int = _LARGEST) -> int:
        """A whole number in a range. Some JSON tools rewrite a large one with an exponent."""
        value = self.value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            limits = f"from {least:,} to {most:,}" if most < _LARGEST else "in its range"
            self.must_be(f"a whole number {limits}")
        return value

    def signed(self) -> int:
        """The value as a whole number of either sign."""
        return self.whole(-_LARGEST)

    def money(self) -> int:
        """The value in cents, where it is a number of dollars."""
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e30:
            self.must_be("a number of dollars, without quotes")
        if round(value, 2) != value:
            self.refuse("can have at most two decimals")
        return Field(f"{value:.2f}", self.path).parsed(lambda text: parse_money(text, "It"))

    def flag(self) -> bool:
        """The value, which must be true or false."""
        if not isinstance(self.value, bool):
            self.must_be("true or false, without quotes")
        return self.value

    def text(self, pattern: re.Pattern[str] | None = None) -> str:
        """A string, which matches `pattern` if one is given."""
        if not isinstance(self.value, str):
            self.must_be("text in quotes")
        if pattern and not pattern.fullmatch(self.value):
            self.refuse("is not text of the right form")
        return self.value

    def choice(self, choices: Collection[str]) -> str:
        """A string that is one of `choices`."""
        if (text := self.text()) not in choices:
            self.must_be(f"one of {', '.join(filter(None, choices))}, not {quote(text)}")
        return text

    def parsed(self, parse: Callable[[str], T]) -> T:
        """What `parse` makes of a string. Its `InputError` is given this field's path."""
        text = self.text()
        try:
            return parse(text)
        except InputError as fault:
            raise self.error(str(fault)) from None

    def cards(self) -> Hand:
        """The cards that a string lists."""
        text = self.text()
        try:
            return parse_cards(text)
        except InputError:
            self.refuse("is not a list of cards")
