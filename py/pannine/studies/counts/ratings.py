"""What a counter wins, summed over independent batches of draws, whose spread gives the errors."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import mul
from typing import TypedDict

from pannine.odds.card_count import Count, Tags
from pannine.studies.counts.depths import Shares
from pannine.studies.counts.pricing import PricedDraw
from pannine.studies.counts.subject import Subject
from pannine.studies.intervals import Estimate, Ratio, clamped

NEGLIGIBLE_GAIN = 0.001  # units per 100 rounds
_RAREST_TRUE_COUNT = 0.001  # of rounds
_FEWEST_BATCHES = 8  # from which a true count's edge is given an error


class Rating(TypedDict):
    """How often a counter makes one bet, and what that bet alone then wins."""

    share: Estimate  # of rounds bet
    edge: Estimate | None  # the mean advantage in them; None if there are none
    gain: Estimate  # units per 100 rounds dealt
    square: Estimate | None  # the mean square of the bet's result in them
    by_cut: list[tuple[int, Estimate]]  # the gain


class CountRating(Rating):
    """A card count's tags and trigger, with how often it makes the bet and what it wins."""

    tags: Sequence[int]
    trigger: int
    correlation: float  # between the tags and the effects of removal
    of_perfect: Estimate | None  # the share of the perfect counter's gain, if there is one
    by_true_count: list[tuple[int, Estimate, Estimate]]  # rounded down; its share; the advantage


def count_of(rating: CountRating) -> Count:
    """The count that was rated."""
    return Count(tuple(rating["tags"]), rating["trigger"])


def true_counts(subject: Subject, tags: Tags, draws: Sequence[PricedDraw]) -> list[int]:
    """Each draw's true count, rounded down, which loses nothing against a whole trigger."""
    whole, deck = sum(map(mul, tags, subject.shoe)), sum(subject.deck)
    return [(whole - sum(map(mul, tags, draw.counts))) * deck // draw.size for draw in draws]


def best_trigger(
    subject: Subject, tags: Tags, draws: Sequence[PricedDraw], gains: Sequence[float]
) -> tuple[float, int]:
    """The most that these tags win on these draws, and the trigger that wins it."""
    at: dict[int, float] = defaultdict(float)
    for true_count, gain in zip(true_counts(subject, tags, draws), gains, strict=True):
        at[true_count] += gain
    best, total = (0.0, max(at, default=0) + 1), 0.0
    for true_count in sorted(at, reverse=True):
        total += at[true_count]
        best = max(best, (total, true_count))
    return best


class Ledger:
    """The running totals from which a counter's rating is estimated."""

    def __init__(self, shares: Mapping[int, Shares], cut: int) -> None:
        """`shares` has the depths of the rounds for each cut, `cut` among them."""
        self._shares, self._cut = shares, cut
        self._by_cut = {cut: Ratio() for cut in shares}
        self._share, self._edge, self._square = Ratio(), Ratio(), Ratio()

    def add(self, bets: Sequence[tuple[PricedDraw, float, float]]) -> float:
        """Take in a batch's draws, each with how far it is bet and to what gain. Gives the gain."""
        won = [(draw.size, draw.weight * gain) for draw, _, gain in bets]
        gains = {
            cut: sum([shares.get(size, 0) * gain for size, gain in won])
            for cut, shares in self._shares.items()
        }
        for cut, gain in gains.items():
            self._by_cut[cut].add(100 * gain, 1)
        shares = self._shares[self._cut]
        share = squares = squared = 0.0
        for draw, bet, _ in bets:
            weight = draw.weight * shares.get(draw.size, 0)
            share += weight * bet
            if bet > 0:
                squares += weight * draw.stands_for * draw.square
                squared += weight * draw.stands_for
        self._share.add(share, 1)
        self._edge.add(gains[self._cut], share)
        self._square.add(squares, squared)
        return gains[self._cut]

    @property
    def gain(self) -> Estimate:
        """The units won per 100 rounds, at the table's own cut."""
        return self._by_cut[self._cut].estimate()

    def rating(self) -> Rating:
        """The counter's rating from the batches so far."""
        return {
            "share": clamped(self._share.estimate(), 0, 1),
            "edge": self._edge.estimate() if self._edge.bottom > 0 else None,
            "gain": self.gain,
            "square": clamped(self._square.estimate(), 0) if self._square.bottom > 0 else None,
            "by_cut": [(cut, ratio.estimate()) for cut, ratio in sorted(self._by_cut.items())],
        }


class CountLedger:
    """The running totals of a counter with tags."""

    def __init__(
        self, subject: Subject, count: Count, shares: Mapping[int, Shares], cut: int
    ) -> None:
        self._subject, self.count, self._shares = subject, count, shares[cut]
        self._ledger, self._of_perfect = Ledger(shares, cut), Ratio()
        self._batches = 0
        self._met: Counter[int] = Counter()  # the batches that had each true count
        self._at: dict[int, tuple[Ratio, Ratio]] = {}  # by true count: its share, and the advantage

    def add(self, draws: Sequence[PricedDraw], perfect_gain: float) -> None:
        """Take in a batch, and what the perfect counter made of it."""
        bets = []
        at: dict[int, list[float]] = defaultdict(lambda: [0, 0])  # rounds, and their value
        trues = true_counts(self._subject, self.count.tags, draws)
        for draw, true_count in zip(draws, trues, strict=True):
            if true_count >= self.count.trigger:
                bets.append((draw, 1, draw.value))
            if weight := draw.weight * self._shares.get(draw.size, 0):
                totals = at[true_count]
                totals[0] += weight
                totals[1] += weight * draw.value
        self._met.update(at.keys())
        for true_count in at.keys() - self._at.keys():
            share, edge = self._at[true_count] = Ratio(), Ratio()
            for _earlier in range(self._batches):
                share.add(0, 1)
                edge.add(0, 0)
        for true_count, (share, edge) in self._at.items():
            rounds, value = at[true_count]
            share.add(rounds, 1)
            edge.add(value, rounds)
        self._batches += 1
        self._of_perfect.add(self._ledger.add(bets), perfect_gain)

    def rating(self, correlation: float) -> CountRating:
        """The count's rating from the batches so far."""
        worth_sharing = 100 * self._of_perfect.bottom > NEGLIGIBLE_GAIN * self._batches
        return {
            **self._ledger.rating(),
            "tags": self.count.tags,
            "trigger": self.count.trigger,
            "correlation": correlation,
            "of_perfect": self._of_perfect.estimate() if worth_sharing else None,
            "by_true_count": [
                (true_count, clamped(share.estimate(), 0, 1), edge.estimate())
                for true_count, (share, edge) in sorted(self._at.items())
                if share.top >= _RAREST_TRUE_COUNT * share.bottom
                and self._met[true_count] >= _FEWEST_BATCHES
            ],
        }
