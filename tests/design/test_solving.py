"""The solver's tables, repriced by `analyze` and held against a search of every table."""

import json
import re
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

import pytest

from pannine import InputError, analyze, read_game, solve
from pannine.cli import main
from pannine.rules.games import GAMES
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
    tables = solve("pan9", "dragon", edge_percent=4, pinned=["by9", "by6"]).tables
    assert len(tables) == 6
    for table in tables:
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
            tables = solve(game, key, edge_percent=5).tables
            assert tables
            assert [-repriced(game, key, table).ev for table in tables] == [t.edge for t in tables]
        else:
            with pytest.raises(InputError, match="no pay to solve"):
                solve(game, key, edge_percent=5)


@pytest.mark.parametrize(
    ("target", "met"), [("14.109", False), ("14.110", True), ("14.609", True), ("14.610", False)]
)
def test_a_table_within_a_quarter_of_a_point_meets_the_target(target, met):
    solution = solve("baccarat", "tie", edge_percent=target)  # 8 to 1 gives 14.3596%
    assert (solution.tables[0].pays, solution.met) == ({"tie": 8}, met)


def test_the_exact_pay_is_named_beside_the_customary_ones(tmp_path, capsys):
    path = str(tmp_path / "tiger.toml")
    main(["game", "baccarat", "--add", "small_tiger", "-o", path])
    capsys.readouterr()
    assert main(["solve", path, "small_tiger", "--edge", "8", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    exact = printed["exact"]
    assert (printed["met"], [*exact["pays"].values()], round(exact["edge"], 6)) == (
        False,
        [23.7],
        0.080006,
    )
    assert "A pay of 23.7 to 1 gives 8.0006%" in printed["verdict"]
    assert all(pay % 1 == 0 for table in printed["tables"] for pay in table["pays"].values())
    favours = [(table["favours_player"], table["edge"] < 0) for table in printed["tables"]]
    assert set(favours) == {(True, True), (False, False)}
    assert re.search(
        "Favours .*the house.*the player", str(solve(path, "small_tiger", edge_percent=8))
    )


def test_an_exact_table_of_several_rows_is_nearer_still():
    solution = solve("pan9", "dragon", edge_percent=4)
    misses = [abs(table.edge - solution.target) for table in (solution.exact, solution.tables[0])]
    assert misses[0] <= misses[1]
    assert any(pay % 1 for pay in solution.exact.pays.values())
    assert -repriced("pan9", "dragon", solution.exact).ev == solution.exact.edge


@pytest.mark.parametrize(
    ("jackpot", "reason"),
    [(60, "the jackpot caps the other rows. At $60"), (70_000, "the jackpot returns 115.41%")],
)
def test_a_jackpot_that_is_in_the_way_is_named(jackpot, reason):
    solution = solve("ez9", "triple_match", edge_percent=5, jackpot=jackpot)
    assert (solution.met, solution.exact) == (False, None)
    assert reason in solution.verdict


def test_a_jackpot_is_not_blamed_for_a_target_that_is_out_of_reach_without_it():
    solution = solve("ez9", "triple_match", edge_percent=99, jackpot=100)
    assert (solution.met, "jackpot" in solution.verdict) == (False, False)


def test_a_bet_with_shares_of_a_jackpot_is_solved_around_them():
    text = GAMES["ez9"].source.replace("[1, 1]", "[5, 5]")
    game = read_game(text.replace('"250 for 1"', '"33% of jackpot"'))
    solution = solve(game, "triple_match", edge_percent=20)
    assert (solution.met, list(solution.tables[0].pays)) == (True, ["colour", "mixed"])
    colour, mixed = solution.tables[0].pays.values()
    back = 220 * Fraction(2000, 5) + 7_700 * Fraction(660, 5) + 28_512 * colour + 119_232 * mixed
    assert solution.tables[0].edge == 1 - back / 13_343_760
