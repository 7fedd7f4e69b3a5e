"""The chips and the buy-in that suit a table's limits."""

from functools import lru_cache

from pannine.rules.game import Game
from pannine.rules.money import DOLLAR

RACK_SIZE = 4
# A casino's denominations, each with a colour of its own.
DENOMINATIONS = tuple(n * DOLLAR for n in (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000))
_BETS_IN_A_BUY_IN = 200


@lru_cache(maxsize=8)
def chips_for(game: Game) -> tuple[int, ...]:
    """The rack, from the smallest: a chip for side bets, the minimum, and the next ones up."""
    least, most = game.limits
    side = min((bet.minimum for bet in game.bets if bet.minimum < bet.maximum), default=least)
    lower = [chip for chip in DENOMINATIONS if chip < least]
    higher = [chip for chip in DENOMINATIONS if 2 * least <= chip <= most]
    wanted = [least, *([side] if side < least else lower[-1:]), *higher, *lower[::-1]]
    return tuple(sorted(list(dict.fromkeys([*wanted, *DENOMINATIONS]))[:RACK_SIZE]))


def colour_of(chip: int) -> int:
    """The denomination whose colour a chip has."""
    return max(usual for usual in DENOMINATIONS if usual <= chip)


def suited_buy_in(game: Game) -> int:
    """A bankroll in cents that is enough for an evening at the table's minimum."""
    return _BETS_IN_A_BUY_IN * game.limits[0]
