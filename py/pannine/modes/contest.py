"""What a match, a day's shoe and a shoe to beat have in common: results, and standings."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from pannine.play.state import Mode, Prompt, TableState
from pannine.rules.fields import Field
from pannine.rules.language import tr

MOST_RESULTS = 200


class Result(NamedTuple):
    """How someone did in a contest. It says nothing of any one round."""

    name: str  # empty if they gave none
    net: int  # in cents, from a bankroll that was the same for everyone
    attempt: int = 1
    staked: int | None = None  # where that is known
    rebuys: int = 0

    @classmethod
    def load(cls, saved: Field) -> "Result":
        """The result that `_asdict` gave."""
        return cls(
            saved["name"].text(),
            saved["net"].signed(),
            saved["attempt"].whole(1),
            saved["staked"].whole() if saved["staked"] else None,
            saved["rebuys"].whole(),
        )


class Place(NamedTuple):
    """A line of the standings. Equal results share a place."""

    place: int
    result: Result
    own: bool  # it was played at this table, and did not arrive by a link


def rank(own: list[Result], others: list[Result]) -> list[Place]:
    """The standings of these results, the largest first."""
    entries = [(result, True) for result in own] + [(result, False) for result in others]
    entries.sort(key=lambda entry: (-entry[0].net, entry[0].name.casefold()))
    nets = [result.net for result, _ in entries]
    return [Place(nets.index(result.net) + 1, result, is_own) for result, is_own in entries]


@dataclass(kw_only=True)
class Contest(Mode):
    """A mode in which people who were dealt the same cards compare their results."""

    rivals: list[Result] = field(default_factory=list)  # those that have arrived by a link
    attempt: int = 1  # only at the first were the cards unknown

    def is_over(self, table: TableState) -> bool:
        """Whether the contest has been played out at this table."""
        raise NotImplementedError

    def own_results(self, table: TableState) -> list[Result]:
        """The results so far of those who play at this table."""
        raise NotImplementedError

    def add_result(self, result: Result) -> None:
        """Take a friend's result, unless it is here already."""
        if result not in self.rivals:
            self.rivals = [*self.rivals, result][-MOST_RESULTS:]

    def standings(self, table: TableState) -> list[Place]:
        """Everyone's place, counting this table's results as they stand."""
        return rank(self.own_results(table), self.rivals)

    def prompt(self, table: TableState) -> Prompt | None:
        return Prompt("open-standings", tr("See my result")) if self.is_over(table) else None

    def saved(self) -> dict[str, object]:
        return {"rivals": [result._asdict() for result in self.rivals], "attempt": self.attempt}


class ContestFields(TypedDict):
    """The keyword arguments that every kind of contest takes."""

    rivals: list[Result]
    attempt: int


def load_contest(saved: Field) -> ContestFields:
    """The fields that `Contest.saved` wrote."""
    rivals = [Result.load(result) for result in saved["rivals"].items(MOST_RESULTS)]
    return {"rivals": rivals, "attempt": saved.get("attempt", 1).whole(1)}
