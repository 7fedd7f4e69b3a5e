"""One sheet, rendered three ways."""

import csv
from fractions import Fraction
from math import comb

import pytest

from pannine import analyze
from pannine.odds.figures import nearest, small_money
from pannine.sheets.display import as_html, as_text, on_page
from pannine.sheets.odds import return_table
from pannine.sheets.sheet import Sheet, chance, estimated, money, share
from pannine.sheets.spreadsheet import sheet_rows, to_csv

SHEET = Sheet(
    "Bets & <odds>",
    ["Bet", "Edge", "Result"],
    [["=Tie", estimated({"value": 0.125, "low": 0.1, "high": 0.15}, share), money(-475)]],
    ["Total", "", money(Fraction(205, 2))],
)


@pytest.mark.parametrize(
    ("cents", "rounded"), [(102.5, 103), (-102.5, -103), (101.5, 102), (0.49, 0)]
)
def test_half_a_cent_goes_away_from_zero(cents, rounded):
    assert nearest(cents) == nearest(Fraction(cents)) == rounded


def test_every_figure_rounds_cents_the_same_way():
    assert money(102.5).text == small_money(102.5) == "$1.03"


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    texts = [chance(value, 1).text for value in (0, 1e-9, 0.5, 0.9999, 1)]
    assert texts == ["0.0%", "under 0.1%", "50.0%", "over 99.9%", "100.0%"]


def test_the_page_a_report_and_a_terminal_have_the_same_figures():
    table = str(as_html([SHEET]))
    assert table in str(on_page(SHEET))
    assert "<caption>Bets &amp; &lt;odds&gt;</caption>" in table
    assert "<td>12.50% <small>10.00% to 15.00%</small></td><td>−$4.75</td>" in table
    lines = [" ".join(line.split()) for line in as_text([SHEET]).splitlines()]
    assert lines[3:] == ["=Tie 12.50% −$4.75", "10.00% to 15.00%", "Total $1.03"]


def test_csv_is_unrounded_in_the_plain_form_and_in_excels_local_one():
    assert to_csv(sheet_rows(SHEET)).splitlines() == [
        '\ufeffBet,Edge,"Edge, 95% low","Edge, 95% high",Result',
        "'=Tie,0.125,0.1,0.15,-4.75",
        "Total,,,,1.025",
    ]
    local = to_csv(sheet_rows(SHEET), decimal_comma=True).splitlines()
    assert local[1:] == ["'=Tie;0,125;0,1;0,15;-4,75", "Total;;;;1,025"]


def test_a_number_that_excel_would_round_is_text_with_every_digit():
    ways = analyze("baccarat").bets["tie"].outcomes
    _, *rows = csv.reader(
        to_csv(sheet_rows(return_table(analyze("baccarat").bets["tie"]))).splitlines()
    )
    assert [row[2] for row in rows[:2]] == ["475627426473216", "4_522_770_849_030_144"]
    assert [int(row[2]) for row in rows[:2]] == [line.combinations for line in ways]


def test_a_rare_row_s_probability_is_never_printed_as_zero():
    printed = str(analyze("ez9", decks=3).bets["triple_match"])
    assert f" {1 / comb(108, 3):.8f} " in printed == printed.replace(" 0.000000 ", "")
