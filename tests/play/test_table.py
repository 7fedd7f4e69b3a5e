import csv
from random import Random

import pytest

from pannine import InputError, analyze
from pannine.links.tables import read_link
from pannine.modes.challenge import Challenge
from pannine.play.calls import dealer_call, hint, verdict
from pannine.play.coach import advise
from pannine.play.house import HISTORY_CAP, MICRO, NotAllowedError
from pannine.play.table import Table
from pannine.rules.cards import spell
from pannine.sheets.history import history_csv
from pannine.sheets.spreadsheet import to_csv
from pannine.storage.saves.saving import dump


def sit(link, **dollars):
    table = read_link(f"#seed=test&{link}").open("unused")
    for bet, amount in dollars.items():
        table.add_chip(bet, 100 * amount)
    return table


def play(table, action="stand"):
    table.deal()
    if table.deciding:
        table.decide(action)
    return table.seat.history[-1]


@pytest.mark.parametrize(
    ("stakes", "action", "cause"),
    [
        ({}, Table.deal, "Place a bet on Ante"),
        ({"tie": 5}, Table.deal, "side bet needs the Ante"),
        ({"ante": 4}, Table.deal, r"minimum is \$5"),
        ({"ante": 500}, lambda t: t.add_chip("ante", 100), r"limit is \$500"),
        ({"ante": 5, "tie": 60}, Table.double, r"Tie limit is \$100"),
        ({"ante": 5}, lambda t: t.decide("draw"), "Deal first"),
        ({"ante": 5}, Table.rebuy, "cannot cover"),
        ({}, Table.undo, "nothing to undo"),
    ],
)
def test_a_refused_action_changes_nothing(stakes, action, cause):
    table = sit("game=pan9", **stakes)
    before = dump(table)
    with pytest.raises(NotAllowedError, match=cause):
        action(table)
    assert dump(table) == before


def test_the_jackpot_takes_five_cents_first_and_resets_once_won():
    table = sit("game=ez9&jackpot=5000&player=3d,3d,3d&dealer=Ks,Qh,Jc", main=5, triple_match=1)
    assert dealer_call(play(table)) == "You hold 3-3-3. Jackpot!"
    assert (table.seat.bankroll, table.jackpot) == (100_000 + 750 - 100 + 500_005, 200_000)
    play(table)
    assert table.jackpot == 200_005


def test_a_third_card_that_is_not_drawn_stays_in_the_shoe():
    table = sit("game=pan9&decks=1&player=9c,Kh,5d&dealer=7s,Qh,2c", ante=5)
    played = play(table)
    assert (spell(played.player), spell(played.dealer)) == ("9c Kh", "7s Qh")
    assert table.unseen().size == 48


@pytest.mark.parametrize("game", ["ez9", "pan9"])
def test_the_deepest_cut_still_finishes_the_longest_round(game):
    table = sit(f"game={game}&decks=1&cut=6", **{"main" if game == "ez9" else "ante": 5})
    emptied = 0
    for _ in range(400):
        if table.is_broke(table.seat):
            table.rebuy()
        play(table, "draw")
        run = table.live
        assert run.retired == (run.shoe.left < 6)
        emptied += run.shoe.left == 0
    assert emptied


def test_totals_outlive_the_history():
    table = sit("game=ez9&shuffle=round", main=5)
    net = sum(play(table).net for _ in range(HISTORY_CAP + 50))
    assert [played.number for played in table.seat.history] == list(range(51, HISTORY_CAP + 51))
    assert (table.seat.totals.rounds, table.seat.totals.net) == (HISTORY_CAP + 50, net)
    edge, decisions, *_, luck = table.seat.totals.split()
    main = analyze("ez9").bets["main"]
    assert edge == round(250 * 500 * main.ev)
    assert (decisions, edge + luck) == (0, net)
    assert table.seat.totals.variance == pytest.approx(250 * 500**2 * main.variance, rel=1e-5)
    assert [point.rounds for point in table.seat.totals.curve] == list(range(4, 251, 4))


def test_a_departure_from_basic_strategy_is_charged_to_decisions():
    table = sit("game=pan9&player=Ks,6d", ante=100)
    play(table, "draw")
    assert table.seat.totals.split()[:2] == (-205, round(10_000 * (-0.257260047 - 0.001984624)))


