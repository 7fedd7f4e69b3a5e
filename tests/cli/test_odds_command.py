import doctest
import json
import re
from pathlib import Path

import pytest

import pannine
from pannine.cli import main
from pannine.design.report import workings
from pannine.rules.games import GAMES


def odds(capsys, *arguments):
    assert main(["odds", *arguments]) == 0
    return capsys.readouterr().out


def test_json_agrees_with_analyze(capsys):
    printed = json.loads(odds(capsys, "ez9", "--seen", "3♦,kS", "--jackpot", "5.032,67", "--json"))
    report = pannine.analyze("ez9", seen="3d Ks", jackpot="$5,032.67")
    for key, bet in report.bets.items():
        assert printed["bets"][key]["ev"] == float(bet.ev)
        lines = printed["bets"][key]["outcomes"]
        assert sum(line["pays"] * line["probability"] for line in lines) == pytest.approx(bet.ev)
    assert printed["bets"]["triple_match"]["outcomes"][0]["combinations"] == 165
    assert "2 cards are gone" in printed["jackpot"]["formula_caveat"]


def test_a_hand_has_the_value_of_each_action(capsys):
    printed = json.loads(odds(capsys, "pan9", "--hand", "Ks 6d", "--json"))
    assert round(printed["actions"]["stand"]["ante"], 9) == 0.001984624
    assert printed["bets"]["ante"]["ev"] == printed["actions"]["stand"]["ante"]


def test_tables_keep_every_digit(capsys):
    printed = odds(capsys, "ez9")
    for figure in (
        "174,363,632,483,040",
        "2.8514%",
        "80.47% + 1.65% × 2 thousand = 83.77%",
        "$11,845.27",
    ):
        assert figure in printed
    assert "cannot be dealt" in odds(capsys, "ez9", "--decks", "2")
    assert "−0.257260047" in odds(capsys, "pan9", "--hand", "Ks 6d")


