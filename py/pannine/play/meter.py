"""The jackpot as a visitor to a busy table would find it."""

from hashlib import sha256
from math import floor, log, log1p

from pannine.odds.enumeration import tally_round
from pannine.odds.jackpot import JackpotOdds
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.pays import WHOLE
from pannine.rules.setup import Setup


def found_jackpot(setup: Setup, seed: str) -> int:
    """A draw, fixed by the seed, from the meter's long-run distribution, in cents.

    The number of bets since the last win is geometric. That holds only if a win takes the whole
    jackpot, so one that is paid in shares starts at its reset.
    """
    game = setup.game
    progressive = [bet.key for bet in game.bets if bet.progressive]
    if not progressive:
        return game.starting_jackpot
    odds = JackpotOdds.of(tally_round(game, setup.full).price(game, 0, progressive))
    if not odds or not 0 < odds.probability < 1 or any(pay.share != WHOLE for pay, _ in odds.tiers):
        return game.starting_jackpot
    digest = sha256(f"{game.key}/jackpot/{seed}".encode()).digest()
    uniform = (int.from_bytes(digest[:8], "big") + 1) / 2**64
    bets = floor(log(uniform) / log1p(-odds.probability))
    fed = bets * game.contribution({odds.bet.key: odds.bet.maximum})
    return min(game.starting_jackpot + fed, MAX_AMOUNT)
