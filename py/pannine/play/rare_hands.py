"""The list of the rare hands that people on this device have held."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from pannine.play.rarity import HeldHand, held_hand
from pannine.play.state import TableState
from pannine.rules.errors import InputError
from pannine.rules.fields import Field

RARE_FROM = 100  # 1 in this many
MOST_RARE_HANDS = 100


class RareHand(NamedTuple):
    """A rare hand, who held it and when."""

    hand: HeldHand
    name: str  # of the seat; empty for a person who has given none
    date: str


def rare_hands_of_last_round(table: TableState, today: Callable[[], str]) -> list[RareHand]:
    """The rare hands that the table's people held in the round just paid."""
    people = [seat for seat in table.seats if seat.is_played_here]
    played = [(seat.name, seat.round_numbered(table.rounds)) for seat in people]
    held = [(name, held_hand(part)) for name, part in played if part]
    return [
        RareHand(hand, name, today()) for name, hand in held if hand and hand.one_in >= RARE_FROM
    ]


def read_rare_hands(saved: Iterable[object]) -> list[RareHand]:
    """The list that `with_rare_hands` wrote, the rarest first, without any damaged entry."""
    hands = []
    for entry in map(Field, saved):
        with suppress(InputError):
            hands.append(RareHand(HeldHand.load(entry), entry["name"].text(), entry["date"].text()))
    return sorted(hands, key=lambda rare: (rare.hand.one_in, rare.date), reverse=True)


def with_rare_hands(saved: Iterable[object], new: Iterable[RareHand]) -> list[object]:
    """A saved list with these hands added. Past `MOST_RARE_HANDS`, the least rare are dropped."""
    hands = sorted([*new, *read_rare_hands(saved)], key=lambda rare: rare.hand.one_in, reverse=True)
    return [
        hand.saved() | {"name": name, "date": date} for hand, name, date in hands[:MOST_RARE_HANDS]
    ]
