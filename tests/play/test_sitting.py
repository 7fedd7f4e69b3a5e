"""A sitting's result and recap, and the list of rare hands."""

import re

import pytest

from drawing import painted, words
from pannine import analyze
from pannine.play.rare_hands import rare_hands_of_last_round, read_rare_hands, with_rare_hands
from pannine.rules.money import signed_dollars
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from pannine.web.dialogs.seats.recap import rare_hands_page, recap_page
from playing import finish_round, guest, stake


def test_a_sitting_runs_until_the_player_leaves_and_the_next_round_begins_another():
    table = guest("#game=ez9&shuffle=round&seed=sit&seats=Ana,*&fee=1")
    assert painted(table)["sitting"] == ""
    for _ in range(9):
        finish_round(table)
    net = table.seat.bankroll - 100_000
    assert painted(table)["sitting"] == signed_dollars(net)
    table.end_sitting()
    page = words(recap_page(load(dump(table))))
    edge = round(9 * 500 * analyze("ez9").bets["main"].ev)
    assert page.startswith(
        f"{signed_dollars(net)} Ana, in 9 rounds House edge {signed_dollars(edge)}"
    )
    assert re.search(r"Fees (\S+) .*Luck (\S+) ", page).groups() == (
        "−$9",
        signed_dollars(net - edge + 900),
    )
    results = sorted(((seat.bankroll - 100_000, seat.label) for seat in table.seats), reverse=True)
    assert (
        " ".join(f"{n}. {name} {signed_dollars(c)}" for n, (c, name) in enumerate(results, 1))
        in page
    )
    finish_round(table)
    assert painted(table)["sitting"] == signed_dollars(table.seat.history[-1].net)


@pytest.mark.parametrize(
    ("link", "bet", "row", "chance"),
    [
        ("game=ez9&player=3d,3d,3d", "main", "3-3-3 of diamonds", 12 * 11 * 10 / (432 * 431 * 430)),
        (
            "game=ez9&player=5c,5c,5c",
            "main",
            "Three of a kind, one suit",
            35 * 1320 / (432 * 431 * 430),
        ),
        ("game=three_card&player=Kc,Qc,Jc&dealer=2c,3c,4c", "main", "Player three faces", None),
    ],
)
def test_the_best_hand_has_its_exact_rarity(link, bet, row, chance):
    table = stake(guest(f"#{link}&seed=rare"), **{bet: 5})
    table.deal()
    chance = chance or (220 / 22_100) * (1 - 84 / 18_424)
    assert f"Best hand {row} 1 in {round(1 / chance):,}" in words(recap_page(table))
    listed = with_rare_hands(
        [{"damaged": True}], rare_hands_of_last_round(table, lambda: "2027-01-31")
    )
    page = words(rare_hands_page(read_rare_hands(listed)))
    assert page.startswith(f"1 in {round(1 / chance):,}")
    assert (len(listed), "2027-01-31" in page) == (1, True)


@pytest.mark.parametrize(
    ("link", "bet"),
    [
        ("game=three_card&player=2c,3c,4c&dealer=Kc,Qc,Jc", "main"),
        ("game=baccarat&player=Kc,2c,7c&dealer=Kd,Qd,Jd", "player"),
    ],
)
def test_the_dealers_hand_and_a_bet_not_made_are_nobodys_rare_hand(link, bet):
    table = stake(guest(f"#{link}"), **{bet: 5})
    table.deal()
    assert rare_hands_of_last_round(table, lambda: "2027-01-31") == []
