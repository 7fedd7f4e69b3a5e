"""Playing cards, their points and their spelling."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pannine.rules.errors import InputError, quote
from pannine.rules.typed import as_it_looks

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RED_SUITS = frozenset("dh")
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
RANK_POINTS = {rank: place + 1 if place < 9 else 0 for place, rank in enumerate(RANKS)}
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}

# Room for every card of the largest shoe, however generously it is spaced.
MAX_CARD_TEXT = 100_000


class Card(NamedTuple):
    """One of the 52 cards. Get one from `CARDS` or `parse_cards`."""

    rank: str
    suit: str
    points: int
    place: int  # in DECK

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def name(self) -> str:
        """As it is spoken: `ace of clubs`."""
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"

    @property
    def symbol(self) -> str:
        """As it is printed: `10♦`."""
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]


DECK = tuple(
    Card(rank, suit, RANK_POINTS[rank], 4 * row + column)
    for row, rank in enumerate(RANKS)
    for column, suit in enumerate(SUITS)
)
CARDS = {str(card): card for card in DECK}

Hand = tuple[Card, ...]

_PLAIN_SPELLING = str.maketrans("♣♦♥♠♧♢♡♤,;", "cdhscdhs  ", "\"'“”‘’")
_CARD = re.compile("(10|[a2-9tjqk])([cdhs])")


def rank_label(rank: str) -> str:
    """A rank as it is printed on a card."""
    return "10" if rank == "T" else rank


def total(cards: Iterable[Card]) -> int:
    """The last digit of the cards' points."""
    return sum(card.points for card in cards) % 10


def spell(cards: Iterable[Card], separator: str = " ") -> str:
    """The text form that `parse_cards` reads."""
    return separator.join(card.rank + card.suit for card in cards)


def parse_cards(text: str) -> Hand:
    """Read cards such as `3d, 10♠; kh`, in any letter case."""
    if len(text) > MAX_CARD_TEXT:
        raise InputError(f"The list of cards is longer than {MAX_CARD_TEXT:,} characters.")
    cards: list[Card] = []
    for word in as_it_looks(text).translate(_PLAIN_SPELLING).split():
        lower = word.lower()
        if _CARD.sub("", lower):
            raise InputError(
                f"{quote(word)} is not a card: write a rank (A, 2-10, J, Q, K) "
                "and then a suit (c, d, h, s), such as 3d."
            )
        cards += (
            CARDS[("T" if rank == "10" else rank.upper()) + suit]
            for rank, suit in _CARD.findall(lower)
        )
    return tuple(cards)