@pytest.mark.parametrize(
    ("link", "stakes", "best", "reason"),
    [
        ("player=Ks,5d", {"ante": 100}, "draw", ""),
        ("player=2h,3h", {"ante": 100}, "stand", "hand"),
        ("player=Ks,6d", {"ante": 5, "dragon": 100}, "draw", "side_bets"),
        ("decks=1&seen=Ac,Ad,Ah,2c,2d,2h,3c,3d,3h,4c&player=Ks,5d", {"ante": 5}, "stand", "shoe"),
    ],
)
def test_the_coach_says_when_and_why_it_departs(link, stakes, best, reason):
    table = sit(f"game=pan9&{link}", **stakes)
    table.deal()
    hand, decks = table.hand, table.setup.decks
    advice = advise(table.game, decks, table.unseen(), hand, table.seat.stakes, 0)
    seen = spell(table.live.arranged[:-4])
    values = analyze("pan9", decks=decks, seen=seen, hand=spell(hand)).actions
    gap = sum((values["draw"][b] - values["stand"][b]) * 100 * s for b, s in stakes.items())
    assert (advice.best, advice.reason) == (best, reason)
    assert advice.cost / MICRO == pytest.approx(abs(gap), abs=1e-6)
    assert ("Basic strategy would" in hint(advice)) == bool(reason)


def test_basic_strategy_is_never_a_mistake():
    table = sit("game=pan9&player=2h,3h", ante=100)
    play(table, "draw")
    assert verdict(table.seat.review).startswith(
        "✓ Sound basic strategy, though here standing does 11¢"
    )
    assert table.seat.accuracy.mistakes == []


def test_a_wrong_pick_is_marked_and_retried_but_the_hand_plays_at_its_best():
    table = sit("game=ez9&player=6s,3h,5d&dealer=4c,4d,Ks", main=10)
    table.deal(practice=True)
    with pytest.raises(NotAllowedError, match="single card"):
        table.pick({0})
    table.pick({0, 2})
    assert verdict(table.seat.review) == "✗ 6 + 5 makes 1, but 6 + 3 makes 9, which plays."
    assert table.seat.history[-1].net == 1000
    assert (table.seat.accuracy.retry((0, 1, 2)).grade, len(table.seat.accuracy.mistakes)) == (
        "mistake",
        1,
    )
    assert (table.seat.accuracy.retry((0, 1)).grade, table.seat.accuracy.mistakes) == ("best", [])


def test_the_luck_band_holds_most_players():
    inside = 0
    for seed in range(40):
        table, random = sit(f"game=pan9&shuffle=round&shoe={seed:032x}", ante=5), Random(seed)
        table.seed = str(seed)
        for _ in range(20):
            play(table, random.choice(["draw", "stand"]))
        inside += table.seat.totals.split().luck ** 2 <= table.seat.totals.variance
    assert 20 <= inside <= 35  # about 68% lie within one standard deviation


def test_history_as_csv():
    table = sit("game=pan9&player=Ac,2h,3d&dealer=Ks,Qh,Jd", ante=5, dragon=2)
    play(table, "draw")
    headings, row = history_csv(table.seat.history).splitlines()
    assert headings.endswith(
        "decision,ante_stake,ante_outcome,ante_net,dragon_stake,dragon_outcome,dragon_net,"
        "net,bankroll,rebuy"
    )
    assert row == (
        "1,Pan N9ne,8,Ac 2h 3d,6,Ks Qh Jd,0,draw,5.00,Player wins with a three-card 6,0.00,"
        "2.00,Player wins by 6,8.00,8.00,1008.00,0.00"
    )


