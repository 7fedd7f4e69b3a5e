"""What a person types into a game file: its keys, and the names and prose that players read."""

from collections.abc import Collection
from difflib import get_close_matches

from pannine.rules.fields import Field
from pannine.rules.language import Verbatim

MAX_NAME = 60
MAX_PROSE = 600
MAX_ITEMS = 20


def with_keys(table: Field, known: Collection[str]) -> Field:
    """The table, once it is seen to have no other keys. A misspelt one would be passed over."""
    for key, member in table.members().items():
        if key not in known:
            near = get_close_matches(key[:MAX_NAME], known, 1)
            advice = f"Did you mean “{near[0]}”?" if near else f"Use {', '.join(known)}."
            raise member.error(f"There is no such key. {advice}")
    return table


def one_line(field: Field, default: str | None = None, longest: int = MAX_NAME) -> str:
    """Text with its spaces tidied. Without a default, it must be there and not be empty."""
    if not field and default is not None:
        return default
    text = " ".join(field.text().split())
    if len(text) > longest:
        field.refuse(f"is longer than the limit of {longest} characters")
    if any(char < " " or "\x7f" <= char <= "\x9f" for char in text):
        field.refuse("has a control character in it")
    if not text and default is None:
        field.refuse("is empty")
    return text or default or ""


def option(field: Field, choices: Collection[str], default: str = "") -> str:
    """One of some words, or the default where the key is absent or empty."""
    word = one_line(field, default)
    return word if word == default else Field(word, field.path).choice(choices)


class Wording:
    """Reads the text that players see. Ours is translated, and a designer's is left as written."""

    def __init__(self, *, built_in: bool) -> None:
        self.as_written = str if built_in else Verbatim

    def line(self, field: Field, default: str | None = None, longest: int = MAX_NAME) -> str:
        """A name or a paragraph, as `one_line` reads it. A default is returned unchanged."""
        text = one_line(field, None if default is None else "", longest)
        return self.as_written(text) if text else default or ""

    def lines(self, field: Field, longest: int = MAX_NAME) -> tuple[str, ...]:
        """A list of names or paragraphs, which may be absent."""
        items = field.items(MAX_ITEMS) if field else []
        return tuple(self.line(item, longest=longest) for item in items)
