"""A design's exact figures, and which changes to it need a new tally."""

from typing import NamedTuple

from pannine.design.pay_tables import Ways
from pannine.odds.tally import BetOdds
from pannine.rules.game import Game
from pannine.rules.setup import Setup
from pannine.web.studio.jobs import Appraisal


class Figures(NamedTuple):
    """A setup and what the worker tallied for it, or for one with other pays or words."""

    setup: Setup
    appraisal: Appraisal

    @property
    def by_decks(self) -> dict[int, Ways]:
        """The ways of each row by the number of decks; several only where there are pay tables."""
        return {int(decks): ways for decks, ways in self.appraisal["ways"].items()}

    def odds(self, bet: str) -> BetOdds:
        """A bet's odds at the setup's pays and jackpot."""
        game, decks, jackpot = self.setup.game, self.setup.decks, self.setup.jackpot
        return BetOdds(game.bet[bet], self.by_decks[decks][bet], jackpot)


def dealt_alike(game: Game) -> object:
    """A value that is equal for two games whose cards fall in the same way."""
    return game.deal, game.default_decks


def counted_alike(game: Game) -> object:
    """A value that is equal for two games that one tally serves, whatever their pays and words."""
    rows = [(bet.key, row.key, row.when) for bet in game.bets for row in bet.rows]
    return dealt_alike(game), rows, any(bet.pay_tables for bet in game.bets)
