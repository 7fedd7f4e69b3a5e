"""What a condition may ask about the ranks and suits of a group of cards."""

from typing import NamedTuple

from pannine.rules.cards import RED_SUITS, Hand
from pannine.rules.facts import Facts, Side

CARD_FACTS = ("matched", "suited", "coloured", "holds", "count")


class Group(NamedTuple):
    """Some of a round's cards."""

    sides: tuple[Side, ...]
    with_drawn: bool  # and not the opening cards alone

    def cards(self, player: Facts, dealer: Facts) -> Hand:
        """Of these hands."""
        cards: Hand = ()
        for side in self.sides:
            facts = player if side is Side.PLAYER else dealer
            cards += facts.hand if self.with_drawn else facts.opening
        return cards


GROUPS = {
    name + ".all" * with_drawn: Group(sides, with_drawn)
    for name, sides in (
        ("player", (Side.PLAYER,)),
        ("dealer", (Side.DEALER,)),
        ("both", (Side.PLAYER, Side.DEALER)),
    )
    for with_drawn in (False, True)
}


def card_fact(name: str, named: Hand, cards: Hand) -> int:
    """A fact's value for a group's cards. `named` are the sorted cards of `holds` or `count`."""
    if name == "matched":
        return len({card.rank for card in cards}) == 1
    if name == "suited":
        return len({card.suit for card in cards}) == 1
    if name == "coloured":
        return len({card.suit in RED_SUITS for card in cards}) == 1
    if name == "holds":
        return tuple(sorted(cards)) == named
    return sum([card in named for card in cards])
