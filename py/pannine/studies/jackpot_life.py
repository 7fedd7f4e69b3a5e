"""A progressive bet over the life of its jackpot."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, exp, log1p, sqrt
from typing import NamedTuple

from pannine.odds.enumeration import tally_together
from pannine.odds.jackpot import JackpotOdds
from pannine.rules.bets import LOSE, Bet, Row
from pannine.rules.conditions import Condition, Node
from pannine.rules.game import Progressive
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR
from pannine.rules.pays import WHOLE
from pannine.studies.scenario import Scenario

_STEP = 0.02  # of the jackpot's mean growth between wins
_TAIL = 30  # in about its standard deviations


class JackpotLife(NamedTuple):
    """A progressive bet's long-run figures. Returns are per unit staked, and jackpots cents."""

    line: JackpotOdds
    terms: Progressive
    main_cost: Fraction  # the required bets' expected loss, per unit on the progressive bet
    hit: Fraction  # the chance that a round takes from it
    rivals: tuple[Bet, ...]  # other bets that feed it and can win it, as format 1 allows

    @classmethod
    def of(cls, scenario: Scenario) -> "JackpotLife | None":
        """A scenario's jackpot; None if it has none, or if its figures need unknown suits."""
        game, odds = scenario.game, scenario.odds
        line, terms = JackpotOdds.of(odds), game.progressive
        winners = [bet for bet in game.bets if bet.progressive]
        others = [bet for bet in game.required_bets if not line or bet is not line.bet]
        if line is None or terms is None or any(b.key not in odds for b in winners + others):
            return None
        costs = (odds[b.key].edge * scenario.stakes.get(b.key, b.minimum) for b in others)
        return cls(
            line,
            terms,
            sum(costs, Fraction(0)) / line.bet.maximum,
            _chance_of_any(scenario, winners) if winners[1:] else line.probability,
            tuple(winners[1:]),
        )

    @property
    def growth(self) -> int:
        """The cents that a round adds to the jackpot."""
        staked = sum(bet.maximum for bet in (self.line.bet, *self.rivals))
        return staked // DOLLAR * self.terms.contribution

    @property
    def exact(self) -> bool:
        """Whether the long-run figures are exact. Where a share is paid they are numerical."""
        return all(pay.share == WHOLE or not chance for pay, chance in self.line.tiers)

    @property
    def assumption(self) -> str:
        """What a reader must know of the long-run figures, if anything."""
        if self.rivals:
            return tr(
                "These figures are for {bet}, with every bet that can win the jackpot "
                "made in each round.",
                bet=tr(self.line.bet.name),
            )
        if self.exact:
            return ""
        return tr(
            "Shares of the jackpot are paid, so its long-run figures are numerical and not exact. "
            "A jackpot counts as reached only if no share is won first."
        )

    @property
    def mean_jackpot(self) -> Fraction | None:
        """The jackpot's average when it, or a share of it, is won."""
        if not self.line.probability:
            return None
        between = self.growth / self.hit
        if self.exact or not between:
            return self.terms.reset + between
        tiers = tuple(
            (pay.share / WHOLE, float(chance / self.hit)) for pay, chance in self.line.tiers
        )
        return between * Fraction(_mean_level(float(self.terms.reset / between), tiers))

    @property
    def average_win(self) -> Fraction | None:
        """What the jackpot pays, on average, when it or a share of it is won."""
        mean = self.mean_jackpot
        return mean and mean * self.line.share_won / self.line.probability

    @property
    def from_contributions(self) -> Fraction:
        """Every cent that goes into the jackpot comes out again, provided that it can be won."""
        part = self.line.probability and self.line.probability / self.hit
        return part * self.growth / self.line.bet.maximum

    @property
    def from_seed(self) -> Fraction:
        """The return that the house pays for by bringing the jackpot back up to its reset."""
        won = self.line.share_won * (self.mean_jackpot or 0) / self.line.bet.maximum
        return max(Fraction(0), won - self.from_contributions)

    @property
    def long_run(self) -> Fraction:
        """The return to someone who makes the bet at every jackpot."""
        return self.line.fixed_return + self.from_seed + self.from_contributions

    @property
    def break_even(self) -> Fraction | None:
        """The jackpot at which the bet alone is fair."""
        return self.line.break_even()

    @property
    def break_even_with_main(self) -> Fraction | None:
        """The jackpot at which the bet and the required bets are fair together."""
        return self.line.break_even(self.main_cost)

    def chance_to_reach(self, jackpot: Fraction) -> float:
        """The chance that a jackpot grows from its reset to `jackpot` before any is won."""
        if jackpot <= self.terms.reset:
            return 1
        if not self.growth or self.hit == 1:
            return 0
        return exp(ceil((jackpot - self.terms.reset) / self.growth) * log1p(-float(self.hit)))


def _chance_of_any(scenario: Scenario, bets: list[Bet]) -> Fraction:
    """The chance that at least one of these bets wins the jackpot."""
    trees = (tree for bet in bets for _, tree in bet.settled_by(lambda row: row.pay.jackpot))
    wins = Row("win", "", when=Condition("", Node("or", tuple(trees))))
    either = replace(bets[0], rows=(wins, Row(LOSE, "")), order=("win", LOSE))
    joint = tally_together(scenario.game, scenario.unseen, [either], scenario.draw_chart)
    return Fraction(joint.get(("win",), 0), sum(joint.values()))


@lru_cache(maxsize=8)
def _mean_level(reset: float, tiers: tuple[tuple[float, float], ...]) -> float:
    """The jackpot's stationary mean, in units of its mean growth between wins.

    `tiers` are each share with its part of the wins. The jackpot crosses any level x upwards as
    often as downwards, so its tail T obeys -T'(x) = T(x) - sum of part * T(x / (1 - share)). That
    is integrated from far above down to the reset, where T is 1, by Heun's method.
    """
    usual = sum(share * part for share, part in tiers)
    steps = ceil((1 / usual + _TAIL / sqrt(usual)) / _STEP)
    partial = [(1 / (1 - share), part) for share, part in tiers if share < 1]
    tail = [0.0] * steps + [1.0, 0.0]

    def slope(step: int) -> float:
        falls = tail[step]
        for scale, part in partial:
            above, over = divmod(((reset + step * _STEP) * scale - reset) / _STEP, 1)
            if (at := int(above)) <= steps:
                falls -= part * (tail[at] + over * (tail[at + 1] - tail[at]))
        return falls

    for step in range(steps, 0, -1):
        first = slope(step)
        tail[step - 1] = tail[step] + _STEP * first
        tail[step - 1] = tail[step] + _STEP * (first + slope(step - 1)) / 2
    return reset + _STEP * (sum(tail) / tail[0] - 0.5)
