"""Exact numbers as text, rounded once, with no trip through floating point."""

from fractions import Fraction

from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars, signed_dollars

MINUS = "\u2212"


def nearest(value: Fraction | float) -> int:
    """The nearest whole number, such as of cents. Halves go away from zero, unlike `round`'s."""
    numerator, denominator = value.as_integer_ratio()
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return -size if numerator < 0 else size


def decimal(value: Fraction | float, places: int, *, signed: bool = False) -> str:
    """A number to `places` decimals, halves away from zero. What rounds to zero has no sign."""
    numerator, denominator = value.as_integer_ratio()
    scale = 10**places
    units = (2 * abs(numerator) * scale + denominator) // (2 * denominator)
    sign = "" if not units else MINUS if numerator < 0 else "+" if signed else ""
    whole, part = divmod(units, scale)
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


def percent(value: Fraction | float, places: int = 2, *, signed: bool = False) -> str:
    """A fraction as a percentage, such as `2.85%` for 0.0285."""
    return decimal(value * 100, places, signed=signed) + "%"


def chance_text(value: Fraction | float, places: int = 2) -> str:
    """A probability as a percentage, which is never rounded to impossible or to certain."""
    least = Fraction(1, 10 ** (places + 2))
    if 0 < value < least / 2:
        return tr("under {chance}", chance=percent(least, places))
    if 1 - least / 2 <= value < 1:
        return tr("over {chance}", chance=percent(1 - least, places))
    return percent(value, places)


def small_money(cents: Fraction | float, *, signed: bool = False) -> str:
    """An expected amount: `0.04¢`, `2.5¢`, `29¢` or `$1.05`."""
    size = abs(float(cents))
    if nearest(size) >= DOLLAR:
        return (signed_dollars if signed else dollars)(nearest(cents), exact=True)
    places = 0 if size >= 10 or not size else 1 if size >= 1 else 2 if size * 100 >= 1 else 4
    return decimal(cents, places, signed=signed) + "¢"


def plural(number: int, noun: str) -> str:
    """A number with its English noun, such as `1 shoe` or `2,000 shoes`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
