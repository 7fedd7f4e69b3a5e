from itertools import groupby, product
from math import prod

import pytest

from pannine.studies.scorecard import chance_of_streak


@pytest.mark.parametrize("rounds", [1, 2, 9])
def test_a_streaks_chance_is_that_of_counting_every_sequence(rounds):
    for length in range(1, rounds + 1):
        chance = sum(
            prod(sequence)
            for sequence in product((0.3, 0.7), repeat=rounds)
            if max(len(list(run)) for _, run in groupby(sequence)) >= length
        )
        assert chance_of_streak(0.3, length, rounds) == pytest.approx(chance)
