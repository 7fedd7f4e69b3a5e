"""Tallying a bet on how alike the two openings are, by piles of cards and with no polynomial."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from math import comb
from operator import mul
from typing import NamedTuple

from pannine.odds.enumerator import Joint, RoundSoFar
from pannine.odds.mixed import MixedEnumerator
from pannine.odds.progress import Work
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK, RED_SUITS, Card
from pannine.rules.composition import Composition
from pannine.rules.deal import Deal

_ANY_SUIT, _BY_COLOUR, _BY_SUIT = range(3)


class _Sorting(NamedTuple):
    """A way of sorting the shoe into piles. Cards are alike if they lie in one pile."""

    by_rank: bool = False
    suits: int = _ANY_SUIT

    def finer(self, other: "_Sorting") -> "_Sorting":
        return _Sorting(self.by_rank or other.by_rank, max(self.suits, other.suits))

    def pile(self, card: Card) -> tuple[str, object]:
        return card.rank if self.by_rank else "", (None, card.suit in RED_SUITS, card.suit)[
            self.suits
        ]


_SORTINGS = {
    "matched": _Sorting(by_rank=True),
    "coloured": _Sorting(suits=_BY_COLOUR),
    "suited": _Sorting(suits=_BY_SUIT),
}
_BY_CARD = _Sorting(by_rank=True, suits=_BY_SUIT)


@cache
def _piles(sorting: _Sorting) -> list[list[int]]:
    """The places of each pile's cards."""
    piles = defaultdict(list)
    for card in DECK:
        piles[sorting.pile(card)].append(card.place)
    return list(piles.values())


@cache
def _within(fine: _Sorting, coarse: _Sorting) -> list[int]:
    """For each fine pile, the coarse one that holds it."""
    holders = {place: number for number, pile in enumerate(_piles(coarse)) for place in pile}
    return [holders[pile[0]] for pile in _piles(fine)]


def _sizes(unseen: Composition, sorting: _Sorting) -> Sequence[int]:
    if sorting == _BY_CARD:
        return unseen.counts
    if sorting.suits == _ANY_SUIT:
        return list(unseen.by_rank.values()) if sorting.by_rank else [unseen.size]
    return [sum(map(unseen.counts.__getitem__, pile)) for pile in _piles(sorting)]


class BothSidesEnumerator(MixedEnumerator):
    """Tallies bets on `matched`, `suited` and `coloured` openings by a closed formula."""

    instant = True

    def __init__(self, deal: Deal, bets: tuple[Bet, ...]) -> None:
        super().__init__(deal, bets)
        facts = self.patterns.facts
        self._terms: dict[tuple[_Sorting, ...], int] = defaultdict(int)
        for pattern, packed in self.patterns.expand((), (range(2),) * len(facts)).items():
            sortings = dict.fromkeys(("player", "dealer", "both"), _Sorting())
            for fact in (facts[place] for place, _ in pattern):
                sortings[fact.group] = sortings[fact.group].finer(_SORTINGS[fact.name])
            shared = sortings.pop("both")
            self._terms[*sorted(own.finer(shared) for own in sortings.values()), shared] += packed

    def checking(self) -> Work[None]:
        """Never refuse these bets as too costly: their closed formula has at most 216 terms."""
        yield 1

    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each set of rows, over every way that the round can go on."""
        if position.player or position.dealer:
            return (yield from super().tallying(position))
        unseen, cards = position.unseen, self.deal.opening_cards
        packed = sum([c * _alike(unseen, cards, *sortings) for sortings, c in self._terms.items()])
        every = comb(unseen.size, cards) * comb(unseen.size - cards, cards)
        return self.patterns.unpack(packed, every)


def _alike(
    unseen: Composition, cards: int, one: _Sorting, other: _Sorting, shared: _Sorting
) -> int:
    """The pairs of hands that each lie in a pile of their own sorting, and both in a shared one."""
    meet = one.finer(other)
    sizes = {sorting: _sizes(unseen, sorting) for sorting in {one, other, meet}}
    hands = {sorting: list(map(comb, sizes[sorting], repeat(cards))) for sorting in (one, other)}
    # First as if each side had a shoe to itself.
    sums = {sorting: [0] * len(_piles(shared)) for sorting in hands}
    for sorting, found in hands.items():
        for pile, ways in zip(_within(sorting, shared), found, strict=True):
            sums[sorting][pile] += ways
    total = sum([a * b for a, b in zip(sums[one], sums[other], strict=True)])
    if meet == other:
        # Each pile of the first hand's lies within one of the second's, which loses all its cards.
        piles = zip(hands[one], sizes[one], strict=True)
        losses = [ways and ways - comb(size - cards, cards) for ways, size in piles]
        return total - sum(map(mul, hands[other], map(losses.__getitem__, _within(other, one))))
    # Two piles that overlap have fewer: `taken` of the first hand's cards lie in the overlap.
    for common, a, b in zip(sizes[meet], _within(meet, one), _within(meet, other), strict=True):
        mine, theirs = sizes[other][b], sizes[one][a]
        for taken in range(cards if common == mine else 1, min(cards, common) + 1):
            lost = hands[one][a] - comb(theirs - taken, cards)
            total -= comb(common, taken) * comb(mine - common, cards - taken) * lost
    return total
