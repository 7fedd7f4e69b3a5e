"""The ways that a run of cards gives each outcome, as a polynomial in the shoe's counts.

The order of dealing does not matter to a tally, so there is one term for each multiset of points:
the product of falling factorials of the counts, times the number of its orders that give the
outcome. The terms are packed side by side in long integers, so that one multiplication does the
work of hundreds. docs/mathematics.md has a worked example.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

# A multiset is an integer with a field for the number of cards of each value.
FIELD_BITS = 4
# A coefficient is an integer with a lane for each outcome. Eight cards have 40,320 orders.
LANE_BITS = 16

Terms = dict[int, int]  # coefficients by multiset


def unit(place: int) -> int:
    """The multiset of one card, of the value at this place. Multisets add as numbers do."""
    return 1 << FIELD_BITS * place


def times(left: Iterable[tuple[int, int]], right: Iterable[tuple[int, int]], into: Terms) -> Terms:
    """Add the product of two polynomials to a `defaultdict`."""
    right = list(right)
    for a, x in left:
        for b, y in right:
            into[a + b] += x * y
    return into


@cache
def multisets(places: range, most: int) -> list[list[int]]:
    """Every multiset of up to `most` cards of these values, by size, as `products` orders them."""
    by_size: list[list[int]] = [[0], *[[] for _ in range(most)]]
    for place in places:
        for size in range(most, 0, -1):
            for copies in range(1, size + 1):
                by_size[size] += [rest + copies * unit(place) for rest in by_size[size - copies]]
    return by_size


def products(counts: Sequence[int], most: int) -> list[list[int]]:
    """The ways of dealing each multiset in one given order, by size."""
    by_size: list[list[int]] = [[1], *[[] for _ in range(most)]]
    for count in counts:
        for size in range(most, 0, -1):
            found, falling = by_size[size], 1
            for copies in range(1, size + 1):
                falling *= count - copies + 1
                found += [rest * falling for rest in by_size[size - copies]]
    return by_size


class _Block(NamedTuple):
    """The terms with so many cards of the low values, and the rest of the high ones."""

    low_cards: int
    by_low: bool  # a row for each low multiset, holding every high one; or the reverse
    rows: int
    coefficients: bytes  # row by row, term by term, lane by lane


class Polynomial:
    """The ways of each outcome in a run of `cards` cards, as a function of a shoe's counts."""

    def __init__(self, terms: Mapping[int, int], values: int, cards: int, lanes: int) -> None:
        self._cards, self._lanes, self._half = cards, lanes, values // 2
        lows = multisets(range(self._half), cards)
        highs = multisets(range(self._half, values), cards)
        width = lanes * LANE_BITS // 8
        self._blocks = []
        for low_cards, (low, high) in enumerate(zip(lows, highs[::-1], strict=True)):
            rows, across = (low, high) if len(low) > len(high) else (high, low)
            packed = [terms.get(a + b, 0).to_bytes(width, "little") for a in rows for b in across]
            if packed:
                self._blocks.append(_Block(low_cards, rows is low, len(rows), b"".join(packed)))
        self._lane_bytes = 0
        self._rows: list[list[int]] = []

    def ways(self, counts: Sequence[int]) -> list[int]:
        """The ways of each outcome, from a shoe with so many cards of each value."""
        # No lane, nor any partial sum in it, can outgrow the number of all the runs of cards.
        largest = max(sum(counts), self._cards, 1) ** self._cards
        if (needed := max(LANE_BITS, largest.bit_length() + 7) // 8) > self._lane_bytes:
            self._widen(needed)
        lane, cards = self._lane_bytes, self._cards
        term = lane * self._lanes
        lows, highs = products(counts[: self._half], cards), products(counts[self._half :], cards)
        total = 0
        for block, rows in zip(self._blocks, self._rows, strict=True):
            low, high = lows[block.low_cards], highs[cards - block.low_cards]
            down, across = (low, high) if block.by_low else (high, low)
            total += sum(map(mul, across, _split(sum(map(mul, down, rows)), term, len(across))))
        return _split(total, lane, self._lanes)

    def _widen(self, lane_bytes: int) -> None:
        self._lane_bytes, self._rows = lane_bytes, []
        for block in self._blocks:
            narrow = block.coefficients
            wide = bytearray(len(narrow) // 2 * lane_bytes)
            wide[::lane_bytes], wide[1::lane_bytes] = narrow[::2], narrow[1::2]
            self._rows.append(_cut(wide, len(wide) // block.rows))


def _split(packed: int, width: int, parts: int) -> list[int]:
    return _cut(packed.to_bytes(width * parts, "little"), width)


def _cut(data: bytes | bytearray, width: int) -> list[int]:
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
