from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, permutations, product

import pytest

from pannine.rules.cards import parse_cards
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.sequence import deal_draws, deal_opening
from pannine.rules.settlement import settle
from pannine.studies.evening import (
    PERCENTILES,
    Plan,
    exact_endings,
    forecast,
    simulated_endings,
    summarise,
)
from pannine.studies.scenario import Scenario

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]

SMALL_SHOES = {EZ9: "3d 3d 3d 3h Ks Qs Jc", PAN9: "Ac 2d 4h 5s 9c Kd Th"}


def small_shoe(game):
    cards = parse_cards(SMALL_SHOES[game])
    counts = Counter(card.place for card in cards)
    unseen = Composition(tuple(counts[place] for place in range(52)))
    return replace(Scenario.fresh(game), unseen=unseen), cards


def one_round_by_dealing_every_order(scenario, cards):
    game, nets = scenario.game, Counter()
    for order in permutations(cards, 6):
        take = partial(lambda cards, *_: next(cards), iter(order))
        player, dealer = deal_draws(game, take, *deal_opening(game, take))
        payouts = settle(game, scenario.stakes, player, dealer, scenario.jackpot)
        nets[sum(paid.net for paid in payouts)] += 1
    return {net: Fraction(ways, nets.total()) for net, ways in nets.items()}


@pytest.mark.parametrize("game", [EZ9, PAN9], ids=lambda game: game.key)
@pytest.mark.parametrize(("bankroll", "rounds"), [(100_000, 1), (100_000, 3), (1_400, 4), (700, 3)])
def test_short_evenings_equal_brute_force(game, bankroll, rounds):
    scenario, cards = small_shoe(game)
    one_round = one_round_by_dealing_every_order(scenario, cards)
    stake, ends = sum(scenario.stakes.values()), Counter()
    for evening in product(one_round, repeat=rounds):
        money, chance = bankroll, 1
        for net in evening:
            chance *= one_round[net]
            money += net if money >= stake else 0
        ends[money - bankroll] += chance

    plan = Plan.of(scenario, bankroll, rounds)
    assert exact_endings(plan).chances == pytest.approx(dict(ends), rel=1e-12)
    (outlook,) = forecast(plan, "unused")
    expected = {
        "ahead": sum(chance for net, chance in ends.items() if net > 0),
        "level": ends[0],
        "behind": sum(chance for net, chance in ends.items() if net < 0),
        "broke": sum(chance for net, chance in ends.items() if bankroll + net < stake),
        "mean": sum(net * chance for net, chance in ends.items()),
    }
    assert {key: outlook[key]["value"] for key in expected} == pytest.approx(expected, rel=1e-9)
    for rank, found in zip(PERCENTILES, outlook["percentiles"], strict=True):
        reached = (n for n in ends if 100 * sum(c for m, c in ends.items() if m <= n) >= rank)
        assert found["value"] == min(reached)


def test_simulated_evenings_agree_with_the_exact_ones():
    plan = Plan.of(Scenario.fresh(PAN9), 5_000, 40)
    exact = summarise(plan, exact_endings(plan))
    *_, endings = islice(simulated_endings(plan, "evening"), 3)
    simulated = summarise(plan, endings)
    assert (exact["evenings"], simulated["evenings"]) == (0, 18_750)
    for key in ("ahead", "broke", "mean", "rounds_played"):
        # The whole width of a 95% interval is about four standard errors.
        width = simulated[key]["high"] - simulated[key]["low"]
        assert 0 < abs(simulated[key]["value"] - exact[key]["value"]) < width


def test_a_long_evening_is_simulated_and_says_so():
    first = next(forecast(Plan.of(Scenario.fresh(EZ9), 100_000, 10_000), "long"))
    assert first["evenings"] > 0
    assert first["broke"]["low"] < first["broke"]["high"]


def test_the_histogram_parts_winners_from_the_rest_and_omits_only_the_tails():
    (outlook,) = forecast(Plan.of(Scenario.fresh(EZ9), 100_000, 20), "unused")
    assert not any(above < 0 < up_to for above, up_to, _ in outlook["bins"])
    assert 0.998 <= sum(chance for *_, chance in outlook["bins"]) < 1


def test_a_bankroll_must_cover_one_round():
    with pytest.raises(InputError, match=r"\$6\.99 cannot cover one round's \$7"):
        Plan.of(Scenario.fresh(PAN9), 699, 10)
