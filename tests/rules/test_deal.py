"""The order of a round, and the dealer's rule for several hands."""

from dataclasses import fields
from random import Random

import pytest

from pannine import InputError, read_game
from pannine.odds.enumeration import tally_round
from pannine.rules.catalogue import add_bets
from pannine.rules.composition import Composition
from pannine.rules.deal import Deal
from pannine.rules.draw_rules import draw_rules
from pannine.rules.games import GAMES
from pannine.rules.pay_lists import read_pays, spell_pays
from pannine.rules.setup import Setup

SUPER = GAMES["super_pan9"]


def spelled(slots):
    return " ".join(f"{slot.side[0]}{slot.hand}.{slot.place}" for slot in slots)


def test_several_hands_are_dealt_in_passes_and_the_dealer_draws_last():
    deal = GAMES["pan9"].deal
    assert spelled(deal.opening_order(3)) == "p0.0 p1.0 p2.0 d0.0 p0.1 p1.1 p2.1 d0.1"
    assert spelled(deal.drawing_order(3)) == "p0.2 p1.2 p2.2 d0.2"
    assert (deal.longest_round, deal.most_cards(7)) == (6, 24)
    assert (GAMES["ez9"].deal.drawing_order(7), GAMES["ez9"].deal.most_cards(7)) == ((), 24)


def test_games_that_deal_alike_have_one_deal_whatever_their_words():
    respelled = GAMES["pan9"].source.replace("score <= 5", "score<=5").replace("Pan N9ne", "Mine")
    assert read_game(respelled).deal == GAMES["pan9"].deal
    assert len({game.deal for game in GAMES.values()}) == 5  # the three baccarats share one
    assert all(part.compare for part in fields(Deal))


def test_a_dealer_who_reads_the_players_hand_needs_a_rule_for_several():
    assert GAMES["pan9"].for_several_hands is GAMES["pan9"] is GAMES["pan9"].for_one_hand
    assert GAMES["baccarat"].for_several_hands is None
    several = SUPER.for_several_hands
    assert several.for_several_hands is several
    assert several.for_one_hand is SUPER
    assert draw_rules(several)[-1] == "Dealer draws one card on 0–5."
    assert several.standard is several
    assert not several.altered
    assert Setup.usual(several).same_table(Setup.usual(SUPER))


def test_changes_to_a_table_survive_the_change_of_rule_in_either_order():
    def changed(game):
        return read_pays(add_bets(game, ["tie9"]), "main.win:2").with_limits(1000, 10000)

    for game in (changed(SUPER).for_several_hands, changed(SUPER.for_several_hands)):
        assert game.deal == game.standard.deal == SUPER.for_several_hands.deal
        back = game.for_one_hand
        assert back.deal == back.standard.deal == SUPER.deal
        for either in (game, back):
            assert (spell_pays(either), either.limits) == ("main.win:2", (1000, 10000))
            assert either.added == ("tie9",)


@pytest.mark.parametrize("seed", range(3))
def test_super_pan_9_for_several_hands_has_no_edge_from_any_shoe(seed):
    gone = Random(seed).sample(SUPER.deck * 2, 20 * seed)
    unseen = Composition.of_shoe(SUPER, 2, gone)
    several = SUPER.for_several_hands
    assert tally_round(several, unseen).price(several, 0)["main"].ev == 0
    assert tally_round(SUPER, unseen).price(SUPER, 0)["main"].ev != 0


@pytest.mark.parametrize("rule", ["player.drew", "margin > 0", "dealer.suited"])
def test_the_rule_for_several_hands_reads_only_the_dealers_points(rule):
    text = SUPER.source.replace('all = "dealer.score <= 5"', f'all = "{rule}"')
    with pytest.raises(InputError, match=r"dealer\.draws_for_all: .* only the dealer's points"):
        read_game(text)
