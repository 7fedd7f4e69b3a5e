"""A seat's totals, which outlive its history: what was won, and what was to be expected."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.figures import nearest
from pannine.play.house import MICRO
from pannine.play.rounds import Round

_CURVE_POINTS = 100


class Expectation(NamedTuple):
    """What a seat could expect of one round, before any fee."""

    mean: int  # under basic strategy, in millionths of a cent
    decision: int  # gained against basic strategy, in millionths of a cent
    variance: int  # in cents squared


class CurvePoint(NamedTuple):
    """A seat's totals after some round, in cents, for the luck chart."""

    rounds: int = 0
    net: int = 0
    expected: int = 0
    variance: int = 0
    at_risk: int = 0  # the loss, had everything been lost
    best_case: int = 0


class Split(NamedTuple):
    """The causes of a result, in cents that add up to it."""

    edge: int
    decisions: int
    fees: int
    bank: int
    luck: int


@dataclass
class Totals:
    """Sums over every round that a seat has played. Expected amounts are millionths of a cent."""

    rounds: int = 0
    staked: int = 0
    net: int = 0
    rebuys: int = 0
    fees: int = 0
    edge: int = 0  # expected of its bets
    decisions: int = 0
    bank: int = 0  # expected of the bets that it covered as the bank
    bank_rounds: int = 0
    bank_at_risk: int = 0
    variance: int = 0
    regret: int = 0  # given up against the best play of each hand
    best_case: int = 0  # the cents that would have been won, had every bet hit its best pay
    curve: list[CurvePoint] = field(default_factory=list)  # thinned as the rounds mount

    def add(self, played: Round, expected: Expectation | None) -> None:
        """Add a finished round. Without an expectation, only what happened is counted."""
        self.rounds += 1
        self.staked += sum(played.stakes.values())
        self.net += played.net
        self.fees += played.fee
        if expected is None:
            return
        if played.bank:
            self.bank += expected.mean
            self.bank_rounds += 1
            self.bank_at_risk += played.bank.at_risk
        else:
            self.edge += expected.mean
        self.best_case += played.best_case
        self.decisions += expected.decision
        self.variance += expected.variance
        stride = 1 << ((self.rounds - 1) // _CURVE_POINTS).bit_length()
        if self.rounds % stride == 0:
            self.curve = [point for point in self.curve if point.rounds % stride == 0]
            self.curve.append(self.latest_point())

    def latest_point(self) -> CurvePoint:
        """The luck chart's point for the last round."""
        expected = nearest(Fraction(self.edge + self.decisions + self.bank, MICRO)) - self.fees
        at_risk = self.staked + self.fees + self.bank_at_risk
        return CurvePoint(self.rounds, self.net, expected, self.variance, at_risk, self.best_case)

    def split(self) -> Split:
        """The net result by its causes. Luck is whatever the others do not explain."""
        expected = (self.edge, self.decisions, self.bank)
        edge, decisions, bank = (nearest(Fraction(amount, MICRO)) for amount in expected)
        luck = self.net - edge - decisions - bank + self.fees
        return Split(edge, decisions, -self.fees, bank, luck)

    def since(self, earlier: "Totals") -> "Totals":
        """What has been added since these totals stood at `earlier`, without a curve."""
        names = vars(self).keys() - {"curve"}
        return Totals(**{name: getattr(self, name) - getattr(earlier, name) for name in names})
