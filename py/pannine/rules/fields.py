"""Reading JSON that cannot be trusted: each value has the expected kind, or its path is named."""

import json
import re
from collections.abc import Collection
from typing import Any, NoReturn, cast

from pannine.rules.cards import Hand, parse_cards
from pannine.rules.errors import InputError

_LARGEST = 10**60  # beyond any total that the largest pays and stakes could reach
_MAX_NESTING = 20


class NestingError(InputError):
    """JSON that is nested more deeply than any of ours."""


def parse_json(text: str) -> object:
    """In a browser, deep nesting overflows the stack before Python can raise RecursionError."""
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
    """A value and where it was found."""

    def __init__(self, value: object, path: str = "") -> None:
        self._value = value
        self._path = path

    def refuse(self, why: str) -> NoReturn:
        """Raise an error that names this field."""
        raise InputError(f"{self._path or 'it'} {why}.")

    def __getitem__(self, key: str) -> "Field":
        members = self.members()
        if key not in members:
            self.refuse(f"has no “{key}”")
        return members[key]

    def __bool__(self) -> bool:
        """False for JSON's null alone."""
        return self._value is not None

    def members(self) -> dict[str, "Field"]:
        """Of an object."""
        if not isinstance(self._value, dict):
            self.refuse("is not an object")
        prefix = f"{self._path}." if self._path else ""
        return {
            key: Field(value, prefix + ascii(key)[1:-1][:24]) for key, value in self._value.items()
        }

    def copy(self) -> dict[str, Any]:
        """An object's members as they are, for a migration to change."""
        self.members()
        return dict(cast("dict[str, Any]", self._value))

    def items(self, most: int) -> list["Field"]:
        """Of a list no longer than `most`."""
        if not isinstance(self._value, list) or len(self._value) > most:
            self.refuse(f"is not a list of at most {most:,}")
        return [Field(value, f"{self._path}[{place}]") for place, value in enumerate(self._value)]

    def whole(self, least: int = 0, most: int = _LARGEST) -> int:
        """A whole number. Some JSON tools rewrite a large one with an exponent."""
        value = self._value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            self.refuse("is not a whole number in its range")
        return value

    def signed(self) -> int:
        """A whole number of either sign."""
        return self.whole(-_LARGEST)

    def flag(self) -> bool:
        """True or false."""
        if not isinstance(self._value, bool):
            self.refuse("is not true or false")
        return self._value

    def text(self, pattern: re.Pattern[str] | None = None) -> str:
        """A string, which matches `pattern` if one is given."""
        if not isinstance(self._value, str) or (pattern and not pattern.fullmatch(self._value)):
            self.refuse("is not text of the right form")
        return self._value

    def choice(self, choices: Collection[str]) -> str:
        """One of `choices`."""
        if self.text() not in choices:
            self.refuse("is not one of its choices")
        return self.text()

    def cards(self) -> Hand:
        """A list of cards, as text."""
        text = self.text()
        try:
            return parse_cards(text)
        except InputError:
            self.refuse("is not a list of cards")
