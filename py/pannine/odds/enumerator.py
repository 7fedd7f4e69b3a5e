"""The one interface behind which bets are tallied, whatever their rows read."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from math import factorial
from typing import NamedTuple

from pannine.odds.progress import Work
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition
from pannine.rules.deal import Deal
from pannine.rules.errors import InputError
from pannine.rules.facts import Action, Points, points_of
from pannine.rules.language import tr

# The sorted points of the openings on which the player draws.
DrawChart = frozenset[Points]
# How a player who has the choice makes it: one action, a chart, or None for basic strategy.
Play = Action | DrawChart | None
Joint = dict[RowKeys, int]  # the ways of each set of rows, one for each of some bets


class Combination(Enum):
    """What one of a bet's equally likely ways is."""

    RUN = auto()  # an ordered run of as many cards as the longest round has
    HANDS = auto()  # a set of opening cards for each side
    HAND = auto()  # one side's set of opening cards


class RoundSoFar(NamedTuple):
    """A round so far. The hands are the cards on view, which are not among `unseen`."""

    unseen: Composition
    player: Hand = ()
    dealer: Hand = ()
    play: Play = None
    opening: Points = ()  # with no card on view: only rounds in which the player opens with these


class TooCostlyError(InputError):
    """Rows that would take more work to tally than the limit allows."""

    def __init__(self, bet: Bet, limit: str) -> None:
        super().__init__(
            tr(
                "{bet}: The rows tell apart too many hands to count: the limit is {limit}.",
                bet=f"bets.{bet.key}" if bet.key else bet.name,
                limit=limit,
            )
        )


class Enumerator(ABC):
    """Counts the ways that some bets' rows come up together. No pay enters into it."""

    slow = False  # a shoe may take it more than a few frames; known after `checking`
    instant = False  # a next round takes it a formula, and no polynomial
    combination = Combination.RUN

    def __init__(self, deal: Deal, bets: tuple[Bet, ...]) -> None:
        self.deal, self.bets = deal, bets
        self.keys = tuple(bet.key for bet in bets)
        self.needs_suits = any(bet.needs_suits for bet in bets)
        self.settled_by_openings = bool(bets) and all(bet.settled_by_openings for bet in bets)
        if deal.longest_round == 2 * deal.opening_cards or self.settled_by_openings:
            self.combination = Combination.HANDS

    def checking(self) -> Work[None]:
        """Size up the work before any is done. Raises `TooCostlyError`."""
        yield 1

    @abstractmethod
    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each set of rows, over every way that the round can go on."""

    def is_settled(self, position: RoundSoFar) -> bool:
        """Whether the cards on view already settle its bets, whatever follows."""
        openings = len(position.player), len(position.dealer)
        return self.settled_by_openings and min(openings) >= self.deal.opening_cards

    def orders(self, position: RoundSoFar) -> int:
        """In how many orders the two sides' openings can be completed."""
        cards = self.deal.opening_cards
        hands = position.player[:cards], position.dealer[:cards]
        return factorial(cards - len(hands[0])) * factorial(cards - len(hands[1]))

    def shown_points(self, hand: Hand) -> Points:
        """The opening cards' points in order of size, and then a drawn card's."""
        points, cards = points_of(hand), self.deal.opening_cards
        return (*sorted(points[:cards]), *points[cards:])


def chosen_draw(play: Play, opening: Points) -> bool | None:
    """Whether the player draws to these sorted points; None leaves it to the rules."""
    if play is None:
        return None
    return play is Action.DRAW if isinstance(play, Action) else opening in play
