"""Paying a finished round."""

from collections.abc import Mapping
from typing import NamedTuple

from pannine.rules.cards import Hand
from pannine.rules.game import Bet, Game, Row
from pannine.rules.money import DOLLAR

Stakes = Mapping[str, int]  # cents by bet


class Payout(NamedTuple):
    """What one bet brought back, in cents, and by which row."""

    bet: Bet
    row: Row
    stake: int
    returned: int

    @property
    def net(self) -> int:
        """The gain or loss."""
        return self.returned - self.stake


def settle(
    game: Game, stakes: Stakes, player: Hand, dealer: Hand, jackpot: int
) -> tuple[Payout, ...]:
    """Pay every bet that has a stake, the main bet first."""
    payouts = []
    for bet, outcome in zip(game.bets, game.outcomes(player, dealer), strict=True):
        if stake := stakes.get(bet.key, 0):
            row = bet.row[outcome]
            payouts.append(Payout(bet, row, stake, stake // DOLLAR * row.cents_back(jackpot)))
    return tuple(payouts)
