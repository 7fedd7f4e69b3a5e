"""Systems in Evening, and many runs and a class in Simulation, read from the page."""

import csv
import gettext
import io
import json
import re

import pytest

import pannine
from lab_pages import (
    exported,
    figure,
    in_file,
    link_in,
    markup,
    on_page,
    opened,
    plain,
    shows,
    tagged,
    words,
    worked_out,
)
from pannine.cli import main
from pannine.links.setups import read_pairs
from pannine.rules import language
from pannine.web.lab import shell
from pannine.web.lab.parts import PARTS
from playing import guest

MARTINGALE = "#lab=evening&game=baccarat&system=martingale&bankroll=500&stop_win=100"


def test_a_system_leads_with_one_honest_sentence_and_stands_beside_flat_betting():
    lab = worked_out(MARTINGALE)
    assert tagged(lab, "lab-answer") == (
        "A $5 Martingale on Banker with $500, for 100 rounds and stopping $100 up, reaches its "
        "goal 75.0% of the time, goes broke 17.3%, and loses $9.16 on average: 1.06% of what it "
        "stakes, as every system does."
    )
    page, file = on_page(lab, "The evening, worked out exactly"), in_file(lab, "The evening")
    flat = pannine.analyze_evening("baccarat", bankroll=500, stop_win=100)
    # The Martingale's are those of `plain_evening`, which takes many seconds.
    expected = {
        "Reach the goal": (0.7502241550, flat.reached),
        "Go broke": (0.1734743485, flat.broke),
        "Average staked": (865.8758599, flat.staked),
        "Result as a share of that": (-0.0105790578, -0.0105790578),
    }
    for measure, values in expected.items():
        for column, value in zip(("Martingale", "Flat"), values, strict=True):
            assert float(file[measure][column]) == pytest.approx(value, abs=1e-7)
            assert value < 1e-4 or shows(page[measure][column], value)
    assert 'name="seed"' not in markup(lab)
    assert (markup(lab).count('gold fine" d='), markup(lab).count('bad fine" d=')) in {
        (7, 1),
        (6, 2),
    }
    assert read_pairs(link_in(lab, "Watch it play")).items() >= {
        ("system", "martingale"),
        ("bet", "banker"),
        ("stop_win", "100"),
        ("bankroll", "500"),
    }


@pytest.mark.parametrize(
    ("goal", "good"), [("", "finishes ahead"), ("&stop_win=4", "reaches its goal")]
)
def test_the_sentence_gives_the_chance_of_stopping_at_a_loss_limit(goal, good):
    lab = worked_out(f"#lab=evening&game=baccarat&system=martingale&evening=1&stop_loss=5{goal}")
    # One bet on Banker, which wins 45.86% of rounds and loses 44.62%, as published.
    assert f"{good} 45.9% of the time, stops at its loss limit 44.6%, goes broke 0" in tagged(
        lab, "lab-answer"
    )


def test_the_limits_of_a_link_are_not_shown_as_one_number():
    assert 'value="25-2000"' in markup(worked_out("#lab=evening&limits=25,2000&evening=1"))


def test_a_simulated_system_says_so_and_shows_its_seed_and_errors():
    lab = worked_out("#lab=evening&game=baccarat&system=labouchere&evenings=300&evening=300")
    assert tagged(lab, "lab-answer").endswith("an estimate, from 300 simulated evenings.")
    assert " to " in on_page(lab, "300 simulated evenings")["Go broke"]["Labouchère"]
    assert 'name="seed"' in markup(lab)


def test_a_progression_of_ones_own_is_the_system_that_it_spells():
    links = ("system=paroli", "system=win:1,2,4", "system=win&steps=1-2-4")
    links += ("system=win&steps=1→2→4",)
    files = [in_file(worked_out(f"#lab=evening&evening=6&{keys}"), "The evening") for keys in links]
    ahead = [list(file["Finish ahead"].values())[1] for file in files]
    assert ahead[0] == ahead[1] == ahead[2] == ahead[3] != files[0]["Finish ahead"]["Flat"]


