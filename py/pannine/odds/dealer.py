"""The ways the dealer's three cards can fall, after any player hand, in a few additions.

The counts of all the dealer's results are packed into one integer, a lane for each.
Taking the player's cards out of the shoe is inclusion-exclusion: all the dealer's hands, less
those that use one of the player's cards, plus those that use two, less those that use all three.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement, permutations
from operator import mul

from pannine.rules.cards import DECK
from pannine.rules.game import LONGEST_ROUND, MAX_DECKS

# No count exceeds the number of ordered deals from the largest shoe.
LANE_BITS: int = ((len(DECK) * MAX_DECKS) ** LONGEST_ROUND).bit_length()
_LANE_MASK = (1 << LANE_BITS) - 1

# For three particular cards worth i, j and k points: the packed results they give the dealer.
Triples = list[list[list[int]]]


def lane(result: int) -> int:
    """One way of reaching `result`, packed."""
    return 1 << (LANE_BITS * result)


def unpack(packed: int, lanes: int) -> list[int]:
    """The ways of reaching each result."""
    return [packed >> shift & _LANE_MASK for shift in range(0, LANE_BITS * lanes, LANE_BITS)]


def tabulate(values: int, results: Callable[[tuple[int, ...]], int]) -> Triples:
    """`results` for every three of the points below `values`; it must ignore their order."""
    table = [[[0] * values for _ in range(values)] for _ in range(values)]
    for points in combinations_with_replacement(range(values), 3):
        packed = results(points)
        for i, j, k in permutations(points):
            table[i][j][k] = packed
    return table


class DealerWays:
    """Packed dealer results over every three cards of a shoe, given its counts by points."""

    def __init__(self, counts: Sequence[int], triples: Triples) -> None:
        values = range(len(counts))
        # Over the hands that hold two particular cards, then one, then over all hands.
        with_two = [[0] * len(counts) for _ in values]
        for i, j in combinations_with_replacement(values, 2):
            third = triples[i][j]
            with_two[i][j] = with_two[j][i] = sum(map(mul, counts, third)) - third[i] - third[j]
        with_one = [(sum(map(mul, counts, with_two[i])) - with_two[i][i]) // 2 for i in values]
        self._all = sum(map(mul, counts, with_one)) // 3
        self._with_one = with_one
        self._with_two = with_two
        self._with_three = triples

    def from_all(self) -> int:
        """With no card taken out."""
        return self._all

    def without_one(self, i: int) -> int:
        """With one card, worth i points, taken out."""
        return self._all - self._with_one[i]

    def without_two(self, i: int, j: int) -> int:
        """With two cards, worth i and j points, taken out."""
        return self._all - self._with_one[i] - self._with_one[j] + self._with_two[i][j]

    def without_three(self, i: int, j: int, k: int) -> int:
        """With three cards taken out."""
        one, two = self._with_one, self._with_two
        return (
            self._all
            - (one[i] + one[j] + one[k])
            + (two[i][j] + two[i][k] + two[j][k])
            - self._with_three[i][j][k]
        )
