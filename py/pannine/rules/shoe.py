"""A shoe whose order is a function of its key, the same in every Python for ever."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.game import Game

_WORDS = 1 << 32


def shoe_key(seed: str, game: Game, number: int) -> str:
    """The key of a table's `number`th shoe. It gives away neither the seed nor another key."""
    return sha256(f"{game.key}/{number}/{seed}".encode()).hexdigest()[:32]


def _random_words(key: str) -> Iterator[int]:
    for block in count():
        digest = sha256(f"{key}/{block}".encode()).digest()
        for start in range(0, 32, 4):
            yield int.from_bytes(digest[start : start + 4], "big")


class Shoe:
    """A shoe shuffled by Fisher-Yates from the front, only as far as its cards are needed."""

    def __init__(self, game: Game, decks: int, key: str) -> None:
        self.key = key
        self.dealt = 0
        self.full = Composition.of_shoe(game, decks)
        self._counts = list(self.full.counts)
        self._order = list(game.deck * decks)
        self._shuffled = 0
        self._words = _random_words(key)

    @property
    def left(self) -> int:
        """The number of cards not dealt."""
        return len(self._order) - self.dealt

    def composition(self) -> Composition:
        """The cards not dealt, without their order."""
        return Composition(tuple(self._counts))

    def first_dealt(self, number: int) -> Hand:
        """The first `number` cards that were dealt."""
        return tuple(self._order[: min(number, self.dealt)])

    def last_dealt(self, number: int) -> Hand:
        """The latest `number` cards, in the order dealt."""
        return tuple(self._order[self.dealt - number : self.dealt])

    def deal(self, reserved: Sequence[Card] = ()) -> Card:
        """The next card, passing over any that is needed for `reserved`."""
        place = self.dealt
        while self._counts[(card := self._card_at(place)).place] <= reserved.count(card):
            place += 1
        return self._deal_from(place)

    def take(self, card: Card) -> Card:
        """The next copy of `card`. The rest keep their order."""
        place = self.dealt
        while self._card_at(place) != card:
            place += 1
        return self._deal_from(place)

    def _deal_from(self, place: int) -> Card:
        if place != self.dealt:
            self._order.insert(self.dealt, self._order.pop(place))
        card = self._order[self.dealt]
        self.dealt += 1
        self._counts[card.place] -= 1
        return card

    def _card_at(self, place: int) -> Card:
        order = self._order
        if place >= len(order):
            raise IndexError("the shoe has no such card left")
        while self._shuffled <= place:
            here = self._shuffled
            there = here + self._below(len(order) - here)
            order[here], order[there] = order[there], order[here]
            self._shuffled += 1
        return order[place]

    def _below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour the low places.
        limit = _WORDS - _WORDS % bound
        return next(word for word in self._words if word < limit) % bound