def test_the_history_marks_a_rebuy_and_has_every_game_s_bets():
    table = sit("game=ez_baccarat&decks=1&player=Kc,6h&dealer=Ts,4d,3c", player=500, dragon7=1)
    play(table)
    while not table.is_broke(table.seat):
        table.clear()
        table.add_chip("player", min(50_000, table.seat.bankroll // 100 * 100))
        play(table)
    table.rebuy()
    play(table)
    rows = list(csv.DictReader(history_csv(table.seat.history).splitlines()))
    assert [row["rebuy"] for row in rows] == ["0.00"] * (len(rows) - 1) + ["1000.00"]
    assert (rows[0]["dragon7_net"], rows[0]["player_net"]) == ("40.00", "-500.00")


@pytest.mark.parametrize(
    ("link", "stakes", "call", "bead"),
    [
        (
            "player=6s,3h,5d&dealer=Kc,4d,2s",
            {"main": 5},
            "Your 9 beats 6. Main pays 1 to 1.",
            "P90",
        ),
        ("player=Kc,4d,2s&dealer=6s,3h,5d", {"main": 5}, "Dealer's 9 beats 6. Main loses.", "B90"),
        (
            "player=Qs,4s,4h&dealer=Qs,Jc,Ks",
            {"main": 5},
            "Dealer has three faces. Main pushes.",
            "T80",
        ),
        (
            "player=4c,2h,3s&dealer=Qs,Jc,Ks",
            {"main": 5},
            "You hold 2-3-4. Main pays 3 to 2.",
            "P90",
        ),
        ("game=baccarat&player=4c,4h&banker=Ks,6s", {}, "Player's 8 beats 6.", "P81"),
        (
            "game=baccarat&player=Kc,Kh&banker=4s,4s",
            {"tie": 1},
            "Banker's 8 beats 0. Tie loses.",
            "B83",
        ),
    ],
)
def test_the_dealer_s_call_and_the_road_s_mark(link, stakes, call, bead):
    table = sit(link, **stakes)
    assert (dealer_call(play(table)), table.live.road) == (call, bead)


def test_a_departure_swaps_its_hand_s_variance_for_its_own():
    variances = {}
    for action in ("draw", "stand"):
        table = sit("game=pan9&player=Ks,9d", ante=100)
        play(table, action)
        variances[action] = table.seat.totals.variance
    stood = analyze("pan9", hand="Ks 9d").bets["ante"]
    drawn = [analyze("pan9", hand=f"Ks 9d {rank}c").bets["ante"] for rank in "A23456789TJQK"]
    copies = [31 if rank in "9K" else 32 for rank in "A23456789TJQK"]
    mean = sum(bet.ev * n for bet, n in zip(drawn, copies, strict=True)) / 414
    square = sum((bet.variance + bet.ev**2) * n for bet, n in zip(drawn, copies, strict=True)) / 414
    swapped = 10_000**2 * (square - mean**2 - stood.variance)
    assert variances["draw"] - variances["stand"] == pytest.approx(swapped, abs=1)


def test_a_burn_shows_one_card_and_leaves_the_rest_among_the_unseen():
    burns = set()
    for seed in range(30):
        table = read_link(f"#game=baccarat&seed={seed}").open("unused")
        assert table.unseen().size == 416
        played, live = play(table), table.live
        shown, *unseen = live.burn
        in_round = len(played.player + played.dealer)
        assert len(unseen) == (shown.points or 10)
        assert (live.shoe.dealt, table.unseen().size) == (len(live.burn) + in_round, 415 - in_round)
        assert (played.stakes, table.seat.bankroll, table.seat.totals.edge) == ({}, 100_000, 0)
        burns.add(len(unseen))
    assert {1, 10} <= burns


def test_any_bet_alone_will_do_where_none_is_required_but_not_under_its_minimum():
    assert play(sit("game=baccarat", tie=1)).stakes == {"tie": 100}
    with pytest.raises(NotAllowedError, match=r"Banker minimum is \$5"):
        sit("game=baccarat", banker=4).deal()


def test_watching_a_hand_stakes_nothing_and_plays_it_as_it_was():
    table = sit("game=pan9&player=Ks,9d,2c&dealer=7s,Qh", ante=5)
    table.watch()
    assert table.seat.history[-1].line == "1 pan9 8 0,0,0 Ks9d2c 7sQh 0 100000"
    assert table.seat.stakes == {"ante": 500}


def test_other_decks_keep_a_link_s_hand_and_cannot_end_its_challenge():
    table = sit("player=3d,3d,3d&dealer=Ks,Qh,Jc", main=5)
    with pytest.raises(InputError, match="Too many copies"):
        table.set_shoe(2, 26)
    table.set_shoe(6, 26)
    assert spell(play(table).player) == "3d 3d 3d"
    challenged = sit("rounds=5&beat=-54")
    with pytest.raises(NotAllowedError, match="challenge"):
        challenged.set_shoe(6, 26)
    assert challenged.mode(Challenge).result is None


def test_text_in_a_csv_is_never_a_formula():
    cells = ["=1+1", "@x", "-2+3", " +1", "−5.00", "a,b"]
    assert to_csv([cells]) == "\ufeff'=1+1,'@x,'-2+3,' +1,-5.00,\"a,b\"\r\n"
