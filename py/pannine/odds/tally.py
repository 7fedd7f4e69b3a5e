"""Tallied outcomes, and their price at a pay table. A changed pay needs no new tally."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from pannine.odds.enumerator import Enumerator, Joint
from pannine.odds.progress import Resumable, Work, stage
from pannine.odds.road import ROAD
from pannine.rules.bets import Bet, Payout, Stakes
from pannine.rules.facts import Winner
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR

_USUAL_COST, _SLOW_COST = 50, 500  # of an enumerator beside an instant one, for the progress alone


class Chances(NamedTuple):
    """The chances that a bet wins, pushes and loses."""

    win: Fraction
    push: Fraction
    lose: Fraction


class Tally:
    """In how many equally likely ways each row comes up. A bet is tallied when it is first needed.

    A bet that needs suits which are unknown is left out of every answer.
    """

    def __init__(
        self, enumerators: Mapping[str, Enumerator], tallying: Callable[[Enumerator], Work[Joint]]
    ) -> None:
        self._enumerators = enumerators
        self._work = {
            enumerator: Resumable(partial(tallying, enumerator))
            for enumerator in dict.fromkeys(enumerators.values())
        }

    def __contains__(self, key: str) -> bool:
        return key in self._enumerators

    def _needed(self, keys: Iterable[str] | None) -> list[Enumerator]:
        wanted = self._enumerators if keys is None else keys
        return list(
            dict.fromkeys([self._enumerators[key] for key in wanted if key in self._enumerators])
        )

    def ready(self, key: str) -> bool:
        """Whether a bet can be priced with no more work."""
        return all(self._work[enumerator].done for enumerator in self._needed([key]))

    def steps(self, keys: Iterable[str] | None = None) -> Work[None]:
        """The work for these bets, or for all and the road, in short slices with progress."""
        enumerators = self._needed(keys)
        costs = [1 if t.instant else _SLOW_COST if t.slow else _USUAL_COST for t in enumerators]
        marks = [done / (sum(costs) or 1) for done in accumulate(costs, initial=0)]
        for enumerator, (start, end) in zip(enumerators, pairwise(marks), strict=True):
            yield from stage(self._work[enumerator].steps(), start, end)

    def joint(self, enumerator: Enumerator) -> Joint:
        """The ways of the rows of an enumerator's bets together."""
        return self._work[enumerator].result()

    def _ways(self, key: str, rows: Iterable[str]) -> dict[str, int]:
        enumerator, ways = self._enumerators[key], dict.fromkeys(rows, 0)
        place = enumerator.keys.index(key)
        for outcomes, count in self.joint(enumerator).items():
            ways[outcomes[place]] += count
        return ways

    def odds_of(self, bet: Bet, jackpot: int) -> "BetOdds":
        """One bet's odds at its own pays, with the jackpot at so many cents."""
        return BetOdds(bet, self._ways(bet.key, bet.order), jackpot)

    def price(
        self, game: Game, jackpot: int, only: Container[str] | None = None
    ) -> dict[str, "BetOdds"]:
        """Each bet's odds at this game's pays, with the jackpot at so many cents."""
        return {
            bet.key: self.odds_of(bet, jackpot)
            for bet in game.bets
            if bet.key in self._enumerators and (only is None or bet.key in only)
        }

    def winners(self) -> dict[Winner, Fraction]:
        """The chance of each mark on the roads; none if they need suits which are unknown."""
        ways = self._ways(ROAD, Winner) if ROAD in self else {}
        return {Winner(mark): Fraction(count, sum(ways.values())) for mark, count in ways.items()}

    def moments(self, game: Game, stakes: Stakes, jackpot: int) -> tuple[Fraction, Fraction]:
        """The mean, in cents, and the variance of the net result of these stakes.

        The variance takes bets that are tallied apart as independent.
        """
        mean = variance = Fraction(0)
        for enumerator in self._needed([key for key, cents in stakes.items() if cents]):
            staked = [
                (place, row_nets(game.bet[key], stakes[key], jackpot))
                for place, key in enumerate(enumerator.keys)
                if stakes.get(key)
            ]
            own_mean, own_variance = _moments(
                [
                    (sum([nets[rows[place]] for place, nets in staked]), ways)
                    for rows, ways in self.joint(enumerator).items()
                ]
            )
            mean, variance = mean + own_mean, variance + own_variance
        return mean, variance


def row_nets(bet: Bet, stake: int, jackpot: int) -> dict[str, int]:
    """The gain or loss in cents that each of a bet's rows gives on this stake."""
    return {row.key: Payout.of(bet, row, stake, jackpot).net for row in bet.rows}


def _moments(results: list[tuple[int, int]]) -> tuple[Fraction, Fraction]:
    total = sum([ways for _, ways in results])
    first = sum([net * ways for net, ways in results])
    second = sum([net * net * ways for net, ways in results])
    return Fraction(first, total), Fraction(second * total - first * first, total * total)


@dataclass(frozen=True)
class Outcome:
    """A line of a return table."""

    key: str
    name: str
    pays: Fraction  # net, per unit staked: -1 for a loss
    pays_text: str
    combinations: int
    probability: Fraction

    @property
    def contribution(self) -> Fraction:
        """This line's part of the expected value."""
        return self.pays * self.probability


@dataclass(frozen=True)
class BetOdds:
    """One bet's exact odds."""

    bet: Bet
    ways: Mapping[str, int]  # by row
    jackpot: int

    @cached_property
    def total(self) -> int:
        """The number of all the combinations."""
        return sum(self.ways.values())

    @cached_property
    def ev(self) -> Fraction:
        """The expected net result per unit staked."""
        jackpot, ways = self.jackpot, self.ways
        back = sum([row.pay.cents_back(jackpot) * ways[row.key] for row in self.bet.rows])
        return Fraction(back - DOLLAR * self.total, DOLLAR * self.total)

    @property
    def edge(self) -> Fraction:
        """The house edge; negative when the bet favours the player."""
        return -self.ev

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The return table, in the order of `bet.row`."""
        return tuple(
            Outcome(
                row.key,
                row.name,
                Fraction(row.pay.cents_back(self.jackpot) - DOLLAR, DOLLAR),
                str(row.pay),
                self.ways[row.key],
                Fraction(self.ways[row.key], self.total),
            )
            for row in self.bet.row.values()
        )

    @property
    def variance(self) -> Fraction:
        """The variance of the net result per unit staked."""
        return sum((line.pays * line.contribution for line in self.outcomes), -(self.ev**2))

    @property
    def chances(self) -> Chances:
        """The chances that the bet wins, pushes and loses."""
        ways = [0, 0, 0]
        for row in self.bet.rows:
            back = row.pay.cents_back(self.jackpot)
            ways[(back <= DOLLAR) + (back < DOLLAR)] += self.ways[row.key]
        return Chances(*(Fraction(count, self.total) for count in ways))