@pytest.mark.parametrize(
    ("keys", "field", "cause"),
    [
        ("unit=4", "unit", "from $5 to $500, not $4"),
        ("bankroll=4", "bankroll", "cannot cover"),
        ("bet=tie&follow=last", "follow", "Only a bet on Player or Banker"),
    ],
)
def test_an_evening_that_cannot_begin_says_why_at_its_field(keys, field, cause):
    page = markup(opened(f"#lab=evening&game=baccarat&system=flat&{keys}"))
    assert cause in plain(re.search(f'id="lab-{field}-problem".*?</small>', page)[0])


def test_the_command_prints_the_figures_of_the_python_function(capsys):
    options = ["--system", "1326", "--follow", "last", "--rounds", "9", "--stop-loss", "$20"]
    assert main(["evening", "baccarat", *options, "--pays", "banker.win:1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    report = pannine.analyze_evening(
        "baccarat", system="1326", follow="last", rounds=9, stop_loss=20, pays="banker.win:1"
    )
    for name in ("exact", "ahead", "broke", "reached", "stopped", "mean", "staked"):
        assert printed[name] == getattr(report, name)
    assert (printed["exact"], "errors" in printed) == (True, False)
    assert f"{report.stopped:.2%}" in repr(report)
    assert "tex2jax_ignore mathjax_ignore" in report._repr_html_()
    assert main(["evening", "ez9", "--follow", "last"]) == 2
    assert "Only a bet on Player or Banker" in capsys.readouterr().err


def test_deal_draws_a_new_seed_unless_one_was_typed_and_a_link_with_none_means_lab():
    link = "#lab=simulation&game=pan9&rounds=50&runs=2"
    assert in_file(worked_out(link), "Run by") == in_file(worked_out(f"{link}&seed=lab"), "Run by")
    lab, seeds = opened(link), set()
    for _ in range(3):
        lab.part.before_start(lab, "simulation")
        seeds.add(read_pairs(lab.link)["seed"])
    assert len(seeds) == 3
    lab.edit("seed", "lab")
    lab.part.before_start(lab, "simulation")
    assert read_pairs(lab.link)["seed"] == "lab"


def test_many_runs_are_pooled_and_a_short_one_proves_nothing():
    lab = worked_out("#lab=simulation&game=ez9&rounds=100&bet=triple_match")
    runs = in_file(lab, "Run by run")
    together = float(runs.pop("All together")["Triple Match"])
    means = [float(row["Triple Match"]) for row in runs.values()]
    assert (len(means), together) == (30, pytest.approx(sum(means) / 30))
    assert len(set(means)) > 3
    said = tagged(lab, "lab-answer")
    assert said.startswith("Too few rounds to tell.")
    assert "from -100.00% to +250.00%" in said
    assert f"All 30 runs together averaged {together:+.2%}" in said
    ticks = map(plain, re.findall('class="chart-y"[^>]*>(.*?)<', markup(lab)))
    assert min(map(figure, ticks)) >= -1


@pytest.mark.parametrize(
    "table",
    [
        "game=ez9&bet=triple_match",
        "game=baccarat&bet=tie&decks=1&cut=30&limits=100,5000",
        "game=pan9&bet=dragon&shuffle=round",
    ],
)
def test_a_teacher_sees_what_each_student_made_at_the_table(table):
    lab = worked_out(f"#lab=simulation&simulate=class&class=15&code=x&students=7,Zoë Li&{table}")
    page = on_page(lab, "Each student’s result")
    rows = list(csv.DictReader(io.StringIO(shell.export(lab, "").removeprefix("\ufeff"))))
    assert [row["rounds"] for row in rows] == ["15", "100", "10000"] * 2
    for listed, typed in (("7", "07"), ("Zoë Li", "zoe%20LI")):
        student = guest(f"{link_in(lab, 'Try it as a student')}&student={typed}")
        while not student.why_not_deal():
            student.deal()
            if student.deciding:
                student.decide(student.game.basic_action(student.hand))
        assert len(student.seat.history) == 15
        bet = read_pairs(table)["bet"]
        net = sum(
            p.net for played in student.seat.history for p in played.payouts if p.bet.key == bet
        )
        assert figure(page[listed]["15 rounds"]) == net / 100
        assert next(float(row["net"]) for row in rows if row["student"] == listed) == net / 100
    far = [row for row in rows if row["rounds"] == "10000"]
    mean = sum(float(row["net"]) for row in far) / sum(float(row["staked"]) for row in far)
    assert shows(page["Average result"]["10,000 rounds"], mean)
    assert ("basic strategy" in words(lab)) == ("pan9" in table)


def test_a_class_opens_on_triple_match_with_a_code_of_its_own_and_a_lesson():
    first, second = opened("#lab=class"), opened("#lab=class")
    link = link_in(first, "Try it as a student")
    assert link != link_in(second, "Try it as a student")
    for part in ("simulation", "class"):
        first.press("part", part)
    assert link_in(opened(first.link), "Try it as a student") == link
    lesson = tagged(first, "lesson")
    assert "For Triple Match it is -16.23% of the stake: of every $100 staked, $83.77" in lesson
    assert "80.47% + 1.65% × 2 = 83.77%" in lesson
    first.edit("students", "Ana, ana")
    assert "would be dealt the same cards" in first.study.form.problems["students"]


def test_an_export_has_a_form_for_excel_where_decimals_have_a_comma():
    lab = opened("#lab=returns&game=baccarat")
    local = shell.export(lab, "", decimal_comma=True).removeprefix("\ufeff")
    rows = list(csv.reader(io.StringIO(local), delimiter=";"))
    wins = [row[:3] for row in rows if row[1:2] == ["19 to 20"]]
    assert [row[1:] for row in wins] == [["19 to 20", "0,95"]]
    assert len(rows) == len(exported(lab))


class Shouting(gettext.NullTranslations):
    """Every message in capitals, so that any English which was missed stands out."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|.", lambda m: m[0] if len(m[0]) > 1 else m[0].upper(), message)

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)


@pytest.mark.parametrize(
    "link",
    [
        *(
            f"#lab={part}&game=ez9&decks=3&samples=4000&rounds=9&evening=3&code=1&results=BP"
            for part in PARTS
        ),
        "#lab=returns&game=pan9&strategy=perfect&decks=0&bet=X&seed=A!",
        "#lab=tracker&game=baccarat&results=BBP&system=1326",
        "#lab=evening&game=baccarat&system=loss&follow=last&stop_win=9&stop_loss=9&evening=3",
        "#lab=simulation&simulate=class&students=1&code=1&bet=triple_match",
    ],
)
def test_all_that_the_lab_shows_is_translated_and_its_csv_stays_in_english(link, monkeypatch):
    english = exported(worked_out(link))
    monkeypatch.setattr(language, "_catalogue", Shouting())
    lab = worked_out(link)
    page = markup(lab)
    labels = re.findall('(?:aria-label|placeholder)="(.*?)"', page)
    text = plain(" ".join([re.sub("<[^>]*>", " ", page), *labels]))
    # The analysts' names, what a link spells, and a strategy's name put in lower case.
    assert set(re.findall("[a-z]{3,}", text)) <= {
        "ichael",
        "lab",
        "perfect",
        "play",
        "hackleford",
        "liot",
        "acobson",
        "ante",
        "tie",
        "dragon",
    }
    assert exported(lab) == english


def test_the_lesson_s_sums_come_out_for_a_student_with_a_calculator():
    page = markup(opened("#lab=simulation&simulate=class&game=ez9&bet=triple_match&code=1"))
    lines = re.findall(r"<td>([−\d,.]+)</td><td>[\d,]+</td><td>(0\.\d+)</td><td>(.*?)</td>", page)
    assert len(lines) == 5
    for line in lines:
        net, chance, product = (float(n.replace(",", "").replace("−", "-")) for n in line)
        assert round(net * chance, 6) == product


def test_a_system_s_export_names_its_own_stakes():
    lab = worked_out("#lab=evening&game=baccarat&system=paroli&bet=tie&unit=10&evening=3")
    assert ["Stakes", "A $10 Paroli on Tie with $1,000"] in exported(lab)
