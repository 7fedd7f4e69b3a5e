"""What does each bet return?"""

from dataclasses import replace
from math import sqrt

import htpy as h

from pannine.odds.decisions import basic_chart
from pannine.odds.figures import percent, small_money
from pannine.odds.tally import BetOdds
from pannine.rules.facts import Points
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.published import SOURCE, published_edge
from pannine.studies.scenario import BASIC, Scenario
from pannine.studies.wording import listed
from pannine.web.lab.sheets import Sheet, SheetCell, money, number, share, sheet_table, whole
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import answer, describe_stakes, note, panel, split_bar, withheld

QUESTION = "What does each bet return?"
UNASKED: tuple[str, ...] = ()


def view(lab: Lab) -> h.Node:
    """The answer, a card for each bet, and the return tables."""
    scenario = lab.study.scenario
    bets = list(scenario.odds.values())
    if not bets:
        return [answer("No bet can be priced."), withheld(scenario)]
    returns = [f"{odds.bet.name} {money(100 * DOLLAR * (1 + odds.ev)).text}" for odds in bets]
    return [
        answer(f"For every $100 staked, on average you get back: {listed(returns)}."),
        withheld(scenario),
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
        (panel(sheet_table(_lines(odds))) for odds in bets),
        note(
            "A line’s return is its net result per unit staked, times its probability. "
            + _combinations(scenario.game)
        ),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """The summary and every return table."""
    scenario = lab.study.scenario
    tables = [_lines(odds, with_net=True) for odds in scenario.odds.values()]
    return [_summary(scenario), *tables] if tables else []


def _combinations(game: Game) -> str:
    sets = f"a set of {game.opening_cards} cards for each side that the bet looks at"
    if game.longest_round == 2 * game.opening_cards:
        return f"A combination is {sets}."
    runs = f"A combination is an ordered run of {game.longest_round} cards, used or not"
    return f"{runs}; for a bet on ranks or suits it is {sets}." if game.card_bets else f"{runs}."


def _flag(odds: BetOdds) -> h.Element:
    return h.p(".lab-flag")[f"{odds.bet.name} favours the player by {percent(odds.ev)}."]


def _card(scenario: Scenario, odds: BetOdds) -> h.Element:
    bet, published = odds.bet, published_edge(scenario, odds.bet.key)
    parts = [
        (bet.row[line.key].label or line.name, (line.pays + 1) * line.probability)
        for line in odds.outcomes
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


def _hand(points: Points) -> str:
    return "-".join({0: "10", 1: "A"}.get(value, str(value)) for value in points)


def _perfect_play(scenario: Scenario) -> str:
    usual, chart = basic_chart(scenario.game), scenario.draw_chart or frozenset()
    departures = {"stands on": usual - chart, "draws on": chart - usual}
    changes = [
        f"{verb} {listed([_hand(points) for points in sorted(hands)])}"
        for verb, hands in departures.items()
        if hands
    ]
    stakes = f"With {describe_stakes(scenario)}"
    if not changes:
        return f"{stakes}, perfect play is basic strategy."
    on_points = {bet.key: scenario.stakes.get(bet.key, 0) for bet in scenario.game.point_bets}
    perfect, plain = (
        table.tally.moments(table.game, on_points, table.jackpot)[0]
        for table in (scenario, replace(scenario, strategy=BASIC))
    )
    return (
        f"{stakes}, perfect play {', and '.join(changes)}. Otherwise it is basic strategy, on "
        f"which it gains {small_money(perfect - plain)} a round. A 10 stands for any face too."
    )


def _summary(scenario: Scenario) -> Sheet:
    rows: list[list[SheetCell]] = [
        [
            odds.bet.name,
            share(1 + odds.ev, 4),
            share(odds.edge, 4),
            published_edge(scenario, key) or "none",
            share(odds.chances.win, 4),
            number(sqrt(odds.variance), 4),
        ]
        for key, odds in scenario.odds.items()
    ]
    headings = ["Bet", "Return", "House edge", "Published edge", "Hit rate", "Standard deviation"]
    return Sheet("The bets side by side", headings, rows, stacks=True)


def _lines(odds: BetOdds, *, with_net: bool = False) -> Sheet:
    rows: list[list[SheetCell]] = [
        [
            line.name,
            dollars(odds.jackpot) if odds.bet.row[line.key].pay.jackpot else line.pays_text,
            *([number(line.pays, 2)] if with_net else []),
            whole(line.combinations),
            number(line.probability, 6),
            number(line.contribution, 6),
        ]
        for line in odds.outcomes
    ]
    rows.append(
        ["Total", *[""] * (1 + with_net), whole(odds.total), number(1, 6), number(odds.ev, 6)]
    )
    headings = ["Event", "Pays", *["Net per unit"] * with_net, "Combinations", "Probability"]
    return Sheet(
        f"{odds.bet.name}, line by line", [*headings, "Return"], rows, stacks=True, wide=True
    )
