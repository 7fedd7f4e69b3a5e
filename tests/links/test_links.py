"""Links: what they open, the spellings they survive, and what is refused."""

import json
from urllib.parse import quote

import pytest

from pannine.links.setups import hand_link, shoe_link, table_link
from pannine.links.tables import read_link
from pannine.modes.challenge import Challenge
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.setup import Setup
from pannine.web.dialogs.share.views import link_box
from playing import FIXTURES, guest, play_round

VERSION_1 = json.loads((FIXTURES / "links_v1.json").read_text())
JACKPOT_HAND = "#game=ez9&jackpot=11845.27&player=3d,3d,3d&dealer=Ks,Qh,Jc"


def pay_tables(game):
    return [bet.rows for bet in game.bets]


@pytest.mark.parametrize(("link", "rounds"), VERSION_1.items())
def test_version_1_links_deal_the_same_cards_for_ever(link, rounds):
    table = guest(link)
    assert [play_round(table, "draw") for _ in rounds] == rounds


@pytest.mark.parametrize("link", [*VERSION_1, "#game=pan9&jackpot=0", "#seed=a%26b%3Dc%2B%25d"])
def test_a_guest_table_writes_the_link_that_opens_it(link):
    asked = read_link(link)
    again = read_link(asked.fragment)
    assert pay_tables(again.game) == pay_tables(asked.game)
    assert again.game.progressive == asked.game.progressive
    assert vars(again) | {"game": None} == vars(asked) | {"game": None}


def test_only_a_known_key_beyond_game_makes_a_guest_table():
    assert read_link("#game=pan9&utm_source=chat&colour=red") is GAMES["pan9"]
    assert read_link("#GAME=Pan%20N9ne).") is read_link("#game=pan9&game=PAN9") is GAMES["pan9"]
    assert [read_link(link) for link in ("", "#", "#top", "#utm_source=chat")] == [None] * 4
    table = guest("#game=pan9&decks=6")
    assert (table.game_key, table.setup[1:4], table.seat.bankroll) == (
        "pan9",
        (6, 26, False),
        100_000,
    )


def test_an_arranged_hand_wins_the_jackpot_that_the_link_set():
    table = guest(JACKPOT_HAND)
    table.add_chip("main", 1_000)
    table.add_chip("triple_match", 100)
    table.deal()
    assert table.seat.bankroll == 100_000 + 1_500 - 100 + 1_184_527 + 5
    assert table.jackpot == 200_000


def test_a_third_card_stays_in_the_shoe_unless_it_is_drawn():
    link = "#game=pan9&decks=1&player=2c,3c,4h&dealer=Kd,7d,9s"
    stood, drew = guest(link), guest(link)
    assert play_round(stood, "stand") == "2c 3c / Kd 7d"
    assert play_round(drew, "draw") == "2c 3c 4h / Kd 7d"
    assert (stood.unseen().size, drew.unseen().size) == (48, 47)


@pytest.mark.parametrize(
    "mangled",
    [
        JACKPOT_HAND.upper(),
        *(JACKPOT_HAND + end for end in (".", ").", "]", ">", "”", "%29", "/", "_", "`", "）。")),
        *(JACKPOT_HAND + end for end in ("%20", "%E2%80%8B", "&", "&fbclid=a1", "?utm_id=1&x=2")),
        *(JACKPOT_HAND.replace("&", amp) for amp in ("&amp;", "&amp%3B", "&AMP;amp%253b", "&#38;")),
        *(
            JACKPOT_HAND.replace("&", amp)
            for amp in ("&#x26;", "&%2338%3B", "%26amp%3B", r"\u0026")
        ),
        JACKPOT_HAND.replace("dealer", "banker"),
        JACKPOT_HAND.replace("&", "%26"),
        JACKPOT_HAND.replace("=", "%3D"),
        JACKPOT_HAND.replace(",", "%2C"),
        JACKPOT_HAND.replace(",", "%252C"),
        JACKPOT_HAND.replace(",", "+"),
        JACKPOT_HAND.replace("#", "#/?"),
        JACKPOT_HAND.replace("#", "#%23"),
        "#" + quote(JACKPOT_HAND[1:]),
        "#" + quote(quote(JACKPOT_HAND[1:])),
        "#" + quote(JACKPOT_HAND[1:]) + "?utm_source=chat",
        "#dealer=K♠,Q♥,J♣&player=3%E2%99%A6;3d;3d&game=EZ-9&decks=12&jackpot=$11,845.27.",
    ],
)
def test_a_link_survives_people_and_chat_apps(mangled):
    assert read_link(mangled) == read_link(JACKPOT_HAND)


def test_a_seed_survives_them_too_but_keeps_its_letter_case():
    spellings = ["café+5", "caf%C3%A9%205", "caf%25C3%25A9%25205", "cafe%CC%81 5", "café 5)."]
    assert {read_link(f"#SEED={seed}").seed for seed in spellings} == {"café 5"}
    assert play_round(guest("#seed=Monday")) != play_round(guest("#seed=monday"))


