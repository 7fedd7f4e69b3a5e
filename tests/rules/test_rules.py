import re

import pytest

from pannine.rules.cards import parse_cards
from pannine.rules.draw_rules import basic_strategy, draw_reason, draw_rules
from pannine.rules.facts import Side
from pannine.rules.games import GAMES
from pannine.rules.sequence import dealing_order
from pannine.rules.settlement import settle

EZ9, PAN9, BACCARAT = (GAMES[key] for key in ("ez9", "pan9", "baccarat"))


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
    worded = {bet.key: [row.pay.words for row in bet.rows] for bet in EZ9.bets}
    assert worded["main"] == ["3 to 2", "push", "1 to 1", "push", "loses"]
    assert worded["triple_match"] == ["jackpot", "250 for 1", "100 for 1", "50 for 1", "loses"]
    assert PAN9.with_pays({("tie", "tie"): 1000}).bet["tie"].rows[0].pay.words == "10 to 1"
    commission = BACCARAT.bet["banker"].rows[0].pay
    assert (commission.words, str(commission)) == ("1 to 1 less 5%", "19 to 20")


@pytest.mark.parametrize(
    ("game", "player", "dealer", "expected"),
    [
        ("baccarat", "Kc Kh", "4s 4d", [-500, 475, -100, 1100, 1100, -100, 100]),
        ("baccarat", "Kc 9h", "4s 5d", [0, 0, 800, -100, -100, 0, 0]),
        ("baccarat", "Kc Qh 9d", "Ts Jd Qd", [500, -500, -100, -100, -100, 3000, -100]),
        ("baccarat", "Kc Qh 3d", "Ts 7d", [-500, 475, -100, -100, -100, -100, 100]),
        ("ez_baccarat", "Kc 6h", "Ts 4d 3c", [-500, 0, -100, 4000, -100]),
        ("ez_baccarat", "Kc 6h", "Ts 7d", [-500, 500, -100, -100, -100]),
        ("ez_baccarat", "Kc 2h 6d", "Ts 7d", [500, -500, -100, -100, 2500]),
        ("super_pan9", "Kc 2h 3d 4s", "Ks 6d 2c", [500]),
    ],
)
def test_the_relatives_pay(game, player, dealer, expected):
    stakes = {bet.key: bet.minimum for bet in GAMES[game].bets}
    assert nets(GAMES[game], stakes, player, dealer) == expected


# By Banker's score: whether it draws against Player's third card of 0 to 9, then against none.
TABLEAU = ["DDDDDDDDDD D"] * 3 + [
    "DDDDDDDDSD D",
    "SSDDDDDDSS D",
    "SSSSDDDDSS D",
    "SSSSSSDDSS S",
    "SSSSSSSSSS S",
]


@pytest.mark.parametrize("game", ["baccarat", "ez_baccarat"])
def test_banker_follows_the_tableau_and_the_dealer_says_why(game):
    for score, line in enumerate(TABLEAU):
        for third, answer in zip([*"KA23456789", ""], line.replace(" ", ""), strict=True):
            player = parse_cards(f"Kc 2c {third}d" if third else "Kc 6c")
            dealer = parse_cards(f"Ks {'KA234567'[score]}s")
            assert bool(dealing_order(GAMES[game], player, dealer)) == (answer == "S")
            reason = draw_reason(GAMES[game], Side.DEALER, player, dealer)
            assert re.search("draws|stands", reason)[0] == {"D": "draws", "S": "stands"}[answer]
            assert str(score) in reason


def test_the_draw_rules_in_words():
    assert draw_rules(BACCARAT)[2:5] == [
        "If Player stood, Banker draws on 0–5.",
        "If Player drew, Banker draws on 0–2.",
        "On 3, Banker draws if Player drew a card worth 0–7, 9.",
    ]
    assert draw_rules(GAMES["super_pan9"])[1:] == [
        "If Player stood, Dealer draws on 0–6.",
        "If Player drew, Dealer draws on 0–5.",
    ]
    assert (draw_rules(EZ9), basic_strategy(PAN9)) == ([], "Draw on 0–5. Stand on 6–9.")
    hands = parse_cards("Kc 2c"), parse_cards("Ks 9s")
    assert draw_reason(BACCARAT, Side.PLAYER, *hands) == "A natural 9: nobody draws."
