"""A finished round, as one seat played it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pannine.rules.bets import Payout, Stakes
from pannine.rules.cards import Hand, spell
from pannine.rules.facts import Action, Winner
from pannine.rules.game import Game
from pannine.rules.sequence import action_taken
from pannine.rules.settlement import settle

BEAD_SIZE = 3
PLAYER_PAIR, DEALER_PAIR = 1, 2


class Banked(NamedTuple):
    """What the holder of the bank covered in a round and won on it, in cents."""

    covered: int
    at_risk: int
    net: int  # before the bank's fee


@dataclass(frozen=True)
class Round:
    """All that is needed to show, pay or replay a seat's round. A free round has no stakes.

    The holder of the bank has no stakes and no hand, so their `player` is the first hand dealt.
    """

    number: int  # among the table's rounds, some of which this seat may have sat out
    game: Game
    decks: int
    stakes: Stakes
    player: Hand
    dealer: Hand
    jackpot: int  # when this seat came to be paid
    bankroll: int  # once it was paid
    fee: int = 0
    bank: Banked | None = None

    @cached_property
    def payouts(self) -> tuple[Payout, ...]:
        """What each bet brought back."""
        return settle(self.game, self.stakes, self.player, self.dealer, self.jackpot)

    @property
    def returned(self) -> int:
        """The cents added to the bankroll when the round was paid; negative if a bank lost."""
        return self.bank.net if self.bank else sum([payout.returned for payout in self.payouts])

    @cached_property
    def net(self) -> int:
        """The gain or loss in cents, after any fee."""
        return self.returned - sum(self.stakes.values()) - self.fee

    @property
    def wagered(self) -> bool:
        """Whether any of the seat's money rode on the round."""
        return bool(self.stakes or self.bank)

    @property
    def best_case(self) -> int:
        """The gain in cents had every bet hit its best pay, or had a bank won every stake."""
        best = [
            max(Payout.of(paid.bet, row, paid.stake, self.jackpot).net for row in paid.bet.rows)
            for paid in self.payouts
        ]
        return (self.bank.covered if self.bank else sum(best)) - self.fee

    @property
    def won_jackpot(self) -> bool:
        """Whether the seat was paid the jackpot, or a share of it."""
        return any(payout.row.pay.jackpot for payout in self.payouts)

    @cached_property
    def winner(self) -> Winner:
        """The side that won, as the roads mark it."""
        return self.game.road_mark(self.player, self.dealer)

    @property
    def action(self) -> Action | None:
        """The player's choice; None in a game without one."""
        return action_taken(self.game, self.player)

    @property
    def bead(self) -> str:
        """The round's entry on the roads, such as `B83`: the winner, its score and the pairs.

        The last digit adds `PLAYER_PAIR` and `DEALER_PAIR` for pairs in two-card openings.
        """
        game = self.game
        score = game.score(self.dealer if self.winner is Winner.DEALER else self.player)
        hands = ((PLAYER_PAIR, self.player), (DEALER_PAIR, self.dealer))
        pairs = sum(pair for pair, (first, second, *_) in hands if first.rank == second.rank)
        return f"{self.winner}{score}{pairs if game.opening_cards == 2 else 0}"

    @cached_property
    def line(self) -> str:
        """The round as a line of a save, such as `9 pan9 1 2500,100,500 8cJh As4c9c 0 96100`.

        Those are its number, game, decks, stakes, two hands, jackpot and bankroll. Then come
        `for-all` if the dealer drew by `draws_for_all`, any `fee=CENTS`, and any
        `bank=COVERED,AT_RISK,NET`.
        """
        stakes = ",".join([str(self.stakes.get(bet.key, 0)) for bet in self.game.bets])
        line = (
            f"{self.number} {self.game.key} {self.decks} {stakes} {spell(self.player, '')} "
            f"{spell(self.dealer, '')} {self.jackpot} {self.bankroll}"
        )
        if self.game is not self.game.for_one_hand:
            line += " for-all"
        if self.fee:
            line += f" fee={self.fee}"
        if self.bank:
            line += f" bank={','.join(map(str, self.bank))}"
        return line
