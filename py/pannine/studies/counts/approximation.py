"""A bet's value from any part of a shoe, guessed from the effects of removing one card and two.

The value is an average over runs of the unseen cards, so it splits into terms for single cards,
for pairs, for triples and so on (Hoeffding's decomposition). These are the first two, exactly.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from operator import mul

ByPile = Sequence[int]  # the cards in each pile: a tag's, a rank's or a single card's
Value = Callable[[ByPile], float]


def _without(shoe: ByPile, *piles: int) -> list[int]:
    return [number - piles.count(pile) for pile, number in enumerate(shoe)]


def removal_effects(shoe: ByPile, value: Value) -> list[float]:
    """The change in `value` when one card of each pile goes; 0 for a pile that is not there."""
    whole = value(shoe)
    return [value(_without(shoe, pile)) - whole if held else 0 for pile, held in enumerate(shoe)]


class Approximation:
    """A quick stand-in for a bet's `value`, which is exact while at most two cards are gone."""

    def __init__(self, shoe: ByPile, value: Value, effects: Sequence[float]) -> None:
        size, self._whole = sum(shoe), value(shoe)
        self._singles = [-(size - 1) * effect for effect in effects]
        self._pairs = [[0.0] * (pile + 1) for pile in range(len(shoe))]
        for first, second in combinations_with_replacement(range(len(shoe)), 2):
            if min(left := _without(shoe, first, second)) >= 0:
                singly = (effects[first] + effects[second]) * (size - 1) / (size - 2)
                jointly = (value(left) - self._whole - singly) * (size - 2) * (size - 3)
                self._pairs[second][first] = jointly / 2 if first == second else jointly
        self._own = [row[-1] for row in self._pairs]  # a card makes no pair with itself

    def __call__(self, unseen: ByPile) -> float:
        size = sum(unseen)
        rows = [sum(map(mul, row, unseen)) for row in self._pairs]
        pairs = sum(map(mul, rows, unseen)) - sum(map(mul, self._own, unseen))
        return self._whole + (sum(map(mul, self._singles, unseen)) + pairs / (size - 1)) / size
