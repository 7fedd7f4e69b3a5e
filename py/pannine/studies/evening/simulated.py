"""Evenings played out one by one, where the exact distribution would take too long."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from pannine.rules.money import DOLLAR
from pannine.studies.evening.plan import Endings, Plan
from pannine.studies.intervals import Ratio

MOST_EVENINGS = 100_000
# Rounds that take a few seconds, of the same stakes and of a system.
_ROUNDS, _SYSTEM_ROUNDS = 20_000_000, 5_000_000
_FIRST_REPORT, _ROUNDS_PER_REPORT = 40_000, 125_000  # rounds
_PATH_ROUNDS = 16_000  # played to choose a few paths from
_PATH_POINTS = 200


class _Evening(NamedTuple):
    net: int
    broke: bool
    stopped: bool
    rounds: int
    staked: int
    expected: float  # of the stakes that were made


def _play(plan: Plan, random: Callable[[], float], path: list[int] | None = None) -> _Evening:
    wanted, broke_below, floor, results, bounds, following, mean = plan.turn(plan.start)
    spare, goal, rounds = plan.bankroll - plan.fixed_stake, plan.goal, plan.rounds
    net = played = dollars = 0
    expected = 0.0
    while played < rounds and floor <= net < goal:
        place = bisect(bounds, random())
        _, per_dollar, fixed, _ = results[place]
        if wanted:
            stake = min(wanted, (spare + net) // DOLLAR)
            net += stake * per_dollar
            dollars += stake
            expected += stake * mean
            wanted, broke_below, floor, results, bounds, following, mean = plan.turn(
                following[place]
            )
        net += fixed
        played += 1
        if path is not None:
            path.append(net)
    staked = dollars * DOLLAR + played * plan.fixed_stake
    expected += played * plan.fixed_mean
    return _Evening(net, net < broke_below, broke_below <= net < floor, played, staked, expected)


def evenings_to_simulate(plan: Plan, most: int = MOST_EVENINGS) -> int:
    """As many as take a few seconds."""
    rounds = len(plan.dealt) or (_SYSTEM_ROUNDS if plan.play else _ROUNDS)
    return min(most, rounds // plan.rounds)


def _chance_source(plan: Plan, seed: str) -> Callable[[], float]:
    """Rounds that were dealt are each used once, so that the errors are those of real dealing."""
    source = Random(seed)
    return (
        iter(source.sample(plan.dealt, len(plan.dealt))).__next__ if plan.dealt else source.random
    )


def simulated_endings(plan: Plan, seed: str, most: int = MOST_EVENINGS) -> Iterator[Endings]:
    """The endings of more and more evenings.

    The mean is that of the stakes' expected results, which is the same by Wald's identity. Unlike
    the evenings' own average, it does not hang on meeting a jackpot.
    """
    random, evenings = _chance_source(plan, seed), evenings_to_simulate(plan, most)
    ends: Counter[int] = Counter()
    broke, stopped, mean, staked, played = 0, 0, Ratio(), Ratio(), Ratio()
    for number in range(1, evenings + 1):
        evening = _play(plan, random)
        ends[evening.net] += 1
        broke += evening.broke
        stopped += evening.stopped
        mean.add(evening.expected, 1)
        staked.add(evening.staked, 1)
        played.add(evening.rounds, 1)
        if number in {_FIRST_REPORT // plan.rounds, evenings} or not number % (
            _ROUNDS_PER_REPORT // plan.rounds
        ):
            chances = {net: times / number for net, times in ends.items()}
            averages = mean.estimate(), staked.estimate(), played.estimate()
            yield Endings(chances, broke / number, stopped / number, *averages, number)


def sample_paths(plan: Plan, seed: str, evenings: int) -> list[list[tuple[int, int]]]:
    """A few evenings, each as rounds played and the net result by then. Long ones are thinned.

    So few would often miss the bad ones, so they are spread evenly over a larger sample's results.
    """
    random = _chance_source(plan, seed)
    each = _PATH_ROUNDS // (evenings * max(plan.rounds, 100)) or 1
    sample = [[0] for _ in range(evenings * each)]
    for nets in sample:
        _play(plan, random, nets)
    chosen = sorted(sample, key=lambda nets: nets[-1])[each // 2 :: each]
    paths = [list(enumerate(nets)) for nets in chosen]
    return [[*path[: -1 : 1 + len(path) // _PATH_POINTS], path[-1]] for path in paths]
