"""Every card fact of a round at once, from a few additions of integers.

Each card of the round adds a constant to one long integer, which has a four-bit counter for each
question of the form "does this group hold so many of these cards?". A counter starts short of 8
by the number wanted, so that its top bit is the answer. One more addition carries each fact's
answers into a single bit: any of them for `matched`, `suited` and `coloured`, and all for `holds`.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from pannine.rules.card_facts import GROUPS, SHARED
from pannine.rules.cards import DECK, Card
from pannine.rules.conditions import Node
from pannine.rules.deal import CardSlot, Deal
from pannine.rules.facts import Side

_WIDTH, _FULL, _TOP = 4, 0b1111, 0b1000
_SIDES = frozenset(Side)  # as groups of cards, their openings


class PackedFacts:
    """Lays out some card facts in an integer, above its `first_bit`.

    A round's sum is that of `adds[slot][card.place]` over the cards that are dealt. Its facts are
    then `((sum & answers) + carries) & kept`, from which `value` reads any one.
    """

    def __init__(self, deal: Deal, facts: Iterable[Node], first_bit: int) -> None:
        self._deal, self._next_bit = deal, first_bit
        slots = (*deal.opening_order(), *deal.drawing_order())
        self.adds = {slot: [0] * len(DECK) for slot in slots}
        self._start = self.answers = self.carries = 0
        self.bits = {fact: self._lay_out(fact) for fact in dict.fromkeys(facts)}
        self.kept = sum(self.bits.values())
        self.adds[slots[0]] = [add + self._start for add in self.adds[slots[0]]]
        # Where no fact reads further, two cards are few enough to look up a side's facts whole.
        self.looked_up = deal.opening_cards == 2 and all(fact.group in _SIDES for fact in self.bits)

    def by_two_cards(self, side: Side) -> list[list[int]]:
        """By a side's first two cards: what they add or, if `looked_up`, their finished facts."""
        first, second = (self.adds[CardSlot(side, 0, place)] for place in range(2))
        if not self.looked_up:
            return [[one + other for other in second] for one in first]
        start = 0 if side is Side.PLAYER else self._start  # the round's first card has it already
        own = sum(bits for fact, bits in self.bits.items() if fact.group == side)
        answers, carries = self.answers, self.carries
        return [
            [((start + one + other) & answers) + carries & own for other in second] for one in first
        ]

    def value(self, fact: Node, facts: int) -> int:
        """One fact's value, out of a round's facts."""
        bits = self.bits[fact]
        return (facts & bits) // (bits & -bits)

    def _lay_out(self, fact: Node) -> int:
        """Add a fact's counters. Returns the bits in which its value ends up."""
        sides, with_drawn = GROUPS[fact.group]
        slots = [
            slot
            for slot in self.adds
            if slot.side in sides and (with_drawn or slot.place < self._deal.opening_cards)
        ]
        lowest = 1 << self._next_bit
        if fact.name == "count":
            self._counter(slots, fact.value, counts_undealt=False)
            self.answers |= _FULL * lowest
            return _FULL * lowest
        answers = 0
        if fact.name == "holds":
            for card, copies in Counter(fact.value).items():
                answers |= self._at_least(copies, slots, [card], counts_undealt=False)
            undealt = len(slots) - len(fact.value)
            wanted = undealt if undealt >= 0 else len(slots) + 1  # too many cards can never be held
            answers |= self._at_least(min(wanted, _TOP), slots, [], counts_undealt=True)
        else:
            pile_of = SHARED[fact.name]
            for pile in set(map(pile_of, self._deal.deck)):
                cards = [card for card in self._deal.deck if pile_of(card) == pile]
                answers |= self._at_least(len(slots), slots, cards, counts_undealt=True)
        result = 1 << self._next_bit
        self._next_bit += 1
        self.answers |= answers
        self.carries += result - (answers if fact.name == "holds" else lowest)
        return result

    def _at_least(
        self, wanted: int, slots: list[CardSlot], cards: Collection[Card], *, counts_undealt: bool
    ) -> int:
        """Add a counter, and return the bit that is set once it has reached `wanted`."""
        one = self._counter(slots, cards, counts_undealt=counts_undealt)
        self._start += (_TOP - wanted) * one
        return _TOP * one

    def _counter(
        self, slots: list[CardSlot], cards: Collection[Card], *, counts_undealt: bool
    ) -> int:
        """Add a counter of these cards in these slots, and return its unit.

        With `counts_undealt`, a slot that is dealt no card counts too.
        """
        one, places = 1 << self._next_bit, {card.place for card in cards}
        self._next_bit += _WIDTH
        for slot in slots:
            self._start += one if counts_undealt else 0
            adds = self.adds[slot]
            for place in range(len(DECK)):
                adds[place] += one * ((place in places) - counts_undealt)
        return one
