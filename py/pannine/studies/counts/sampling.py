"""Importance sampling of a round's unseen cards, with no dealing.

Every set of so many cards is as likely to be the unseen ones as any other. So each card is kept
with some chance, which makes each pile's number binomial, and the likelihood ratio is the
sample's weight: deep shoes are sampled more often than they come, and so are those rich in the
cards that help.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate
from math import asin, ceil, exp, lgamma, log, log1p, sin, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from pannine.studies.counts.approximation import ByPile
from pannine.studies.counts.depths import Shares

_UNLOADED = 0.3  # of the draws: they find the good shoes that the effects of removal do not foresee
# In standard deviations: the furthest that a draw is loaded, the step between the depths that are
# aimed at, how far from its depth a draw may land, and how much of a binomial is tabulated.
_HEAVIEST_LOAD = 3.5
_STEP = 1.5
_REACH = 3
_TAILS = 9


class Draw(NamedTuple):
    """One sample of the unseen cards, with the weight that undoes its being oversampled."""

    counts: ByPile
    size: int
    weight: float


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _binomial_bounds(trials: int, log_odds: float) -> tuple[int, list[float]]:
    """The least number worth tabulating, and the cumulative chances from there."""
    chance = 1 / (1 + exp(-log_odds))
    middle, reach = trials * chance, _TAILS * (sqrt(trials * chance * (1 - chance)) + 1)
    least, most = max(0, int(middle - reach)), min(trials, int(middle + reach))
    term = exp(_log_choose(trials, least) + least * log_odds - trials * log1p(exp(log_odds)))
    terms, odds = [], exp(log_odds)
    for number in range(least, most):
        terms.append(term)
        term *= odds * (trials - number) / (number + 1)
    return least, list(accumulate(terms))


class _Aim:
    """One proposal distribution, by exponential tilting.

    The log-odds of keeping a card are `base` plus `load` times its help.
    """

    def __init__(self, shoe: ByPile, helps: Sequence[float], size: float, load: float) -> None:
        self._shoe, self.load, self.base = shoe, load, log(size / (sum(shoe) - size))
        for _ in range(3):  # towards the base that keeps `size` cards on average
            chances = [1 / (1 + exp(-self.base - load * help_)) for help_ in helps]
            kept = sum(map(mul, shoe, chances))
            self.base += log(size * (sum(shoe) - kept) / (kept * (sum(shoe) - size)))
        self._log_odds = [self.base + load * help_ for help_ in helps]
        self.log_total = sum(map(mul, shoe, (log1p(exp(odds)) for odds in self._log_odds)))

    @cached_property
    def bounds(self) -> list[tuple[int, list[float]]]:
        # Many piles are alike, such as the four suits of a rank.
        return list(map(cache(_binomial_bounds), self._shoe, self._log_odds))


class Sampler:
    """A defensive mixture of proposals for every depth in `wanted`, in about those shares."""

    def __init__(
        self, shoe: ByPile, value: float, effects: Sequence[float], wanted: Shares
    ) -> None:
        """Aim the proposals, given the bet's `value` from the full shoe and its `effects`."""
        size = self._size = sum(shoe)
        spread = sqrt(sum(n * effect**2 for n, effect in zip(shoe, effects, strict=True)) / size)
        self._helps = [-effect / spread if spread else 0 for effect in effects]
        self._aims: list[tuple[_Aim, range]] = []
        chances = []
        for middle, share, reach in _rungs(size, wanted):
            deviation = sqrt(middle * (size - middle) / size)
            # How many standard deviations of the bet's value here lie between it and zero.
            gap = -value / (spread * size * deviation / middle) if spread else 0
            shift = min(_HEAVIEST_LOAD, (gap + sqrt(gap**2 + 6)) / 2)
            for load, part in ((0, _UNLOADED), (min(1, shift / deviation), 1 - _UNLOADED)):
                self._aims.append((_Aim(shoe, self._helps, middle, load), reach))
                chances.append(share * part)
        total = sum(chances)
        self._chances = [chance / total for chance in chances]
        self._bounds = list(accumulate(self._chances))[:-1]
        self._densities = {unseen: self._density(unseen) for unseen in wanted}

    def _density(self, unseen: int) -> list[tuple[float, float]]:
        """The `a` and `b` of each aim at this depth, which oversamples by exp(a + b * help)."""
        ways = _log_choose(self._size, unseen)
        return [
            (log(chance) + ways + aim.base * unseen - aim.log_total, aim.load)
            for (aim, reach), chance in zip(self._aims, self._chances, strict=True)
            if unseen in reach
        ]

    def draws(self, source: Random, tries: int) -> list[Draw]:
        """Sample the unseen cards `tries` times. A try at a depth that is not wanted is dropped."""
        random, draws = source.random, []
        for _ in range(tries):
            aim, reach = self._aims[bisect(self._bounds, random())]
            counts = [least + bisect(bounds, random()) for least, bounds in aim.bounds]
            size = sum(counts)
            if size in reach and (density := self._densities.get(size)):
                help_ = sum(map(mul, counts, self._helps))
                overdrawn = sum([exp(a + b * help_) for a, b in density])
                draws.append(Draw(counts, size, 1 / (tries * overdrawn)))
        return draws


def _rungs(size: int, wanted: Shares) -> list[tuple[float, float, range]]:
    """Depths to aim at, each with its part of `wanted` and the numbers unseen that it serves."""

    def angle(unseen: float) -> float:  # on this scale a binomial's deviation is always 1
        return 2 * sqrt(size) * asin(sqrt(unseen / size))

    parts: dict[int, float] = {}
    for unseen, share in wanted.items():
        step = round(angle(unseen) / _STEP)
        parts[step] = parts.get(step, 0) + share
    rungs = []
    for step, share in sorted(parts.items()):
        middle = min(size - 0.5, max(0.5, size * sin(step * _STEP / (2 * sqrt(size))) ** 2))
        reach = _REACH * sqrt(middle * (size - middle) / size) + 1
        rungs.append((middle, share, range(int(middle - reach), ceil(middle + reach) + 1)))
    return rungs
