"""The mathematics report: its figures are read back from the page, and checked another way."""

import re
from datetime import date
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from enumerator import PlainGame
from pannine import analyze, read_game
from pannine.cli import main
from pannine.design.report import compose, estimates
from pannine.design.sentences import in_words
from pannine.rules.cards import parse_cards
from pannine.rules.files.conditions import parse_condition
from pannine.rules.games import GAMES
from pannine.studies.scenario import Scenario
from pannine.version import VERSION
from random_games import random_game


def section(page, key):
    return re.search(rf'<section id="{key}">(.*?)</section>', page, re.DOTALL)[1]


def rows(page, key):
    lines = re.findall("<tr>(.*?)</tr>", section(page, key))
    cells = ([unescape(c) for c in re.findall("<t[hd].*?>(.*?)</t[hd]>", line)] for line in lines)
    return {first: rest for first, *rest in cells}


def number(text):
    return float(re.sub("[$,%+]", "", text.split(" ±")[0]).replace("−", "-"))


@pytest.fixture(autouse=True)
def short_simulation(monkeypatch):
    monkeypatch.setattr(estimates, "ROUNDS", 20_000)


def write(tmp_path, *arguments):
    assert main(["report", *arguments, "-o", str(tmp_path / "report.html")]) == 0
    return (tmp_path / "report.html").read_text(encoding="utf-8")


def test_ez9_s_report_has_the_published_figures(tmp_path):
    page = write(tmp_path, "ez9")
    assert rows(page, "summary")["Main"] == ["2.8514%", "40.3402%", "0.9226", "3 to 2"]
    assert rows(page, "summary")["Triple Match"][3] == "jackpot of $2,000"
    assert rows(page, "returns")["Three of a kind, one colour"][:2] == ["100 for 1", "28,512"]
    jackpot = {name: figure for name, (figure,) in rows(page, "jackpot").items()}
    assert jackpot["Break-even jackpot"] == "$11,845.27"
    assert jackpot["Average jackpot when won"] == "$5,032.67"
    assert jackpot["Long-run return, over every jackpot"] == "88.7680%"
    with_main = 11_845.27 + 5 * 0.0285140 * 13_343_760 / 220
    assert number(jackpot["Break-even with the required bets"]) == pytest.approx(
        with_main, abs=0.05
    )
    for label, card in (("3♦", "3d"), ("3", "3c"), ("K", "Ks")):
        after, before = analyze("ez9", seen=card).bets, analyze("ez9").bets
        effects = [100 * (after[key].ev - before[key].ev) for key in before]
        assert list(map(number, rows(page, "removal")[label])) == pytest.approx(effects, abs=5e-5)
    assert list(rows(page, "rules"))[1:4] == [r.name for r in GAMES["ez9"].bets[0].rows[:3]]
    assert "no certification" in page
    assert f"version {VERSION}" in page
    assert not re.search(r"<(script|link|img)|https?:", page)


def test_pan9_s_report_at_other_pays(tmp_path):
    page = write(tmp_path, "pan9", "--pays", "tie.tie:8")
    assert rows(page, "decks")["6"][::2] == ["2.0525%", "5.5932%"]
    assert number(rows(page, "summary")["Tie"][0]) == round(100 - 900 * (1 - 0.105131864) / 8, 4)
    assert "Tie favours the player" in page
    # A ten or face with a 5 is four times as common as each other way of making 5.
    fives = [
        analyze("pan9", hand=hand).actions
        for hand in ["Ks5d"] * 4 + ["As4d", "2s3d", "6s9d", "7s8d"]
    ]
    means = [100 * sum(five[action]["ante"] for five in fives) / 8 for action in ("draw", "stand")]
    assert list(map(number, rows(page, "strategy")["5"])) == pytest.approx(means, abs=5e-5)
    assert "The best stands on A-4, 2-3." in page

    share, gain = map(number, rows(page, "counting")["Dragon"][:2])
    assert (2 < share < 8, gain) == (True, pytest.approx(0.24, abs=0.04))
    exact, dealt, error, apart = map(number, rows(page, "simulation")["Ante"])
    assert (exact, apart) == (2.0533, pytest.approx((dealt - exact) / error, abs=0.01))
    assert error == pytest.approx(
        100 * (analyze("pan9").bets["ante"].variance / 20_000) ** 0.5, abs=1e-4
    )
    carried = read_game(unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1]))
    assert analyze(carried).bets == analyze("pan9", pays="tie.tie:8").bets


@pytest.mark.parametrize("seed", [0, 3, 5, 8])
def test_any_game_has_a_report_whose_worked_hands_are_settled_rightly(seed, monkeypatch):
    monkeypatch.setattr(estimates, "LEAST_TRIES", 400)
    monkeypatch.setattr(estimates, "_WORTH_A_COUNT", float("inf"))
    text = random_game(seed)[0].replace('"Game ', '"<i>Game ')
    *_, (_, page) = compose(Scenario.fresh(read_game(text)), date(2026, 1, 2))
    assert ("<i>" not in page, "2026-01-02" in page) == (True, True)
    tables = re.findall("<caption>(.*?)</caption>(.*?)</table>", section(page, "worked"))
    assert tables
    for caption, table in tables:
        hands = (
            re.findall(r"\w+[♣♦♥♠]", told)
            for told in re.split("(?:Player|Dealer) has", caption)[1:]
        )
        settled = PlainGame(text).rows(*(parse_cards(" ".join(hand)) for hand in hands))
        named = re.findall('<th scope="row">(.*?)</th><td>(.*?)</td>', table)
        assert named == [
            (bet, row.replace("lose", "Anything else")) for bet, row in settled.items()
        ]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (
            "margin < 0 and dealer.cards == 3",
            "Banker has the higher score and Banker holds 3 cards",
        ),
        ("margin <= -4", "Banker wins by 4 or more"),
        ("margin >= -4", "(Player's score less Banker's score) is at least −4"),
        ("2 <= player.score < 7", "Player's score is at least 2 and Player's score is less than 7"),
        (
            "not dealer.natural and (player.drew or abs(margin) in [1, 2])",
            (
                "Banker has no natural and "
                "(Player drew a card or the gap between the scores is among (1, 2))"
            ),
        ),
    ],
)
def test_a_condition_in_words(condition, words):
    game = GAMES["baccarat"]
    assert in_words(game, parse_condition(condition, game.ranks, 2)) == words


def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "side-bet.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", ())]
    tables = "".join(data.get("text/html", "") for data in shown)
    assert "Lucky 6: house edge 11.6985%" in tables
    assert "Fraction" not in str(shown)
    solved = analyze(tmp_path / "lucky-6.toml").bets["lucky6"]
    page = (tmp_path / "lucky-6.html").read_text(encoding="utf-8")
    assert number(rows(page, "summary")["Lucky 6"][0]) == round(-100 * float(solved.ev), 4)
    assert float(solved.ev) == pytest.approx(-0.05, abs=0.0025)
