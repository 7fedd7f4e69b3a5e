"""The two sides, and what a game's conditions may know about a hand."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from pannine.rules.cards import Hand

Points = tuple[int, ...]  # of a side's cards, in the order received

LOWEST_NATURAL = 8
# A single card never plays.
_GROUPS = ((0, 1), (0, 2), (1, 2), (0, 1, 2))


class Side(StrEnum):
    """One of a round's two hands. Baccarat's Banker is the dealer."""

    PLAYER = "player"
    DEALER = "dealer"


class Action(StrEnum):
    """What a player who has the choice does with the opening cards."""

    DRAW = "draw"
    STAND = "stand"

    @property
    def other(self) -> "Action":
        """The choice not taken."""
        return Action.STAND if self is Action.DRAW else Action.DRAW


class Winner(StrEnum):
    """A round's mark on the roads."""

    PLAYER = "P"
    DEALER = "B"
    TIE = "T"


class Facts(NamedTuple):
    """What a condition can read of one side's hand. Only card facts read the last two."""

    score: int = 0
    cards: int = 0
    natural: bool = False
    drew: bool = False
    drawn: int = -1
    points: Points = ()  # sorted
    opening: Hand = ()
    hand: Hand = ()


def points_of(hand: Hand) -> Points:
    """The points of each card in a hand."""
    return tuple([card.points for card in hand])


def scoring_places(points: Sequence[int], *, best: bool) -> tuple[int, ...]:
    """The places of the cards that make the score."""
    if best and len(points) == len(_GROUPS[-1]):
        return max(_GROUPS, key=lambda group: sum(points[place] for place in group) % 10)
    return tuple(range(len(points)))


def score_of(points: Sequence[int], *, best: bool) -> int:
    """The last digit of the cards that count."""
    return sum([points[place] for place in scoring_places(points, best=best)]) % 10


@cache
def point_facts(points: Points, opening_cards: int, *, best: bool) -> Facts:
    """Every fact of a hand that its cards' points settle."""
    drew = len(points) > opening_cards
    return Facts(
        score=score_of(points, best=best),
        cards=len(points),
        natural=score_of(points[:opening_cards], best=best) >= LOWEST_NATURAL,
        drew=drew,
        drawn=points[-1] if drew else -1,
        points=tuple(sorted(points)),
    )
