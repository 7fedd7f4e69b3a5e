"""The tracker: its keys, the scorecard, and the shoes that it keeps."""

import re

import pytest

from lab_pages import in_file, markup, new_lab, opened, run, tagged, words
from pannine.links.setups import read_pairs
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.web.lab.parts.tracker import ShoeKeys
from pannine.web.lab.road_marks import RoadMarks
from playing import FakeStorage

TRACKER = "#lab=tracker&game=pan9&decks=1"


def tracking(ranks, storage=None, link=TRACKER):
    lab = opened(link, storage)
    for rank in ranks:
        lab.press("remove", rank)
    return lab


def seen(lab):
    return "".join(lab.study.form.inputs.seen)


def test_pressing_a_rank_removes_it_until_none_is_left():
    lab = tracking("TTTTT")
    assert lab.study.form.problems == {"seen": "There is no 10 left in this shoe."}
    lab.press("undo", "")
    assert (lab.study.form.typed["seen"], lab.study.form.problems) == ("T T T", {})


@pytest.mark.parametrize(
    ("keys", "cards"),
    [
        ("k01", "KTA"),
        ("a<â", "AA"),
        ("ka<âq", "KAAQ"),
        ("a<ạ", "AJ"),
        ("a<â<ậ", "AAJ"),
        ("a<â<aa", "AAA"),
        ("at<<ât5", "ATA5"),
        ("k5<a", "KA"),
    ],
)
def test_the_keys_give_the_cards_that_were_meant_even_through_telex(keys, cards):
    """`<` is Backspace. An input method sends its keys at once, and a person does not."""
    lab, reader, time = opened(TRACKER), ShoeKeys(), 0
    for before, key in zip(f" {keys}", keys, strict=False):
        time += 1 if before == "<" and keys != "k5<a" else 300
        reader.press(lab, "Backspace" if key == "<" else key, "", time)
    assert seen(lab) == cards


@pytest.mark.parametrize(
    ("text", "cards"), [("0 1 10 K", "TATK"), ("1s,0♦ k0a", "AsTdKTA"), ("â 5", "AA5"), ("11", "")]
)
def test_the_paste_box_takes_what_the_keys_take(text, cards):
    lab = opened(TRACKER)
    lab.edit("seen", text)
    assert (seen(lab), bool(lab.study.form.problems)) == (cards, not cards)


def test_a_tracked_shoe_outlasts_the_standard_table_another_part_and_a_new_visit():
    storage = FakeStorage()
    lab = tracking("K59", storage)
    lab.press("part", "returns")
    lab.press("standard", "")
    assert seen(lab) == ""
    lab.press("part", "tracker")
    for again in (lab, opened("#lab=tracker", storage)):
        assert (again.link, tagged(again, "tracker-seen")) == (f"{TRACKER}&seen=K,5,9", "3")
    lab.press("standard", "")
    assert (seen(lab), lab.study.scenario.decks) == ("K59", 8)
    assert len(Store(storage).all()) == 1


def test_a_table_that_was_chosen_is_not_left_for_an_earlier_shoe_but_offers_it():
    storage = FakeStorage()
    tracking("K59", storage)
    lab = opened("#lab=returns&game=baccarat&decks=6", storage)
    lab.press("part", "tracker")
    assert lab.link == "#lab=tracker&game=baccarat&decks=6"
    lab.press("reopen", re.search('"lab.reopen" data-value="(.*?)"', markup(lab))[1])
    assert lab.link == f"{TRACKER}&seen=K,5,9"


def test_reopening_a_shoe_keeps_other_entries_and_another_table_does_not_change_it():
    lab = tracking("K59")
    lab.take_setup(Setup.usual(GAMES["pan9"], 6))
    lab.press("part", "evening")
    lab.edit("bankroll", "70")
    lab.press("standard", "")
    lab.press("part", "tracker")
    assert lab.link == f"{TRACKER}&seen=K,5,9&bankroll=70"


