"""What the Lab's parts say, on the page and in CSV."""

import csv
import html
import io
import re

import htpy as h
import pytest

from pannine.rules.cards import spell
from pannine.rules.ez9 import EZ9
from pannine.rules.pan9 import PAN9
from pannine.table.links import read_pairs
from pannine.web.lab import jobs, shell
from pannine.web.lab.controls import controls
from pannine.web.lab.desk import JOB_FIELDS
from pannine.web.lab.state import TABS, Lab


def opened(link):
    """The Lab at this link, with its job, if it has one, finished."""
    lab = Lab("ez9")
    lab.follow(read_pairs(link))
    if lab.part in JOB_FIELDS:
        job = lab.desk.start(lab.part)
        jobs.run(job.request, job.hear)
    return lab


def markup(lab):
    return str(h.fragment[shell.tabs(lab), controls(lab), shell.part(lab), shell.tools(lab)])


def words(lab):
    return html.unescape(re.sub("<[^>]*>", "", markup(lab)))


def exported(lab):
    return list(csv.reader(io.StringIO(shell.export(lab).removeprefix("\ufeff"))))


def test_only_a_bet_that_favours_the_player_is_flagged_and_loses_its_published_edge():
    standard, generous = (words(opened(f"#lab=returns&game=pan9&pays=tie.tie:{n}")) for n in (7, 8))
    assert "favours the player" not in standard
    assert "Published: 10.51%" in standard
    assert "Tie favours the player by 0.67%." in generous
    assert "Published: 10.51%" not in generous
    assert "Published: 2.05%" in generous


def test_perfect_play_is_spelled_out():
    lab = opened("#lab=returns&game=pan9&strategy=perfect&stake.tie=0&stake.dragon=0")
    assert "With $5 on Ante, perfect play stands on A-4 and 2-3." in words(lab)


def test_the_jackpot_part_gives_both_break_evens_and_says_when_the_formula_fails():
    text = words(opened("#lab=jackpot&game=ez9"))
    assert "pays for itself from a meter of $11,845.27" in text
    assert "the bet returns 88.77%" in text
    assert "does not apply" not in text
    assert "does not apply" in words(opened("#lab=jackpot&game=ez9&decks=8"))
    assert "cannot be dealt" in words(opened("#lab=jackpot&game=ez9&decks=2"))


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("pays=tie.tie:9", "Yes, going by 10 shoes. A perfect counter does best on Tie"),
        ("cut=52", "Not in these 10 shoes"),
    ],
)
def test_the_counting_verdict_follows_the_findings(settings, verdict):
    assert verdict in words(opened(f"#lab=counting&game=pan9&decks=1&shoes=10&{settings}"))


def test_a_result_for_earlier_settings_says_so_on_the_page_and_in_its_file():
    lab = opened("#lab=simulation&game=pan9&rounds=100&decks=6")
    assert "earlier settings" not in words(lab)
    lab.desk.form.enter({"decks": "2"})
    assert "earlier settings (Pan N9ne · 6 decks" in words(lab)
    assert ["Link", "#lab=simulation&game=pan9&decks=6&rounds=100"] in exported(lab)


def test_csv_has_plain_numbers_and_gives_intervals_their_own_columns():
    rows = exported(opened("#lab=returns&game=ez9"))
    assert ["Total", "", "", "174363632483040", "1"] in [row[:5] for row in rows]
    edge = next(row for row in rows if row[:1] == ["House edge"])
    assert float(edge[1]) == pytest.approx(0.028514, abs=5e-7)
    rows = exported(opened("#lab=counting&game=pan9&decks=1&shoes=10"))
    headings = next(row for row in rows if row[:1] == ["Measure"])
    after = dict(
        zip(headings, next(r for r in rows if r[:1] == ["After the main bet"]), strict=True)
    )
    assert float(after["Tie, 95% low"]) < float(after["Tie"]) < float(after["Tie, 95% high"])


def test_a_users_text_is_neither_markup_nor_a_formula():
    lab = opened("#lab=simulation&rounds=10&seed=%3D1%2B<img%20src=x>1")
    lab.desk.form.enter({"seen": "</textarea><img>"})
    assert "<img" not in markup(lab)
    assert ["Seed", "'=1+<img src=x>1"] in exported(lab)


SIX_KINGS = list(EZ9.deck * 2)
for king in [card for card in EZ9.deck if card.rank == "K"][:3] * 2:
    SIX_KINGS.remove(king)
ODD_TABLES = {
    "six kings": f"game=ez9&decks=2&seen={spell(SIX_KINGS, ',')}",
    "seven cards": f"game=pan9&decks=1&strategy=perfect&seen={spell(PAN9.deck[7:], ',')}",
    "huge meter": "game=ez9&decks=3&jackpot=1000000000&reset=0&contribution=0&bet=triple_match",
    "huge pays": "game=ez9&decks=3&pays=main.win:1000000,triple_match.mixed:1000000&jackpot=0",
    "no pays": "game=pan9&decks=1&pays=ante.win:0,tie.tie:0&cut=5200&bet=tie",
}


@pytest.mark.parametrize("part", TABS)
@pytest.mark.parametrize("table", ODD_TABLES)
def test_every_part_answers_for_odd_tables(table, part):
    lab = opened(f"#lab={part}&rounds=1&shoes=10&evening=3&{ODD_TABLES[table]}")
    assert (lab.notices, lab.desk.form.problems) == ([], {})
    assert "lab-answer" in markup(lab)
    assert not re.search(r"\b(nan|inf|None)\b", markup(lab) + (shell.export(lab) or ""))
