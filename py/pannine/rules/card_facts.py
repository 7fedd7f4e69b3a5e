"""What a condition may ask about the ranks and suits of a group of cards."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from pannine.rules.cards import RED_SUITS, Card, Hand
from pannine.rules.facts import Facts, Side

CARD_FACTS = ("matched", "suited", "coloured", "holds", "count")
# The facts that hold when a group's cards are all alike, each with what the cards must share.
SHARED: dict[str, Callable[[Card], Hashable]] = {
    "matched": lambda card: card.rank,
    "suited": lambda card: card.suit,
    "coloured": lambda card: card.suit in RED_SUITS,
}


class Group(NamedTuple):
    """The cards of a round that a card fact reads, such as the dealer's opening cards."""

    sides: tuple[Side, ...]
    with_drawn: bool  # and not the opening cards alone

    def cards(self, player: Facts, dealer: Facts) -> Hand:
        """The group's cards among these two hands."""
        cards: Hand = ()
        for side in self.sides:
            facts = player if side is Side.PLAYER else dealer
            cards += facts.hand if self.with_drawn else facts.opening
        return cards


GROUPS = {
    f"{name}.all" if with_drawn else name: Group(sides, with_drawn)
    for name, sides in (
        ("player", (Side.PLAYER,)),
        ("dealer", (Side.DEALER,)),
        ("both", (Side.PLAYER, Side.DEALER)),
    )
    for with_drawn in (False, True)
}


def card_fact(name: str, named: Hand, cards: Hand) -> int:
    """A fact's value for a group's cards. `named` are the sorted cards of `holds` or `count`."""
    if name in SHARED:
        return len(set(map(SHARED[name], cards))) == 1
    if name == "holds":
        return tuple(sorted(cards)) == named
    return sum([card in named for card in cards])
