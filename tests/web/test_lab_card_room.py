"""What a night in a card room costs, read from the Lab's pages."""

import re

import pytest

from lab_pages import figure, link_in, markup, on_page, opened, tagged, words, worked_out
from pannine.links.setups import read_pairs

TEN_DOLLARS = "stake.main=10&bankroll=300"
DRAGON = "#lab=counting&game=ez_baccarat&bet=dragon7&tags=0,0,0,-1,-1,-1,-1,2,2,0&trigger=4"


@pytest.mark.parametrize(
    ("table", "free", "charged"),
    [
        (
            "game=ez9&stake.triple_match=0&evening=160",
            ["33.96%", "2.56%", "$45.41"],
            ["3.74%", "28.07%", "$193.11"],
        ),
        (
            "game=super_pan9&hours=4&pace=40",
            ["42.23%", "1.71%", "$18.28"],
            ["6.19%", "21.54%", "$170.13"],
        ),
    ],
)
def test_an_evenings_first_sentences_give_it_with_and_without_the_fee(table, free, charged):
    for fee, first, second in (("", free, charged), ("&fee=1", charged, free)):
        said = tagged(worked_out(f"#lab=evening&{table}&{TEN_DOLLARS}{fee}"), "lab-answer")
        figures = re.findall(r"\$?\d+\.\d\d%?", said)
        assert ("for 160 rounds" in said, figures[:3], figures[-3:]) == (True, first, second)


def test_the_fee_reaches_the_table_and_a_simulation():
    lab = worked_out("#lab=simulation&game=ez9&stake.main=10&stake.triple_match=0&fee=1&rounds=9")
    assert read_pairs(link_in(lab, "Play this table"))["fee"] == "1"
    assert figure(on_page(lab, "The average round")["As a share of the stakes"]["Exact"]) == (
        pytest.approx(0.1285, abs=5e-5)
    )


def test_too_many_hours_are_refused_at_their_field():
    assert (
        "the limit is 10,000" in opened("#lab=evening&hours=200").study.problems("evening")["hours"]
    )


def test_flat_is_one_choice_and_stops_where_it_is_on_one_bet():
    for keys in ("", "&system=flat"):
        lab = worked_out(f"#lab=evening&game=baccarat&evening=1&stop_win=4{keys}")
        systems = re.findall(
            "<option.*?>(.*?)<", re.search('id="lab-system".*?</select>', markup(lab))[0]
        )
        assert (systems.count("Flat"), systems[0]) == (1, "Flat")
        assert "reaches its goal 45.9% of the time" in tagged(lab, "lab-answer")


@pytest.fixture
def dragon():
    """By a released link, which says nothing of the other rounds."""
    return worked_out(f"{DRAGON}&samples=4000&stake.banker=100")


def hourly(lab):
    return figure(re.search("Result an hour(.*)", words(lab))[1])


def test_a_counter_pays_for_the_stakes_of_every_round_and_for_the_fee(dragon):
    assert tagged(dragon, "lab-answer").startswith("Yes, assuming that you sit out")
    assert read_pairs(dragon.link)["every_round"] == "none"
    sitting_out = hourly(dragon)
    dragon.press("set-every_round", "")
    assert tagged(dragon, "lab-answer").startswith("No, assuming $100 on Banker in every round.")
    assert read_pairs(dragon.link)["every_round"] == "banker:100"
    # 60 rounds of $100 at Banker's published edge.
    assert hourly(dragon) == pytest.approx(sitting_out - 61.10, abs=0.02)
    dragon.edit("fee", "1")
    assert hourly(dragon) == pytest.approx(sitting_out - 61.10 - 60, abs=0.02)
    assert tagged(dragon, "lab-stale") is None


def test_a_no_folds_the_count_away_and_a_yes_gives_the_chances_of_a_trip(dragon):
    dragon.edit("hours", "20")
    assert re.match(
        r"After 20 hours you are behind \d+%.*\(N0\).*\(SCORE\)", tagged(dragon, "lab-trip")
    )
    gold = r'class="button primary"[^>]*>Train at the table'
    assert (bool(re.search(gold, markup(dragon))), "lab-fold-count" in markup(dragon)) == (
        True,
        False,
    )
    dragon.press("set-every_round", "")
    on_view, _, folded = markup(dragon).partition('<div class="lab-folding">')
    assert ("pocket-card" in on_view, "pocket-card" in folded) == (False, True)
    assert not re.search(gold, folded)


@pytest.mark.parametrize("stakes", ["player:25", "banker:5,tie:5", "banker:2000", "none"])
def test_counting_starts_from_the_least_main_bet_and_its_link_keeps_any_other(stakes):
    lab = opened("#lab=returns&game=ez_baccarat")
    lab.press("part", "counting")
    assert read_pairs(lab.link)["every_round"] == "banker:5"
    assert read_pairs(opened(f"{DRAGON}&every_round=").link)["every_round"] == "banker:5"
    linked = opened(f"{DRAGON}&every_round={stakes}")
    assert read_pairs(opened(linked.link).link)["every_round"] == stakes
