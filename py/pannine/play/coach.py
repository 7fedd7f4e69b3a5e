"""The coach: the best play, the cost of the other, and a grade for each decision."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from pannine.odds.decisions import Choice, best_choice, tally_choices
from pannine.play.house import MICRO, MISTAKES_CAP, NotAllowedError
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand, total
from pannine.rules.composition import Composition
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.language import tr

# The places of the cards that a player names as the best, in a game that scores the best cards.
Pick = tuple[int, ...]


class Grade(StrEnum):
    """How good a decision was. Basic strategy is never a mistake."""

    BEST = "best"
    BASIC = "basic"
    MISTAKE = "mistake"


class Reason(StrEnum):
    """Why basic strategy is not the best play."""

    NONE = ""
    SIDE_BETS = "side_bets"
    HAND = "hand"
    SHOE = "shoe"


class Advice(NamedTuple):
    """The best action for the stakes on the felt and the cards unseen."""

    best: Action
    cost: int  # of the other action, in millionths of a cent
    reason: Reason


def advise(
    game: Game, decks: int, unseen: Composition, hand: Hand, stakes: Stakes, jackpot: int
) -> Advice:
    """Whether to draw or stand on this hand, for these stakes and the cards unseen."""
    return _advise(game, decks, unseen, hand, tuple(stakes.items()), jackpot)


@lru_cache(maxsize=2)
def _advise(
    game: Game,
    decks: int,
    unseen: Composition,
    hand: Hand,
    staked: tuple[tuple[str, int], ...],
    jackpot: int,
) -> Advice:
    basic = game.basic_action(hand)

    def choose(cards: Composition, stakes: Stakes) -> Choice:
        return best_choice(game, tally_choices(game, cards, hand), basic, stakes, jackpot)

    best, gain = choose(unseen, dict(staked))
    alone = game.least_stakes or {game.headline_bet.key: game.headline_bet.minimum}
    if best is basic:
        reason = Reason.NONE
    elif choose(unseen, alone).best is basic:
        reason = Reason.SIDE_BETS
    elif choose(Composition.of_shoe(game, decks, hand), alone).best is basic:
        reason = Reason.SHOE
    else:
        reason = Reason.HAND
    return Advice(best, ceil(gain * MICRO), reason)


def pick_of(game: Game, places: set[int]) -> Pick:
    """The pick of the cards in these places. Refuses cards that could not be the best."""
    if len(places) < 2 or not places <= set(range(game.opening_cards)):
        raise NotAllowedError(tr("Pick two cards or all three: a single card never plays."))
    return tuple(sorted(places))


class Decision(NamedTuple):
    """A choice that was graded: to draw or stand, or which cards are the best."""

    game: Game
    hand: Hand
    stakes: Stakes
    chosen: Action | Pick
    advice: Advice | None  # a pick needs none

    @property
    def picked(self) -> Hand:
        """The cards that were picked as the best; none for a choice to draw or stand."""
        places = () if isinstance(self.chosen, Action) else self.chosen
        return tuple(self.hand[place] for place in places)

    @property
    def regret(self) -> int:
        """What the decision gave up against the best play, in millionths of a cent."""
        return self.advice.cost if self.advice and self.chosen is not self.advice.best else 0

    @property
    def grade(self) -> Grade:
        """How good the decision was."""
        if self.advice is None:
            right = total(self.picked) == self.game.score(self.hand)
            return Grade.BEST if right else Grade.MISTAKE
        if self.chosen is self.advice.best or not self.advice.cost:
            return Grade.BEST
        return Grade.BASIC if self.chosen is self.game.basic_action(self.hand) else Grade.MISTAKE


@dataclass
class Accuracy:
    """How many decisions had each grade, by game, and the mistakes waiting to be retried."""

    grades: dict[str, dict[Grade, int]] = field(default_factory=dict)
    mistakes: list[Decision] = field(default_factory=list)

    def note(self, decision: Decision) -> None:
        """Count a decision made at the table, and keep it for retrying if it was a mistake."""
        self.grades.setdefault(decision.game.key, dict.fromkeys(Grade, 0))[decision.grade] += 1
        if decision.grade is Grade.MISTAKE:
            self.mistakes = [*self.mistakes, decision][-MISTAKES_CAP:]

    def retry(self, chosen: Action | Pick) -> Decision:
        """Answer the oldest mistake again. Right, it is dropped; wrong, it goes to the back."""
        if not self.mistakes:
            raise NotAllowedError(tr("There is no mistake to retry."))
        if isinstance(chosen, Action) != (self.mistakes[0].advice is not None):
            raise NotAllowedError(tr("That is not one of this hand's choices."))
        answer = self.mistakes.pop(0)._replace(chosen=chosen)
        if answer.grade is Grade.MISTAKE:
            self.mistakes.append(answer)
        return answer
