"""What the Studio asks of the worker. Arguments and results are plain JSON."""

from collections.abc import Mapping
from datetime import date
from typing import TypedDict

from pannine.design.editing import spell_pay
from pannine.design.examples import Examples
from pannine.design.pay_tables import Ways, ways_by_decks
from pannine.design.report import compose
from pannine.design.review import StrategyReview
from pannine.design.solving import parse_edge, proposals, proposals_sheet, solve_odds
from pannine.odds.enumeration import preparing, tally_round
from pannine.odds.figures import percent
from pannine.odds.offers import offered, offering
from pannine.odds.progress import Progress
from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.rules.loading import read_game
from pannine.rules.setup import Setup
from pannine.web.worker.jobs import JobSteps

_EXAMPLES = 3


class Appraisal(TypedDict):
    """What was tallied for a game from its full shoe. Only `strategy` depends on the pays."""

    ways: Mapping[str, Ways]  # by the number of decks
    examples: dict[str, dict[str, list[list[str]]]]  # by bet and row, added as bets are viewed
    strategy: str  # a warning, or empty
    refusal: str  # why it cannot be counted, or empty


class Proposals(TypedDict):
    """The solver's answer."""

    verdict: str
    met: bool
    pays: dict[str, dict[str, str]]  # by table and row, as a file has them
    rows: list[list[str]]  # of their sheet


def _setup(source: str, jackpot: int) -> Setup:
    return Setup.usual(read_game(source))._replace(jackpot=jackpot)


def appraise(source: str, jackpot: int) -> JobSteps:
    """Tally every bet."""
    setup = _setup(source, jackpot)
    game = setup.game
    try:
        yield from map(Progress, preparing(game))
    except InputError as refusal:
        yield Progress(1, Appraisal(ways={}, examples={}, strategy="", refusal=str(refusal)))
        return
    ways = {}
    for decks, counted in ways_by_decks(setup, every=any(bet.pay_tables for bet in game.bets)):
        ways[str(decks)] = counted
        yield Progress(1)
    strategy = StrategyReview.of(game, setup.full, jackpot).warning if game.player.chooses else ""
    yield Progress(1, Appraisal(ways=ways, examples={}, strategy=strategy, refusal=""))


def find_examples(source: str, bet: str, rows: list[str]) -> JobSteps:
    """Find a few rounds that each of these rows settles, as the two hands."""
    game = read_game(source)
    examples, found = Examples(game), {}
    for row in rows:
        rounds = examples.of_row(game.bet[bet], row, _EXAMPLES)
        found[row] = [list(map(spell, both)) for both in rounds]
        yield Progress(len(found) / len(rows))
    yield Progress(1, found)


def price_catalogue(source: str) -> JobSteps:
    """The house edge of each side bet that the game can deal, by key."""
    game = read_game(source)
    yield from map(Progress, offering(game))
    yield Progress(1, {key: percent(odds.edge, 4) for key, odds in offered(game).items()})


def propose(source: str, jackpot: int, bet: str, edge: str, pinned: list[str]) -> JobSteps:
    """Solve a bet's pays."""
    setup = _setup(source, jackpot)
    try:
        odds = tally_round(setup.game, setup.full).price(setup.game, jackpot, only=[bet])[bet]
        solution = solve_odds(setup.game, odds, parse_edge(edge), pinned)
    except InputError as refusal:
        yield Progress(1, Proposals(verdict=str(refusal), met=False, pays={}, rows=[]))
        return
    pays = {
        heading: {row: spell_pay(table.game.bet[bet].row[row].pay) for row in table.pays}
        for heading, table in proposals(solution).items()
    }
    rows = [
        [cell if isinstance(cell, str) else cell.text for cell in row]
        for row in (proposals_sheet(solution).rows if pays else ())
    ]
    yield Progress(1, Proposals(verdict=solution.verdict, met=solution.met, pays=pays, rows=rows))


def report(source: str, jackpot: int, today: str) -> JobSteps:
    """Write the report. The worker's clock knows no time zone, so the page gives the date."""
    setup = _setup(source, jackpot)
    for done, page in compose(setup, date.fromisoformat(today), source.encode()):
        yield Progress(done, page)
