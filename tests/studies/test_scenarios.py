"""Returns, strategies, the jackpot and effects of removal."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from pannine.odds.decisions import basic_chart
from pannine.odds.figures import percent
from pannine.rules.cards import CARDS, parse_cards
from pannine.rules.errors import InputError
from pannine.rules.game import Progressive
from pannine.rules.games import GAMES
from pannine.rules.money import dollars
from pannine.rules.settlement import settle
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.published import published_edge, published_jackpot
from pannine.studies.removal import by_rank, effects_of_removal
from pannine.studies.scenario import PERFECT, Scenario

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]


def worn(game, seed, left=None):
    """A seeded shoe with some of its cards gone, and seeded stakes."""
    random = Random(seed)
    decks = random.choice([3, 8] if game.progressive else [1, 2, 8])
    cards = list(game.deck * decks)
    random.shuffle(cards)
    gone = cards[left or random.randint(7, len(cards)) :]
    stakes = {bet.key: random.randrange(bet.minimum, bet.maximum + 1, 100) for bet in game.bets}
    return replace(Scenario.fresh(game, decks).without(tuple(gone)), stakes=stakes)


def total_result(scenario):
    return scenario.tally.moments(scenario.game, scenario.stakes, scenario.jackpot)[0]


def test_tie_at_8_to_1_favours_the_player_by_0_67_percent():
    generous = Scenario.fresh(PAN9.with_pays({("tie", "tie"): 800}), 8)
    assert percent(generous.odds["tie"].ev, signed=True) == "+0.67%"


@pytest.mark.parametrize("seed", range(30))
def test_perfect_play_is_never_worse_in_total(seed):
    scenario = worn(PAN9, seed)
    perfect = total_result(replace(scenario, strategy=PERFECT))
    assert perfect >= total_result(scenario)
    assert perfect >= total_result(replace(scenario, strategy="4"))


def test_perfect_play_may_give_up_some_of_one_bet_for_another():
    basic = replace(Scenario.fresh(PAN9), stakes={"ante": 500, "dragon": 10_000})
    perfect = replace(basic, strategy=PERFECT)
    assert perfect.odds["dragon"].ev > basic.odds["dragon"].ev
    assert perfect.odds["ante"].ev < basic.odds["ante"].ev


def test_for_the_ante_alone_perfect_play_stands_on_ace_four_and_two_three():
    basic = replace(Scenario.fresh(PAN9), stakes={"ante": 500})
    perfect = replace(basic, strategy=PERFECT).draw_chart
    assert perfect == basic_chart(PAN9) - {(1, 4), (2, 3)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("strategy", ["4", PERFECT])
def test_playing_every_order_by_the_draw_chart_gives_the_counted_result(seed, strategy):
    scenario = replace(worn(PAN9, seed, left=7), strategy=strategy)
    cards = [card for card in PAN9.deck for _ in range(scenario.unseen[card])]
    nets = []
    for a, x, b, y, *rest in permutations(cards, 6):
        draws = tuple(sorted((a.points, b.points))) in scenario.draw_chart
        player = (a, b, rest.pop()) if draws else (a, b)
        dealer = (x, y, rest.pop()) if (x.points + y.points) % 10 <= 5 else (x, y)
        nets.append(sum(paid.net for paid in settle(PAN9, scenario.stakes, player, dealer, 0)))
    assert Fraction(sum(nets), len(nets)) == total_result(scenario)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("game", "strategy"), [(EZ9, "5"), (PAN9, "5"), (PAN9, "4")])
def test_effects_of_removal_weighted_by_the_shoe_sum_to_exactly_zero(game, strategy, seed):
    scenario = replace(worn(game, seed), strategy=strategy)
    for effects in effects_of_removal(scenario).values():
        assert any(effects.values())
        assert sum(scenario.unseen[card] * change for card, change in effects.items()) == 0


def test_an_effect_is_the_change_from_taking_that_card_out():
    fresh = Scenario.fresh(PAN9)
    change = fresh.without(parse_cards("Qh")).odds["tie"].ev - fresh.odds["tie"].ev
    assert effects_of_removal(fresh)["tie"][CARDS["Qh"]] == change


def test_suits_are_set_apart_only_where_they_matter():
    fresh = Scenario.fresh(EZ9)
    effects = effects_of_removal(fresh)
    labels = {key: [effect.label for effect in by_rank(effects[key])] for key in effects}
    assert labels["main"] == list("A23456JQK")
    assert labels["triple_match"] == ["A", "2", "3", "3♦", *"456JQK"]
    assert min(effects["triple_match"], key=effects["triple_match"].get) == CARDS["3d"]


def at_jackpot(scenario, cents):
    return replace(scenario, setup=scenario.setup._replace(jackpot=cents))


def test_no_card_can_be_removed_from_the_last_six():
    with pytest.raises(InputError, match="Too few cards"):
        effects_of_removal(worn(PAN9, 0, left=6))


def test_every_published_edge_agrees_with_ours_to_its_last_digit():
    tables = [replace(Scenario.fresh(PAN9, n), strategy=s) for n in (6, 8) for s in "45"]
    tables.append(at_jackpot(Scenario.fresh(EZ9), 503_267))
    quoted = [
        (t.odds[key], text) for t in tables for key in t.odds if (text := published_edge(t, key))
    ]
    assert len(quoted) == 9
    for odds, text in quoted:
        assert percent(odds.edge, len(text.partition(".")[2]) - 1) == text


@pytest.mark.parametrize(
    ("scenario", "bet"),
    [
        (Scenario.fresh(PAN9, 7), "ante"),
        (Scenario.fresh(PAN9).without(parse_cards("5c")), "ante"),
        (replace(Scenario.fresh(PAN9), strategy=PERFECT), "ante"),
        (Scenario.fresh(PAN9.with_pays({("tie", "tie"): 800})), "tie"),
        (Scenario.fresh(EZ9, 8), "main"),
        (Scenario.fresh(EZ9), "triple_match"),
    ],
)
def test_nothing_is_quoted_for_a_table_that_was_not_published(scenario, bet):
    assert published_edge(scenario, bet) is None


def test_the_jackpots_life_arrives_at_the_published_figures():
    fresh = Scenario.fresh(EZ9)
    study = JackpotLife.of(fresh)
    assert published_jackpot(fresh) == {
        "break_even": dollars(round(study.break_even)),
        "average_win": dollars(round(study.average_win)),
        "long_run": percent(study.long_run, 3),
    }
    assert study.long_run == study.line.return_at(study.average_win)
    other_seed = Scenario.fresh(EZ9.with_progressive(Progressive(100_000, 5)))
    assert list(published_jackpot(other_seed)) == ["break_even"]


@pytest.mark.parametrize("main", [500, 2_500])
def test_at_the_second_break_even_the_two_bets_together_are_fair(main):
    scenario = replace(Scenario.fresh(EZ9), stakes={"main": main, "triple_match": 100})
    jackpot = int(JackpotLife.of(scenario).break_even_with_main)
    below, above = (total_result(at_jackpot(scenario, at)) for at in (jackpot, jackpot + 1))
    assert below <= 0 < above


def test_a_jackpot_reaches_a_figure_by_not_being_won_on_the_way():
    study = JackpotLife.of(Scenario.fresh(EZ9, 3))
    survives = 1 - study.line.probability
    assert study.chance_to_reach(Fraction(200_011)) == pytest.approx(survives**3, rel=1e-12)
    assert study.chance_to_reach(Fraction(200_000)) == 1
    assert study._replace(terms=Progressive(200_000, 0)).chance_to_reach(Fraction(200_001)) == 0


def test_two_decks_cannot_deal_the_jackpot_so_contributions_never_return():
    study = JackpotLife.of(Scenario.fresh(EZ9, 2))
    assert study.break_even is study.average_win is None
    assert study.long_run == study.line.fixed_return
