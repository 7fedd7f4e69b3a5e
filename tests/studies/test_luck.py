from collections import defaultdict

import pytest

from pannine.rules.games import GAMES
from pannine.studies.luck import luck_band
from pannine.studies.scenario import Scenario


def totals_by_convolution(odds, rounds):
    totals = {0: 1.0}
    lines = [(int(line.pays * 100), float(line.probability)) for line in odds.outcomes]
    for _ in range(rounds):
        before, totals = totals, defaultdict(float)
        for total, chance in before.items():
            for pay, likelihood in lines if chance > 1e-9 else ():
                totals[total + pay] += chance * likelihood
    return totals


@pytest.mark.parametrize(
    ("game", "bet", "rounds"),
    [
        *[("ez9", "triple_match", rounds) for rounds in (1, 100, 1_000)],
        *[("ez9", "main", rounds) for rounds in (10, 150)],
        *[("baccarat", "banker_bonus", rounds) for rounds in (20, 100)],
        ("ez_baccarat", "dragon7", 600),
    ],
)
def test_the_band_is_the_middle_95_per_cent_of_the_real_distribution(game, bet, rounds):
    odds = Scenario.fresh(GAMES[game]).odds[bet]
    totals = totals_by_convolution(odds, rounds)
    low, high = (100 * rounds * end for end in luck_band(odds, rounds))

    def chance(holds):
        return sum(likelihood for total, likelihood in totals.items() if holds(total))

    # A smooth curve may pass between two totals that can occur.
    assert chance(lambda total: total < low - 1e-6) < 0.036
    assert chance(lambda total: total > high + 1e-6) < 0.036
    assert chance(lambda total: total <= low + 1e-6) > 0.016
    assert chance(lambda total: total >= high - 1e-6) > 0.016


@pytest.mark.parametrize("game", GAMES)
def test_no_band_holds_an_impossible_result(game):
    for odds in Scenario.fresh(GAMES[game]).odds.values():
        best = max(line.pays for line in odds.outcomes)
        for rounds in (1, 3, 31, 100, 3_000, 10_000_000):
            low, high = luck_band(odds, rounds)
            assert -1 <= low <= high <= float(best)
        assert low < odds.ev < high
