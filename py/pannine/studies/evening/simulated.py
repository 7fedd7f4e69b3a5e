"""Evenings played out one by one, where the exact distribution would take too long."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from pannine.rules.money import DOLLAR
from pannine.studies.evening.distribution import Distribution
from pannine.studies.evening.model import Endings, Evening
from pannine.studies.intervals import Ratio

MOST_EVENINGS = 100_000
# Rounds that take a few seconds, of the same stakes and of a system.
_ROUNDS, _SYSTEM_ROUNDS = 20_000_000, 5_000_000
_FIRST_REPORT, _ROUNDS_PER_REPORT = 40_000, 125_000  # rounds
_PATH_ROUNDS = 16_000  # played to choose a few paths from
_PATH_POINTS = 200


class _Played(NamedTuple):
    net: int
    broke: bool
    stopped: bool
    rounds: int
    staked: int
    expected: float  # of the stakes that were made


def _play(evening: Evening, random: Callable[[], float], path: list[int] | None = None) -> _Played:
    wanted, broke_below, floor, results, bounds, following, mean = evening.turn(evening.start)
    spare, goal, rounds = evening.bankroll - evening.fixed_outlay, evening.goal, evening.rounds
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
            wanted, broke_below, floor, results, bounds, following, mean = evening.turn(
                following[place]
            )
        net += fixed
        played += 1
        if path is not None:
            path.append(net)
    staked = dollars * DOLLAR + played * evening.fixed_stake
    expected += played * evening.fixed_mean
    return _Played(net, net < broke_below, broke_below <= net < floor, played, staked, expected)


def evenings_to_simulate(evening: Evening, most: int = MOST_EVENINGS) -> int:
    """How many evenings can be simulated in a few seconds, up to `most`."""
    rounds = len(evening.dealt) or (_SYSTEM_ROUNDS if evening.play else _ROUNDS)
    return min(most, rounds // evening.rounds)


def _chance_source(evening: Evening, seed: str) -> Callable[[], float]:
    """Random numbers that pick results. Dealt rounds are used once each, to keep errors honest."""
    source = Random(seed)
    return (
        iter(source.sample(evening.dealt, len(evening.dealt))).__next__
        if evening.dealt
        else source.random
    )


def simulated_endings(evening: Evening, seed: str, most: int = MOST_EVENINGS) -> Iterator[Endings]:
    """The endings of more and more evenings.

    The mean is that of the stakes' expected results, which is the same by Wald's identity. Unlike
    the evenings' own average, it does not hang on meeting a jackpot.
    """
    random, evenings = _chance_source(evening, seed), evenings_to_simulate(evening, most)
    ends: Counter[int] = Counter()
    broke, stopped, mean, staked, played = 0, 0, Ratio(), Ratio(), Ratio()
    for number in range(1, evenings + 1):
        outcome = _play(evening, random)
        ends[outcome.net] += 1
        broke += outcome.broke
        stopped += outcome.stopped
        mean.add(outcome.expected, 1)
        staked.add(outcome.staked, 1)
        played.add(outcome.rounds, 1)
        if number in {_FIRST_REPORT // evening.rounds, evenings} or not number % (
            _ROUNDS_PER_REPORT // evening.rounds
        ):
            chances = Distribution((net, ends[net] / number) for net in sorted(ends))
            averages = mean.estimate(), staked.estimate(), played.estimate()
            yield Endings(chances, broke / number, stopped / number, *averages, number)


def sample_paths(evening: Evening, seed: str, evenings: int) -> list[list[tuple[int, int]]]:
    """A few evenings, each as rounds played and the net result by then. Long ones are thinned.

    So few would often miss the bad ones, so they are spread evenly over a larger sample's results.
    """
    random = _chance_source(evening, seed)
    each = _PATH_ROUNDS // (evenings * max(evening.rounds, 100)) or 1
    sample = [[0] for _ in range(evenings * each)]
    for nets in sample:
        _play(evening, random, nets)
    chosen = sorted(sample, key=lambda nets: nets[-1])[each // 2 :: each]
    paths = [list(enumerate(nets)) for nets in chosen]
    return [[*path[: -1 : 1 + len(path) // _PATH_POINTS], path[-1]] for path in paths]