def test_without_a_seed_each_visitor_has_cards_of_their_own():
    assert play_round(guest("#decks=6", "one")) != play_round(guest("#decks=6", "other"))
    assert play_round(guest("#seed=s", "one")) == play_round(guest("#seed=s", "other"))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#game=poker", "no game called “poker”"),
        ("#game=ez9&player=9d,3d,3d", "no 9♦ in EZ-9"),
        ("#game=ez9&decks=2&player=3d,3d&dealer=3d", "Too many copies of 3♦"),
        ("#game=ez9&decks=1&seen=3d&player=3d", "Too many copies of 3♦"),
        ("#game=ez9&player=Ac,Ac,Ac,Ac", "at most 3 cards"),
        ("#game=ez9&dealer=Ks,Q", "“q” is not a card"),
        ("#decks=1&seen=" + ",".join(map(str, GAMES["ez9"].deck[5:])), "Too few cards"),
        ("#decks=0", "Decks must be a whole number from 1 to 100"),
        ("#decks=101", "Decks must be"),
        ("#decks=1&cut=37", "from 6 to 36"),
        ("#cut=5", "from 6 to 432"),
        ("#shuffle=never", "cut or round"),
        ("#jackpot=nan", "The jackpot must be an amount"),
        ("#jackpot=-1", "cannot be negative"),
        ("#jackpot=11.845", "ambiguous"),
        ("#contribution=101", "from 0 to 100"),
        ("#game=pan9&reset=5", "has no jackpot"),
        ("#pays=tie.tie:8", "no pay called “tie.tie”"),
        ("#pays=main.win:1000001", "from 0 to 1,000,000"),
        ("#pays=triple_match.mixed:50:1", "ambiguous"),
        ("#pays=main.win:1/3", "whole cents"),
        ("#game=super_pan9&cut=7", "from 8 to 432"),
        ("#game=ez9&seen=K,5", "needs the suit"),
        ("#dealer=Ks&banker=Qs", "twice"),
        ("#pays=8", "is not a pay"),
        ("#decks=6&decks=8", "“decks” twice"),
        ("#seed=", "“seed” is empty"),
        ("#seed=a%00b", "ordinary text"),
        ("#seed=" + "x" * 201, "1 to 200 characters"),
        ("#shoe=00112233", "cut short"),
        ("#rounds=5", "needs both"),
        pytest.param("#game=ez9&x=" + "y" * 1_000_000, "too long", id="a megabyte"),
    ],
)
def test_an_impossible_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(InputError, match=cause):
        read_link(link)


def test_a_table_link_carries_every_setting():
    game = GAMES["ez9"].with_pays({("main", "bonus"): 250, ("triple_match", "mixed"): 4_000})
    seen = game.deck * 99
    link = table_link(Setup(game, 100, 9, True, 1_184_527), seen)
    table = guest(link.replace(",", "%2C"))
    assert pay_tables(table.game) == pay_tables(game)
    assert table.setup[1:] == (100, 9, True, 1_184_527, 0, None)
    assert (table.jackpot, table.unseen().size) == (1_184_527, 36)


@pytest.mark.parametrize("pay", ["1.2", "1,2", "6:5", "6/5", "6+to+5", "6%20TO%205", "2.2 for 1"])
def test_a_link_s_pay_may_be_written_as_people_write_it(pay):
    game = read_link(f"#pays=main.bonus:{pay},main.win:push").game
    assert [row.pay.words for row in game.bet["main"].row.values()][:2] == ["6 to 5", "push"]


def test_cards_gone_need_no_suits_where_no_bet_looks_at_them():
    table = guest("#game=baccarat&decks=1&seen=K,K,K,5d&player=Kc")
    assert (table.unseen().by_rank["K"], table.unseen().size) == (1, 48)
    assert play_round(table).startswith("Kc")


def test_a_shared_shoe_starts_at_the_jackpot_that_it_had():
    sender = guest("#jackpot=7000")
    sender.add_chip("main", 500)
    sender.add_chip("triple_match", 100)
    sender.deal()
    sender.end_shoe()
    assert guest(shoe_link(sender.game, sender.retired[-1])).jackpot == 700_000


def test_a_jackpot_that_has_outgrown_a_link_is_shared_at_the_limit():
    assert (
        guest(table_link(Setup(GAMES["ez9"], 1, 26, False, MAX_AMOUNT + 5))).jackpot == MAX_AMOUNT
    )


@pytest.mark.parametrize("link", [JACKPOT_HAND, "#game=pan9&decks=1&pays=ante.win:2&seed=3"])
def test_a_shared_hand_deals_and_pays_as_it_did(link):
    def play(table):
        for bet in table.game.bets:
            table.add_chip(bet.key, 500)
        table.deal()
        if table.deciding:
            table.decide("draw")
        return table.seat.history[-1]

    played = play(guest(link))
    assert play(guest(hand_link(played), "a friend")).line == played.line


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_shoe_deals_a_friend_the_same_cards_and_no_later_shoe(game):
    sender = Table.new("the sender's secret", game)
    sender.set_shoe(1, 10)
    cards = []
    while not sender.live.retired:
        assert not sender.retired
        cards.append(play_round(sender))
    link = shoe_link(sender.game, sender.retired[-1])

    friend = guest(link)
    assert [play_round(friend) for _ in cards] == cards
    net = sender.seat.bankroll - 100_000
    assert friend.mode(Challenge) == Challenge(game, len(cards), to_beat=net, result=net)
    assert play_round(friend) != play_round(sender)
    assert "secret" not in link
    assert sender.live.shoe.key not in link


@pytest.mark.parametrize(
    ("address", "local"),
    [
        ("http://localhost:8000/", True),
        ("http://127.0.0.1/nine/", True),
        ("http://[::1]:8000/", True),
        ("file:///C:/games/pannine-offline.html", True),
        ("http://192.168.1.20:8000/", False),
        ("https://localhost.example.org/", False),
        ("https://example.org/localhost/", False),
    ],
)
def test_sharing_says_when_a_link_works_only_on_this_computer(address, local):
    box = str(link_box(address + "#game=ez9", has_share_sheet=False, status="", message=""))
    assert ("only on this computer" in box) == local


def test_a_link_too_long_for_a_qr_code_can_still_be_copied():
    box = str(
        link_box(
            "https://example.org/#seen=" + "3d," * 1_000,
            has_share_sheet=True,
            status="",
            message="",
        )
    )
    assert "too long for a QR code" in box
    assert "Copy link" in box
