"""Analysts' figures, to show beside ours. None is used in a calculation.

A figure applies wherever a bet is dealt, settled and paid just as the analyst studied it, whatever
the game is called. The figures in a designer's own file are ignored, as they may predate a change.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pannine.odds.decisions import score_chart
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet, Published
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.game import Game, Progressive
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.studies.scenario import BASIC, Scenario

ANALYSTS = ("Michael Shackleford", "Eliot Jacobson")

_CATALOGUE_GAME = "baccarat"  # whose deal the catalogue's published edges are for


class PublishedEdge(NamedTuple):
    """A published edge, and our odds for the same shoe, jackpot and play."""

    entry: Published
    edge: str
    ours: BetOdds


def published_edge(scenario: Scenario, bet: str) -> str | None:
    """The house edge as it was printed, if it was printed for exactly this table."""
    return _figures(scenario, scenario.game.bet[bet]).get("edge")


def published_jackpot(scenario: Scenario) -> dict[str, str]:
    """Those of `break_even`, `average_win` and `long_run` that were printed for this table."""
    game = scenario.game
    winners = [bet for bet in game.bets if bet.progressive]
    if not winners:
        return {}
    names, figures = ["break_even"], _figures(scenario, winners[0])
    if len(winners) == 1 and game.progressive == _studied(game, winners[0])[1]:
        names += ["average_win", "long_run"]
    return {name: figures[name] for name in names if name in figures}


def published_edges(setup: Setup) -> list[PublishedEdge]:
    """Every edge that has been published for one of the game's bets, from any shoe."""
    found = []
    for bet in setup.game.bets:
        for entry in _studied(setup.game, bet)[0]:
            if edge := dict(entry.figures).get("edge"):
                theirs = Setup.usual(setup.game, entry.decks)
                theirs = theirs._replace(jackpot=entry.jackpot or theirs.jackpot)
                strategy = BASIC if entry.draws_to is None else str(entry.draws_to)
                ours = replace(Scenario.of(theirs), strategy=strategy).odds[bet.key]
                found.append(PublishedEdge(entry, edge, ours))
    return found


def _figures(scenario: Scenario, bet: Bet) -> dict[str, str]:
    entries = (entry for entry in _studied(scenario.game, bet)[0] if _is_for(scenario, entry))
    return {name: figure for entry in entries for name, figure in entry.figures}


def _is_for(scenario: Scenario, entry: Published) -> bool:
    chart = None if entry.draws_to is None else score_chart(scenario.game, entry.draws_to)
    return (
        entry.decks == scenario.decks
        and not scenario.cards_gone
        and entry.jackpot in {None, scenario.jackpot}
        and not scenario.plays_perfectly
        and scenario.draw_chart == chart
    )


def _studied(game: Game, bet: Bet) -> tuple[tuple[Published, ...], Progressive | None]:
    """The figures of the known bet that is the same as this one, and its jackpot's terms."""
    for known_game, known in _known_bets(game):
        if known.published and _terms(known) == _terms(bet):
            return known.published, known_game.progressive
    return (), None


def _known_bets(game: Game) -> Iterator[tuple[Game, Bet]]:
    alike = [known for known in GAMES.values() if known.deal == game.deal]
    yield from ((known, bet) for known in alike for bet in known.bets)
    if GAMES[_CATALOGUE_GAME] in alike:
        yield from ((GAMES[_CATALOGUE_GAME], entry.bet) for entry in CATALOGUE.values())


def _terms(bet: Bet) -> object:
    return [(row.when, row.pay) for row in bet.rows]
