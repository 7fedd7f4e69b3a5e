"""The range that luck allows for the average of a bet over so many independent rounds.

A rare large pay makes the average lopsided, and the normal curve would then reach below −100%.
So the largest pays are enumerated, binomially, until what is left is near enough to normal.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import erf, exp, lgamma, log, log1p, pi, sqrt
from typing import NamedTuple

from pannine.odds.tally import BetOdds

_NEGLIGIBLE = 1e-7
_FEWEST_NORMAL = 30  # rounds
_MOST_SKEW, _MOST_KURTOSIS = 0.4, 0.5
_HALVINGS = 24

PayChances = Sequence[tuple[float, float]]  # net results per unit staked, each with its chance


class _Curve(NamedTuple):
    """A nearly normal part of the total's distribution; with no deviation, a single total."""

    chance: float
    mean: float
    deviation: float = 0
    skew: float = 0

    def up_to(self, total: float) -> float:
        if not self.deviation:
            return self.chance * (self.mean <= total)
        # The first term of Edgeworth's series allows for the skew.
        z = (total - self.mean) / self.deviation
        bend = self.skew * (z * z - 1) / 6 * exp(-z * z / 2) / sqrt(2 * pi)
        return self.chance * ((1 + erf(z / sqrt(2))) / 2 - bend)


def luck_band(odds: BetOdds, rounds: int, tail: float = 0.025) -> tuple[float, float]:
    """The average falls below the first figure, or above the second, with at most `tail` each."""
    chances: dict[float, float] = defaultdict(float)
    for line in odds.outcomes:
        if line.combinations:
            chances[float(line.pays)] += float(line.probability)
    return _band(tuple(sorted(chances.items(), reverse=True)), rounds, tail)


@lru_cache(maxsize=256)
def _band(pays: PayChances, rounds: int, tail: float) -> tuple[float, float]:
    curves = sorted(_curves(pays, rounds), key=lambda curve: curve.mean)
    whole = sum(curve.chance for curve in curves)
    low, high = (_quantile(curves, whole * share) / rounds for share in (tail, 1 - tail))
    return max(low, pays[-1][0]), min(high, pays[0][0])


def _curves(pays: PayChances, rounds: int) -> Iterator[_Curve]:
    states = {(rounds, 0.0): 1.0}  # by the rounds left for the smaller pays, and the total so far
    for place, (pay, chance) in enumerate(pays):
        rest = sum(chance for _, chance in pays[place:])
        mean = sum(pay * chance for pay, chance in pays[place:]) / rest
        second, third, fourth = (
            sum((pay - mean) ** power * chance for pay, chance in pays[place:]) / rest
            for power in (2, 3, 4)
        )
        if place == len(pays) - 1:
            yield from (_Curve(p, total + left * pay) for (left, total), p in states.items())
            return
        skew, kurtosis = third / second**1.5, fourth / second**2 - 3
        enough = max(_FEWEST_NORMAL, (skew / _MOST_SKEW) ** 2, kurtosis / _MOST_KURTOSIS)
        after: dict[tuple[int, float], float] = defaultdict(float)
        for (left, total), likelihood in states.items():
            if left >= enough:
                yield _Curve(
                    likelihood, total + left * mean, sqrt(left * second), skew / sqrt(left)
                )
                continue
            for hits, share in _likely_hits(left, chance / rest):
                if likelihood * share > _NEGLIGIBLE:
                    after[left - hits, total + hits * pay] += likelihood * share
        states = after


@lru_cache(maxsize=512)
def _likely_hits(trials: int, chance: float) -> list[tuple[int, float]]:
    mean, reach = trials * chance, 6 + 6 * sqrt(trials * chance * (1 - chance))
    hits = range(max(0, int(mean - reach)), min(trials, int(mean + reach)) + 1)
    return [(number, binomial(trials, chance, number)) for number in hits]


def binomial(trials: int, chance: float, hits: int) -> float:
    """The chance of exactly so many hits."""
    if not 0 < chance < 1:
        return float(hits == (trials if chance else 0))
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    return exp(ways + hits * log(chance) + (trials - hits) * log1p(-chance))


def _quantile(curves: Sequence[_Curve], share: float) -> float:
    if not any(curve.deviation for curve in curves):
        reached = zip(curves, accumulate(curve.chance for curve in curves), strict=True)
        return next(curve.mean for curve, so_far in reached if so_far >= share)
    # The search ends short of an unlikely jackpot, which would make it coarse.
    so_far = list(accumulate(curve.chance for curve in curves))
    likely = curves[: 1 + bisect_left(so_far, (share + so_far[-1]) / 2)]
    low = min(curve.mean - 6 * curve.deviation for curve in curves)
    high = max(curve.mean + 6 * curve.deviation for curve in likely)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if sum([curve.up_to(middle) for curve in curves]) < share:
            low = middle
        else:
            high = middle
    return high
