"""Pricing draws: all of them roughly, and exactly only where the difference could matter."""

from math import sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from pannine.studies.counts.approximation import Approximation, ByPile, removal_effects
from pannine.studies.counts.depths import Shares
from pannine.studies.counts.sampling import Draw, Sampler
from pannine.studies.counts.subject import Subject

_EXACT_SHARE = 0.035  # of the draws, beyond each one's least chance
_TRIAL_DRAWS = 20  # that measure how far off the approximation is
_LEAST_CHANCE = 0.015  # of being priced exactly, so that no draw stands for very many
_FAR_BELOW = 0.2  # how much less often a draw is priced if it is surely the house's
_EVEN = 0.25  # keeps some draws at the top of the shoe, where the value hardly moves
_FOR_OTHER_CUTS = 0.15  # as many draws again, for the chart of the gain by cut
_ROUNDING = 1e-6


class PricedDraw(NamedTuple):
    """A draw whose figures are right on average.

    One in so many is priced exactly, and then stands for the approximation's error on them all.
    """

    counts: ByPile
    size: int
    weight: float
    value: float  # the bet's expected result, per unit staked
    advantage: float  # that, where it is above zero
    favourable: float  # 1 where it is, and 0 elsewhere
    stands_for: float = 0  # how many draws, if it was priced exactly
    square: float = 0  # then the mean square of the bet's result


class Pricer:
    """A source of priced draws for one bet, at every depth in `shares` and `other_shares`."""

    def __init__(self, subject: Subject, shares: Shares, other_shares: Shares, seed: str) -> None:
        self._subject, self._size = subject, sum(subject.shoe)
        self.effects = removal_effects(subject.shoe, subject.value)
        self._shares = _mixed(shares, other_shares)
        wanted = _mixed(self._by_promise(shares), self._by_promise(other_shares))
        self._sampler = Sampler(subject.shoe, subject.value(subject.shoe), self.effects, wanted)
        self._rarities = [self._size / held if held else 0 for held in subject.shoe]
        self._approximation = None
        if not subject.quick:
            self._approximation = Approximation(subject.shoe, subject.value, self.effects)
            self._error_scale = self._measure_error(self._approximation, Random(f"trial {seed}"))

    def _by_promise(self, shares: Shares) -> Shares:
        """A bet's variance among shoes with n of N cards unseen goes as (N - n) / n."""
        return {n: share * ((self._size - n) / n + _EVEN) for n, share in shares.items()}

    def _likely_error(self, counts: ByPile, size: int) -> float:
        """The approximation's error up to a factor, which is cubic in how far a shoe strays."""
        strayed = sum(map(mul, map(mul, counts, counts), self._rarities)) / size**2 - 1
        return sqrt(max(_ROUNDING, strayed)) ** 3

    def _measure_error(self, approximation: Approximation, source: Random) -> float:
        draws = self._sampler.draws(source, 8 * _TRIAL_DRAWS)
        errors = [
            (self._subject.value(counts) - approximation(counts)) / self._likely_error(counts, size)
            for counts, size, _ in draws[:_TRIAL_DRAWS]
            if size < self._size
        ]
        return sqrt(sum(error**2 for error in errors) / len(errors)) if errors else 0

    def rough(self, source: Random, tries: int) -> list[PricedDraw]:
        """Draws priced by the approximation alone: good enough to choose by, not to quote."""
        value = self._approximation or self._subject.value
        return [_rough(draw, value(draw.counts)) for draw in self._sampler.draws(source, tries)]

    def priced(self, source: Random, tries: int) -> list[PricedDraw]:
        """New draws, of which enough are priced exactly for their weighted sums to be unbiased."""
        if not self._approximation:
            return [self._exact(_rough(draw, 0), 1) for draw in self._sampler.draws(source, tries)]
        draws = self.rough(source, tries)
        doubts = [self._doubt(draw) for draw in draws]
        scale = _EXACT_SHARE * len(draws) / (sum(doubts) or 1)
        chances = [min(1, _LEAST_CHANCE + scale * doubt) for doubt in doubts]
        return [
            self._exact(draw, 1 / chance) if source.random() < chance else draw
            for draw, chance in zip(draws, chances, strict=True)
        ]

    def _doubt(self, draw: PricedDraw) -> float:
        """How much the answer could gain from pricing this draw exactly."""
        error = self._likely_error(draw.counts, draw.size)
        near = draw.value > -3 * self._error_scale * error
        return draw.weight * self._shares[draw.size] * error * (1 if near else _FAR_BELOW)

    def _exact(self, draw: PricedDraw, stands_for: float) -> PricedDraw:
        value, square = self._subject.moments(draw.counts)
        return draw._replace(
            value=draw.value + stands_for * (value - draw.value),
            advantage=draw.advantage + stands_for * (max(0, value) - draw.advantage),
            favourable=draw.favourable + stands_for * ((value > 0) - draw.favourable),
            stands_for=stands_for,
            square=square,
        )


def _rough(draw: Draw, value: float) -> PricedDraw:
    return PricedDraw(*draw, value, value, 1) if value > 0 else PricedDraw(*draw, value, 0, 0)


def _mixed(main: Shares, other: Shares) -> Shares:
    first, second = sum(main.values()), sum(other.values()) / _FOR_OTHER_CUTS
    return {n: main.get(n, 0) / first + other.get(n, 0) / second for n in sorted({*main, *other})}
