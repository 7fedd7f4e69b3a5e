"""What the Studio asks of the worker. Arguments and results are plain JSON."""

from collections.abc import Iterator
from datetime import date
from typing import TypedDict

from pannine.design.examples import Examples
from pannine.design.report import compose
from pannine.design.review import StrategyReview, full_shoe
from pannine.design.solving import solve
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import decimal, percent
from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.rules.loading import read_game
from pannine.studies.scenario import Scenario
from pannine.web.worker.jobs import JobStep

_EXAMPLES = 3


class Appraisal(TypedDict):
    """A game from its full shoe. Only `strategy` depends on the pays."""

    ways: dict[str, dict[str, int]]  # by bet and row
    examples: dict[str, dict[str, list[list[str]]]]  # by bet and row: the two hands
    strategy: str  # a warning, or empty
    refusal: str  # why it cannot be counted, or empty


class Proposal(TypedDict):
    """One of the solver's tables, as it is printed."""

    pays: dict[str, str]
    edge: str
    deviation: str


class Proposals(TypedDict):
    """The solver's answer."""

    verdict: str
    met: bool
    tables: list[Proposal]


def appraise(source: str) -> Iterator[JobStep]:
    """Count every bet, and find examples of every row."""
    game = read_game(source)
    try:
        priced = tally_round(game, full_shoe(game)).price(game, 0)
    except InputError as refusal:
        yield JobStep(1, Appraisal(ways={}, examples={}, strategy="", refusal=str(refusal)))
        return
    examples, strategy = Examples(game), ""
    if game.player.chooses:
        strategy = StrategyReview.of(game, full_shoe(game), game.starting_jackpot).warning
    hands = {
        bet.key: {
            row.key: [list(map(spell, both)) for both in examples.of_row(bet, row.key, _EXAMPLES)]
            for row in bet.rows[:-1]
        }
        for bet in game.bets
    }
    ways = {key: dict(odds.ways) for key, odds in priced.items()}
    yield JobStep(1, Appraisal(ways=ways, examples=hands, strategy=strategy, refusal=""))


def propose(source: str, bet: str, edge: str, pinned: list[str]) -> Iterator[JobStep]:
    """Solve a bet's pays."""
    try:
        solution = solve(read_game(source), bet, edge_percent=edge, pinned=pinned)
    except InputError as refusal:
        yield JobStep(1, Proposals(verdict=str(refusal), met=False, tables=[]))
        return
    tables = [
        Proposal(
            pays={row: str(table.game.bet[bet].row[row].pay) for row in table.pays},
            edge=percent(table.edge, 4),
            deviation=decimal(table.standard_deviation, 2),
        )
        for table in solution.tables
    ]
    yield JobStep(1, Proposals(verdict=solution.verdict, met=solution.met, tables=tables))


def report(source: str, today: str) -> Iterator[JobStep]:
    """Write the report. The worker's clock knows no time zone, so the page gives the date."""
    for done, page in compose(Scenario.fresh(read_game(source)), date.fromisoformat(today)):
        yield JobStep(done, page)
