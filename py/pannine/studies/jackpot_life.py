"""A progressive bet over the life of its jackpot."""

from fractions import Fraction
from math import ceil, exp, log1p
from typing import NamedTuple

from pannine.odds.jackpot import JackpotOdds
from pannine.rules.game import Progressive
from pannine.rules.money import DOLLAR
from pannine.studies.scenario import Scenario


class JackpotLife(NamedTuple):
    """Returns are per unit staked and jackpots are cents. A jackpot is None if it is never won."""

    line: JackpotOdds
    terms: Progressive
    main_cost: Fraction  # the required bets' expected loss, per unit on the progressive bet

    @classmethod
    def of(cls, scenario: Scenario) -> "JackpotLife | None":
        """None for a game without a jackpot."""
        line, terms = JackpotOdds.of(scenario.odds), scenario.game.progressive
        if line is None or terms is None:
            return None
        others = (bet for bet in scenario.game.required_bets if bet is not line.bet)
        costs = (scenario.odds[b.key].edge * scenario.stakes.get(b.key, b.minimum) for b in others)
        return cls(line, terms, sum(costs, Fraction(0)) / DOLLAR)

    @property
    def from_seed(self) -> Fraction:
        """The return that the house pays for by restarting the jackpot."""
        return self.line.probability * self.terms.reset / DOLLAR

    @property
    def from_contributions(self) -> Fraction:
        """Every cent that goes into the jackpot comes out again, provided that it can be won."""
        return Fraction(self.terms.contribution if self.line.probability else 0, DOLLAR)

    @property
    def long_run(self) -> Fraction:
        """The return to someone who makes the bet at every jackpot."""
        return self.line.fixed_return + self.from_seed + self.from_contributions

    @property
    def average_win(self) -> Fraction | None:
        """The jackpot's average when it is won."""
        return self.line.average_win(*self.terms)

    @property
    def break_even(self) -> Fraction | None:
        """The jackpot at which the bet alone is fair."""
        return self.line.break_even()

    @property
    def break_even_with_main(self) -> Fraction | None:
        """The jackpot at which the bet and the required bets are fair together."""
        return self.line.break_even(self.main_cost)

    def chance_to_reach(self, jackpot: Fraction) -> float:
        """That a jackpot, from its seed, comes to show `jackpot` before it is won."""
        reset, contribution = self.terms
        if jackpot <= reset:
            return 1
        if not contribution or self.line.probability == 1:
            return 0
        return exp(ceil((jackpot - reset) / contribution) * log1p(-float(self.line.probability)))
