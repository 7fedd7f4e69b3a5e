"""A progressive bet over the life of its meter."""

from fractions import Fraction
from math import ceil, exp, log1p
from typing import NamedTuple

from pannine.odds.jackpot import JackpotOdds
from pannine.odds.lab.scenario import Scenario
from pannine.rules.game import Progressive
from pannine.rules.money import DOLLAR


class MeterStudy(NamedTuple):
    """Returns are per unit staked and meters are cents. A meter is None if it is never won."""

    line: JackpotOdds
    terms: Progressive
    main_cost: Fraction  # the main bet's expected loss, per unit on the progressive bet

    @classmethod
    def of(cls, scenario: Scenario) -> "MeterStudy | None":
        """None for a game without a jackpot."""
        line, terms = JackpotOdds.of(scenario.odds), scenario.game.progressive
        if line is None or terms is None:
            return None
        main = scenario.game.main_bet.key
        return cls(line, terms, scenario.odds[main].edge * scenario.stakes[main] / DOLLAR)

    @property
    def from_seed(self) -> Fraction:
        """The return that the house pays for by restarting the meter."""
        return self.line.probability * self.terms.reset / DOLLAR

    @property
    def from_contributions(self) -> Fraction:
        """Every cent that goes into the meter comes out again, provided that it can be won."""
        return Fraction(self.terms.contribution if self.line.probability else 0, DOLLAR)

    @property
    def long_run(self) -> Fraction:
        """The return to someone who makes the bet at every meter."""
        return self.line.fixed_return + self.from_seed + self.from_contributions

    @property
    def average_win(self) -> Fraction | None:
        """The meter's average when it is won."""
        return self.line.average_win(*self.terms)

    @property
    def break_even(self) -> Fraction | None:
        """The meter at which the bet alone is fair."""
        return self.line.break_even()

    @property
    def break_even_with_main(self) -> Fraction | None:
        """The meter at which the bet and the main bet are fair together."""
        return self.line.break_even(self.main_cost)

    def chance_to_reach(self, meter: Fraction) -> float:
        """That a meter, from its seed, comes to show `meter` before it is won."""
        reset, contribution = self.terms
        if meter <= reset:
            return 1
        if not contribution or self.line.probability == 1:
            return 0
        return exp(ceil((meter - reset) / contribution) * log1p(-float(self.line.probability)))
