"""The chance of each net result of an evening, of which there may be millions."""

from array import array
from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator, Mapping


class Distribution(Mapping[int, float]):
    """Chances by net result in cents, in two arrays: a dictionary would take six times the room."""

    def __init__(self, in_order: Iterable[tuple[int, float]]) -> None:
        """`in_order` gives each net result with its chance, from the lowest."""
        self._nets, self._chances = array("q"), array("d")
        for net, chance in in_order:
            self._nets.append(net)
            self._chances.append(chance)

    def __len__(self) -> int:
        return len(self._nets)

    def __iter__(self) -> Iterator[int]:
        return iter(self._nets)

    def __getitem__(self, net: int) -> float:
        place = bisect_left(self._nets, net)
        if place == len(self) or self._nets[place] != net:
            raise KeyError(net)
        return self._chances[place]

    def between(self, above: float, up_to: float) -> float:
        """The chance of a result that is more than `above`, and no more than `up_to`."""
        first, end = bisect(self._nets, above), bisect(self._nets, up_to)
        return sum(memoryview(self._chances)[first:end])

    def quantiles(self, shares: Iterable[float]) -> dict[float, int]:
        """For each share, the lowest result that so many evenings end at or below."""
        wanted, found, so_far = sorted(set(shares), reverse=True), {}, 0.0
        for net, chance in zip(self._nets, self._chances, strict=True):
            so_far += chance
            while wanted and so_far > wanted[-1] - 1e-12:
                found[wanted.pop()] = net
        return found | dict.fromkeys(wanted, self._nets[-1])
