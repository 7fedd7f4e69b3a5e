"""The luck chart's band, against distributions worked out in full."""

from bisect import bisect
from collections import Counter
from itertools import accumulate
from math import sqrt
from random import Random

import pytest

from pannine import analyze
from pannine.play.luck import likely_range


@pytest.mark.parametrize(
    ("game", "bet", "rounds"),
    [("ez9", "triple_match", 100), ("baccarat", "tie", 30), ("baccarat", "player", 60)],
)
def test_the_band_is_close_to_the_real_middle_95_per_cent(game, bet, rounds):
    odds = analyze(game).bets[bet]
    one, chances = {int(o.pays): float(o.probability) for o in odds.outcomes}, Counter({0: 1})
    for _ in range(rounds):
        before, chances = chances, Counter()
        for net, chance in before.items():
            for more, likelihood in one.items():
                chances[net + more] += chance * likelihood if chance > 1e-9 else 0
        chances = +chances
    mean, variance = rounds * float(odds.ev), rounds * float(odds.variance)
    low, high = likely_range(mean, variance, -rounds, rounds * max(one))
    nets = sorted(chances)
    below = list(accumulate(chances[net] for net in nets))
    real = [nets[bisect(below, share)] for share in (0.025, 0.975)]
    assert low >= -rounds
    assert [low, high] == pytest.approx(real, abs=0.7 * sqrt(variance))


def test_a_long_run_has_the_normal_band():
    assert likely_range(-100, 10_000, -10_000, 10_000) == pytest.approx((-296, 96), abs=0.1)
    assert likely_range(-7, 700, -700, 700) == pytest.approx((-58.8, 44.8), abs=0.2)


def test_no_band_holds_an_impossible_result():
    choose = Random(1)
    for _ in range(300):
        rounds, pay = choose.choice([1, 2, 9, 400, 10**6]), choose.choice([1, 8, 250, 10**6])
        chance = choose.uniform(0.5, 1) / (pay + 1)
        mean, variance = chance * (pay + 1) - 1, chance * (1 - chance) * (pay + 1) ** 2
        low, high = likely_range(rounds * mean, rounds * variance, -rounds, rounds * pay)
        assert -rounds <= low <= high <= rounds * pay + 1e-6
