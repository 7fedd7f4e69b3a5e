"""The catalogue of side bets, and the two games made of format 2."""

from dataclasses import replace

import pytest

from pannine import analyze
from pannine.odds.enumeration import priced
from pannine.odds.figures import percent
from pannine.odds.offers import offered, offering, require_offered
from pannine.rules.catalogue import CATALOGUE, add_bets
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game

BACCARAT, EZ9 = GAMES["baccarat"], GAMES["ez9"]
# Eight decks of baccarat. Most are Michael Shackleford's or Eliot Jacobson's; the rest are from a
# separate enumeration.
EDGES = {
    "player_pair": "10.3614", "banker_pair": "10.3614", "player_bonus": "2.6517",
    "banker_bonus": "9.3731", "dragon7": "7.6113", "panda8": "10.1876", "lucky6": "16.6836",
    "lucky6_23": "11.6985", "small_tiger": "14.3325", "big_tiger": "15.2533",
    "tiger_tie": "30.7354", "lucky7": "18.2961", "super_lucky7": "14.8343", "ox6": "10.3376",
    "small": "5.2829", "big": "4.3457", "player_three": "5.6860", "banker_three": "8.3044",
    "three_card_six": "13.3676", "quik": "8.1550", "eight_over_six": "21.7887",
    "nine_over_seven": "8.1032", "three_nine_one": "13.8686", "three_nine_seven": "11.8869",
    "bad_beat": "8.4585", "three_giving_eight": "8.6823", "tie0": "12.4527", "tie1": "11.4150",
    "tie2": "9.5412", "tie3": "10.5243", "tie4": "12.1401", "tie5": "11.8732", "tie6": "11.4952",
    "tie7": "6.3899", "tie8": "11.0669", "tie9": "10.6348", "majestic": "6.4597",
    "either_pair": "13.7099", "perfect_pair": "13.0294", "perfect_pair_250": "6.6235",
    "tiger_pair": "16.1217", "colour_match": "13.7635", "player_rabbit": "8.0730",
    "banker_rabbit": "9.3064", "grand_monkey": "19.8640",
}  # fmt: skip


def edges(bets):
    return {key: percent(-odds.ev, 4).removesuffix("%") for key, odds in bets.items()}


def test_every_edge_to_its_last_digit():
    assert edges(offered(BACCARAT)) == EDGES
    quoted = {key: entry.published for key, entry in CATALOGUE.items() if entry.published}
    assert quoted == {key: f"{EDGES[key]}%" for key in quoted}
    assert "lucky6" in quoted
    assert "lucky7" not in quoted


def test_no_commission():
    side = ("player_pair", "banker_pair", "either_pair", "lucky6", "lucky7")
    main = {"player": "1.2351", "banker": "1.4581", "tie": "14.3596"}
    assert edges(analyze("no_commission").bets) == main | {key: EDGES[key] for key in side}


def test_three_card_baccarat():
    bets = analyze("three_card").bets
    assert edges(bets) == {"main": "2.4056", "tie": "20.7083", "three_faces": "83.0769"}
    assert [line.combinations for line in bets["tie"].outcomes] == [15_373_920, 391_796_480]
    assert GAMES["three_card"].every_round


def test_a_bet_is_offered_only_where_each_paying_row_can_apply():
    shares = list(offering(EZ9))
    assert shares == sorted(shares)
    assert {"tie7", "big", "grand_monkey"} <= offered(EZ9).keys()
    assert offered(EZ9).keys().isdisjoint({"lucky6", "small", "either_pair", "three_giving_eight"})
    require_offered(EZ9, ["tie7", "main"])
    with pytest.raises(InputError, match="Lucky 6 cannot be added to EZ-9"):
        require_offered(EZ9, ["tie7", "lucky6"])


def test_adding_keeps_the_game_and_its_own_bets():
    game = add_bets(BACCARAT, ["Lucky 6", "player_pair", "TIGER-PAIR", "lucky6"])
    assert game.added == ("lucky6", "tiger_pair")
    assert (game.key, game.source, game.built_in) == ("baccarat", BACCARAT.source, True)
    assert game.bets[:7] == BACCARAT.bets
    assert game.standard is game is add_bets(BACCARAT, game.added)
    assert add_bets(BACCARAT, ["player_pair"]) is BACCARAT
    odds = priced(game, Composition.of_shoe(game, 8), 0)
    assert edges(odds)["tiger_pair"] == EDGES["tiger_pair"]


def test_adding_keeps_changed_pays_and_scales_with_the_limits():
    table = BACCARAT.with_pays({("tie", "tie"): 900}).with_limits(10_000, 1_000_000)
    game = add_bets(table, ["lucky6"])
    assert game.bet["tie"] is table.bet["tie"]
    assert (game.bet["lucky6"].minimum, game.bet["lucky6"].maximum) == (2_000, 200_000)
    assert game.standard is add_bets(BACCARAT, ["lucky6"])


def test_an_added_bet_is_never_a_main_bet():
    game = replace(BACCARAT, about=BACCARAT.about._replace(headline="tie"))
    assert add_bets(game, ["lucky6"]).main_bets == game.main_bets


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [
        (BACCARAT, ["lucky66"], "no side bet called “lucky66”"),
        (BACCARAT, [f"tie{n}" for n in range(10)], "no room for Tie at 9.* 16 bets"),
        (EZ9, ["majestic"], "Majestic Match cannot be added"),
    ],
)
def test_a_refusal_names_the_bet(game, keys, cause):
    with pytest.raises(InputError, match=cause):
        add_bets(game, keys)


@pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)
def test_an_entry_s_text_reads_in_a_game_file(entry):
    top = 'format = 2\nname = "X"\nranks = "A23456789TJQK"\ndecks = 8\ncards = 2\n'
    assert read_game(top + entry.text).bets[0].rows == entry.bet.rows
    assert "\n" not in entry.rule
