"""A set of cards in no order: all that the odds may know about a shoe."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pannine.rules.cards import DECK, RANKS, Card, rank_label
from pannine.rules.errors import InputError
from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.language import tr
from pannine.rules.money import parse_whole


def parse_decks(game: Game, decks: object) -> int:
    """A number of decks as typed; the game's usual number for None."""
    if decks is None:
        return game.default_decks
    return parse_whole(str(decks), tr("Decks"), 1, MAX_DECKS)


@dataclass(frozen=True)
class Composition:
    """How many there are of each card, in the order of `DECK`.

    `ranks_gone` are further cards that have gone with their suits unknown. They are still in
    `counts`, which is then no guide to suits, but in none of the other figures.
    """

    counts: tuple[int, ...]
    ranks_gone: str = ""

    @classmethod
    def of_shoe(
        cls, game: Game, decks: int, gone: Iterable[Card] = (), ranks_gone: str = ""
    ) -> "Composition":
        """A shoe less the cards that are gone; says why if it never held them."""
        if not 1 <= decks <= MAX_DECKS:
            parse_decks(game, decks)
        counts = [decks if card.rank in game.ranks else 0 for card in DECK]
        for card in gone:
            _require_rank(game, card.rank, card.symbol)
            if not counts[card.place]:
                raise _too_many(f"{card.symbol} ({card})", decks, decks)
            counts[card.place] -= 1
        for rank in sorted(set(ranks_gone)):
            _require_rank(game, rank, rank_label(rank))
            suits = slice(4 * RANKS.index(rank), 4 * RANKS.index(rank) + 4)
            left = sum(counts[suits]) - ranks_gone.count(rank)
            if left < 0:
                raise _too_many(rank_label(rank), decks, 4 * decks)
            if not left:  # so their suits are known after all
                counts[suits], ranks_gone = [0] * 4, ranks_gone.replace(rank, "")
        return cls(tuple(counts), "".join(sorted(ranks_gone)))

    def __getitem__(self, card: Card) -> int:
        return self.counts[card.place]

    def without(self, cards: Iterable[Card]) -> "Composition":
        """What is left after taking `cards`, which must be here."""
        counts = list(self.counts)
        for card in cards:
            if not counts[card.place]:
                raise InputError(tr("There is no {card} left to take.", card=card.symbol))
            counts[card.place] -= 1
        return Composition(tuple(counts), self.ranks_gone)

    def plus(self, cards: Iterable[Card]) -> "Composition":
        """A composition with `cards` put back."""
        counts = list(self.counts)
        for card in cards:
            counts[card.place] += 1
        return Composition(tuple(counts), self.ranks_gone)

    def cards(self) -> list[Card]:
        """Every card, in the order of `DECK`. Unknown suits are shared out evenly."""
        counts = list(self.counts)
        for rank in self.ranks_gone:
            first = 4 * RANKS.index(rank)
            counts[max(range(first, first + 4), key=counts.__getitem__)] -= 1
        return [card for card, count in zip(DECK, counts, strict=True) for _ in range(count)]

    @cached_property
    def size(self) -> int:
        """The number of cards."""
        return sum(self.counts) - len(self.ranks_gone)

    @cached_property
    def by_rank(self) -> dict[str, int]:
        """The number of cards of each rank."""
        counts = self.counts
        sums = map(sum, zip(counts[::4], counts[1::4], counts[2::4], counts[3::4], strict=True))
        by_rank = dict(zip(RANKS, sums, strict=True))
        for rank in self.ranks_gone:
            by_rank[rank] -= 1
        return by_rank

    @cached_property
    def by_points(self) -> tuple[int, ...]:
        """The number of cards worth 0, 1, ... 9 points."""
        by_rank = list(self.by_rank.values())
        return (sum(by_rank[9:]), *by_rank[:9])


def require_cards(unseen: Composition, needed: int) -> None:
    """Refuse a shoe that might run out before the round ends."""
    if unseen.size < needed:
        raise InputError(
            tr(
                "Too few cards left: the round may need {needed} and the shoe has {left}.",
                needed=needed,
                left=unseen.size,
            )
        )


def _require_rank(game: Game, rank: str, shown: str) -> None:
    if rank not in game.ranks:
        raise InputError(
            tr(
                "There is no {card} in {game}: its ranks are {ranks}.",
                card=shown,
                game=tr(game.name),
                ranks=" ".join(game.ranks),
            )
        )


def _too_many(shown: str, decks: int, held: int) -> InputError:
    return InputError(
        tr(
            "Too many copies of {card}: a {decks}-deck shoe holds only {held}.",
            card=shown,
            decks=decks,
            held=held,
        )
    )
