"""How deep in a shoe its rounds begin."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

# By the number of cards unseen as a round begins: the share of all rounds that begin there.
Shares = Mapping[int, float]


class Depths:
    """Where a shoe's rounds begin, if each round's length is independent of all before it."""

    def __init__(
        self, size: int, lengths: Mapping[int, float], burns: Mapping[int, float] | None
    ) -> None:
        """`lengths` and `burns` give the chance of each number of cards dealt and burned unseen."""
        self._lengths = lengths
        self.mean_length = sum(cards * chance for cards, chance in lengths.items())
        self._burns = burns or {0: 1}
        self._top = size - 1 if burns else size  # the card that sets the burn is seen

    @cached_property
    def _starts(self) -> list[float]:
        """The chance that a round would begin after so many cards, if no cut card stopped it."""
        starts = [1.0]
        for dealt in range(1, self._top + 1):
            earlier = ((dealt - length, chance) for length, chance in self._lengths.items())
            starts.append(sum(starts[at] * chance for at, chance in earlier if at >= 0))
        return starts

    def rounds(self, cut: int) -> dict[int, float]:
        """How many of a shoe's rounds begin with each number unseen. The first is always dealt."""
        rounds = defaultdict(float, {self._top: 1.0})
        for burned, chance in self._burns.items():
            for unseen in range(cut + burned, self._top):
                if start := self._starts[self._top - unseen]:
                    rounds[unseen] += chance * start
        return dict(rounds)

    def shares(self, cut: int) -> Shares:
        """The share of all rounds that begin with each number of cards unseen."""
        rounds = self.rounds(cut)
        total = sum(rounds.values())
        return {unseen: number / total for unseen, number in rounds.items()}
