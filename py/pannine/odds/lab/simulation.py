"""Dealing many rounds from real shoes, to set their average beside the exact value."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from math import sqrt
from operator import itemgetter
from typing import TypedDict

from pannine.odds.lab.dealing import Dealer, last_start, shuffled_shoes
from pannine.odds.lab.scenario import Scenario
from pannine.odds.tally import BetOdds

MAX_ROUNDS = 10_000_000
SPAN = 1_000  # a run is this many times as long as its first check
_CHECKS = 120
_LONGEST_STRETCH = 50_000  # rounds between reports


class Simulation(TypedDict):
    """A simulation so far. Means are net results per unit staked."""

    rounds: int
    shoes: int
    ways: dict[str, dict[str, int]]  # how often each row of each bet came up
    checked_at: list[int]  # numbers of rounds, evenly spaced on a logarithmic scale
    means: dict[str, list[float]]  # by bet, at each of `checked_at`


def simulate(scenario: Scenario, rounds: int, cut: int, seed: str) -> Iterator[Simulation]:
    """The run as it grows. The jackpot stands still, and perfect play keeps its first chart."""
    dealer, last = Dealer(scenario), last_start(scenario, cut)
    shoes = 0

    def played_shoes() -> Iterator[Iterator[int]]:
        nonlocal shoes
        for cards in shuffled_shoes(scenario, cut, seed):
            shoes += 1
            yield map(itemgetter(1), dealer.deal(cards, last))

    results = chain.from_iterable(played_shoes())
    rows = cache(dealer.rows)
    ways = {key: dict.fromkeys(odds.bet.row, 0) for key, odds in scenario.odds.items()}
    checked_at: list[int] = []
    means: dict[str, list[float]] = {key: [] for key in ways}
    dealt = 0
    for check in _checks(rounds):
        while dealt < check:
            stretch = min(check - dealt, _LONGEST_STRETCH)
            for result, times in Counter(islice(results, stretch)).items():
                for key, counts in ways.items():
                    counts[rows(result)[key]] += times
            dealt += stretch
            priced = {key: replace(odds, ways=ways[key]) for key, odds in scenario.odds.items()}
            latest = {key: [*means[key], float(odds.ev)] for key, odds in priced.items()}
            yield {
                "rounds": dealt,
                "shoes": shoes,
                "ways": {key: dict(odds.ways) for key, odds in priced.items()},
                "checked_at": [*checked_at, dealt],
                "means": latest,
            }
        checked_at, means = [*checked_at, dealt], latest


def _checks(rounds: int) -> list[int]:
    """Equally many however long the run, so that its memory does not grow."""
    return sorted({max(1, round(rounds / SPAN ** (step / _CHECKS))) for step in range(_CHECKS + 1)})


def standard_error(odds: BetOdds, rounds: int) -> float:
    """Of the mean of so many rounds, from the exact variance: a short run holds no jackpot."""
    return sqrt(odds.variance / rounds)


def errors_off(odds: BetOdds, mean: float, rounds: int) -> float:
    """How many standard errors a mean lies above the exact value; 0 for a bet that never varies."""
    error = standard_error(odds, rounds)
    return (mean - float(odds.ev)) / error if error else 0
