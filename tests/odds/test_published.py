"""Michael Shackleford's published figures, and a separate exact enumeration, to the last digit."""

from fractions import Fraction

import pytest

from pannine import analyze
from pannine.odds.decisions import score_chart
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import decimal, percent
from pannine.odds.jackpot import JackpotOdds
from pannine.rules.composition import Composition
from pannine.rules.games import GAMES
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.scenario import Scenario

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]


def rounded(value, places):
    return float(round(value, places))


def test_ez9_main_bet():
    main = analyze("ez9").bets["main"]
    assert {o.key: (o.combinations, rounded(o.probability, 6)) for o in main.outcomes} == {
        "bonus": (1671119401952, 0.009584),
        "win": (68667535465344, 0.393818),
        "faces": (6305824915104, 0.036165),
        "tie": (21573123195872, 0.123725),
        "lose": (76146029504768, 0.436708),
    }
    assert sum(o.combinations for o in main.outcomes) == 174363632483040
    assert isinstance(main.ev, Fraction)
    assert rounded(main.ev, 6) == -0.028514


def test_triple_match():
    report = analyze("ez9")
    combinations = [o.combinations for o in report.bets["triple_match"].outcomes]
    assert combinations[:4] == [220, 7700, 28512, 119232]
    assert sum(combinations) == 13343760
    assert rounded(1 + report.bets["triple_match"].ev, 9) == 0.837679934
    assert rounded(report.jackpot.break_even, 2) == 11845.27
    assert rounded(analyze("ez9", jackpot=5032.67).jackpot.exact_return, 5) == 0.88768


def test_average_jackpot_and_the_formulas_coefficients():
    line = JackpotOdds.of(tally_round(EZ9, Composition.of_shoe(EZ9, 12)).price(EZ9, 0))
    assert round(JackpotLife.of(Scenario.fresh(EZ9)).average_win) == 503267
    assert percent(line.fixed_return, 6) == "80.470572%"
    assert percent(line.probability * 1000, 6) == "1.648711%"
    assert percent(analyze("ez9", jackpot="11845.27").jackpot.formula_return) == "100.01%"


@pytest.mark.parametrize(
    ("decks", "draw_to", "values", "published_edges"),
    [
        (6, 5, [-0.020525479, -0.105883878, -0.055932042], ["2.05%", "10.59%", "5.59%"]),
        (8, 5, [-0.020533388, -0.105131864, -0.055676206], ["2.05%", "10.51%", "5.57%"]),
        (8, 4, [-0.020733322, -0.122875769, -0.087177917], ["2.07%"]),
    ],
)
def test_pan9(decks, draw_to, values, published_edges):
    full, chart = Composition.of_shoe(PAN9, decks), score_chart(PAN9, draw_to)
    bets = tally_round(PAN9, full, play=chart).price(PAN9, 0).values()
    assert [rounded(odds.ev, 9) for odds in bets] == values
    assert [percent(odds.edge) for odds in bets][: len(published_edges)] == published_edges


@pytest.mark.parametrize(
    ("hand", "draw", "stand"),
    [
        ("Ks 5d", -0.20690708, -0.210297445),
        ("Ac 4d", -0.210333422, -0.210254858),
        ("2h 3h", -0.21136521, -0.210254688),
        ("Ks 6d", -0.257260047, 0.001984624),
    ],
)
def test_pan9_hands(hand, draw, stand):
    actions = analyze("pan9", hand=hand).actions
    assert rounded(actions["draw"]["ante"], 9) == draw
    assert rounded(actions["stand"]["ante"], 9) == stand


@pytest.mark.parametrize(
    ("game", "edges"),
    [
        ("super_pan9", {"main": "1.1464%"}),
        (
            "baccarat",
            {
                "player": "1.2351%",
                "banker": "1.0579%",
                "tie": "14.3596%",
                "player_pair": "10.3614%",
                "banker_pair": "10.3614%",
                "player_bonus": "2.6517%",
                "banker_bonus": "9.3731%",
            },
        ),
        (
            "ez_baccarat",
            {
                "player": "1.2351%",
                "banker": "1.0183%",
                "tie": "14.3596%",
                "dragon7": "7.6113%",
                "panda8": "10.1876%",
            },
        ),
    ],
)
def test_the_relatives(game, edges):
    found = [(key, percent(-bet.ev, 4)) for key, bet in analyze(game).bets.items()]
    assert found == list(edges.items())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_edge_that_a_file_quotes_is_the_one_counted(game):
    for bet in game.bets:
        for entry in bet.published:
            chart = None if entry.draws_to is None else score_chart(game, entry.draws_to)
            tally = tally_round(game, Composition.of_shoe(game, entry.decks), play=chart)
            edge = tally.price(game, entry.jackpot or 0)[bet.key].edge
            if quoted := dict(entry.figures).get("edge"):
                assert percent(edge, len(quoted.partition(".")[2]) - 1) == quoted


def test_figures_are_rounded_once_and_exactly():
    assert percent(Fraction(1005, 100000)) == "1.01%"  # as a float, 1.005 rounds down
    assert percent(Fraction(-1, 10**6)) == "0.00%"
    assert decimal(Fraction(-12345, 10), 0) == "−1,235"
