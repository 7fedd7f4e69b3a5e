"""A card room's fee and rotating bank, against their arithmetic and against long play."""

import re
from math import sqrt
from statistics import fmean, pvariance

import pytest

from drawing import draw_scene, painted, rows, words
from pannine import analyze
from pannine.play.house import MICRO, NotAllowedError
from pannine.play.scenes import Step, current_scene
from pannine.play.steps import scenes_since
from pannine.web.dialogs.history.luck import luck_page
from pannine.web.dialogs.result import result_page
from playing import FULL, bet_at, finish_round, guest, stake

ROOM = "limits=10,100&fee=1&bank=2"


@pytest.mark.parametrize(
    ("fee", "cost", "share"), [(0, "$0.29", "2.85%"), (1, "$1.29", "12.85%, with the fee")]
)
def test_the_panel_gives_the_cost_of_a_round_beside_the_edge(fee, cost, share):
    text = painted(stake(guest(f"#game=ez9&fee={fee}"), main=10))
    assert (text["edge-main"], text["round-cost"], text["cost-share"]) == ("2.85%", cost, share)


def test_the_fee_leaves_at_the_deal_and_is_never_returned():
    table = stake(guest("#game=pan9&fee=1&player=Ks,9d&dealer=Kc,9h"), ante=10)
    table.deal()
    assert table.seat.bankroll == 98_900
    table.decide("stand")
    text = painted(table)
    assert (text["net"], text["fates"]) == ("Lost $1", " Ante pushes. Fee $1.")
    assert rows(result_page(table.seat.history[-1]))[-2:] == [
        ["Fee", "", "−$1"],
        ["Total", "$10", "−$1"],
    ]
    assert re.search(
        r"House edge −\$0.2\d .*Fees −\$1 .*Result −\$1", words(luck_page(table.seat.totals))
    )


def test_a_free_round_has_no_fee_and_a_seat_that_cannot_pay_one_is_broke():
    table = guest("#game=baccarat&fee=1")
    table.deal()
    assert table.seat.bankroll == 100_000
    short = guest("#game=ez9&fee=1&bankroll=5.50")
    assert short.is_broke(short.seat)
    with pytest.raises(NotAllowedError, match="and the fee are more"):
        stake(guest("#game=ez9&fee=1&bankroll=10"), main=10)


def test_banking_150_dollars_of_ez9_is_worth_2_28_and_it_breaks_even_at_70_14():
    table = guest(f"#game=ez9&{ROOM}&seats=Ana,Bo,Cy")
    for bo, cy, value in ((100, 50, "+$2.28"), (60, 10, "$0.00"), (10, 10, "−$1.43")):
        bet_at(table, Bo={"main": bo, "triple_match": 1}, Cy={"main": cy})
        table.play_seat(0)
        text = painted(table)
        assert (text["bank-covered"], text["bank-value"]) == (f"${bo + cy}", value)
        assert text["bank-risk"] == f"${(bo + cy) * 3 // 2 + 2}"
    assert text["advice"] == "Banking $20 loses $1.43 on average, and could lose $32."


def test_the_bank_stays_for_two_rounds_and_moves_on_when_it_is_not_taken():
    table, offers = guest(f"#game=ez9&{ROOM}&seats=Ana,*,Cy&seed=turn"), []
    for taken in (True, True, False, False, True, False, False, True):
        offers.append(table.bank_offered_to)
        if taken:
            table.play_seat(table.bank_offered_to)
            table.take_bank()
        table.deal()
    assert offers == [0, 0, 1, 2, 0, 0, 1, 2]
    table.play_seat(0)
    with pytest.raises(NotAllowedError, match="not offered"):
        table.take_bank()


def test_cover_goes_round_from_the_next_seat_and_stops_at_the_first_that_it_cannot_meet():
    table = guest("#game=ez9&limits=10,100&bank=2&bankroll=152&seats=Ana,Bo,Cy,Di&seed=cover")
    bet_at(table, Ana={"main": 10})
    table.deal()
    bet_at(
        table,
        Ana={"main": 10},
        Bo={"main": 10},
        Cy={"main": 40, "triple_match": 1},
        Di={"main": 61},
    )
    table.play_seat(1)
    table.take_bank()
    with pytest.raises(NotAllowedError, match="no bet this round"):
        table.add_chip("main", 1_000)
    assert table.bank_cover().stakes == {2: {"main": 4_000}}
    table.deal()
    results = table.results(2)
    assert (results[1].stakes, results[1].fee) == ({}, 200)
    assert table.seat.bankroll == 15_200 - 200 - results[2].payouts[0].net
    assert (set(results), table.live.shoe.dealt) == ({0, 1, 2, 3}, 6 + 12)


def test_the_holder_squeezes_the_dealers_cards_on_a_cloth_of_their_own():
    table = guest(f"#game=super_pan9&{ROOM}&{FULL}&seed=squeeze")
    table.take_bank()
    before = current_scene(table)
    table.deal()
    scenes = scenes_since(before, table, squeeze=True)
    squeezed = [scene.moving for scene in scenes if scene.step is Step.SQUEEZE]
    assert squeezed == [("dealer", place) for place in range(len(table.seat.history[-1].dealer))]
    for paint in (draw_scene(scene, table) for scene in scenes):
        assert (paint["felt", "data-bank"], paint["dealer-name", "text"]) == ("own", "Your bank")


@pytest.mark.parametrize(
    ("game", "bets"), [("ez9", ["main"] * 6), ("baccarat", ["banker"] * 4 + ["player"] * 2)]
)
def test_the_banks_value_and_its_luck_band_agree_with_long_play(game, bets):
    names = "Bo,Cy,Di,Ed,Flo,Gus"
    table = guest(f"#game={game}&{ROOM}&shuffle=round&bankroll=1000000&seats=Ana,{names}&seed=long")
    bet_at(table, **{name: {bet: 25} for name, bet in zip(names.split(","), bets, strict=True)})
    table.play_seat(0)
    for friend in table.seats[1:]:
        friend.absent = True  # so that only the holder's luck is worked out
    edges = {key: -bet.ev for key, bet in analyze(game).bets.items()}
    value, nets = sum(2_500 * edges[bet] for bet in bets) - 200, []
    for _ in range(4_000):
        table.bank_turn = table.bank_turn._replace(seat=0, second=False)
        table.take_bank()
        table.deal()
        nets.append(table.seat.history[-1].net)
    totals = table.seat.totals
    assert totals.bank / MICRO - totals.fees == pytest.approx(4_000 * value, abs=1)
    assert fmean(nets) == pytest.approx(value, abs=3 * sqrt(pvariance(nets) / 4_000))
    assert sqrt(totals.variance / 4_000) == pytest.approx(sqrt(pvariance(nets)), rel=0.04)
    assert sum(totals.split()) == totals.net


def test_a_full_table_plays_on_while_its_bank_goes_round():
    table = guest(f"#game=ez9&{ROOM}&{FULL}&seed=round")
    offers = []
    for _ in range(15):
        offers.append(draw_scene(current_scene(table), table)["take-bank", "hidden"] is None)
        finish_round(table)
    assert [number for number, offered in enumerate(offers) if offered] == [0, 7, 14]
    assert table.seat.totals.fees == 1_500
