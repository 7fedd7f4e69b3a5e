"""The ways that cards of known points can also meet a pattern of card facts.

Once a round's points are known, its cards of each value are a plain draw from that value's pile.
So for one choice of the shared suit, colour or rank, the ways are a product over the piles.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import perm, prod
from typing import NamedTuple

from pannine.odds.patterns import LANE_BITS
from pannine.rules.card_facts import GROUPS, SHARED
from pannine.rules.cards import Card, Hand
from pannine.rules.conditions import Node
from pannine.rules.deal import Deal
from pannine.rules.facts import Facts, Side

CardPlaces = tuple[int, ...]  # in `DECK`


class Segment(NamedTuple):
    """A side's opening cards, or its drawn one."""

    side: Side
    drawn: bool


class Take(NamedTuple):
    """The cards of one value that a shape takes from the shoe."""

    value: int
    by_cell: tuple[int, ...]  # how many each cell has


class _Product(NamedTuple):
    """One term of a take's ways: a weight, times the ways of dealing from some sets of cards."""

    weight: int
    taken: dict[CardPlaces, int]  # how many cards come from each set


Recipe = list[_Product]  # a sum


def split_values(deal: Deal, fact: Node) -> frozenset[int]:
    """The values of which `count` names some cards and not others."""
    named = {card.points for card in fact.value}
    return frozenset(c.points for c in deal.deck if c.points in named and c not in fact.value)


class LayoutCell(NamedTuple):
    """Segments of the round that the same facts read, so that their cards are interchangeable."""

    segments: tuple[Segment, ...]
    facts: tuple[int, ...]  # by their places in the layout's
    values: frozenset[int]  # those whose ranks or suits matter here
    most: int  # cards


class CardLayout:
    """The cards of a round that some facts read together."""

    def __init__(self, deal: Deal, facts: Sequence[Node]) -> None:
        self.deal, self.facts = deal, facts
        readers = defaultdict(list)
        for side, drawn in product(Side, (False, True)):
            groups = enumerate(GROUPS[fact.group] for fact in facts)
            read = tuple(
                n for n, group in groups if side in group.sides and drawn <= group.with_drawn
            )
            if read and (deal.side(side).may_draw or not drawn):
                readers[read].append(Segment(side, drawn))
        self._values = [
            split_values(deal, fact) if fact.name == "count" else frozenset(deal.values)
            for fact in facts
        ]
        self.cells = [
            LayoutCell(
                tuple(segments),
                read,
                frozenset().union(*(self._values[n] for n in read)),
                sum(1 if drawn else deal.opening_cards for _, drawn in segments),
            )
            for read, segments in readers.items()
        ]
        # The ways are a generating function in the counts, packed into one integer: a card that
        # a `count` names shifts it by that fact's stride.
        self.lanes, self.strides = 1, []
        for number, fact in enumerate(facts):
            self.strides.append(self.lanes * (fact.name == "count"))
            if fact.name == "count":
                self.lanes *= 1 + sum(cell.most for cell in self.cells if number in cell.facts)
        self._options = [self._options_of(fact) for fact in facts]
        self.most_choices = prod(map(len, self._options))

    def _options_of(self, fact: Node) -> list[frozenset[Card]]:
        """The sets of cards within which the fact's group may lie. No two can both hold it."""
        deck = self.deal.deck
        if fact.name not in SHARED:
            return [frozenset(fact.value if fact.name == "holds" else deck)]
        piles = defaultdict(list)
        for card in deck:
            # Points settle `matched`, but among the cards worth nothing.
            if fact.name != "matched" or not card.points:
                piles[SHARED[fact.name](card)].append(card)
        return list(map(frozenset, piles.values()))

    def shift(self, number: int, card: Card) -> int:
        """By how many bits a card in this fact's group moves the generating function."""
        stride = self.strides[number]
        named = stride and card.points in self._values[number] and card in self.facts[number].value
        return LANE_BITS * stride * named

    def choices(self, shown: Sequence[Hand]) -> Iterator[tuple[frozenset[Card], ...]]:
        """The cards allowed in each cell, for each choice that suits each fact's cards on view."""
        options = [
            [cards for cards in every if cards.issuperset(own)]
            for every, own in zip(self._options, shown, strict=True)
        ]
        for chosen in product(*options):
            allowed = [frozenset.intersection(*[chosen[n] for n in c.facts]) for c in self.cells]
            # Only a cell of drawn cards can be left empty.
            cells = zip(allowed, self.cells, strict=True)
            if all(cards or all(drawn for _, drawn in cell.segments) for cards, cell in cells):
                yield tuple(allowed)