def test_a_new_shoe_or_a_list_pasted_over_leaves_the_old_one_kept_and_can_be_undone():
    lab = tracking("K59")
    lab.press("new-shoe", "")
    lab.press("new-shoe", "")
    lab.press("undo", "")
    lab.press("remove", "2")
    lab.edit("seen", "7 7 8")
    lab.press("new-shoe", "")
    lab.press("remove", "3")
    lab.press("undo", "")
    kept = [read_pairs(record.body["link"])["seen"] for record in lab.store.all()]
    assert kept == ["7,7,8", "K,5,9,2"]


def test_a_second_tab_follows_and_a_real_conflict_keeps_both():
    storage = FakeStorage()
    first = tracking("K5", storage)
    second = opened(first.link, storage)
    first.press("remove", "9")
    second.record_changed(first.shoe.record.id)
    assert seen(second) == "K59"
    first.press("remove", "2")
    second.press("remove", "3")
    assert "Both are kept" in second.notices[0]
    kept = {read_pairs(record.body["link"])["seen"] for record in Store(storage).all()}
    assert kept == {"K,5,9,2", "K,5,9,3"}


def test_a_damaged_record_is_told_and_loses_nothing():
    lab = new_lab()
    record = lab.store.create(Kind.SHOE, "Imported", {"link": 1})
    lab.follow({"lab": "tracker", "record": record.id})
    assert lab.notices == ["That shoe is not kept on this device."]
    lab.press("remove", "K")
    assert seen(lab) == "K"


def road(lab, name):
    return RoadMarks().changes(lab.shoe.results, lab.shoe.roads)[name].added


def marks(lab, name):
    return re.findall('data-mark="(.*?)"', road(lab, name))


def test_the_scorecard_draws_the_roads_of_a_link_and_follows_each_press():
    lab = opened("#lab=tracker&game=baccarat&results=BBPTP")
    assert (marks(lab, "bead"), marks(lab, "big"), marks(lab, "big_eye")) == (
        [*"BBPTP"],
        [*"BBPP"],
        ["red"],
    )
    for action, value in (("pair", "b"), ("result", "B"), ("result", "P"), ("undo", "")):
        lab.press(action, value)
    again = opened(lab.link)
    assert again.study.form.inputs.words["results"] == "BBPTPB(b)"
    assert road(again, "bead").count("data-banker-pair") == 1
    assert "predicts anything" in tagged(again, "lab-answer")
    for _ in range(6):
        again.press("undo", "")
    assert marks(again, "bead") == []


def test_t_is_a_tie_among_results_and_a_ten_among_cards():
    lab, keys = opened("#lab=tracker&game=baccarat&results="), ShoeKeys()
    for key in "t0k":
        keys.press(lab, key, "", 0)
    lab.press("part", "tracker")
    keys.press(lab, "t", "", 0)
    assert (lab.study.form.inputs.words["results"], seen(lab)) == ("T", "T")


def test_the_scorecard_replays_a_system_and_gives_the_streaks_exact_chance():
    lab = opened("#lab=tracker&game=baccarat&results=PPTPB&system=martingale")
    run(lab, "scorecard")
    said = tagged(lab, "scorecard-system")
    assert "would have staked $95 in 5 rounds, for a result of +$3." in said
    assert re.search(r"9 shoes in 10 end from -\$\d+.* to \+\$\d+", said)
    so_far = [row["System’s result so far"] for row in in_file(lab, "Results").values()]
    assert so_far == ["-5", "-15", "-15", "-35", "3"]
    player = 0.446247 / (0.446247 + 0.458597)
    chance = sum(p**3 * (2 - p) for p in (player, 1 - player))
    assert (
        f"streak is 3, by Player. In 4 decided rounds, "
        f"one at least that long has a chance of {chance:.2%}" in words(lab)
    )


def test_results_that_cannot_settle_a_bet_are_taken_to_a_game_where_they_do():
    lab = opened("#lab=tracker&game=pan9&results=BP")
    assert tagged(lab, "scorecard-system") is None
    lab.press("move-results", re.search('"lab.move-results" data-value="(.*?)"', markup(lab))[1])
    assert "A flat $5 on Banker" in tagged(lab, "scorecard-system")
    assert "A flat $5 on Player" in words(opened("#lab=tracker&game=ez_baccarat&results=BP"))
