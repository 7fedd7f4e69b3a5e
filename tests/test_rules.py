import pytest

from pannine.rules.cards import parse_cards
from pannine.rules.ez9 import EZ9
from pannine.rules.pan9 import PAN9
from pannine.rules.settlement import settle


def nets(game, stakes, player, dealer):
    payouts = settle(game, stakes, parse_cards(player), parse_cards(dealer), 312_345)
    return [payout.net for payout in payouts]


@pytest.mark.parametrize(
    ("player", "dealer", "main", "triple"),
    [
        ("4c 2h 3s", "5s 4h Jd", 750, -100),
        ("4c 2h 3s", "Ks Qh Jd", 750, -100),
        ("3d 3d 3d", "Ks Qh Jd", 750, 312_245),
        ("3h 3h 3h", "5s 4h Jd", 750, 24_900),
        ("3d 3d 3h", "5s 4h Jd", 750, 9_900),
        ("Kc Ks Kc", "As Ah Jd", -500, 9_900),
        ("5c 5h 5s", "Ks Qh Jd", 0, 4_900),
        ("Jc Qc Kc", "As Jh Jd", -500, -100),
        ("5c 4h Ks", "2s 3h 4d", 0, -100),
        ("6c 6h 5s", "4s 2h Kd", 500, -100),
        ("6c 5h 5s", "6s Kh Kd", 0, -100),
    ],
)
def test_ez9_pays(player, dealer, main, triple):
    assert nets(EZ9, {"main": 500, "triple_match": 100}, player, dealer) == [main, triple]


@pytest.mark.parametrize(
    ("player", "dealer", "expected"),
    [
        ("9c Kh", "Ks Qh Jd", [500, -100, 1500]),
        ("8c Kh", "Ks Qh Jd", [500, -100, 800]),
        ("9c Kh", "Ks Qh 2d", [500, -100, 600]),
        ("6c Kh", "Ks Qh Jd", [500, -100, 400]),
        ("Ac 2h 3d", "Ks Qh Jd", [0, -100, 400]),
        ("9c Kh", "Ks Qh 4d", [500, -100, 200]),
        ("9c Kh", "Ks Qh 5d", [500, -100, -100]),
        ("Ac 2h 3d", "Ks 6h", [0, 700, -100]),
        ("Ac 2h 3d", "Ks 7h", [-500, -100, -100]),
        ("Kc Kh", "Ks 9h", [-500, -100, -100]),
    ],
)
def test_pan9_pays(player, dealer, expected):
    assert nets(PAN9, {"ante": 500, "tie": 100, "dragon": 100}, player, dealer) == expected


@pytest.mark.parametrize(
    ("hand", "places", "score"),
    [("6s 3h 5d", (0, 1), 9), ("Ac 3h 4s", (0, 1, 2), 8), ("5h 6c Jh", (1, 2), 6)],
)
def test_ez9_scoring_cards(hand, places, score):
    cards = parse_cards(hand)
    assert (EZ9.scoring_cards(cards), EZ9.score(cards)) == (places, score)


def test_pays_are_worded_as_a_casino_words_them():
    worded = {bet.key: [bet.pays(row) for row in bet.rows] for bet in EZ9.bets}
    assert worded["main"] == ["3 to 2", "1 to 1", "push", "push", "loses"]
    assert worded["triple_match"] == ["jackpot", "250 for 1", "100 for 1", "50 for 1", "loses"]
    changed = PAN9.with_pays({("tie", "tie"): 1000}).bet["tie"]
    assert changed.pays(changed.rows[0]) == "10 to 1"
