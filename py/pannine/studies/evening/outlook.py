"""What a player would ask about an evening: exactly where that is affordable, or else simulated."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple, TypedDict

from pannine.studies.evening.exact import BUDGET, exact_endings
from pannine.studies.evening.plan import Endings, Plan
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
    """Amounts are cents, and results are net."""

    evenings: int  # simulated so far; 0 when the figures are exact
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
    """How far the work has come. Without `endings`, the last ones stand."""

    done: float
    endings: Endings | None = None
    exact_to_come: bool = False


def forecast(
    plan: Plan, seed: str, most_evenings: int = MOST_EVENINGS, budget: int = BUDGET
) -> Iterator[Forecast]:
    """Ever better endings. The last are exact, unless that would cost more than the `budget`."""
    simulated, estimate = simulated_endings(plan, seed, most_evenings), None
    for done, work, endings in () if plan.dealt else exact_endings(plan, budget):
        if endings:
            yield Forecast(1, endings)
            return
        if work > _QUICK_WORK and not estimate:
            yield Forecast(done, estimate := next(simulated), exact_to_come=True)
        yield Forecast(done)
    for endings in chain(filter(None, [estimate]), simulated):
        yield Forecast(endings.evenings / evenings_to_simulate(plan, most_evenings), endings)


def _quantiles(chances: Mapping[int, float]) -> Callable[[float], int]:
    nets = sorted(chances)
    at_most = list(accumulate(chances[net] for net in nets))
    return lambda share: nets[min(bisect(at_most, share - 1e-12), len(nets) - 1)]


def bin_width(plan: Plan, compared: Sequence[Endings]) -> int:
    """For one chart of them all. Bins that were no multiple of the stake would fill unevenly."""
    quantiles = [_quantiles(endings.chances) for endings in compared]
    span = max(of(1 - _TAIL) for of in quantiles) - min(of(_TAIL) for of in quantiles)
    return plan.step * max(1, -(-span // (plan.step * _MOST_BINS)))


def summarise(plan: Plan, endings: Endings, width: int = 0) -> Outlook:
    """The chances and percentiles of these endings, and a histogram with bins of this `width`."""
    chances, evenings = endings.chances, endings.evenings
    nets, quantile = list(chances), _quantiles(chances)
    width = width or bin_width(plan, [endings])

    def estimate(share: float) -> Estimate:
        share = min(max(share, 0), 1)  # a sum of floats can stray past either
        return proportion(share, evenings) if evenings else around(share)

    def percentile(rank: int) -> Estimate:
        share = estimate(rank / 100)
        low, high = quantile(share["low"]), quantile(share["high"])
        return {"value": quantile(share["value"]), "low": low, "high": high}

    return {
        "evenings": evenings,
        "ahead": estimate(sum(chances[net] for net in nets if net > 0)),
        "level": estimate(chances.get(0, 0)),
        "behind": estimate(sum(chances[net] for net in nets if net < 0)),
        "reached": estimate(sum(chances[net] for net in nets if net >= plan.goal)),
        "broke": estimate(endings.broke),
        "stopped": estimate(endings.stopped),
        "mean": endings.mean,
        "staked": endings.staked,
        "rounds_played": endings.rounds_played,
        "percentiles": [percentile(rank) for rank in PERCENTILES],
        "bins": _histogram(chances, quantile(_TAIL), quantile(1 - _TAIL), width),
    }


def _histogram(
    chances: Mapping[int, float], least: int, most: int, width: int
) -> list[tuple[int, int, float]]:
    bins = dict.fromkeys(range((least - 1) // width, (most - 1) // width + 1), 0.0)
    for net, chance in chances.items():
        if (place := (net - 1) // width) in bins:
            bins[place] += chance
    return [(place * width, (place + 1) * width, chance) for place, chance in bins.items()]
