"""The Lab's fields, links and jobs, without a browser."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab_pages import OWN_GAME, new_lab, opened
from pannine.links.setups import game_pairs, read_pairs, read_setup, setup_pairs, write_pairs
from pannine.links.tables import read_link
from pannine.odds.figures import percent
from pannine.rules.cards import parse_cards, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Progressive
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.rules.pay_lists import spell_pays
from pannine.rules.setup import Setup
from pannine.web.lab import state
from pannine.web.lab.parts.classroom import student_link
from pannine.web.lab.parts.counting import count_in_view
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import describe
from pannine.web.worker import jobs
from pannine.web.worker.progress import LONGEST_SILENCE

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]
PINNED_LINKS = json.loads((Path(__file__).parents[1] / "fixtures/lab_links.json").read_text())


def meaning(lab):
    scenario, numbers, words = lab.study.form.inputs
    return {
        "part": lab.part.key,
        "game": scenario.game.key,
        **numbers,
        **words,
        "strategy": words["strategy"].replace("basic", "5"),
        "seed": lab.study.form.inputs.seed,
        "cut": scenario.setup.cut,
        "seen": words["seen"].replace(",", " "),
    }


def type_into(form, name, keys):
    for length in range(1, len(keys) + 1):
        form.edit(name, keys[:length])


@pytest.mark.parametrize("link", PINNED_LINKS)
def test_pinned_links_keep_their_meaning(link):
    lab = opened(link)
    assert PINNED_LINKS[link].items() <= meaning(lab).items()
    assert (lab.notices, lab.study.form.problems) == ([], {})
    assert meaning(opened(lab.link)) == meaning(lab)


def test_a_link_survives_a_chat_app():
    lab = opened("#LAB=Returns&Game=Pan%20N9ne&pays=TIE.tie%3A8&utm_source=x&decks=6).")
    assert lab.link == "#lab=returns&game=pan9&decks=6&pays=tie.tie:8"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#lab=roulette", "no part called “roulette”"),
        ("#lab=returns&game=poker", "no game called “poker”"),
        ("#lab=returns&game=pan9&pays=tie.draw:8", "no pay called “tie.draw”"),
        ("#lab=returns&game=pan9&jackpot=5000", "no use for the link’s “jackpot”"),
        ("#lab=returns&game=pan9&bet=main", "no bet called “main”"),
        ("#lab=returns&game=pan9&strategy=77", "basic, perfect or the highest score"),
        ("#lab=returns&game=ez9&seen=9c", "no 9♣ in EZ-9"),
        ("#lab=returns&decks=nan", "Decks must be a whole number from 1 to 100"),
    ],
)
def test_a_bad_link_names_its_cause(link, cause):
    lab = opened(link)
    assert cause in " ".join([*lab.notices, *lab.study.form.problems.values()])


def test_a_link_that_names_only_a_part_keeps_what_was_entered():
    lab = opened("#lab=evening&game=pan9&decks=2")
    lab.study.form.enter({"bankroll": "lots"})
    job = lab.study.start("simulation")
    for link in ("#lab=returns", lab.link):
        lab.follow(read_pairs(link))
        assert (lab.study.scenario.decks, lab.study.form.typed["bankroll"]) == (2, "lots")
    assert job.running


def test_a_link_with_settings_replaces_all_the_earlier_ones():
    lab = opened("#lab=returns&game=pan9&decks=2&pays=tie.tie:9&seen=Ac")
    lab.follow(read_pairs("#lab=returns&game=pan9&decks=6"))
    assert lab.link == "#lab=returns&game=pan9&decks=6"


def test_a_jackpot_with_only_a_reset_stands_at_it_as_at_the_table():
    assert opened("#lab=jackpot&reset=5000").study.scenario.jackpot == 500_000


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("decks", "101", "from 1 to 100"),
        ("decks", "", "from 1 to 100"),
        ("jackpot", "5.032", "ambiguous"),
        ("jackpot", "-1", "cannot be negative"),
        ("contribution", "101%", "from 0 to 100"),
        ("pay.main.win", "1000001", "from 0 to 1,000,000"),
        ("stake.main", "4", "$5 to $500"),
        ("stake.main", "7.50", "whole dollars"),
        ("stake.triple_match", "2", "$0 or $1"),
        ("seen", "3d " * 13, "holds only 12"),
        ("seen", spell(EZ9.deck * 12)[:-15], "Too few cards"),
        ("rounds", "10,000,001", "from 1 to 10,000,000"),
        ("cut", "5", "from 6 to"),
        ("seed", "x" * 201, "1 to 200 characters"),
        ("limits", "500-5", "the minimum first"),
        ("shuffle", "often", "cut, round"),
        ("system", "oscar", "no system called “oscar”"),
        ("steps", "1 2 0", "from 1 to 100,000"),
        ("students", "1-101", "at most 100"),
        ("seed", "go!", "a link would lose"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refused_field_names_the_cause_and_the_rest_go_on(name, text, cause):
    form = new_lab(EZ9).study.form
    form.enter({name: text})
    form.enter({"pay.main.bonus": "2"})
    assert list(form.problems) == [name]
    assert cause in form.problems[name]
    assert form.typed[name] == text
    assert form.to_pairs() == {"game": "ez9", "pays": "main.bonus:2"}


def test_cards_refused_for_a_small_shoe_are_taken_once_it_is_large_enough():
    form = new_lab(PAN9).study.form
    form.enter({"decks": "1"})
    form.enter({"seen": "Ac Ac"})
    assert (list(form.problems), form.inputs.scenario.unseen.size) == (["seen"], 52)
    form.enter({"decks": "2"})
    assert (form.problems, form.inputs.scenario.unseen.size) == ({}, 102)


def test_other_spellings_come_to_the_same_settings():
    plain, other = new_lab(EZ9).study.form, new_lab(EZ9).study.form
    plain.enter({"jackpot": "5032.67", "seen": "3d Ks", "contribution": "7", "rounds": "2000"})
    other.enter(
        {"jackpot": "5.032,67", "seen": "3♦;\nks", "contribution": "7 %", "rounds": "2,000"}
    )
    assert (other.problems, other.to_pairs()) == ({}, plain.to_pairs())


TEXTS = st.text(max_size=8) | st.sampled_from(
    ["0", "1", "2", "6", "4", "7.5", "Ac Ac", "K 5d", "100", "6:5"]
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(list(GAMES.values())))
def test_whatever_is_typed_the_link_brings_back_the_settings_in_force(data, game):
    lab = new_lab(game)
    names = st.sampled_from(sorted(lab.study.form.typed.keys() - {"students"}))
    for name, text in data.draw(st.lists(st.tuples(names, TEXTS), max_size=8)):
        type_into(lab.study.form, name, text)
    assert meaning(opened(lab.link)) == meaning(lab)


@pytest.mark.parametrize(
    ("name", "keys", "kept"),
    [("decks", "150", "12"), ("jackpot", "12k", "2000"), ("pay.main.bonus", "6:x", "1.50")],
)
def test_a_refused_entry_keeps_the_value_from_before_the_edit_and_names_it(name, keys, kept):
    form = new_lab(EZ9).study.form
    type_into(form, name, keys[:1])
    assert form.to_pairs() != {"game": "ez9"}
    type_into(form, name, keys)
    assert form.to_pairs() == {"game": "ez9"}
    assert f"“{kept}” is still in use." in form.problems[name]


def test_an_edit_that_was_finished_is_what_the_next_falls_back_on():
    form = new_lab(PAN9).study.form
    type_into(form, "decks", "15")
    form.end_edit()
    form.edit("decks", "150")
    assert form.inputs.scenario.decks == 15


def test_a_deck_too_few_for_the_cards_removed_is_refused_and_the_cards_stay():
    form = new_lab(PAN9).study.form
    form.enter({"seen": "Ac Ac"})
    form.edit("decks", "1")
    assert (list(form.problems), form.inputs.scenario.unseen.size) == (["decks"], 414)


@pytest.mark.parametrize("keys", ["6:5", "6 to 5", "6/5", "1.2", "1,20"])
def test_a_pay_is_read_as_people_write_it_in_a_field_and_in_a_link(keys):
    form = new_lab(EZ9).study.form
    type_into(form, "pay.main.bonus", keys)
    linked = opened(write_pairs({"lab": "returns", "pays": f"main.bonus:{keys}"}))
    assert (
        form.to_pairs()
        == linked.study.form.to_pairs()
        == {"game": "ez9", "pays": "main.bonus:1.20"}
    )


def test_the_standard_table_has_the_standard_cut_and_keeps_a_jobs_own_fields():
    lab = opened("#lab=simulation&game=baccarat&cut=200&decks=6&rounds=50")
    lab.press("standard", "")
    assert lab.link == "#lab=simulation&game=baccarat&rounds=50"
    assert read_link(table_under_study(lab.study.form.inputs)).setup == Setup.usual(
        GAMES["baccarat"]
    )


def test_a_designers_game_travels_in_the_link_and_is_kept_beside_the_built_in_ones():
    lab = opened(write_pairs({"lab": "returns", **game_pairs(read_game(OWN_GAME)), "decks": 2}))
    link = lab.link
    lab.press("game", "pan9")
    lab.press("game", next(key for key in lab.games() if key not in GAMES))
    assert (lab.link, lab.notices) == (link, [])
    assert opened(link).study.scenario.game.source == OWN_GAME


def test_a_game_too_intricate_to_tally_is_refused_and_the_lab_stays_as_it_was(monkeypatch):
    def refuse(_game):
        raise InputError("It has too many hands.")

    monkeypatch.setattr(state, "check_work", refuse)
    lab = opened(write_pairs({"lab": "returns", **game_pairs(read_game(OWN_GAME))}))
    assert (lab.notices, lab.link) == (["It has too many hands."], "#lab=returns&game=ez9")


CHANGED_SETUPS = [
    "game=ez_baccarat&decks=6&cut=52&pays=dragon7.seven:45&limits=100,10000&bets=lucky6",
    "game=ez9&decks=3&shuffle=round&reset=500&contribution=9&jackpot=612.34&limits=25,50",
    "game=three_card&shuffle=cut&cut=30",
    "game=super_pan9&fee=1.50&bank=0",
]


@pytest.mark.parametrize("keys", CHANGED_SETUPS)
def test_a_setup_comes_in_whole_and_goes_whole_to_every_link_and_to_the_worker(keys):
    setup, from_table = read_setup(read_pairs(keys)), new_lab()
    from_table.take_setup(setup)
    for lab in (from_table, opened(f"#lab=evening&{keys}")):
        assert (lab.notices, lab.study.form.problems) == ([], {})
        inputs = lab.study.form.inputs
        links = lab.link, table_under_study(inputs), student_link(inputs)
        sent = json.loads(lab.study.start("simulation").request)[2]["setup"]
        for pairs in (*map(read_pairs, links), sent):
            assert setup_pairs(read_setup(pairs)) == setup_pairs(setup)


def test_stakes_follow_the_limits_unless_they_were_chosen_and_still_fit():
    form = new_lab(PAN9).study.form
    form.enter({"stake.dragon": "50"})
    type_into(form, "limits", "100-10000")
    assert (form.problems, form.inputs.scenario.stakes) == (
        {},
        {"ante": 10_000, "tie": 2_000, "dragon": 5_000},
    )
    form.end_edit()
    form.enter({"stake.ante": "5"})
    assert "$100 to $10,000" in form.problems["stake.ante"]


def test_a_push_is_never_shown_as_a_pay_of_nothing():
    form = new_lab(EZ9).study.form
    pushes = [f"pay.main.{row.key}" for row in EZ9.bet["main"].rows if str(row.pay) == "push"]
    assert [form.typed[name] for name in pushes] == ["push", "push"]
    form.enter({pushes[0]: "1"})
    form.enter({pushes[0]: " Push"})
    assert (form.problems, form.to_pairs()) == ({}, {"game": "ez9"})


def test_only_a_game_with_a_jackpot_has_that_part():
    lab = opened("#lab=jackpot&game=ez9")
    assert [part.key for part in lab.neighbours()] == ["returns", "jackpot"]
    lab.press("game", "pan9")
    assert [part.key for part in lab.neighbours()] == [lab.part.key] == ["returns"]


def test_the_shoe_in_play_comes_to_the_lab_and_goes_back_to_a_guest_table():
    game = EZ9.with_pays({("main", "bonus"): 200}).with_progressive(Progressive(50_000, 9))
    unseen = Composition.of_shoe(game, 3, parse_cards("3d Ks 3d"))
    lab = new_lab(PAN9)
    lab.take_shoe(Setup.usual(game, 3)._replace(jackpot=61_234), unseen)
    table = read_link(table_under_study(lab.study.form.inputs)).open("seed")
    assert (lab.study.scenario.unseen, table.unseen(), table.jackpot) == (unseen, unseen, 61_234)
    assert (spell_pays(table.game), table.game.progressive) == ("main.bonus:2", (50_000, 9))


def test_a_cut_larger_than_the_shoe_opens_a_table_that_shuffles_every_round():
    lab = new_lab(PAN9)
    lab.follow({"lab": "returns", "game": "pan9", "decks": "1", "cut": "5200"})
    assert lab.study.form.inputs.numbers["cut"] == 5200
    policy = read_link(table_under_study(lab.study.form.inputs)).setup
    assert policy.shuffles_at(len(PAN9.deck) - 1)


def finish(job):
    jobs.run(job.request, job.hear)
    return job.result.value


def test_a_job_works_from_the_fields_and_its_result_outlives_them():
    study = new_lab(PAN9).study
    study.form.enter({"pay.tie.tie": "8", "evening": "1", "stake.ante": "5", "stake.dragon": ""})
    mean = finish(study.start("evening"))["outlook"]["mean"]["value"]
    odds = study.scenario.odds
    assert percent(odds["tie"].ev) == "0.67%"
    assert mean == pytest.approx(500 * odds["ante"].ev + 100 * odds["tie"].ev)
    study.form.enter({"rounds": "5", "cut": "100"})
    assert study.due(("evening",)) is None
    study.form.enter({"evening": "2"})
    assert study.due(("evening",)) == "evening"
    assert study.start("evening").result.value["outlook"]["mean"]["value"] == mean


def test_an_outdated_evening_is_dropped_at_once_but_a_cancelled_one_is_not_begun_again():
    study = new_lab(PAN9).study
    first = study.start("evening")
    study.form.enter({"evening": "2"})
    study.drop_outdated_jobs(on_view=True)
    study.form.enter({"evening": "100"})
    assert (first.running, study.due(("evening",))) == (False, "evening")
    study.start("evening").cancel()
    assert study.due(("evening",)) is None


def test_a_job_is_refused_only_for_the_fields_that_it_needs():
    study = new_lab(PAN9).study
    study.form.enter({"bankroll": "6"})
    assert study.due(("evening",)) is None
    assert "cannot cover" in study.problems("evening")["bankroll"]
    assert study.problems("counting") == {}


def test_a_trigger_waits_for_its_tags():
    study = new_lab(PAN9).study
    study.form.enter({"trigger": "+4"})
    assert "give its tags too" in study.problems("counting")["trigger"]
    study.form.enter({"tags": "0 1 1 1 1 1 0 0 -1 -1"})
    assert (study.form.problems, count_in_view(study).trigger) == ({}, 4)


def test_a_worker_that_falls_silent_is_given_up():
    job = new_lab(PAN9).study.start("counting")
    job.hear_nothing(LONGEST_SILENCE - 1)
    job.hear('{"progress": 0, "result": null, "done": false}')
    job.hear_nothing(LONGEST_SILENCE - 1)
    assert job.running
    job.hear_nothing(1)
    assert (job.state, "no sign of life" in job.failure) == ("failed", True)


def test_the_lab_says_that_it_studies_one_seat_where_more_would_change_the_odds():
    lines = {key: describe(opened(f"#lab=returns&game={key}").study.scenario) for key in GAMES}
    assert [key for key, line in lines.items() if "one seat" in line] == ["super_pan9"]
