"""The history's CSV at a card-room table."""

import csv

from pannine.play.rounds import Banked, Round
from pannine.rules.cards import parse_cards
from pannine.rules.games import GAMES
from pannine.sheets.history import history_csv


def test_fees_and_the_bank_have_columns_that_add_up_to_the_net():
    hands = parse_cards("6s 3h 5d"), parse_cards("Kc 4d 2s")
    history = [
        Round(1, GAMES["ez9"], 12, {"main": 1_000}, *hands, 0, 100_900, fee=100),
        Round(3, GAMES["ez9"], 12, {}, *hands, 0, 98_700, 200, Banked(6_000, 9_000, -2_000)),
    ]
    bet, banked = csv.DictReader(history_csv(history).splitlines())
    names = ("player", "main_net", "bank_covered", "bank_result", "fee", "net", "rebuy")
    assert [bet[name] for name in names] == ["6s 3h 5d", "10.00", "", "", "1.00", "9.00", "0.00"]
    assert [banked[name] for name in names] == ["", "", "60.00", "-20.00", "2.00", "-22.00", "0.00"]
    assert "fee" not in history_csv([Round(1, GAMES["ez9"], 12, {}, *hands, 0, 100_000)])
