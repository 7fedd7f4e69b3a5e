"""Today's shoe: the same cards for everyone on a date, with no server."""

import re
from dataclasses import dataclass, field

from pannine.modes.contest import Contest, Result, load_contest
from pannine.play.state import Act, Status, TableState
from pannine.rules.errors import InputError, quote
from pannine.rules.fields import Field
from pannine.rules.language import tr

DAY_ROUNDS = 20
DAY = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])")
_RIVAL = re.compile(rf"[wlp]{{{DAY_ROUNDS}}}" + r"_(-?[0-9]{1,15})" + r"_([0-9]{1,15})" * 3)


@dataclass
class Day(Contest):
    """An attempt at the shoe of a date."""

    key = "day"

    date: str
    is_today: bool = field(default=False, compare=False)  # only the page knows the local date

    @classmethod
    def load(cls, saved: Field, _table: TableState) -> "Day":
        """The mode that `saved` wrote."""
        return cls(saved["date"].text(DAY), **load_contest(saved))

    def saved(self) -> dict[str, object]:
        return super().saved() | {"date": self.date}

    def is_over(self, table: TableState) -> bool:
        return table.rounds >= DAY_ROUNDS

    def own_results(self, table: TableState) -> list[Result]:
        seat, totals = table.seat, table.seat.totals
        return [Result(seat.name, totals.net, self.attempt, totals.staked, totals.rebuys)]

    def refusal(self, table: TableState, act: Act) -> str | None:
        if act is Act.DEAL:
            return tr("This day's shoe is over.") if self.is_over(table) else None
        if act is Act.COACH:
            return tr("The coach is silent until this day's shoe is over.")
        if act in {Act.STAKE, Act.REBUY, Act.DEPART}:
            return None
        return tr("A day's shoe is the same for everyone, so it cannot be changed.")

    def status(self, table: TableState) -> Status:
        title = tr("Today's shoe.") if self.is_today else tr("A day's shoe.")
        if self.attempt > 1:
            title = tr("Attempt {number}.", number=self.attempt)
        played = {"day": self.date, "played": table.rounds, "rounds": DAY_ROUNDS}
        line = tr("{day}: {played} of {rounds} rounds played.", **played)
        if self.rivals and not self.is_over(table):
            line += " " + tr("A friend's result is waiting.")
        return Status(title, line)


def parse_rival(text: str) -> Result:
    """A friend's result as the link key `rival` has it. Its letter for each round is dropped."""
    if not (match := _RIVAL.fullmatch(text)):
        raise InputError(tr("The friend's result cannot be read: the link may be cut short."))
    net, staked, rebuys, attempt = map(int, match.groups())
    return Result("", net, max(1, attempt), staked, rebuys)


def parse_day(text: str) -> str:
    """Check a date as a link gives it, such as `2026-12-31`."""
    if not DAY.fullmatch(text):
        raise InputError(tr("A day is written as 2026-12-31, not {text}.", text=quote(text)))
    # Not by `datetime`, which would add to every start.
    year, month, day = map(int, text.split("-"))
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if day > {2: 28 + leap, 4: 30, 6: 30, 9: 30, 11: 30}.get(month, 31):
        raise InputError(tr("There is no such day as {text}.", text=quote(text)))
    return text


def day_seed(day: str) -> str:
    """The seed of a day's shoes. Links must deal the same cards for ever, so it cannot change."""
    return f"day {day}"
