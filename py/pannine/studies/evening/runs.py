"""Chances of evenly spaced net results, packed side by side in one integer.

Each chance is a fixed-point number in a lane of its own, so one addition or multiplication of
the integer does the work of thousands. In the browser that is twenty times as quick as floats.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

# A lane has room for a chance times a weight. What rounding drops is under 1e-10 in all.
_CHANCE_BITS, _WEIGHT_BITS = 66, 52
_BYTES = 15
_LANE = 8 * _BYTES
_CERTAIN = 1 << _CHANCE_BITS
_WIDEST_GAP = 256  # of results that cannot occur, inside one run
_LONGEST = 1_000_000  # results in one run


class TooLongError(Exception):
    """An exact evening would not fit in a phone's memory."""


class Run(NamedTuple):
    """The net result `start + i * stride` has `weight` times the chance in lane `i`."""

    start: int
    stride: int  # 0 for a lone result
    lanes: int
    weight: float

    @classmethod
    def lone(cls, net: int, chance: float) -> "Run":
        """A run of one result."""
        return cls(net, 0, _CERTAIN, chance)

    @property
    def size(self) -> int:
        """How many net results the run spans."""
        return -(-self.lanes.bit_length() // _LANE)

    @property
    def end(self) -> int:
        """The run's highest net result."""
        return self.start + self.stride * (self.size - 1)

    @property
    def mass(self) -> float:
        """The sum of the run's chances."""
        return self.weight * self.folded(1).lanes / _CERTAIN

    def split(self, net: int) -> tuple["Run | None", "Run | None"]:
        """The run's results below `net`, and the rest. Either part is None if it is empty."""
        start, stride, lanes, weight = self
        if net <= start:
            return None, self
        if net > self.end:
            return self, None
        below = -((start - net) // stride)
        low, high = _halves(lanes, below)
        rest = Run(start + below * stride, stride, high, weight)
        return Run(start, stride, low, weight) if low else None, rest

    def folded(self, period: int) -> "Run":
        """The run with every block of `period` results added to its first block."""
        lanes, blocks = self.lanes, -(-self.size // period)
        while blocks > 1:
            blocks -= blocks // 2
            lanes = sum(_halves(lanes, blocks * period))
        return Run(self.start, self.stride, lanes, self.weight)

    def mean_block(self, period: int) -> float:
        """The sum of each chance times the number, from 0, of its block of `period` results."""
        lanes, moments, blocks = self.lanes, 0, -(-self.size // period)
        while blocks > 1:
            blocks -= blocks // 2
            low, high = _halves(lanes, blocks * period)
            lanes, moments = low + high, sum(_halves(moments, blocks * period)) + blocks * high
        return Run(0, 1, moments, self.weight).mass

    def respaced(self, stride: int, earlier: int = 0) -> "Run":
        """The run at a `stride` that divides its own, beginning so many results `earlier`."""
        spread = self.spread(1, self.stride // stride - 1) if self.stride > stride else self
        return Run(
            self.start - earlier * stride, stride, spread.lanes << earlier * _LANE, self.weight
        )

    def spread(self, period: int, gap: int) -> "Run":
        """The run with `gap` impossible results inserted after each block of `period`."""
        if self.size // period * (period + gap) > _LONGEST:
            raise TooLongError
        packed, block = self._bytes(), period * _BYTES
        blocks = [packed[at : at + block] for at in range(0, len(packed), block)]
        joined = bytes(gap * _BYTES).join(blocks) if len(blocks) > 1 else packed
        return Run(self.start, self.stride, int.from_bytes(joined, "little"), self.weight)

    def chances(self) -> Iterator[tuple[int, float]]:
        """Each of the run's results that can occur, with its chance."""
        packed, unit = self._bytes(), self.weight / _CERTAIN
        for place, at in enumerate(range(0, len(packed), _BYTES)):
            if lane := int.from_bytes(packed[at : at + _BYTES], "little"):
                yield self.start + place * self.stride, lane * unit

    def _bytes(self) -> bytes:
        return self.lanes.to_bytes(self.size * _BYTES, "little")


def _halves(lanes: int, first: int) -> tuple[int, int]:
    bits = first * _LANE
    return lanes & (1 << bits) - 1, lanes >> bits


def merged(runs: Sequence[Run]) -> Iterator[Run]:
    """The same chances in runs that do not overlap, from the lowest."""
    if len(runs) < 2:
        yield from runs
        return
    ordered = sorted(runs, key=lambda run: run.start)
    widest = _WIDEST_GAP * _common_stride(ordered)
    cluster: list[Run] = []
    end = ordered[0].start
    for run in ordered:
        if run.start > end + widest:
            yield from _added(cluster, end)
            cluster = []
        cluster.append(run)
        end = max(end, run.end)
    yield from _added(cluster, end)


def _common_stride(runs: Sequence[Run]) -> int:
    first = runs[0].start
    return gcd(*[run.stride for run in runs], *[run.start - first for run in runs])


def _added(ordered: Sequence[Run], end: int) -> list[Run]:
    """One run, from its first result that can occur; none if all its chances round to nothing."""
    if len(ordered) == 1:
        return list(ordered)
    start, stride = ordered[0].start, _common_stride(ordered)
    size = (end - start) // (stride or 1) + 1
    if size > _LONGEST:
        raise TooLongError
    lanes = _weighted_sum(ordered, stride or 1) >> _WEIGHT_BITS & _chance_bits(size.bit_length())
    if not lanes & _chance_bits(0):
        if not lanes:
            return []
        empty = ((lanes ^ lanes - 1).bit_length() - 1) // _LANE
        start, lanes = start + empty * stride, lanes >> empty * _LANE
    return [Run(start, stride, lanes, 1)]


def _weighted_sum(ordered: Sequence[Run], stride: int) -> int:
    """The runs' lanes times their weights, summed by halves so that short runs meet first."""
    if len(ordered) == 1:
        run = ordered[0].respaced(stride) if ordered[0].stride > stride else ordered[0]
        return run.lanes * round(run.weight * (1 << _WEIGHT_BITS))
    half = len(ordered) // 2
    shift = (ordered[half].start - ordered[0].start) // stride * _LANE
    return _weighted_sum(ordered[:half], stride) + (_weighted_sum(ordered[half:], stride) << shift)


@lru_cache(maxsize=24)
def _chance_bits(doublings: int) -> int:
    """A mask of the bits that hold the chance, in each of `2 ** doublings` lanes."""
    if not doublings:
        return (1 << _LANE - _WEIGHT_BITS) - 1
    half = _chance_bits(doublings - 1)
    return half | half << (_LANE << doublings - 1)