ALL_BUT_FOUR = " ".join(rank + suit for rank in "A23456JQ" for suit in "cdhs")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ez9", "--seen", "7c"], "no 7♣ in EZ-9"),
        (["ez9", "--seen", "3d " * 12, "--hand", "3d 2c 2c"], "Too many copies of 3♦"),
        (["ez9", "--decks", "1", "--seen", ALL_BUT_FOUR], "Too few cards left"),
        (["ez9", "--jackpot", "-5"], "cannot be negative"),
        (["ez9", "--jackpot", "-$5,000"], "cannot be negative"),
        (["ez9", "--jackpot", "nan"], "amount of money"),
        (["ez9", "--decks", "101"], "from 1 to 100"),
        (["ez9", "--hand", "2c 3c"], "has 3 cards, not 2"),
        (["pan9", "--jackpot", "5"], "no jackpot"),
        (["poker"], "no game called"),
        ([], "GAME"),
    ],
)
def test_impossible_input_gets_one_line(capsys, arguments, cause):
    assert main(["odds", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.parametrize("jackpot", [-1, float("nan"), float("inf"), 10**10])
def test_analyze_refuses_an_impossible_jackpot(jackpot):
    with pytest.raises(pannine.InputError, match="jackpot"):
        pannine.analyze("ez9", jackpot=jackpot)


def test_cards_gone_may_be_a_list_or_none_and_nothing_else():
    assert pannine.analyze("pan9", seen=["Ks", "5d"]) == pannine.analyze("pan9", seen="Ks 5d")
    assert pannine.analyze("pan9", seen=None, hand=None) == pannine.analyze("pan9")
    for wrong in (5, b"Ks", [5], {"Ks": 2}, [["Ks"]]):
        with pytest.raises(pannine.InputError, match="seen must be text"):
            pannine.analyze("pan9", seen=wrong)
    with pytest.raises(pannine.InputError, match="A game must be"):
        pannine.analyze(None)


def test_ranks_alone_give_every_figure_that_needs_no_suit(capsys):
    assert pannine.analyze("baccarat", seen="K 5 9") == pannine.analyze("baccarat", seen="Ks 5d 9c")
    by_rank, whole = (json.loads(odds(capsys, "ez9", "--seen", s, "--json")) for s in ("3", "3c"))
    assert by_rank["bets"] == {"main": whole["bets"]["main"]}
    assert "jackpot" not in by_rank
    assert "suits" in by_rank["withheld"]["triple_match"]
    assert "Triple Match: withheld" in odds(capsys, "ez9", "--seen", "3")
    every_three = pannine.analyze("ez9", decks=1, seen="3 3 3 3")
    assert every_three == pannine.analyze("ez9", decks=1, seen="3c 3d 3h 3s")


def test_other_pays(capsys):
    printed = json.loads(odds(capsys, "baccarat", "--pays", "tie.tie:9 to 1", "--json"))
    assert round(printed["bets"]["tie"]["ev"], 5) == -0.04844  # as published for 9 to 1
    assert (
        float(pannine.analyze("baccarat", pays={"tie.tie": 9}).bets["tie"].ev)
        == (printed["bets"]["tie"]["ev"])
    )


def test_the_public_names():
    functions = [
        "analyze",
        "analyze_evening",
        "find_count",
        "load_game",
        "read_game",
        "solve",
        "write_report",
    ]
    assert pannine.__all__ == [
        "CountReport",
        "EveningReport",
        "Game",
        "InputError",
        "Report",
        "Solution",
        *functions,
    ]


@pytest.mark.parametrize("name", [name for name in pannine.__all__ if name.islower()])
def test_each_public_function_s_example_runs(name, monkeypatch):
    monkeypatch.setattr(workings, "ROUNDS", 100)
    function = getattr(pannine, name)
    (example,) = doctest.DocTestFinder().find(function, name, globs=dict(function.__globals__))
    results = doctest.DocTestRunner().run(example)
    assert (results.failed, bool(results.attempted)) == (0, True)
    assert "Raises:" in function.__doc__


@pytest.mark.parametrize("doc", ["README.md", "docs/commands.md"])
def test_the_examples_in_the_docs(doc):
    results = doctest.testfile(str(Path(__file__).parents[2] / doc), module_relative=False)
    assert results.attempted
    assert not results.failed


def test_several_shoes_side_by_side(capsys, tmp_path):
    other = 'pay_tables = [{ name = "B", pays = { tie = "8 to 1" } }]'
    text = GAMES["pan9"].source.replace('name = "Tie"', f'name = "Tie"\n{other}')
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert main(["odds", str(tmp_path / "mine.toml"), "--decks", "6, 8"]) == 0
    lines = [re.split(" {2,}", line.strip()) for line in capsys.readouterr().out.splitlines()]
    assert ["Bet", "6 decks", "8 decks"] in lines
    assert ["Dragon", "5.5932%", "5.5676%"] in lines
    # Tie's published edges at 7 to 1 give its chances.
    edges = [f"{100 - 9 / 8 * (100 - edge):.4f}%" for edge in (10.5883878, 10.5131864)]
    assert ["Tie, table B", *(edge.replace("-", "−") for edge in edges)] in lines
    held = odds(capsys, "pan9", "--decks", "6,8", "--seen", "9", "--hand", "Ks 5d")
    assert held.startswith("Pan N9ne: house edge, less the cards seen, holding K")
    assert main(["odds", "pan9", "--decks", "8,6", "--json"]) == 0
    shoes = json.loads(capsys.readouterr().out)["shoes"]
    assert [round(shoe["bets"]["tie"]["ev"], 6) for shoe in shoes] == [-0.105132, -0.105884]


@pytest.mark.parametrize("decks", ["1,000", "6,", "6,eight", "6,101"])
def test_a_bad_list_of_decks_is_refused(capsys, decks):
    assert main(["odds", "pan9", "--decks", decks]) == 2
    assert "ecks" in capsys.readouterr().err
