"""What does each bet return?"""

from dataclasses import replace
from itertools import combinations_with_replacement
from math import sqrt

import htpy as h

from pannine.odds.figures import decimal, percent, small_money
from pannine.odds.lab.published import SOURCE, published_edge
from pannine.odds.lab.scenario import BASIC, Scenario
from pannine.odds.tally import BetOdds
from pannine.rules.money import DOLLAR
from pannine.web.lab.desk import Desk
from pannine.web.lab.sheets import Cell, Figure, Sheet, count, money, share, sheet_table
from pannine.web.lab.widgets import answer, describe_stakes, listed, note, panel, split_bar
from pannine.web.views.returns import return_table

QUESTION = "What does each bet return?"

_ORDERED = "an ordered run of six cards, used or not"
_UNORDERED = "a set of three cards for each side that the bet looks at"


def view(desk: Desk) -> h.Node:
    """The answer, a card for each bet, and the return tables."""
    scenario = desk.scenario
    bets = list(scenario.odds.values())
    returns = [f"{odds.bet.name} {money(100 * DOLLAR * (1 + odds.ev)).text}" for odds in bets]
    return [
        answer(f"For every $100 staked, on average you get back: {listed(returns)}."),
        (_flag(odds) for odds in bets if odds.ev > 0),
        h.div(".lab-cards")[(_card(scenario, odds) for odds in bets)],
        scenario.plays_perfectly and panel(h.h3["Perfect play"], h.p[_perfect_play(scenario)]),
        panel(
            sheet_table(_summary(scenario)),
            note(
                "The hit rate is the chance of a gain, and the standard deviation is per unit "
                f"staked. A published edge ({SOURCE}) is quoted only for the very table that it "
                "was worked out for. All else is counted exactly."
            ),
        ),
        (
            h.div(".lab-panel")[h.h3[f"{odds.bet.name}, line by line"], return_table(odds)]
            for odds in bets
        ),
        note(
            "A line’s return is its net result per unit staked, times its probability. A "
            f"combination is {_ORDERED if scenario.game.offers_draw else _UNORDERED}."
        ),
    ]


def sheets(desk: Desk) -> list[Sheet]:
    """The summary and every return table."""
    return [_summary(desk.scenario), *map(_lines, desk.scenario.odds.values())]


def _flag(odds: BetOdds) -> h.Element:
    return h.p(".lab-flag")[f"{odds.bet.name} favours the player by {percent(odds.ev)}."]


def _card(scenario: Scenario, odds: BetOdds) -> h.Element:
    bet, published = odds.bet, published_edge(scenario, odds.bet.key)
    parts = [
        (bet.row[line.key].brief, (line.pays + 1) * line.probability) for line in odds.outcomes
    ]
    return h.div(class_=["lab-panel", "lab-card", {"favours": odds.ev > 0}])[
        h.h3[bet.name],
        h.p[
            h.strong(data_testid=f"lab-edge-{bet.key}")[percent(odds.edge)],
            " house edge",
            published and h.small[f" Published: {published}"],
        ],
        split_bar(parts),
    ]


def _perfect_play(scenario: Scenario) -> str:
    basic = replace(scenario, strategy=BASIC)
    departures: dict[str, list[str]] = {"stands on": [], "draws on": []}
    for i, j in combinations_with_replacement(range(10), 2):
        if (draws := scenario.draw_chart[i][j]) != basic.draw_chart[i][j]:
            hand = "-".join({0: "10", 1: "A"}.get(points, str(points)) for points in (i, j))
            departures["draws on" if draws else "stands on"].append(hand)
    stakes = f"With {describe_stakes(scenario)}"
    changes = [f"{verb} {listed(hands)}" for verb, hands in departures.items() if hands]
    if not changes:
        return f"{stakes}, perfect play is basic strategy: draw on 0-5, stand on 6-9."
    perfect, plain = (t.tally.moments(t.game, t.stakes, t.jackpot)[0] for t in (scenario, basic))
    return (
        f"{stakes}, perfect play {', and '.join(changes)}. Otherwise it is basic strategy, on "
        f"which it gains {small_money(perfect - plain)} a round. A 10 stands for any face too."
    )


def _summary(scenario: Scenario) -> Sheet:
    bets = list(scenario.odds.values())
    deviations = [sqrt(odds.variance) for odds in bets]
    rows: list[list[Cell]] = [
        ["Return", *(share(1 + odds.ev, 4) for odds in bets)],
        ["House edge", *(share(odds.edge, 4) for odds in bets)],
        ["Published edge", *(published_edge(scenario, key) or "none" for key in scenario.odds)],
        ["Hit rate", *(share(odds.chances[0], 4) for odds in bets)],
        ["Standard deviation", *(Figure(decimal(value, 4), (value,)) for value in deviations)],
    ]
    return Sheet("The bets side by side", ["Measure", *(odds.bet.name for odds in bets)], rows)


def _lines(odds: BetOdds) -> Sheet:
    rows: list[list[Cell]] = [
        [
            line.name,
            line.pays_text,
            Figure(decimal(line.pays, 2), (line.pays,)),
            count(line.combinations),
            share(line.probability),
            share(line.contribution),
        ]
        for line in odds.outcomes
    ]
    rows.append(["Total", "", "", count(odds.total), share(1), share(odds.ev)])
    headings = ["Event", "Pays", "Net per unit", "Combinations", "Probability", "Return"]
    return Sheet(odds.bet.name, headings, rows)
