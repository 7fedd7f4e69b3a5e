from itertools import groupby, product
from math import prod

import pytest

from pannine.rules.errors import InputError
from pannine.studies.recorded import read_results, spell_results, text_of_file
from pannine.studies.scorecard import chance_of_streak


@pytest.mark.parametrize(
    "text",
    [
        "BBPTP",
        "bbp tp",
        "B, B, P,\r\nT, P\r\n",
        "B-B-P-T-P",
        "Banker\nBanker\nPlayer\nTie\nPlayer",
        "Winner\nB\nB\nP\nT\nP",
        "庄庄闲和闲",
        "莊家、莊家、閒家、和局、閒家",
        "Cái, Cái, Con, Hòa, Con",
        "Ca\u0301i\nnhà cái\nCON\nhoà\ncon",
        "ＢＢＰＴＰ\u200b",
        "Friday night\nsep=,\n\nRound,Result\n1,B\n2,B\n3,Player wins.\n4,T\n5,P",
        "1 B\n2 B\n3 P\n4 T\n5 P",
        "1,B,8\n2,B,7\n3,P,9\n4,T,6\n5,P,5",
        '\ufeffRound;Player;Banker;Side\n1;0;8;"Banker"\n2;1;7;Banker\n3;9;1;Player\n4;6;6;Tie\n5;5;0;Player\n;;;',
        "Round,Winner\n1,B\n2,B\n3,P\n4,T\n5,P\n" + "".join(f"{n},\n" for n in range(6, 13)),
        "Banker wins\nBanker wins\nPlayer wins\nTie\n闲赢",
        "My bet,Side\nP,B\nP,B\nP,P\nB,T\nB,P",
        "Bet\tWinner\nP\tB\nP\tB\nP\tP\nB\tT\nB\tP",
    ],
)
def test_results_are_read_as_people_keep_them(text):
    assert spell_results(read_results(text)) == "BBPTP"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_a_spreadsheet_saves_it(encoding):
    content = "Año,Result\r\n1,Cái\r\n2,Tie\r\n".encode(encoding)
    assert spell_results(read_results(text_of_file(content))) == "BT"


@pytest.mark.parametrize(("text", "encoding"), [("1,庄\n2,闲", "gbk"), ("莊閒和", "big5")])
def test_a_file_in_a_chinese_code_page_is_refused_for_that(text, encoding):
    with pytest.raises(InputError, match="Save it as CSV UTF-8"):
        text_of_file(text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B P\nB Ks P", "Line 2, entry 2: “ks”"),
        ("BBPXP", "Line 1, entry 4: “xp”"),
        ("T 5 K", "Line 1, entry 2: “5”"),
        ("Bnaker\nPlayer\nTie", "Line 1, entry 1: “bnaker”"),
        ("1,B\n2,P\n3,?\n4,T", "Line 3, entry 2: “\\?”"),
        ("1,X\n2,P\n3,B", "Line 1, entry 2"),
        ("Hand,Bet,Result\n1,B,Loss\n2,B,Win", "Line 2, entry 3: “loss”"),
        ("Hand,Winner\n1,B\n2,\n3,P", "Line 3, entry 2"),
        ("1,B,P\n2,P,P", "Columns 2 and 3 both"),
        ("B\tP\nP\tP", "Columns 1 and 2 both"),
        ("B" * 1_001, "at most 1,000"),
        (" " * 200_001, "longer than 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, cause):
    with pytest.raises(InputError, match=cause):
        read_results(text)


@pytest.mark.parametrize("rounds", [1, 2, 9])
def test_a_streaks_chance_is_that_of_counting_every_sequence(rounds):
    for length in range(1, rounds + 1):
        chance = sum(
            prod(sequence)
            for sequence in product((0.3, 0.7), repeat=rounds)
            if max(len(list(run)) for _, run in groupby(sequence)) >= length
        )
        assert chance_of_streak(0.3, length, rounds) == pytest.approx(chance)
