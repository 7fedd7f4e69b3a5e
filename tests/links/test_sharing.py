"""A shared link carries what playing needs, and nothing of the sender's."""

import pytest

from pannine.links.setups import read_pairs
from pannine.links.tables import link_to_share, read_link
from playing import play_round, stake


def shared_after_a_jackpot_bet(fragment, change=lambda table: None):
    link = read_link(fragment)
    table = stake(link.open("spare"), main=5, triple_match=1)
    table.deal()
    change(table)
    return table, read_link(link_to_share(table, link, "").fragment).open("other")


def test_a_lessons_link_is_shared_without_its_student():
    link = read_link("#game=pan9&class=20&seed=period3&student=ana")
    keys = read_pairs(link_to_share(link.open(""), link, "").fragment)
    assert (keys["class"], keys["seed"], "student" in keys) == ("20", "period3", False)


def test_a_matchs_link_is_shared_without_its_seat_or_results():
    link = read_link("#game=pan9&seats=Ana,Bo&match=5&seed=s&seat=2&result=Ana:5.00:1")
    shared = link_to_share(link.open(""), link, "")
    assert shared.fragment == "#game=pan9&decks=8&seats=Ana,Bo&match=5&seed=s"


def test_a_table_with_cards_of_its_own_is_shared_at_its_jackpot_as_it_stands():
    table, friends = shared_after_a_jackpot_bet("#game=ez9&jackpot=9000")
    assert friends.jackpot == table.jackpot == 900_005


def test_a_table_with_fixed_cards_is_shared_at_the_jackpot_that_it_began_with():
    table, friends = shared_after_a_jackpot_bet("#game=ez9&jackpot=9000&seed=s")
    assert (table.jackpot, friends.jackpot) == (900_005, 900_000)
    assert play_round(friends) == play_round(read_link("#game=ez9&seed=s").open(""))


@pytest.mark.parametrize("decks", [2, 6])
def test_fixed_cards_with_another_shoe_are_shared_from_the_jackpots_reset(decks):
    table, friends = shared_after_a_jackpot_bet(
        "#game=ez9&seed=s", lambda table: table.set_shoe(decks, 26)
    )
    assert (table.jackpot, friends.jackpot, friends.setup.decks) == (200_005, 200_000, decks)
