from random import Random

import pytest

from pannine import analyze
from pannine.rules.cards import spell
from pannine.table.calls import dealer_call, hint, verdict
from pannine.table.coach import advise
from pannine.table.history import history_csv
from pannine.table.house import HISTORY_CAP, MICRO, NotAllowedError
from pannine.table.invitation import read_link
from pannine.table.saving import dump
from pannine.table.spreadsheet import to_csv
from pannine.table.table import Table


def sit(link, **dollars):
    table = read_link(f"#seed=test&{link}").open("unused")
    for bet, amount in dollars.items():
        table.add_chip(bet, 100 * amount)
    return table


def play(table, action="stand"):
    table.deal()
    if table.deciding:
        table.decide(action)
    return table.history[-1]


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


def test_the_meter_takes_five_cents_first_and_resets_once_won():
    table = sit("game=ez9&jackpot=5000&player=3d,3d,3d&dealer=Ks,Qh,Jc", main=5, triple_match=1)
    assert dealer_call(play(table)) == "3-3-3: the main bet pays 3 to 2. Jackpot! $5,000.05."
    assert (table.bankroll, table.jackpot) == (100_000 + 750 - 100 + 500_005, 200_000)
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
        if table.broke:
            table.rebuy()
        play(table, "draw")
        run = table.seat.run
        assert run.retired == (run.shoe.left < 6)
        emptied += run.shoe.left == 0
    assert emptied


def test_totals_outlive_the_history():
    table = sit("game=ez9&shuffle=round", main=5)
    net = sum(play(table).net for _ in range(HISTORY_CAP + 50))
    assert [played.number for played in table.history] == list(range(51, HISTORY_CAP + 51))
    assert (table.totals.rounds, table.totals.net) == (HISTORY_CAP + 50, net)
    edge, decisions, luck = table.totals.split()
    main = analyze("ez9").bets["main"]
    assert edge == round(250 * 500 * main.ev)
    assert (decisions, edge + luck) == (0, net)
    assert table.totals.variance == pytest.approx(250 * 500**2 * main.variance, rel=1e-5)
    assert [point[0] for point in table.totals.curve] == list(range(4, 251, 4))


def test_a_departure_from_basic_strategy_is_charged_to_decisions():
    table = sit("game=pan9&player=Ks,6d", ante=100)
    play(table, "draw")
    assert table.totals.split()[:2] == (-205, round(10_000 * (-0.257260047 - 0.001984624)))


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
    hand, decks = table.opening_hands()[0], table.seat.policy.decks
    advice = advise(table.game, decks, table.unseen(), hand, table.seat.stakes)
    seen = spell(table.seat.run.arranged[:-4])
    values = analyze("pan9", decks=decks, seen=seen, hand=spell(hand)).actions
    gap = sum((values["draw"][b] - values["stand"][b]) * 100 * s for b, s in stakes.items())
    assert (advice.best, advice.reason) == (best, reason)
    assert advice.cost / MICRO == pytest.approx(abs(gap), abs=1e-6)
    assert ("Basic strategy would" in hint(advice)) == bool(reason)


def test_basic_strategy_is_never_a_mistake():
    table = sit("game=pan9&player=2h,3h", ante=100)
    play(table, "draw")
    assert verdict(table.review).startswith("✓ Sound basic strategy. Here standing gains 11¢")
    assert table.marks.mistakes == []


def test_a_wrong_pick_is_marked_and_retried_but_the_hand_plays_at_its_best():
    table = sit("game=ez9&player=6s,3h,5d&dealer=4c,4d,Ks", main=10)
    table.preferences = table.preferences._replace(practice=True)
    table.deal()
    with pytest.raises(NotAllowedError, match="single card"):
        table.pick({0})
    table.pick({0, 2})
    assert verdict(table.review) == "✗ 6 + 5 makes 1, but 6 + 3 makes 9, which plays."
    assert table.history[-1].net == 1000
    assert (table.marks.retry("012").grade, len(table.marks.mistakes)) == ("mistake", 1)
    assert (table.marks.retry("01").grade, table.marks.mistakes) == ("best", [])


def test_the_luck_band_holds_most_players():
    inside = 0
    for seed in range(40):
        table, random = sit(f"game=pan9&shuffle=round&shoe={seed:032x}", ante=5), Random(seed)
        table.seed = str(seed)
        for _ in range(20):
            play(table, random.choice(["draw", "stand"]))
        inside += table.totals.split()[2] ** 2 <= table.totals.variance
    assert 20 <= inside <= 35  # about 68% lie within one standard deviation


def test_history_as_csv():
    table = sit("game=pan9&player=Ac,2h,3d&dealer=Ks,Qh,Jd", ante=5, dragon=2)
    play(table, "draw")
    assert history_csv(table.history).splitlines()[1] == (
        "1,Pan N9ne,8,Ac 2h 3d,6,Ks Qh Jd,0,draw,,,,,,,5.00,Player wins with a three-card 6,0.00,"
        ",,,2.00,Player wins by 6,8.00,8.00,1008.00"
    )


def test_text_in_a_csv_is_never_a_formula():
    cells = ["=1+1", "@x", "-2+3", " +1", "−5.00", "a,b"]
    assert to_csv([cells]) == "\ufeff'=1+1,'@x,'-2+3,' +1,-5.00,\"a,b\"\r\n"
