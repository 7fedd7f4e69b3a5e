"""Counted outcomes, and their price at a pay table. A changed pay needs no recount."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from pannine.rules.game import Bet, Game
from pannine.rules.money import DOLLAR
from pannine.rules.settlement import Stakes

Outcomes = tuple[str, ...]  # one row of each bet, in the game's order


@dataclass(frozen=True, eq=False)
class Tally:
    """In how many equally likely ways each set of outcomes happens together."""

    joint: Mapping[Outcomes, int]
    # A bet that uses only some of the cards is counted once for each way the others can fall.
    repeats: Mapping[str, int] | None = None

    @cached_property
    def total(self) -> int:
        """The number of all the ways."""
        return sum(self.joint.values())

    def price(self, game: Game, jackpot: int) -> dict[str, "BetOdds"]:
        """Each bet's odds at this game's pays, with the meter at `jackpot` cents."""
        priced = {}
        for position, bet in enumerate(game.bets):
            ways = dict.fromkeys(bet.row, 0)
            for outcomes, count in self.joint.items():
                ways[outcomes[position]] += count
            if self.repeats and (repeats := self.repeats.get(bet.key)):
                ways = {row: count // repeats for row, count in ways.items()}
            priced[bet.key] = BetOdds(bet, ways, jackpot)
        return priced

    def results(self, game: Game, stakes: Stakes, jackpot: int) -> dict[int, int]:
        """The ways of each net result, in cents, of these stakes together."""
        staked = [
            (position, bet.row, stakes[bet.key] // DOLLAR)
            for position, bet in enumerate(game.bets)
            if stakes.get(bet.key)
        ]
        ways: dict[int, int] = {}
        for outcomes, count in self.joint.items():
            net = 0
            for position, rows, units in staked:
                net += units * (rows[outcomes[position]].cents_back(jackpot) - DOLLAR)
            ways[net] = ways.get(net, 0) + count
        return ways

    def moments(self, game: Game, stakes: Stakes, jackpot: int) -> tuple[Fraction, Fraction]:
        """The mean, in cents, and the variance of the net result of these stakes together."""
        results = self.results(game, stakes, jackpot).items()
        first = sum(net * ways for net, ways in results)
        second = sum(net * net * ways for net, ways in results)
        total = self.total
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
        back = sum(row.cents_back(self.jackpot) * self.ways[row.key] for row in self.bet.rows)
        return Fraction(back - DOLLAR * self.total, DOLLAR * self.total)

    @property
    def edge(self) -> Fraction:
        """The house edge; negative when the bet favours the player."""
        return -self.ev

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The return table."""
        return tuple(
            Outcome(
                row.key,
                row.name,
                Fraction(row.cents_back(self.jackpot) - DOLLAR, DOLLAR),
                self.bet.pays(row),
                self.ways[row.key],
                Fraction(self.ways[row.key], self.total),
            )
            for row in self.bet.rows
        )

    @property
    def variance(self) -> Fraction:
        """Of the net result per unit staked."""
        return sum((line.pays * line.contribution for line in self.outcomes), -(self.ev**2))

    @property
    def chances(self) -> tuple[Fraction, Fraction, Fraction]:
        """To win, to push and to lose."""
        ways = [0, 0, 0]
        for row in self.bet.rows:
            back = row.cents_back(self.jackpot)
            ways[(back <= DOLLAR) + (back < DOLLAR)] += self.ways[row.key]
        win, push, lose = (Fraction(count, self.total) for count in ways)
        return win, push, lose
