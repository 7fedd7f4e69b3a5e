"""Today's shoe: the same cards for everyone on a date, with no server."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pannine.play.rounds import Round
from pannine.play.totals import Totals
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr

DAY_ROUNDS = 20
DAY = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")
WON, LOST, LEVEL = "w", "l", "p"
_RESULT = re.compile(rf"([wlp]{{{DAY_ROUNDS}}})" + r"_(-?[0-9]{1,15})" + r"_([0-9]{1,15})" * 3)


class DayResult(NamedTuple):
    """A finished day, as a link carries it. It gives no card away."""

    marks: str  # each round: WON, LOST or LEVEL
    net: int
    staked: int
    rebuys: int
    attempt: int

    @classmethod
    def of(cls, history: Sequence[Round], totals: Totals, attempt: int) -> "DayResult":
        """Of the rounds played so far."""
        marks = "".join(WON if r.net > 0 else LOST if r.net < 0 else LEVEL for r in history)
        return cls(marks, totals.net, totals.staked, totals.rebuys, attempt)

    @classmethod
    def parse(cls, text: str) -> "DayResult":
        """The inverse of `str`."""
        if not (match := _RESULT.fullmatch(text)):
            raise InputError(tr("The friend's result cannot be read: the link may be cut short."))
        return cls(match[1], *map(int, match.groups()[1:]))

    def __str__(self) -> str:
        return "_".join(map(str, self))


def parse_day(text: str) -> str:
    """A date as a link gives it."""
    if not DAY.fullmatch(text):
        raise InputError(tr("A day is written as 2026-12-31, not {text}.", text=quote(text)))
    # Not by `datetime`, which would add to every start.
    year, month, day = map(int, text.split("-"))
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if day > {2: 28 + leap, 4: 30, 6: 30, 9: 30, 11: 30}.get(month, 31):
        raise InputError(tr("There is no such day as {text}.", text=quote(text)))
    return text


def day_seed(day: str) -> str:
    """Links must deal the same cards for ever, so this can never change."""
    return f"day {day}"
