"""Results are read at once only where they have one meaning, and are offered otherwise."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pannine.play.roads import ROWS, Road
from pannine.rules.errors import InputError
from pannine.studies.readings import Layout, certain_results, readings_of
from pannine.studies.recorded import spell_results

NUMBERED = "1,B\n2,B\n3,P\n4,T\n5,P"


@pytest.mark.parametrize(
    "text",
    [
        "BBPTP",
        "bbp tp",
        "BBP\nTP",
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
        "1. B 2. B 3. P 4. T 5. P",
        NUMBERED,
        '\ufeffRound;Player;Banker;Winner\n1;0;8;"Banker"\n2;1;7;B\n3;9;1;P\n4;6;6;T\n5;5;0;P\n;;;',
        f"Round,Winner\n{NUMBERED}\n" + "".join(f"{n},\n" for n in range(6, 13)),
        "Banker wins\nBanker won\nPlayer wins\nTie\n闲赢",
        "Bet\tWinner\nP\tB\nP\tB\nP\tP\nB\tT\nB\tP",
        '"Cards\ndealt",Winner\n"2,K",B\n"9,9",B\n"A,4",P\n"3,3",T\n"5,Q",P',
        json.dumps([*"BBPTP"], indent=1),
        json.dumps({"results": [*"BBPTP"]}),
        json.dumps([{"hand": n, "winner": side} for n, side in enumerate("BBPTP")]),
    ],
)
def test_what_has_one_meaning_is_read_at_once(text):
    assert spell_results(certain_results(text)) == "BBPTP"


@pytest.mark.parametrize(
    "text",
    [
        "B (p), P(b), Tie (pb)",
        "Winner,Pairs\nB,p\nP,b\nT,pb",
        "Winner;Player pair;Banker pair\nB;yes;no\nP;;x\nT;1;1",
    ],
)
def test_pairs_are_read_beside_the_winner_or_from_columns_of_their_own(text):
    assert spell_results(certain_results(text)) == "B(p)P(b)T(pb)"


def test_a_certain_reading_lists_all_that_it_leaves_out():
    reading = readings_of("Table 3\nHand,Winner,Pairs\n1,B,maybe\n2,,\n3,P,").certain
    assert spell_results(reading.results) == "BP"
    assert [row.text for row in reading.rows_left_out] == ["Table 3", "2"]
    assert reading.cells_left_out == ("Hand", "Pairs")


@pytest.mark.parametrize(
    ("text", "layout", "results"),
    [
        ("Hand,Side,Result\n1,Banker,Lose\n2,Player,Win", Layout.COLUMN, "BP"),
        ("1,Player,won\n2,Tie,push\n3,Banker,lost", Layout.COLUMN, "PTB"),
        ("1,B,8\n2,B,7\n3,P,9", Layout.COLUMN, "BBP"),
        ("My bet,Side\nP,B\nP,B\nB,T", Layout.COLUMN, "BBT"),
        ("Banker,Player,Tie\nB,,\n,,T\n,P,", Layout.COLUMN_PER_SIDE, "BTP"),
        ("Player\tBanker\nx\t\n\tx\n\tx", Layout.COLUMN_PER_SIDE, "PBB"),
        (f"Hand,Winner\n{NUMBERED}\nBanker,2\nPlayer,2", Layout.COLUMN, "BBPTP"),
        (f"Hand,Winner\n{NUMBERED}\n,Banker,2\n,Player,2\n,Tie,1", Layout.COLUMN, "BBPTP"),
        ("Winner,Score\nB,8\nP,7\nB,9\nBanker,2\nPlayer,1", Layout.COLUMN, "BPB"),
        ("Winner\nB\nP\nB\n\nBanker 2\nPlayer 1", Layout.COLUMN, "BPB"),
        ("Hand,Winner\n1,B\n2,?\n3,P", Layout.COLUMN, "BP"),
        ("Saturday at the club\nB\nP\nP", Layout.COLUMN, "BPP"),
        ("Bnaker\nPlayer\nTie", Layout.COLUMN, "PT"),
        ("Shoe,Winner\n1,P,B,T,B\n2,B,B,P,P", Layout.ROW, "BBPP"),
        ("1,2,3,4\nB,P,T,P", Layout.ROW, "BPTP"),
        ("Shoe 1: BBPT\nShoe 2: PPB", Layout.ROW, "PPB"),
        ("B,P,B\nB,,B\n,,B", Layout.BIG_ROAD, "BBPBBB"),
        ("B P B\nB   B\n    B", Layout.BIG_ROAD, "BBPBBB"),
        ("BPB\nB B\n  B", Layout.BIG_ROAD, "BBPBBB"),
        ("B,P,B\nB,-,B\n-,-,B", Layout.BIG_ROAD, "BBPBBB"),
        ("Player Banker Tie\nBBPT", Layout.ROW, "BBPT"),
        ("B\tP\nT\tP", Layout.GRID_BY_COLUMNS, "BTPP"),
        ("B\tP\nT\tP", Layout.GRID_BY_ROWS, "BPTP"),
    ],
)
def test_any_other_table_is_a_question_with_the_right_answer_among_its_choices(
    text, layout, results
):
    with pytest.raises(InputError, match="choose which part"):
        certain_results(text)
    choices = {(each.layout, spell_results(each.results)) for each in readings_of(text).choices}
    assert (layout, results) in choices


def big_road(winners):
    road = Road()
    for winner in winners:
        road.add(winner)
    grid = [[""] * road.columns for _ in range(ROWS)]
    for column, row, mark in road.cells:
        grid[row][column] = mark
    return "\n".join(map("\t".join, grid))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 9), min_size=2, max_size=8).filter(lambda runs: max(runs) > 1))
def test_a_big_road_with_its_tails_is_read_as_rounds_that_would_draw_it(streaks):
    grid = big_road("".join("BP"[n % 2] * length for n, length in enumerate(streaks)))
    (read,) = (each for each in readings_of(grid).choices if each.layout is Layout.BIG_ROAD)
    assert big_road(spell_results(read.results)) == grid


@pytest.mark.parametrize(("text", "encoding"), [("1,庄\n2,闲", "gbk"), ("莊閒和", "big5")])
def test_a_file_in_a_chinese_code_page_is_refused_for_that(text, encoding):
    with pytest.raises(InputError, match="Save it as CSV UTF-8"):
        certain_results(text.encode(encoding).decode(errors="replace"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B\nKs", "Line 2, entry 1: “ks”"),
        ("BBPXP", "Line 1, entry 4: “xp”"),
        ("T 5 K", "Line 1, entry 2: “5”"),
        ("Hand,Result\n1,Won\n2,Lost", "No column or row"),
        ("Bnaker", "Line 1, entry 1: “bnaker”"),
        ("PK\x03\x04\0\0", "not text"),
        ("B" * 1_001, "at most 1,000"),
        ("Winner\n" + "B\n" * 1_001, "at most 1,000"),
        ("7,B\n" * 50_000, "at most 1,000"),
        (" " * 200_001, "longer than 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, cause):
    with pytest.raises(InputError, match=cause):
        readings_of(text)
