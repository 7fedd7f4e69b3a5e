"""What each bet returns: its house edge, where its stake goes, and its return table."""

from dataclasses import replace

import htpy as h

from pannine.odds.decisions import basic_chart
from pannine.odds.enumeration import Combination, combination
from pannine.odds.figures import percent, small_money
from pannine.odds.tally import BetOdds
from pannine.rules.facts import Points
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR
from pannine.sheets.display import on_page
from pannine.sheets.returns import return_sheet, summary_sheet
from pannine.sheets.sheet import Sheet, money
from pannine.studies.published import ANALYSTS, published_edge
from pannine.studies.scenario import BASIC, Scenario
from pannine.studies.wording import describe_stakes, listed
from pannine.web.kit.widgets import note
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import (
    answer,
    folding,
    panel,
    sentences,
    split_bar,
    withheld,
)


def view(lab: LabState) -> h.Node:
    """The answer, a card for each bet, and the return tables."""
    scenario = lab.study.scenario
    bets = list(scenario.odds.values())
    if not bets:
        return [answer(tr("No bet can be priced.")), withheld(scenario)]
    returns = [f"{tr(odds.bet.name)} {money(100 * DOLLAR * (1 + odds.ev)).text}" for odds in bets]
    return [
        answer(
            tr(
                "For every $100 staked, on average you get back: {returns}.",
                returns=listed(returns),
            )
        ),
        withheld(scenario),
        (h.p(".lab-flag")[favours_player(odds)] for odds in bets if odds.ev > 0),
        h.div(".lab-cards")[(_card(scenario, odds) for odds in bets)],
        scenario.plays_perfectly and panel(h.h3[tr("Perfect play")], h.p[_perfect_play(scenario)]),
        panel(
            on_page(_summary(scenario)),
            note(
                tr(
                    "The hit rate is the chance of a gain, and the standard deviation is per unit "
                    "staked. A published edge ({source}) is quoted only for the very table that it "
                    "was worked out for. All else is counted exactly.",
                    source=listed(ANALYSTS),
                )
            ),
        ),
        folding(
            lab.unfolded,
            "combinations",
            tr("Every combination, counted"),
            (panel(on_page(return_sheet(odds))) for odds in bets),
            note(
                sentences(
                    tr("A line’s return is its net result per unit staked, times its probability."),
                    _combinations(scenario.game),
                )
            ),
        ),
    ]


def sheets(lab: LabState) -> list[Sheet]:
    """The tables to export: the summary, and each bet's return table."""
    scenario = lab.study.scenario
    tables = [return_sheet(odds, with_net=True) for odds in scenario.odds.values()]
    return [_summary(scenario), *tables] if tables else []


def favours_player(odds: BetOdds) -> str:
    """A sentence saying by how much a bet favours the player."""
    return tr("{bet} favours the player by {edge}.", bet=tr(odds.bet.name), edge=percent(odds.ev))


def _summary(scenario: Scenario) -> Sheet:
    published = {key: edge for key in scenario.odds if (edge := published_edge(scenario, key))}
    return summary_sheet(scenario.odds.values(), published)


def _combinations(game: Game) -> str:
    meanings = {
        Combination.RUN: translatable(
            "For {bets}, a combination is an ordered run of {longest} cards, used or not."
        ),
        Combination.HANDS: translatable(
            "For {bets}, a combination is a set of {opening} cards for each side."
        ),
        Combination.HAND: translatable(
            "For {bets}, a combination is a set of one side’s {opening} cards."
        ),
    }
    sizes = {"opening": game.opening_cards, "longest": game.longest_round}
    return sentences(
        *(
            tr(meaning, bets=listed(names), **sizes)
            for counted, meaning in meanings.items()
            if (names := [tr(bet.name) for bet in game.bets if combination(game, bet) is counted])
        )
    )


def _card(scenario: Scenario, odds: BetOdds) -> h.Element:
    bet, published = odds.bet, published_edge(scenario, odds.bet.key)
    parts = [
        (tr(bet.row[line.key].label or line.name), (line.pays + 1) * line.probability)
        for line in odds.outcomes
    ]
    return h.div(class_=["lab-panel", "lab-card", {"favours": odds.ev > 0}])[
        h.h3[tr(bet.name)],
        h.p[
            h.strong(data_testid=f"lab-edge-{bet.key}")[percent(odds.edge)],
            f" {tr('house edge')}",
            published and h.small[" ", tr("Published: {edge}", edge=published)],
        ],
        split_bar(parts),
    ]


def _hands(hands: frozenset[Points]) -> str:
    names = {0: "10", 1: "A"}
    return listed(["-".join(names.get(v, str(v)) for v in points) for points in sorted(hands)])


def _perfect_play(scenario: Scenario) -> str:
    usual, chart = basic_chart(scenario.game), scenario.draw_chart or frozenset()
    stands, draws, stakes = (
        _hands(usual - chart),
        _hands(chart - usual),
        describe_stakes(scenario.game, scenario.stakes),
    )
    if not (stands or draws):
        return tr("With {stakes}, perfect play is basic strategy.", stakes=stakes)
    game, bets = scenario.game, scenario.stakes.items()
    played = {key: cents for key, cents in bets if key in scenario.odds}
    perfect, plain = (
        table.tally.moments(game, played, table.jackpot)[0]
        for table in (scenario, replace(scenario, strategy=BASIC))
    )
    departures = tr(
        "With {stakes}, perfect play stands on {stands}, and draws on {draws}."
        if stands and draws
        else "With {stakes}, perfect play stands on {stands}."
        if stands
        else "With {stakes}, perfect play draws on {draws}.",
        stakes=stakes,
        stands=stands,
        draws=draws,
    )
    rest = tr(
        "Otherwise it is basic strategy, on which it gains {gain} a round. A 10 stands for any "
        "face too.",
        gain=small_money(perfect - plain),
    )
    return sentences(departures, rest)


PART = LabPart(
    "returns",
    Tab.ODDS,
    translatable("Each bet"),
    translatable("What does each bet return?"),
    view,
    sheets,
)
