"""Today's shoe: the same cards for everyone on a date, with no server."""

import re

from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr

DAY_ROUNDS = 20
DAY = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")


def parse_day(text: str) -> str:
    """A date as a link gives it."""
    if not DAY.fullmatch(text):
        raise InputError(tr("A day is written as 2026-12-31, not {text}.", text=quote(text)))
    return text


def day_seed(day: str) -> str:
    """Links must deal the same cards for ever, so this can never change."""
    return f"day {day}"