class Piles:
    """A layout's ways for each take from a pile, with some cards on view."""

    def __init__(self, layout: CardLayout, player: Hand, dealer: Hand) -> None:
        self._layout, cards = layout, layout.deal.opening_cards
        hands = [Facts(opening=hand[:cards], hand=hand) for hand in (player, dealer)]
        shown = [GROUPS[fact.group].cards(*hands) for fact in layout.facts]
        self._wanted = []  # what each `holds` still lacks
        possible = True
        for fact, own in zip(layout.facts, shown, strict=True):
            wanted = Counter(fact.value if fact.name == "holds" else ())
            possible &= fact.name != "holds" or Counter(own) <= wanted
            self._wanted.append(tuple((wanted - Counter(own)).elements()))
        choices = Counter(layout.choices(shown) if possible else ())
        start = sum(layout.shift(n, card) for n, own in enumerate(shown) for card in own)
        self._choices = list(choices)
        self.weights = [copies << start for copies in choices.values()]
        self._recipes = cache(self._recipes_for)

    def ways(self, take: Take, counts: Sequence[int]) -> list[int]:
        """A take's ways under each choice of suit, colour or rank, given each card's count."""
        recipes, used = self._recipes(take)
        count = counts.__getitem__
        ways = [0] * len(recipes)
        for number, recipe in enumerate(recipes):
            for weight, sets in recipe:
                dealt = 1
                for places, taken in sets.items():
                    dealt *= perm(sum(map(count, places)), taken)
                ways[number] += weight * dealt
        return [ways[number] for number in used]

    def _recipes_for(self, take: Take) -> tuple[list[Recipe], list[int]]:
        """The different recipes, and the one that each choice uses."""
        value, sizes = take
        pile = frozenset(card for card in self._layout.deal.deck if card.points == value)
        numbers: dict[tuple[frozenset[Card], ...], int] = {}
        used = []
        for choice in self._choices:
            cells = zip(choice, sizes, strict=True)
            allowed = tuple([cards & pile if size else frozenset() for cards, size in cells])
            used.append(numbers.setdefault(allowed, len(numbers)))
        return [self._recipe(allowed, sizes) for allowed in numbers], used

    def _recipe(self, allowed: Sequence[frozenset[Card]], sizes: Sequence[int]) -> Recipe:
        """A take's ways as a sum of products, found by dealing each cell's cards in turn."""
        layout, alike = self._layout, defaultdict(list)
        for card in sorted(frozenset().union(*allowed)):
            named = any(card in wanted for wanted in self._wanted)
            shifts = [layout.shift(number, card) for number in range(len(layout.facts))]
            alike[named and card, *shifts, *[card in cards for cards in allowed]].append(card)
        sets = list(alike.values())
        states = {((0,) * len(sets), tuple(self._wanted)): 1}
        for cell, cards, size in zip(layout.cells, allowed, sizes, strict=True):
            holds = [number for number in cell.facts if layout.facts[number].name == "holds"]
            usable = [
                (at, card, sum(layout.shift(number, card) for number in cell.facts))
                for at, (card, *_) in enumerate(sets)
                if card in cards
            ]
            for _ in range(size):
                before, states = states, defaultdict(int)
                for ((taken, wanted), weight), (at, card, shift) in product(before.items(), usable):
                    if all(card in wanted[number] for number in holds):
                        more = (*taken[:at], taken[at] + 1, *taken[at + 1 :])
                        left = (_less(w, card) if n in holds else w for n, w in enumerate(wanted))
                        states[more, tuple(left)] += weight << shift
        places = [tuple([card.place for card in cards]) for cards in sets]
        return [
            _Product(weight, {cards: n for cards, n in zip(places, taken, strict=True) if n})
            for (taken, _), weight in states.items()
        ]


def _less(cards: Hand, card: Card) -> Hand:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
