"""Analysts' figures for a bet, wherever it is dealt just as they studied it."""

from dataclasses import replace
from typing import NamedTuple

from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet, Published
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.studies.scenario import BASIC, Scenario

_CATALOGUE_GAME = "baccarat"  # whose deal the catalogue's published edges are for


class Comparison(NamedTuple):
    """A published edge, and ours for the same shoe, jackpot and play."""

    entry: Published
    edge: str
    ours: BetOdds


def _terms(bet: Bet) -> object:
    return [(row.when and row.when.tree, row.pay) for row in bet.rows]


def _published(game: Game, bet: Bet) -> tuple[Published, ...]:
    """A designer's file may quote figures too, but they may be from before a change."""
    alike = [known for known in GAMES.values() if known.deal == game.deal]
    studied = [known_bet for known in alike for known_bet in known.bets]
    if GAMES[_CATALOGUE_GAME] in alike:
        studied += [entry.bet for entry in CATALOGUE.values()]
    return next((b.published for b in studied if b.published and _terms(b) == _terms(bet)), ())


def comparisons(setup: Setup) -> list[Comparison]:
    """Every edge that has been published for one of the game's bets."""
    found = []
    for bet in setup.game.bets:
        for entry in _published(setup.game, bet):
            if edge := dict(entry.figures).get("edge"):
                theirs = Setup.usual(setup.game, entry.decks)
                theirs = theirs._replace(jackpot=entry.jackpot or theirs.jackpot)
                strategy = BASIC if entry.draws_to is None else str(entry.draws_to)
                ours = replace(Scenario.of(theirs), strategy=strategy).odds[bet.key]
                found.append(Comparison(entry, edge, ours))
    return found
