"""A round from its deal until it is paid: the hands, and whose turn it is."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pannine.rules.bets import Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.deal import CardSlot
from pannine.rules.facts import Side
from pannine.rules.game import Game


@dataclass
class OpenRound:
    """The cards on the felt and the stakes on them. Seats are numbered from 0."""

    game: Game
    start: int  # how many cards had left the shoe before this round's first
    stakes: dict[int, Stakes]  # of each seat that takes part, though it may stake nothing
    owners: list[int]  # the seat that plays each hand; just one, where all bet on the same hand
    picking: bool = False  # people pick their best cards before the dealer turns over
    turn: int = 0  # the hand that is to act next
    hands: list[Hand] = field(default_factory=list)
    dealer: Hand = ()

    @property
    def all_have_acted(self) -> bool:
        """Whether only the dealer has still to play."""
        return self.turn == len(self.owners)

    def hand_number(self, seat: int) -> int:
        """Which hand a seat's bets ride on: its own, or else the first."""
        return self.owners.index(seat) if seat in self.owners else 0

    def hand_of(self, seat: int) -> Hand:
        """The cards that a seat's bets ride on."""
        return self.hands[self.hand_number(seat)]

    def deal_opening(self, take: Callable[[CardSlot], Card]) -> None:
        """Deal every hand's opening cards and the dealer's, in passes."""
        self.hands = [() for _ in self.owners]
        for slot in self.game.deal.opening_order(len(self.owners)):
            self.add(slot, take(slot))

    def drawing_slot(self) -> CardSlot:
        """Where a card would go if the hand whose turn it is drew one, or at last the dealer."""
        if self.all_have_acted:
            return CardSlot(Side.DEALER, 0, self.game.opening_cards)
        return CardSlot(Side.PLAYER, self.turn, self.game.opening_cards)

    def add(self, slot: CardSlot, card: Card) -> None:
        """Lay a card in its slot."""
        if slot.side is Side.DEALER:
            self.dealer += (card,)
        else:
            self.hands[slot.hand] += (card,)

    def seen_at_turn(self, hand_number: int) -> Hand:
        """The cards that were face up when a hand came to act."""
        opening = self.game.opening_cards
        return tuple(
            card
            for number, hand in enumerate(self.hands)
            for card in (hand if number < hand_number else hand[:opening])
        )
