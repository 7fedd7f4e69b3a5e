"""What a player would ask about an evening: exactly where that is affordable, or else simulated."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf
from typing import NamedTuple, TypedDict

from pannine.odds.progress import Progress
from pannine.studies.evening.distribution import Distribution
from pannine.studies.evening.exact import BUDGET, Chain
from pannine.studies.evening.model import Endings, Evening
from pannine.studies.evening.simulated import (
    MOST_EVENINGS,
    evenings_to_simulate,
    simulated_endings,
)
from pannine.studies.intervals import Estimate, around, proportion

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_MOST_BINS = 44
_TAIL = 0.001  # left out of the histogram at each end
_QUICK_WORK = 1_000_000  # past this, an estimate is given while the exact answer is worked out


class Outlook(TypedDict):
    """The chances and averages of an evening. Amounts are cents, and results are net of fees."""

    evenings: int  # simulated so far; 0 when the figures are exact
    fee: int  # for each round
    ahead: Estimate
    level: Estimate
    behind: Estimate
    reached: Estimate
    broke: Estimate
    stopped: Estimate
    mean: Estimate
    staked: Estimate
    rounds_played: Estimate
    percentiles: list[Estimate]  # at PERCENTILES
    bins: list[tuple[int, int, float]]  # above, up to and including, chance


class Forecast(NamedTuple):
    """The best answer so far to how an evening ends."""

    endings: Endings
    exact_to_come: bool = False  # this is an estimate, and the exact answer is being worked out


def forecast(
    evening: Evening, seed: str, most_evenings: int = MOST_EVENINGS, budget: int = BUDGET
) -> Iterator[Progress[Forecast]]:
    """Ever better endings. The last are exact, unless that would cost more than the `budget`."""
    simulated, estimate = simulated_endings(evening, seed, most_evenings), None
    exact = Chain(evening)
    for done, endings in () if evening.dealt else exact.steps(budget):
        if endings:
            yield Progress(1, Forecast(endings))
            return
        if exact.work > _QUICK_WORK and not estimate:
            yield Progress(done, Forecast(estimate := next(simulated), exact_to_come=True))
        yield Progress(done)
    del exact  # its memory is not needed while evenings are simulated
    wanted = evenings_to_simulate(evening, most_evenings)
    for endings in chain(filter(None, [estimate]), simulated):
        yield Progress(endings.evenings / wanted, Forecast(endings))


def bin_width(evening: Evening, compared: Sequence[Endings]) -> int:
    """A width for one histogram of them all: a multiple of the stake, so that bins fill evenly."""
    ends = [endings.chances.quantiles((_TAIL, 1 - _TAIL)) for endings in compared]
    span = max(of[1 - _TAIL] for of in ends) - min(of[_TAIL] for of in ends)
    return evening.step * max(1, -(-span // (evening.step * _MOST_BINS)))


def summarise(evening: Evening, endings: Endings, width: int = 0) -> Outlook:
    """The chances and percentiles of these endings, and a histogram with bins of this `width`."""
    chances, evenings = endings.chances, endings.evenings
    width = width or bin_width(evening, [endings])

    def estimate(share: float) -> Estimate:
        share = min(max(share, 0), 1)  # a sum of floats can stray past either
        return proportion(share, evenings) if evenings else around(share)

    ranks = [estimate(rank / 100) for rank in PERCENTILES]
    shares = [share[end] for share in ranks for end in ("value", "low", "high")]
    quantile = chances.quantiles([_TAIL, 1 - _TAIL, *shares])

    def percentile(share: Estimate) -> Estimate:
        low, high = quantile[share["low"]], quantile[share["high"]]
        return {"value": quantile[share["value"]], "low": low, "high": high}

    return {
        "evenings": evenings,
        "fee": evening.fee,
        "ahead": estimate(chances.between(0, inf)),
        "level": estimate(chances.get(0, 0)),
        "behind": estimate(chances.between(-inf, -1)),
        "reached": estimate(chances.between(evening.goal - 1, inf)),
        "broke": estimate(endings.broke),
        "stopped": estimate(endings.stopped),
        "mean": endings.mean,
        "staked": endings.staked,
        "rounds_played": endings.rounds_played,
        "percentiles": list(map(percentile, ranks)),
        "bins": _histogram(chances, quantile[_TAIL], quantile[1 - _TAIL], width),
    }


def _histogram(
    chances: Distribution, least: int, most: int, width: int
) -> list[tuple[int, int, float]]:
    edges = range((least - 1) // width * width, most, width)
    return [(edge, edge + width, chances.between(edge, edge + width)) for edge in edges]
