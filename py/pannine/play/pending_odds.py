"""Which odds can be shown at once. A designer's bet may be too slow to price at every card."""

from functools import lru_cache

from pannine.odds.enumeration import is_slow
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.game import Game


@lru_cache(maxsize=4)
def slow_bets(game: Game) -> tuple[str, ...]:
    """The keys of the bets that take more than a few frames to price. A built-in game has none."""
    return tuple(bet.key for bet in game.bets if is_slow(game, bet))


def pending_bets(game: Game, tally: Tally) -> tuple[str, ...]:
    """The keys of the slow bets that `Tally.steps` has yet to finish."""
    return tuple(key for key in slow_bets(game) if not tally.ready(key))


def ready_odds(game: Game, tally: Tally, jackpot: int) -> dict[str, BetOdds]:
    """The odds of every bet that is not pending."""
    return _priced(game, tally, jackpot, pending_bets(game, tally))


@lru_cache(maxsize=8)
def _priced(game: Game, tally: Tally, jackpot: int, pending: tuple[str, ...]) -> dict[str, BetOdds]:
    return tally.price(game, jackpot, game.bet.keys() - pending)
