"""What players read, in their language. A message is a whole sentence with `{named}` values."""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations

_catalogue = NullTranslations()


class Verbatim(str):
    """A person's own words, which `tr` leaves alone even if they match a message."""

    __slots__ = ()


def use_catalogue(catalogue: NullTranslations) -> None:
    """Translate with this catalogue. Markup is cached, so call it before anything is drawn."""
    global _catalogue  # noqa: PLW0603 - a page has one language
    _catalogue = catalogue


def tr(message: str, /, **values: object) -> str:
    """The message with its values. Given none, its braces stay, as a game file wrote them."""
    text = message if not message or type(message) is Verbatim else _catalogue.gettext(message)
    return text.format(**values) if values else text


def trn(singular: str, plural: str, number: int, /, **values: object) -> str:
    """The form that suits `number`, which is `{n}` in the message."""
    return _catalogue.ngettext(singular, plural, number).format(n=f"{number:,}", **values)


def translatable(message: str) -> str:
    """Mark a constant for translation; `tr` translates it where it is shown."""
    return message


@contextmanager
def in_english() -> Iterator[None]:
    """Turn translation off inside a `with` block, in which nothing may be awaited."""
    spoken = _catalogue
    use_catalogue(NullTranslations())
    try:
        yield
    finally:
        use_catalogue(spoken)
