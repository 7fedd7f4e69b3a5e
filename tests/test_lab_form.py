"""The Lab's fields, links and jobs, without a browser."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pannine.odds.figures import percent
from pannine.rules.cards import parse_cards, spell
from pannine.rules.composition import Composition
from pannine.rules.ez9 import EZ9
from pannine.rules.game import Progressive
from pannine.rules.pan9 import PAN9
from pannine.table.invitation import read_link
from pannine.table.links import read_pairs, spell_pays
from pannine.web.lab import jobs
from pannine.web.lab.desk import Desk
from pannine.web.lab.fields import default_texts
from pannine.web.lab.form import Form
from pannine.web.lab.progress import LONGEST_SILENCE
from pannine.web.lab.state import Lab

PINNED_LINKS = json.loads((Path(__file__).parent / "fixtures/lab_links.json").read_text())


def opened(link):
    lab = Lab("ez9")
    lab.follow(read_pairs(link))
    return lab


def meaning(lab):
    scenario, seen, seed, numbers = lab.desk.form.settings
    return {
        "part": lab.part,
        "game": scenario.game.key,
        "bet": lab.desk.bet,
        "strategy": scenario.strategy,
        "seen": spell(seen),
        "seed": seed,
        **numbers,
    }


@pytest.mark.parametrize("link", PINNED_LINKS)
def test_pinned_links_keep_their_meaning_and_their_spelling(link):
    lab = opened(link)
    assert PINNED_LINKS[link].items() <= meaning(lab).items()
    assert (lab.notices, lab.desk.form.problems, lab.link) == ([], {}, link)


def test_a_link_survives_a_chat_app():
    lab = opened("#LAB=Returns&Game=Pan%20N9ne&pays=TIE.tie%3A8&utm_source=x&decks=6).")
    assert lab.link == "#lab=returns&game=pan9&pays=tie.tie:8&decks=6"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#lab=roulette", "no part called “roulette”"),
        ("#lab=returns&game=poker", "no game called “poker”"),
        ("#lab=returns&game=pan9&pays=tie.draw:8", "no pay called “tie.draw”"),
        ("#lab=returns&game=pan9&jackpot=5000", "no use for the link’s “jackpot”"),
        ("#lab=returns&game=pan9&bet=main", "no bet called “main”"),
        ("#lab=returns&game=pan9&strategy=7", "one of 4, 5, perfect"),
        ("#lab=returns&game=ez9&seen=9c", "no 9♣ in EZ-9"),
        ("#lab=returns&decks=nan", "Decks must be a whole number from 1 to 100"),
    ],
)
def test_a_bad_link_names_its_cause(link, cause):
    lab = opened(link)
    assert cause in " ".join([*lab.notices, *lab.desk.problems().values()])


def test_a_link_that_names_only_a_part_keeps_what_was_entered():
    lab = opened("#lab=evening&game=pan9&decks=2")
    lab.desk.form.enter({"bankroll": "lots"})
    job = lab.desk.start("simulation")
    for link in ("#lab=returns", lab.link):
        lab.follow(read_pairs(link))
        assert (lab.desk.scenario.decks, lab.desk.form.typed["bankroll"]) == (2, "lots")
    assert job.running


def test_a_link_with_settings_replaces_all_the_earlier_ones():
    lab = opened("#lab=returns&game=pan9&decks=2&pays=tie.tie:9&seen=Ac")
    lab.follow(read_pairs("#lab=returns&game=pan9&decks=6"))
    assert lab.link == "#lab=returns&game=pan9&decks=6"


def test_a_meter_with_only_a_seed_stands_at_it_as_at_the_table():
    assert opened("#lab=jackpot&reset=5000").desk.scenario.jackpot == 500_000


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
        ("seed", " ", "1 to 200 characters"),
        ("seed", "go!", "a link would lose"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refused_field_names_the_cause_and_the_rest_go_on(name, text, cause):
    form = Form(EZ9)
    form.enter({name: text})
    form.enter({"pay.main.bonus": "2"})
    assert list(form.problems) == [name]
    assert cause in form.problems[name]
    assert form.typed[name] == text
    assert form.to_pairs() == {"game": "ez9", "pays": "main.bonus:2"}


def test_cards_refused_for_a_small_shoe_are_taken_once_it_is_large_enough():
    form = Form(PAN9)
    form.enter({"decks": "1"})
    form.enter({"seen": "Ac Ac"})
    assert (list(form.problems), form.settings.scenario.unseen.size) == (["seen"], 52)
    form.enter({"decks": "2"})
    assert (form.problems, form.settings.scenario.unseen.size) == ({}, 102)


def test_other_spellings_come_to_the_same_settings():
    plain, other = Form(EZ9), Form(EZ9)
    plain.enter({"jackpot": "5032.67", "seen": "3d Ks", "contribution": "7", "rounds": "2000"})
    other.enter(
        {"jackpot": "5.032,67", "seen": "3♦;\nks", "contribution": "7 %", "rounds": "2,000"}
    )
    assert (other.problems, other.to_pairs()) == ({}, plain.to_pairs())


TEXTS = st.text(max_size=8) | st.sampled_from(["0", "1", "2", "6", "4", "7.5", "Ac Ac", "100"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([EZ9, PAN9]))
def test_whatever_is_typed_the_link_brings_back_the_settings_in_force(data, game):
    lab = Lab(game.key)
    names = st.sampled_from(sorted(default_texts(game)))
    for name, text in data.draw(st.lists(st.tuples(names, TEXTS), max_size=8)):
        lab.desk.form.enter({name: text})
    assert meaning(opened(lab.link)) == meaning(lab)


def test_pressing_a_rank_takes_the_suits_in_turn_until_none_is_left():
    form = Form(PAN9)
    form.enter({"decks": "1"})
    form.remove_card("T", "h")
    for _ in range(4):
        form.remove_card("T")
    assert form.typed["seen"] == "Th Tc Td Ts"
    assert form.problems == {"seen": "There is no 10 left to remove."}
    form.put_back_card()
    assert (form.typed["seen"], form.problems) == ("Th Tc Td", {})


def test_the_shoe_in_play_comes_to_the_lab_and_goes_back_to_a_guest_table():
    game = EZ9.with_pays({("main", "bonus"): 200}).with_progressive(Progressive(50_000, 9))
    unseen = Composition.of_shoe(game, 3, parse_cards("3d Ks 3d"))
    lab = Lab("pan9")
    lab.take_shoe(game, 3, unseen, 61_234)
    table = read_link(lab.table_link).open("seed")
    assert (lab.desk.scenario.unseen, table.unseen(), table.jackpot) == (unseen, unseen, 61_234)
    assert (spell_pays(table.game), table.game.progressive) == ("main.bonus:2", (50_000, 9))


def test_a_cut_larger_than_the_shoe_opens_a_table_that_shuffles_every_round():
    lab = Lab("pan9")
    lab.follow({"lab": "returns", "game": "pan9", "decks": "1", "cut": "5200"})
    assert lab.desk.form.settings.numbers["cut"] == 5200
    policy = read_link(lab.table_link).policy
    assert policy.shuffles_at(len(PAN9.deck) - 1)


def finish(job):
    jobs.run(job.request, job.hear)
    return job.report.result


def test_a_job_works_from_the_fields_and_its_result_outlives_them():
    desk = Desk(PAN9)
    desk.form.enter({"pay.tie.tie": "8", "evening": "1", "stake.ante": "5", "stake.dragon": ""})
    mean = finish(desk.start("evening"))["mean"]["value"]
    odds = desk.scenario.odds
    assert percent(odds["tie"].ev) == "0.67%"
    assert mean == pytest.approx(500 * odds["ante"].ev + 100 * odds["tie"].ev)
    desk.form.enter({"rounds": "5"})
    assert not desk.evening_is_due()
    desk.form.enter({"evening": "2"})
    assert desk.evening_is_due()
    assert desk.start("evening").report.result["mean"]["value"] == mean


def test_a_job_reports_as_it_goes_and_cancel_keeps_the_partial_result(monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_REPORTS", 0)
    desk = Desk(PAN9)
    desk.form.enter({"rounds": "1000"})
    job, reports = desk.start("simulation"), []
    jobs.run(job.request, reports.append)
    job.hear(reports[-42])
    desk.cancel("simulation")
    job.hear(reports[-1])
    assert (job.state, job.progress, job.report.result["rounds"]) == ("cancelled", 0.1, 100)


def test_a_job_is_refused_only_for_the_fields_that_it_needs():
    desk = Desk(PAN9)
    desk.form.enter({"bankroll": "6"})
    assert desk.start("evening") is None
    assert "cannot cover" in desk.problems("evening")["bankroll"]
    assert desk.start("counting").running


def test_a_worker_that_falls_silent_is_given_up():
    job = Desk(PAN9).start("counting")
    job.hear_nothing(LONGEST_SILENCE - 1)
    job.hear('{"progress": 0, "result": null, "done": false}')
    job.hear_nothing(LONGEST_SILENCE - 1)
    assert job.running
    job.hear_nothing(1)
    assert (job.state, "no sign of life" in job.failure) == ("failed", True)
