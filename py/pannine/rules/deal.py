"""How a game's cards are dealt, drawn and scored: everything that its odds depend on but its bets.

The order of a round is written here alone, for the table, the enumerations and the simulator.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from pannine.rules.bets import Bet, Row
from pannine.rules.cards import DECK, Card, Hand
from pannine.rules.conditions import Condition
from pannine.rules.facts import Facts, Points, Side, point_facts, points_of

AnyHand = TypeVar("AnyHand")  # cards, or whatever an enumeration lets stand for them

TURNS = (Side.PLAYER, Side.DEALER)  # in each pass of the opening, and then to draw


class DrawRule(NamedTuple):
    """When a side takes one more card."""

    draws: Condition | None = None
    chooses: bool = False  # the person decides, and `draws` is basic strategy

    @property
    def may_draw(self) -> bool:
        """Whether the side can ever take a card."""
        return self.chooses or self.draws is not None


class CardSlot(NamedTuple):
    """Where a dealt card goes."""

    side: Side
    hand: int  # which of the players' hands, from 0 at the dealer's left; always 0 for the dealer
    place: int  # in that hand, from 0


@dataclass(frozen=True)
class Deal:
    """The cards and the drawing rules. Games with equal deals share every tally of a bet.

    The enumerations are given this and never the game, so they cannot read a rule that is missing
    from the key of their caches.
    """

    ranks: str
    opening_cards: int  # to each hand
    best_cards: bool  # a hand scores its best two or three cards, and not all
    player: DrawRule
    dealer: DrawRule

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """One deck of the cards that are dealt."""
        return tuple(card for card in DECK if card.rank in self.ranks)

    @cached_property
    def values(self) -> Points:
        """The points that a card can be worth, from the lowest."""
        return tuple(sorted(set(points_of(self.deck))))

    def side(self, side: Side) -> DrawRule:
        """The player's drawing rule or the dealer's."""
        return self.player if side is Side.PLAYER else self.dealer

    # The order of a round

    def opening_order(self, hands: int = 1) -> tuple[CardSlot, ...]:
        """The opening cards, in passes: one to each of the players' hands, then to the dealer."""
        return _passes(hands, range(self.opening_cards))

    def drawing_order(self, hands: int = 1) -> tuple[CardSlot, ...]:
        """The cards that may follow: each player's in turn, and the dealer's last.

        A side that can never draw has no turn.
        """
        slots = _passes(hands, range(self.opening_cards, self.opening_cards + 1))
        return tuple(slot for slot in slots if self.side(slot.side).may_draw)

    def most_cards(self, hands: int = 1) -> int:
        """The most cards that a round with this many players' hands can use."""
        return len(self.opening_order(hands)) + len(self.drawing_order(hands))

    @cached_property
    def longest_round(self) -> int:
        """The most cards that a round with one player's hand can use."""
        return self.most_cards()

    def endings(
        self,
        player: AnyHand,
        dealer: AnyHand,
        turn: Callable[[Side, AnyHand, AnyHand], Iterable[AnyHand]],
    ) -> list[tuple[AnyHand, AnyHand]]:
        """Every pair of finished hands that these two openings can lead to.

        `turn(side, player, dealer)` gives the hands that a side may hold once it has had its turn.
        """
        rounds = [(player, dealer)]
        for side in TURNS:
            rounds = [
                (hand, theirs) if side is Side.PLAYER else (mine, hand)
                for mine, theirs in rounds
                for hand in turn(side, mine, theirs)
            ]
        return rounds

    # Hands

    def facts(self, points: Points) -> Facts:
        """What a condition can read of a hand with these points, apart from ranks and suits."""
        return point_facts(points, self.opening_cards, best=self.best_cards)

    def draws(self, side: Side, player: Points, dealer: Points = ()) -> bool:
        """Whether the rules, or basic strategy, have a side draw to its opening cards."""
        rule = self.side(side).draws
        return bool(rule and rule.holds(self.facts(player), self.facts(dealer)))

    def row_for(self, bet: Bet, player: Hand, dealer: Hand) -> Row:
        """The row that settles a bet on a finished round."""
        if bet.card_facts:
            return bet.settle(self._facts_with_cards(player), self._facts_with_cards(dealer))
        return bet.settle(self.facts(points_of(player)), self.facts(points_of(dealer)))

    def _facts_with_cards(self, hand: Hand) -> Facts:
        return self.facts(points_of(hand))._replace(opening=hand[: self.opening_cards], hand=hand)


@cache
def _passes(hands: int, places: range) -> tuple[CardSlot, ...]:
    return tuple(
        CardSlot(side, hand, place)
        for place in places
        for side in TURNS
        for hand in range(hands if side is Side.PLAYER else 1)
    )
