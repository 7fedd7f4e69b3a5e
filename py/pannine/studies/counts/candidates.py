"""Balanced tags that follow a bet's effects of removal most closely."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import permutations
from math import gcd, sqrt

from pannine.odds.card_count import Tags


def correlation(deck: Sequence[int], effects: Sequence[float], tags: Sequence[int]) -> float:
    """The betting correlation: Pearson's, between tags and effects, over the cards of a deck."""

    def covariance(first: Sequence[float], second: Sequence[float]) -> float:
        means = [sum(n * x for n, x in zip(deck, xs, strict=True)) for xs in (first, second)]
        products = sum(n * x * y for n, x, y in zip(deck, first, second, strict=True))
        return products - means[0] * means[1] / sum(deck)

    spreads = covariance(effects, effects) * covariance(tags, tags)
    return covariance(effects, tags) / sqrt(spreads) if spreads > 0 else 0


def candidates(deck: Sequence[int], effects: Sequence[float], level: int, most: int) -> list[Tags]:
    """The best by betting correlation, among tags no larger than `level` that sum to zero.

    Of two part-made counts with the same sum and sum of squares, the one that agrees better with
    the effects does so however both are finished. So only that one is carried on.
    """
    unit = gcd(*deck)
    partial: dict[tuple[int, int], tuple[float, Tags]] = {(0, 0): (0, ())}
    for pile, effect in enumerate(effects):
        weight, to_come = deck[pile] // unit, level * sum(deck[pile + 1 :]) // unit
        longer: dict[tuple[int, int], tuple[float, Tags]] = {}
        for tag in _tags_worth_trying(effect, level) if weight else (0,):
            step, square, gain = weight * tag, weight * tag * tag, weight * tag * effect
            for (total, squares), (agreement, tags) in partial.items():
                if abs(total + step) <= to_come:
                    key = total + step, squares + square
                    if key not in longer or longer[key][0] < agreement + gain:
                        longer[key] = agreement + gain, (*tags, tag)
        partial = longer
    scored = [
        (agreement / sqrt(squares), tags)
        for (_, squares), (agreement, tags) in partial.items()
        if agreement > 0 and gcd(*tags) == 1
    ]
    return [tags for _, tags in nlargest(most, scored)]


def _tags_worth_trying(effect: float, level: int) -> range:
    """A tag far on the wrong side of zero can never be part of a close fit."""
    return range(-1 if effect > 0 else -level, (1 if effect < 0 else level) + 1)


def neighbours(
    deck: Sequence[int], effects: Sequence[float], tags: Tags, level: int, most: int
) -> list[Tags]:
    """The best by betting correlation of the counts that move one point between two tags."""
    near = [
        tuple(tag + (pile == up) - (pile == down) for pile, tag in enumerate(tags))
        for up, down in permutations(range(len(tags)), 2)
        if deck[up] == deck[down] > 0 and tags[up] < level and tags[down] > -level
    ]
    return nlargest(most, filter(any, near), key=lambda tags: correlation(deck, effects, tags))
