"""Money in integer cents, and numbers as people type them."""

import re

from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks

DOLLAR = 100
MAX_AMOUNT = 1_000_000_000 * DOLLAR
_LONGEST_NUMBER = 40

_SPACES = re.compile(r"[\s'\u2019]+")
_CURRENCY = re.compile(r"\A(?:usd|us\$|\$)\s*|\s*(?:usd|\$)\Z", re.IGNORECASE)
_PLAIN = re.compile(r"(?P<whole>[0-9]*)(?:(?P<point>[.,])(?P<part>[0-9]*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ .,])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<part>[0-9]*))?"
)
# A point may mark thousands, and in Chinese a comma may mark ten thousands: 1,0000.
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}|[0-9]+(?:,[0-9]{4,})+")


def parse_money(text: str, what: str = "") -> int:
    """Cents from `5032.67`, `$5,032.67`, `5 032,67` or `5.032,67`.

    `5,032` is thousands, as the page writes it. `5.032` could be either, and is refused.
    """
    values = {"what": what or tr("The amount"), "text": quote(text.strip())}
    cents = _hundredths(text, values)
    if cents is None:
        raise InputError(
            tr("{what} must be an amount of money such as 5,032.67, not {text}.", **values)
        )
    return cents


def has_currency(text: str) -> bool:
    """Whether typed text is marked as dollars, as `$5` and `5 USD` are."""
    return bool(_CURRENCY.search(as_it_looks(text).strip()))


def parse_hundredths(text: str, what: str) -> int:
    """A number of at most two decimals, such as a pay of `1.5`, times 100."""
    values = {"what": what, "text": quote(text.strip())}
    hundredths = _hundredths(text, values)
    if hundredths is None:
        raise InputError(tr("{what} must be a number such as 7 or 1.5, not {text}.", **values))
    return hundredths


def parse_whole(text: str, what: str, least: int, most: int) -> int:
    """A whole number from `least` to `most`, with or without thousands marks."""
    values = {"what": what, "text": quote(text.strip())}
    try:
        hundredths = _hundredths(text, values)
    except _AmbiguousError:
        raise
    except InputError:
        hundredths = None  # the limits on money would mislead here
    if hundredths is None or hundredths % 100 or not least <= hundredths // 100 <= most:
        raise InputError(
            tr(
                "{what} must be a whole number from {least} to {most}, not {text}.",
                least=f"{least:,}",
                most=f"{most:,}",
                **values,
            )
        )
    return hundredths // 100


class _AmbiguousError(InputError):
    """A number that two readers would take differently."""


def _hundredths(text: str, values: dict[str, str]) -> int | None:
    """A typed number times 100, or None if it is no number. `values` go into any message."""
    text = as_it_looks(text).strip()
    if len(text) > _LONGEST_NUMBER:
        raise InputError(
            tr("{what} is longer than {most} characters.", most=_LONGEST_NUMBER, **values)
        )
    digits = _SPACES.sub(" ", _CURRENCY.sub("", text.removeprefix("+")))
    if re.match(r"[-\u2212]\s*\$?\s*[0-9.]", digits):
        raise InputError(tr("{what} cannot be negative: {text}.", **values))
    if _AMBIGUOUS.fullmatch(digits):
        raise _AmbiguousError(
            tr(
                "{what} {text} is ambiguous: write {digits} for a whole number, "
                "or give at most two decimals.",
                digits=re.sub("[.,]", "", digits),
                **values,
            )
        )
    match = _GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits)
    if not match or not (match["whole"] or match["part"]):
        return None
    part = (match["part"] or "").rstrip("0")
    if len(part) > 2 or (match.re is _PLAIN and len(match["part"] or "") == 3):
        raise InputError(tr("{what} can have at most two decimals: {text}.", **values))
    value = int(re.sub("[ .,]", "", match["whole"]) or 0) * 100 + int(part.ljust(2, "0"))
    if value > MAX_AMOUNT:
        raise InputError(
            tr(
                "{what} is over the limit of {most}: {text}.",
                most=f"{MAX_AMOUNT // 100:,}",
                **values,
            )
        )
    return value


def plain(hundredths: int) -> str:
    """An amount as files and links write it, such as `5032.67` or `-5.00`."""
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' if hundredths < 0 else ''}{whole}.{part:02}"


def write_hundredths(hundredths: int) -> str:
    """Hundredths as a number with no needless decimals, such as `7` or `1.50`."""
    return plain(hundredths).removesuffix(".00")


def dollars(cents: int, *, exact: bool = False) -> str:
    """An amount such as `$1,000` or `$7.50`. With `exact`, it always shows the cents."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "\u2212" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part or exact else f"{sign}${whole:,}"


def signed_dollars(cents: int, *, exact: bool = False) -> str:
    """A result: `+$5`, `$0` or a loss with its minus sign."""
    return ("+" if cents > 0 else "") + dollars(cents, exact=exact)
