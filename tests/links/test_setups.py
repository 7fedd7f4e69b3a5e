"""A table's setup, its limits and its chips, through links, saves and Share."""

from itertools import product

import pytest

from pannine.links.setups import read_pairs, read_setup, setup_pairs, table_link
from pannine.links.tables import link_to_share, read_link
from pannine.play.chips import chips_for
from pannine.play.house import NotAllowedError
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.money import parse_money
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import guest, play_round, stake

CHANGED = [
    "#game=baccarat&bets=lucky6,ox6&decks=6&limits=100,10000&cut=52&pays=lucky6.three:23",
    "#game=ez9&decks=4&shuffle=round&reset=500.00&contribution=10&jackpot=777.25",
]


def limits(link):
    return {bet.key: (bet.minimum // 100, bet.maximum // 100) for bet in guest(link).game.bets}


@pytest.mark.parametrize("link", CHANGED)
def test_a_setup_passes_whole_through_a_link_a_save_and_share(link):
    table = load(dump(guest(link)))
    assert setup_pairs(table.setup) == read_pairs(link)
    assert link_to_share(table, read_link(link), "").fragment == link
    assert read_setup(read_pairs(table_link(table.setup))).same_table(table.setup)


def test_side_bets_scale_with_the_limits_and_a_fixed_stake_stays():
    assert limits("#game=pan9&limits=12,1234") == {
        "ante": (12, 1234),
        "tie": (3, 247),
        "dragon": (3, 247),
    }
    assert limits("#game=ez9&limits=100,10000") == {"main": (100, 10_000), "triple_match": (1, 1)}
    baccarat = limits("#game=baccarat&limits=500,500")
    assert [baccarat[bet] for bet in ("player", "banker", "tie")] == [(500, 500)] * 2 + [(100, 100)]


@pytest.mark.parametrize(
    "written", ["100,10000", "$100-$10,000", "100, 10,000", "１００，１００００"]
)
def test_limits_are_read_as_people_write_them(written):
    assert limits(f"#game=pan9&limits={written}")["ante"] == (100, 10_000)


@pytest.mark.parametrize("written", ["100", "100,10,000", "500,5", "0,5", "5,100001", "5.50,100"])
def test_limits_that_make_no_sense_are_refused(written):
    with pytest.raises(InputError, match="Limits are"):
        guest(f"#game=pan9&limits={written}")


@pytest.mark.parametrize(
    ("keys", "dollars"),
    [("decks=6", 1_000), ("limits=25,500", 5_000), ("limits=25,500&bankroll=750", 750)],
)
def test_the_bankroll_follows_the_limits_and_is_what_a_rebuy_adds(keys, dollars):
    link = read_link(f"#game=pan9&{keys}")
    table = load(dump(read_link(link.fragment).open("seed")))
    assert table.seat.bankroll == 100 * dollars
    table.seat.bankroll = 0
    table.rebuy()
    assert (table.seat.bankroll, table.seat.totals.rebuys) == (100 * dollars, 1)


def test_one_rebuy_always_covers_the_minimum():
    table = guest("#game=pan9&limits=100000,100000&bankroll=1000")
    table.rebuy()
    assert (table.seat.bankroll, table.is_broke(table.seat)) == (10_000_000, False)
    assert load(dump(table)).seat.totals.rebuys == 99


def test_every_rack_has_four_chips_and_the_minimum_and_the_built_in_tables_keep_theirs():
    assert {chips_for(game) for game in GAMES.values()} == {(100, 500, 2_500, 10_000)}
    for game, least, times in product(GAMES.values(), (1, 3, 15, 500, 100_000), (1, 100)):
        rack = chips_for(game.with_limits(100 * least, 100 * min(least * times, 100_000)))
        assert (len(set(rack)), 100 * least in rack) == (4, True)


def test_share_follows_the_game_on_view_and_says_nothing_of_a_seed_that_there_is_not():
    link = read_link("#game=pan9&seed=cls")
    table = link.open("spare")
    table.switch_game("ez9")
    first = play_round(table)
    shared = link_to_share(table, link, "").fragment
    assert (shared, play_round(guest(shared))) == ("#game=ez9&decks=12&seed=cls", first)
    even = read_link("#game=ez9&jackpot=9000&seen=Ks")
    assert link_to_share(even.open("spare"), even, "").seed is None
    assert link_to_share(even.open("spare"), even, "x").fragment.endswith("seen=Ks&seed=x")


def test_ten_free_hands_are_the_shoes_next_ten_and_stake_nothing():
    one, ten = guest("#game=baccarat&seed=ten"), stake(guest("#game=baccarat&seed=ten"), banker=25)
    for _ in range(10):
        one.deal()
    ten.deal_free_rounds()
    assert [r.line for r in ten.seat.history] == [r.line for r in one.seat.history]
    assert (ten.seat.bankroll, ten.seat.stakes) == (100_000, {"banker": 2_500})
    short = guest("#game=baccarat&decks=1&cut=40")
    short.deal_free_rounds()
    assert (short.live.retired, short.live.number) == (True, 1)
    for link in ("#game=pan9&decks=8", "#game=baccarat&day=2027-01-31"):
        with pytest.raises(NotAllowedError, match="one round at a time"):
            guest(link).deal_free_rounds()


def test_a_chinese_keyboards_full_stop_is_a_point():
    assert parse_money("0。95") == parse_money("０．９５") == 95
    assert (
        str(guest("#game=baccarat&pays=banker.win:0。9").game.bet["banker"].rows[0].pay)
        == "9 to 10"
    )
