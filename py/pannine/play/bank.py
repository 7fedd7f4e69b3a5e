"""A card room's rotating bank: whose turn it is, what it covers and what it is worth."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pannine.odds.card_room import RoundCost
from pannine.odds.enumeration import tally_round
from pannine.rules.bets import Payout, Stakes
from pannine.rules.composition import Composition
from pannine.rules.game import Game


class BankTurn(NamedTuple):
    """Where the offer of the bank stands before a round."""

    seat: int = 0
    second: bool = False  # this seat held it in the last round
    taken: bool = False

    def after_round(self, seats: int) -> "BankTurn":
        """The next round's offer: to the holder once more, or else to the next seat."""
        if self.taken and not self.second:
            return BankTurn(self.seat, second=True)
        return BankTurn((self.seat + 1) % seats)


class Cover(NamedTuple):
    """The bets that the holder of the bank stands to win or to pay."""

    stakes: Mapping[int, Stakes]  # by seat
    at_risk: int  # the sum of their largest net wins, in cents

    @property
    def total(self) -> int:
        """The cents covered."""
        return sum(self.together.values())

    @property
    def together(self) -> Stakes:
        """All the covered seats' stakes, added up by bet."""
        return sum(map(Counter, self.stakes.values()), Counter[str]())

    def cost(self, game: Game, cards: Composition) -> RoundCost:
        """What the covered stakes are expected to lose by basic strategy, which the holder wins."""
        stakes = self.together
        return RoundCost.of(tally_round(game, cards).price(game, 0, stakes), stakes, 0)


def cover(game: Game, stakes: Mapping[int, Stakes], holder: int, funds: int) -> Cover:
    """The main bets of whole seats, going round from the holder's, as far as `funds` can pay them.

    Each bet ties up its largest net win, with no offsetting. The room covers everything else.
    """
    bankable = [bet for bet in game.main_bets if not bet.progressive]
    covered, at_risk = {}, 0
    for seat in sorted(stakes.keys() - {holder}, key=lambda seat: (seat < holder, seat)):
        main = {bet: stakes[seat][bet.key] for bet in bankable if bet.key in stakes[seat]}
        tied_up = sum(
            max(0, *(Payout.of(bet, row, cents, 0).net for row in bet.rows))
            for bet, cents in main.items()
        )
        if at_risk + tied_up > funds:
            break
        if main:
            covered[seat] = {bet.key: cents for bet, cents in main.items()}
            at_risk += tied_up
    return Cover(covered, at_risk)
