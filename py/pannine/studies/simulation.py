"""Dealing many rounds from real shoes, to set their average beside the exact value."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from math import sqrt
from operator import mul
from typing import TypedDict

from pannine.odds.progress import Progress
from pannine.odds.tally import BetOdds, row_nets
from pannine.studies.dealing import Dealer, last_start, shuffled_places
from pannine.studies.scenario import Scenario

MAX_ROUNDS = 10_000_000
MOST_RUNS = 100
SPAN = 1_000  # a run is this many times as long as its first check
_CHECKS = 120
_MOST_REMEMBERED = 20_000  # results
_LONGEST_STRETCH = 50_000  # rounds between reports
_LANE_BITS = _LONGEST_STRETCH.bit_length()


class Simulation(TypedDict):
    """A simulation so far. Means are net results per unit staked."""

    rounds: int
    shoes: int
    ways: dict[str, dict[str, int]]  # how often each row of each bet came up
    checked_at: list[int]  # numbers of rounds, evenly spaced on a logarithmic scale
    means: dict[str, list[float]]  # by bet, at each of `checked_at`


class Runs(TypedDict):
    """Runs of one length, each from a seed of its own."""

    first: Simulation  # from the seed itself
    means: list[dict[str, list[float]]]  # of each run, the first included, as `Simulation` has them


def simulate_runs(
    scenario: Scenario, rounds: int, runs: int, seed: str
) -> Iterator[Progress[Runs]]:
    """Several runs: the first is reported as it grows, and each of the others once it is whole."""
    dealer = Dealer(scenario)
    means: list[dict[str, list[float]]] = []
    for number in range(runs):
        own_seed = f"{seed}/{number + 1}" if number else seed
        for done, run in simulate(scenario, rounds, scenario.cut, own_seed, dealer):
            assert run is not None
            if not number:
                first = run
            shown = not number or done == 1
            so_far: Runs = {"first": first, "means": [*means, run["means"]]}
            yield Progress((number + done) / runs, so_far if shown else None)
        means = so_far["means"]


def pooled(runs: Runs, bet: str) -> list[float]:
    """The mean of all the runs together, at each check."""
    checks = zip(*(means[bet] for means in runs["means"]), strict=True)
    return [sum(means) / len(means) for means in checks]


def simulate(
    scenario: Scenario, rounds: int, cut: int, seed: str, dealer: Dealer | None = None
) -> Iterator[Progress[Simulation]]:
    """The run as it grows. The jackpot stands still, and perfect play keeps its first chart."""
    game, dealer, last = scenario.game, dealer or Dealer(scenario), last_start(scenario, cut)
    shoes = 0

    def played_shoes() -> Iterator[list[int]]:
        nonlocal shoes
        for cards in shuffled_places(scenario, cut, seed):
            shoes += 1
            yield dealer.play(cards, last)[1]

    results = chain.from_iterable(played_shoes())
    ways = {key: dict.fromkeys(odds.bet.row, 0) for key, odds in scenario.odds.items()}
    stakes = {key: game.bet[key].minimum for key in ways}
    nets = {key: row_nets(game.bet[key], stakes[key], scenario.jackpot) for key in ways}

    # Each row has a lane in one integer, so that one addition counts a result for every bet.
    lanes = [(key, row) for key, counts in ways.items() for row in counts]
    ones = {lane: 1 << _LANE_BITS * number for number, lane in enumerate(lanes)}

    @lru_cache(_MOST_REMEMBERED)
    def packed_rows(result: int) -> int:
        return sum([ones.get(lane, 0) for lane in dealer.rows(result).items()])

    def mean(key: str) -> float:
        return sum([nets[key][row] * times for row, times in ways[key].items()]) / (
            stakes[key] * dealt
        )

    checked_at: list[int] = []
    means: dict[str, list[float]] = {key: [] for key in ways}
    dealt = 0
    for check in _checks(rounds):
        while dealt < check:
            stretch = min(check - dealt, _LONGEST_STRETCH)
            times = Counter(islice(results, stretch))
            packed = sum(map(mul, map(packed_rows, times), times.values()))
            for key, row in lanes:
                packed, more = divmod(packed, 1 << _LANE_BITS)
                ways[key][row] += more
            dealt += stretch
            latest = {key: [*earlier, mean(key)] for key, earlier in means.items()}
            so_far: Simulation = {
                "rounds": dealt,
                "shoes": shoes,
                "ways": {key: dict(counts) for key, counts in ways.items()},
                "checked_at": [*checked_at, dealt],
                "means": latest,
            }
            yield Progress(dealt / rounds, so_far)
        checked_at, means = [*checked_at, dealt], latest


def _checks(rounds: int) -> list[int]:
    """The rounds at which to note the means: equally many for any run, so memory does not grow."""
    return sorted({max(1, round(rounds / SPAN ** (step / _CHECKS))) for step in range(_CHECKS + 1)})


def standard_error(odds: BetOdds, rounds: int) -> float:
    """The standard error of a mean. It uses the exact variance, as a run may miss the jackpot."""
    return sqrt(odds.variance / rounds)


def errors_off(odds: BetOdds, mean: float, rounds: int) -> float:
    """How many standard errors a mean lies above the exact value; 0 for a bet that never varies."""
    error = standard_error(odds, rounds)
    return (mean - float(odds.ev)) / error if error else 0
