"""The coach: the best play, the cost of the other, and a mark for each decision."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from pannine.odds.counting import count_choices
from pannine.rules.cards import Hand, total
from pannine.rules.composition import Composition
from pannine.rules.ez9 import EZ9
from pannine.rules.game import Game
from pannine.rules.pan9 import basic_action
from pannine.rules.settlement import Stakes
from pannine.table.house import MICRO, MISTAKES_CAP, NotAllowedError

ACTIONS = ("draw", "stand")
GRADES = ("best", "basic", "mistake")
REASONS = ("", "side_bets", "hand", "shoe")


class Advice(NamedTuple):
    """The best action for the stakes on the felt and the cards unseen."""

    best: str
    cost: int  # of the other action, in millionths of a cent
    reason: str  # why basic strategy is not best: one of REASONS, empty where it is


def other_action(action: str) -> str:
    """`stand` for `draw`, and the reverse."""
    return "stand" if action == "draw" else "draw"


def advise(game: Game, decks: int, unseen: Composition, hand: Hand, stakes: Stakes) -> Advice:
    """Compare drawing with standing. Where they are worth the same, basic strategy is best."""
    return _advise(game, decks, unseen, hand, tuple(stakes.items()))


@lru_cache(maxsize=2)
def _advise(
    game: Game, decks: int, unseen: Composition, hand: Hand, staked: tuple[tuple[str, int], ...]
) -> Advice:
    basic, stakes = basic_action(hand), dict(staked)
    departure = other_action(basic)

    def gain_by_departing(cards: Composition, bets: Stakes) -> tuple[bool, int]:
        choices = count_choices(cards, hand)
        gain = (
            choices[departure].moments(game, bets, 0)[0] - choices[basic].moments(game, bets, 0)[0]
        )
        return gain > 0, ceil(abs(gain) * MICRO)

    departs, cost = gain_by_departing(unseen, stakes)
    if not departs:
        return Advice(basic, cost, "")
    main_alone = {game.main_bet.key: game.main_bet.minimum}
    if not gain_by_departing(unseen, main_alone)[0]:
        return Advice(departure, cost, "side_bets")
    from_full_shoe = gain_by_departing(Composition.of_shoe(game, decks, hand), main_alone)[0]
    return Advice(departure, cost, "hand" if from_full_shoe else "shoe")


def spell_pick(places: set[int]) -> str:
    """The choice of an EZ-9 hand's cards at these places, such as `02`."""
    if len(places) < 2 or not places <= {0, 1, 2}:
        raise NotAllowedError("Pick two cards or all three: a single card never plays.")
    return "".join(map(str, sorted(places)))


class Decision(NamedTuple):
    """A choice that was marked: draw or stand in Pan N9ne, a pick of cards in EZ-9."""

    hand: Hand
    stakes: Stakes
    chosen: str  # one of ACTIONS, or from `spell_pick`
    advice: Advice | None  # a pick needs none

    @property
    def picked(self) -> Hand:
        """The cards of a pick."""
        return tuple(self.hand[int(place)] for place in self.chosen)

    @property
    def grade(self) -> str:
        """One of GRADES. Basic strategy is never a mistake."""
        if self.advice is None:
            return "best" if total(self.picked) == EZ9.score(self.hand) else "mistake"
        if self.chosen == self.advice.best or not self.advice.cost:
            return "best"
        return "basic" if self.chosen == basic_action(self.hand) else "mistake"


@dataclass
class Marks:
    """The player's accuracy, and the mistakes waiting to be retried."""

    grades: dict[str, dict[str, int]] = field(default_factory=dict)  # counts by game and grade
    mistakes: list[Decision] = field(default_factory=list)

    def mark(self, game: Game, decision: Decision) -> None:
        """Count a decision made at the table."""
        self.grades.setdefault(game.key, dict.fromkeys(GRADES, 0))[decision.grade] += 1
        if decision.grade == "mistake":
            self.mistakes = [*self.mistakes, decision][-MISTAKES_CAP:]

    def retry(self, chosen: str) -> Decision:
        """Answer the oldest mistake again. Right, it is dropped; wrong, it goes to the back."""
        if not self.mistakes:
            raise NotAllowedError("There is no mistake to retry.")
        if (chosen in ACTIONS) != (self.mistakes[0].advice is not None):
            raise NotAllowedError("That is not one of this hand's choices.")
        answer = self.mistakes.pop(0)._replace(chosen=chosen)
        if answer.grade == "mistake":
            self.mistakes.append(answer)
        return answer
