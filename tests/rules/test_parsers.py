"""Money, whole numbers and cards, as people type them."""

import pytest

from pannine.rules.cards import DECK, MAX_CARD_TEXT, parse_cards, parse_gone, spell
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.rules.money import MAX_AMOUNT, dollars, parse_money, parse_whole, plain
from pannine.rules.pay_lists import read_pays
from pannine.rules.systems import parse_steps


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (503_267, ["5032.67", "$5,032.67", "5 032,67", "5.032,67", "5032,67", "5'032.67"]),
        (503_267, ["5\u00a0032,67\u00a0$", "5\u202f032,67", "USD 5,032.67", "US$5032.67"]),
        (503_267, [" +$5032.67\r\n", "\ufeff5032.67", "\u200e$5,032.67", "＄５，０３２．６７"]),
        (503_200, ["5032", "5,032", "5 032", "5032.", "5032.0", "5.032,00", "005032"]),
        (100_000_000, ["1,000,000", "1.000.000", "1 000 000"]),
        (50, [".5", "0,50", "$.50", "0.5000"]),
        (0, ["0", "$0.00"]),
    ],
)
def test_spellings_of_one_amount(cents, spellings):
    assert [parse_money(text) for text in spellings] == [cents] * len(spellings)


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("ambiguous: write 5032", ["5.032", "$5.032"]),
        ("ambiguous: write 10000 ", ["1,0000", "$1，0000"]),
        ("at most two decimals", ["5032.675", "0.001", "0,500", "1,000.005"]),
        ("cannot be negative", ["-5", "-$5", "$-5", "−5"]),
        ("over the limit of 1,000,000,000", ["1000000000.01"]),
        ("longer than 40 characters", ["1" * 41]),
        ("must be an amount", ["", "$", ".", "nan", "inf", "1e3", "5k", "€5", "(5)", "5²", "1_0"]),
        ("must be an amount", ["50 32", "1,23,456", "5,032,67", "1.2.3", "5 032.000,1", "0x10"]),
    ],
)
def test_an_amount_is_refused_with_its_cause(cause, texts):
    for text in texts:
        with pytest.raises(InputError, match=f"^The jackpot .*{cause}"):
            parse_money(text, "The jackpot")


@pytest.mark.parametrize("cents", [0, 5, 100, 100_000, 503_200, 1_184_527, MAX_AMOUNT])
def test_what_the_page_writes_it_reads(cents):
    assert parse_money(plain(cents)) == parse_money(dollars(cents)) == cents


def test_whole_numbers():
    texts = ["1200", " 1,200 ", "1 200", "+1200", "1200.0", "１２００"]
    assert {parse_whole(text, "Rounds", 1, 1_300) for text in texts} == {1_200}
    with pytest.raises(InputError, match="ambiguous"):
        parse_whole("1.200", "Rounds", 1, 1_300)
    with pytest.raises(InputError, match="ambiguous: write 1000000 "):
        parse_whole("100,0000", "Rounds", 1, 10_000_000)


@pytest.mark.parametrize("text", ["0", "101", "-1", "−1", "6.5", "6.1234", "six", "", "9" * 50])
def test_a_whole_number_is_refused_with_its_own_range(text):
    with pytest.raises(InputError, match=r"^Decks must be a whole number from 1 to 100, not"):
        parse_whole(text, "Decks", 1, 100)


@pytest.mark.parametrize(
    "text",
    [
        "3d Ts Kh",
        "3D,10S,kH",
        " 3d ;; ts,\r\n\tkh,\n",
        "3♦ 10♠ K♥",
        "3♦\ufe0f10♠\ufe0fK♥\ufe0f",
        "3♢\u00a0T♤\u3000K♡",
        "3dTsKh",
        "3d、10s、Kh",
        '\ufeff"3d","10s","Kh"',
        "“3d” ‘10s’ \u200eKh",
        "３ｄ，１０ｓ；Ｋｈ",
    ],
)
def test_spellings_of_one_hand(text):
    assert spell(parse_cards(text)) == "3d Ts Kh"


def test_every_card_reads_back():
    assert parse_cards(spell(DECK)) == parse_cards(" ".join(c.symbol for c in DECK)) == DECK
    assert parse_cards(" ,\n") == ()


@pytest.mark.parametrize(
    "word", ["1d", "11d", "0d", "3", "d3", "3x", "3dd", "33dd", "Kh!", "joker"]
)
def test_what_is_no_card_is_named(word):
    with pytest.raises(InputError, match=f"“{word}” is not a card"):
        parse_cards(f"As {word} 2c")


@pytest.mark.parametrize("text", ["K 5d 10 9", "k、5♦、t、9", "5d K109"])
def test_cards_gone_may_be_ranks_alone(text):
    assert parse_gone(text).spelled() == "5d K T 9"


@pytest.mark.parametrize("word", ["1", "0", "12", "59", "100", "K5d", "Kx"])
def test_what_might_be_a_number_or_half_a_card_is_no_rank(word):
    with pytest.raises(InputError, match="is not a card"):
        parse_gone(word)


def test_too_much_text_is_refused():
    with pytest.raises(InputError, match="longer than 100,000 characters"):
        parse_cards(" " * (MAX_CARD_TEXT + 1))


@pytest.mark.parametrize("text", ["1 2,5 6,25", "1; 2,5; 6", "1 2.5", "1,10,1,000", "1-2,5-4"])
def test_a_progression_s_decimals_and_thousands_are_never_read_as_more_stakes(text):
    with pytest.raises(InputError, match=r"whole number|ambiguous"):
        parse_steps(text)


@pytest.mark.parametrize("text", ["1 10 1,000", "1,10,1000", "1, 10, 1,000,", "1 - 10 - 1000"])
def test_a_progression_in_any_ordinary_spelling(text):
    assert parse_steps(text) == (1, 10, 1000)


def test_a_pay_in_dollars_is_the_prize_on_a_fixed_stake_and_is_otherwise_refused():
    game = read_game(GAMES["ez9"].source.replace("[1, 1]", "[5, 5]"))
    for written in ("$1,000", "1000 USD", "200"):
        changed = read_pays(game, f"triple_match.suited:{written}")
        assert str(changed.bet["triple_match"].row["suited"].pay) == "200 for 1"
    with pytest.raises(InputError, match="an amount of money, where odds are needed"):
        read_pays(game, "main.win:$1,000")
