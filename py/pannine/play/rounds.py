"""The record of a finished round."""

from dataclasses import dataclass
from functools import cached_property

from pannine.rules.bets import Payout, Stakes
from pannine.rules.cards import Hand, spell
from pannine.rules.facts import Action, Winner
from pannine.rules.game import Game
from pannine.rules.sequence import action_taken
from pannine.rules.settlement import settle

BEAD_SIZE = 3
PLAYER_PAIR, DEALER_PAIR = 1, 2


@dataclass(frozen=True)
class Round:
    """All that is needed to show, pay or replay a round. A free round has no stakes."""

    number: int
    game: Game
    decks: int
    stakes: Stakes
    player: Hand
    dealer: Hand
    jackpot: int  # once the cards were dealt
    bankroll: int  # once the round was paid

    @cached_property
    def payouts(self) -> tuple[Payout, ...]:
        """What each bet brought back."""
        return settle(self.game, self.stakes, self.player, self.dealer, self.jackpot)

    @property
    def returned(self) -> int:
        """The cents that came back, stakes included."""
        return sum(payout.returned for payout in self.payouts)

    @property
    def net(self) -> int:
        """The gain or loss in cents."""
        return self.returned - sum(self.stakes.values())

    @property
    def best_case(self) -> int:
        """The gain in cents, had every bet hit its best pay."""
        return sum(
            max(Payout.of(paid.bet, row, paid.stake, self.jackpot).net for row in paid.bet.rows)
            for paid in self.payouts
        )

    @property
    def won_jackpot(self) -> bool:
        """Whether the jackpot was paid."""
        return any(payout.row.pay.jackpot for payout in self.payouts)

    @cached_property
    def winner(self) -> Winner:
        """As the roads mark it."""
        return self.game.road_mark(self.player, self.dealer)

    @property
    def action(self) -> Action | None:
        """The player's choice; None in a game without one."""
        return action_taken(self.game, self.player)

    @property
    def bead(self) -> str:
        """Such as `B83`: the winner, its score, and the sum of the pairs in two-card openings."""
        game = self.game
        score = game.score(self.dealer if self.winner is Winner.DEALER else self.player)
        hands = ((PLAYER_PAIR, self.player), (DEALER_PAIR, self.dealer))
        pairs = sum(pair for pair, (first, second, *_) in hands if first.rank == second.rank)
        return f"{self.winner}{score}{pairs if game.opening_cards == 2 else 0}"

    @cached_property
    def line(self) -> str:
        """As a save has it: number, game, decks, stakes, both hands, jackpot and bankroll."""
        stakes = ",".join(str(self.stakes.get(bet.key, 0)) for bet in self.game.bets)
        return (
            f"{self.number} {self.game.key} {self.decks} {stakes} {spell(self.player, '')} "
            f"{spell(self.dealer, '')} {self.jackpot} {self.bankroll}"
        )
