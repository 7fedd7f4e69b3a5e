"""The solver's tables, repriced by `analyze` and held against a search of every table."""

import json
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

import pytest

from pannine import InputError, analyze, read_game, solve
from pannine.cli import main
from random_games import random_game


def repriced(game, bet, table):
    pays = {f"{bet}.{row}": float(pay) for row, pay in table.pays.items()}
    return analyze(game, pays=pays).bets[bet]


@pytest.mark.parametrize(
    ("game", "bet", "edge"),
    [
        ("pan9", "dragon", 3),
        ("pan9", "dragon", -2),
        ("baccarat", "banker_bonus", "4,5 %"),
        ("ez9", "triple_match", 10),
        ("ez9", "main", "1"),
    ],
)
def test_every_table_has_its_edge_and_never_pays_less_for_a_rarer_row(game, bet, edge):
    solution = solve(game, bet, edge_percent=edge)
    misses = [abs(table.edge - solution.target) for table in solution.tables]
    assert solution.met
    assert misses == sorted(misses)
    assert misses[0] < 0.0005
    assert len({round(table.standard_deviation, 1) for table in solution.tables}) >= 3
    for table in solution.tables:
        report = repriced(game, bet, table)
        assert (-report.ev, float(report.variance) ** 0.5) == (table.edge, table.standard_deviation)
        wins = sorted((o for o in report.outcomes if o.pays > 0), key=lambda o: o.probability)
        assert all(rare.pays >= common.pays for rare, common in pairwise(wins))
        assert all(o.pays.denominator == 1 or o.probability > 0.25 for o in wins)


def test_no_table_of_whole_pays_is_much_nearer():
    *wins, _ = analyze("pan9").bets["dragon"].outcomes
    chances = [float(line.probability) for line in reversed(wins)]
    edges = [
        1 - sum(chance * (pay + 1) for chance, pay in zip(chances, pays, strict=True))
        for pays in combinations_with_replacement(range(1, 25), len(wins))
    ]
    for target in (1, 7, 15, 40):
        found = solve("pan9", "dragon", edge_percent=target).tables[0].edge
        best = min(abs(edge - target / 100) for edge in edges)
        assert abs(found - target / 100) <= best + 0.0005


def test_pinned_rows_keep_their_pays_and_bound_the_others():
    for table in solve("pan9", "dragon", edge_percent=4, pinned=["by9", "by6"]).tables:
        by9, by8, by7, by6, by5 = table.pays.values()
        assert by9 == 15 >= by8 >= by7 >= by6 == 4 >= by5


def test_a_target_that_cannot_be_met_is_said_to_be(capsys):
    assert main(["solve", "baccarat", "Tie", "--edge", "1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["met"], printed["tables"][0]["pays"]) == (False, {"tie": 9})
    assert round(printed["tables"][0]["edge"], 5) == 0.04844
    assert "cannot be met" in printed["verdict"]
    boxed_in = solve("pan9", "dragon", edge_percent=4, pinned="by9,by7", pays="dragon.by9:2")
    assert (boxed_in.tables, "cannot be met" in str(boxed_in)) == ((), True)


def test_a_solution_reads_as_a_table():
    solution = solve("baccarat", "tie", edge_percent=Fraction(29, 2))
    assert "14.3596%" in repr(solution).splitlines()[5]
    assert "<td>8 to 1</td>" in solution._repr_html_()
    assert analyze(solution.tables[0].game) == analyze("baccarat")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bet": "dragon7"}, "no bet called “dragon7”"),
        ({"edge_percent": "lots"}, "percentage below 100"),
        ({"edge_percent": 100}, "percentage below 100"),
        ({"pinned": "by4"}, "no row “by4”"),
        ({"bet": "tie", "pinned": ["tie"]}, "no pay to solve"),
    ],
)
def test_a_wrong_question_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        solve("pan9", **{"bet": "dragon", "edge_percent": 5} | arguments)


@pytest.mark.parametrize("seed", range(10))
def test_any_game_s_bet_is_solved_or_has_nothing_to_solve(seed):
    game = read_game(random_game(seed)[0])
    for key, bet in analyze(game).bets.items():
        if any(line.pays > 0 and line.probability for line in bet.outcomes):
            for table in solve(game, key, edge_percent=5).tables:
                assert -repriced(game, key, table).ev == table.edge
