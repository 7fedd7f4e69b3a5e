"""Playing cards, their points and their spelling."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr, translatable
from pannine.rules.normalise import as_it_looks

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RED_SUITS = frozenset("dh")
SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
RANK_POINTS = {rank: place + 1 if place < 9 else 0 for place, rank in enumerate(RANKS)}
_RANK_NAMES = {
    "A": translatable("ace"),
    "J": translatable("jack"),
    "Q": translatable("queen"),
    "K": translatable("king"),
}
_CARD_NAMES = {
    "c": translatable("{rank} of clubs"),
    "d": translatable("{rank} of diamonds"),
    "h": translatable("{rank} of hearts"),
    "s": translatable("{rank} of spades"),
}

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
        """The card as it is spoken, such as `ace of clubs`."""
        rank = tr(_RANK_NAMES.get(self.rank, "")) or rank_label(self.rank)
        return tr(_CARD_NAMES[self.suit], rank=rank)

    @property
    def symbol(self) -> str:
        """The card as it is printed, such as `10♦`."""
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]


DECK = tuple(
    Card(rank, suit, RANK_POINTS[rank], 4 * row + column)
    for row, rank in enumerate(RANKS)
    for column, suit in enumerate(SUITS)
)
CARDS = {str(card): card for card in DECK}

Hand = tuple[Card, ...]


class Gone(NamedTuple):
    """Cards gone from a shoe: those known whole, and those known by rank alone."""

    cards: Hand = ()
    ranks: str = ""

    @property
    def size(self) -> int:
        """How many cards are gone, by rank alone or not."""
        return len(self.cards) + len(self.ranks)

    def spelled(self, separator: str = " ") -> str:
        """The text form that `parse_gone` reads."""
        return separator.join([*map(str, self.cards), *self.ranks])


_PLAIN_SPELLING = str.maketrans("♣♦♥♠♧♢♡♤,;、､", "cdhscdhs    ", "\"'“”‘’")
_CARD = re.compile("([a2-9tjqk])([cdhs])")
_RANKS = re.compile("[a2-9tjqk]+")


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
    return parse_gone(text, ranks_alone=False).cards


def parse_gone(text: str, *, ranks_alone: bool = True) -> Gone:
    """Read cards gone from a shoe, any of which may be a rank alone: `K 5d 9`."""
    if len(text) > MAX_CARD_TEXT:
        raise InputError(
            tr("The list of cards is longer than {most} characters.", most=f"{MAX_CARD_TEXT:,}")
        )
    cards: list[Card] = []
    ranks: list[str] = []
    for word in as_it_looks(text).translate(_PLAIN_SPELLING).split():
        lower = word.lower().replace("10", "t")
        if not _CARD.sub("", lower):
            cards += (CARDS[rank.upper() + suit] for rank, suit in _CARD.findall(lower))
        # A run of digits is more likely a number, or a slip, than that many cards.
        elif ranks_alone and _RANKS.fullmatch(lower) and (len(lower) == 1 or not word.isdigit()):
            ranks += lower.upper()
        else:
            raise InputError(
                tr(
                    "{text} is not a card: write a rank (A, 2-10, J, Q, K) "
                    "and then a suit (c, d, h, s), such as 3d.",
                    text=quote(word),
                )
            )
    return Gone(tuple(cards), "".join(ranks))
