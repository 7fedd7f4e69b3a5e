"""A set of cards in no order: all that the odds may know about a shoe."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pannine.rules.cards import DECK, RANKS, Card
from pannine.rules.errors import InputError
from pannine.rules.game import MAX_DECKS, Game


@dataclass(frozen=True)
class Composition:
    """How many there are of each card, in the order of `DECK`."""

    counts: tuple[int, ...]

    @classmethod
    def of_shoe(cls, game: Game, decks: int, gone: Iterable[Card] = ()) -> "Composition":
        """A shoe less the cards that are `gone`; says why if it never held them."""
        if not 1 <= decks <= MAX_DECKS:
            raise InputError(f"Decks must be a whole number from 1 to {MAX_DECKS}, not {decks}.")
        counts = [decks if card.rank in game.ranks else 0 for card in DECK]
        for card in gone:
            if card.rank not in game.ranks:
                raise InputError(
                    f"There is no {card.symbol} in {game.name}: "
                    f"its ranks are {' '.join(game.ranks)}."
                )
            if not counts[card.place]:
                raise InputError(
                    f"Too many copies of {card.symbol} ({card}): "
                    f"a {decks}-deck shoe holds only {decks}."
                )
            counts[card.place] -= 1
        return cls(tuple(counts))

    def __getitem__(self, card: Card) -> int:
        return self.counts[card.place]

    def without(self, cards: Iterable[Card]) -> "Composition":
        """What is left after taking `cards`, which must be here."""
        counts = list(self.counts)
        for card in cards:
            if not counts[card.place]:
                raise InputError(f"There is no {card.symbol} left to take.")
            counts[card.place] -= 1
        return Composition(tuple(counts))

    def plus(self, cards: Iterable[Card]) -> "Composition":
        """These cards and `cards`."""
        counts = list(self.counts)
        for card in cards:
            counts[card.place] += 1
        return Composition(tuple(counts))

    @cached_property
    def size(self) -> int:
        """The number of cards."""
        return sum(self.counts)

    @cached_property
    def by_rank(self) -> dict[str, int]:
        """The number of cards of each rank."""
        return {rank: sum(self.counts[4 * row : 4 * row + 4]) for row, rank in enumerate(RANKS)}

    @cached_property
    def by_points(self) -> tuple[int, ...]:
        """The number of cards worth 0, 1, ... 9 points."""
        by_rank = list(self.by_rank.values())
        return (sum(by_rank[9:]), *by_rank[:9])
