"""Counted outcomes, and their price at a pay table. A changed pay needs no recount."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pannine.rules.bets import Bet, Payout, RowKeys, Stakes
from pannine.rules.facts import Winner
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR


class Chances(NamedTuple):
    """Of one bet."""

    win: Fraction
    push: Fraction
    lose: Fraction


@dataclass(frozen=True, eq=False)
class Tally:
    """In how many equally likely ways each row comes up."""

    # By the rows of the game's `point_bets` together, followed by the road's mark.
    joint: Mapping[RowKeys, int]
    # Each of its `card_bets` is counted apart. One that needs suits which are unknown is absent.
    card_ways: Mapping[str, Mapping[str, int]]

    @cached_property
    def total(self) -> int:
        """The number of all the ways in `joint`."""
        return sum(self.joint.values())

    def price(self, game: Game, jackpot: int) -> dict[str, "BetOdds"]:
        """Each bet's odds at this game's pays, with the jackpot at so many cents."""
        by_bet = dict(self.card_ways)
        for position, bet in enumerate(game.point_bets):
            ways = by_bet[bet.key] = dict.fromkeys(bet.row, 0)
            for outcomes, count in self.joint.items():
                ways[outcomes[position]] += count
        return {
            bet.key: BetOdds(bet, by_bet[bet.key], jackpot)
            for bet in game.bets
            if bet.key in by_bet
        }

    def winners(self) -> dict[Winner, Fraction]:
        """The chance of each mark on the roads."""
        ways = dict.fromkeys(Winner, 0)
        for outcomes, count in self.joint.items():
            ways[Winner(outcomes[-1])] += count
        return {winner: Fraction(count, self.total) for winner, count in ways.items()}

    def results(self, game: Game, stakes: Stakes, jackpot: int) -> dict[int, int]:
        """The ways of each net result, in cents, of the stakes on `point_bets` together."""
        staked = [
            (position, row_nets(bet, stakes[bet.key], jackpot))
            for position, bet in enumerate(game.point_bets)
            if stakes.get(bet.key)
        ]
        ways: dict[int, int] = {}
        for outcomes, count in self.joint.items():
            net = sum([nets[outcomes[position]] for position, nets in staked])
            ways[net] = ways.get(net, 0) + count
        return ways

    def moments(self, game: Game, stakes: Stakes, jackpot: int) -> tuple[Fraction, Fraction]:
        """The mean, in cents, and the variance of the net result of these stakes.

        The variance takes a bet on ranks or suits as independent of the others.
        """
        mean, variance = _moments(list(self.results(game, stakes, jackpot).items()))
        for bet in game.card_bets:
            if stakes.get(bet.key):
                nets, ways = row_nets(bet, stakes[bet.key], jackpot), self.card_ways[bet.key]
                own_mean, own_variance = _moments([(nets[row], ways[row]) for row in ways])
                mean, variance = mean + own_mean, variance + own_variance
        return mean, variance


def row_nets(bet: Bet, stake: int, jackpot: int) -> dict[str, int]:
    """The gain or loss in cents, by row."""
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
        """Of the net result per unit staked."""
        return sum((line.pays * line.contribution for line in self.outcomes), -(self.ev**2))

    @property
    def chances(self) -> Chances:
        """To win, to push and to lose."""
        ways = [0, 0, 0]
        for row in self.bet.rows:
            back = row.pay.cents_back(self.jackpot)
            ways[(back <= DOLLAR) + (back < DOLLAR)] += self.ways[row.key]
        return Chances(*(Fraction(count, self.total) for count in ways))
