"""What the trainer asks, and what counts as a right answer."""

import re
from fractions import Fraction
from random import Random
from typing import NamedTuple

from pannine.modes.training import decks_shown, true_counts
from pannine.odds.card_count import Count
from pannine.play.scenes import Scene, face_up
from pannine.play.table import Table
from pannine.rules.cards import Hand
from pannine.rules.game import Game
from pannine.rules.normalise import as_it_looks
from pannine.rules.sequence import deal_draws, deal_opening

PACES = (2.0, 1.0, 0.6, 0.3)  # seconds a card
_CARDS_IN_A_DRILL = 20
_ROUNDS_IN_A_DRILL = 8
_ANSWER = re.compile(r"[-+]?[0-9]{1,5}(\.[0-9]{1,2})?")
_SPELLING = str.maketrans("\u2212\u2013,", "--.", " ")


class CountNow(NamedTuple):
    """The shoe's counts, by the cards that the player has seen."""

    running: int
    true: Fraction  # by the decks shown
    exact_true: Fraction
    decks_unseen: Fraction  # as shown

    @classmethod
    def at(cls, table: Table, count: Count) -> "CountNow":
        """The counts for the next card, which start again from 0 once a shuffle is next."""
        full, game = table.live.shoe.full, table.game
        unseen = full if table.live.retired else table.unseen()
        running = count.running(full, unseen)
        shown, exact = true_counts(game, running, unseen.size)
        return cls(running, shown, exact, decks_shown(game, unseen.size))

    def accepts_true(self, answer: Fraction) -> bool:
        """Whether an answer is the true count, rounded up, down or towards zero."""
        return min(abs(answer - self.true), abs(answer - self.exact_true)) < 1


class Drill(NamedTuple):
    """What is flashed, one after another: single cards, or both hands of whole rounds."""

    flashes: list[tuple[Hand, ...]]

    @classmethod
    def deal(cls, game: Game, source: Random, *, rounds: bool) -> "Drill":
        """Deal a drill from a shoe of its own, so that the table's count is left alone."""
        needed = max(_CARDS_IN_A_DRILL, _ROUNDS_IN_A_DRILL * game.longest_round)
        decks = max(game.default_decks, -(-needed // len(game.deck)))
        cards = source.sample(game.deck * decks, needed)
        if not rounds:
            return cls([((card,),) for card in cards[:_CARDS_IN_A_DRILL]])
        return cls(
            [
                deal_draws(
                    game, lambda *_: cards.pop(), *deal_opening(game, lambda *_: cards.pop())
                )
                for _ in range(_ROUNDS_IN_A_DRILL)
            ]
        )

    def cards(self) -> Hand:
        """Every card that is flashed, in order."""
        return tuple(card for hands in self.flashes for hand in hands for card in hand)

    def running(self, count: Count) -> int:
        """The running count of all the cards flashed."""
        return sum(count.tag(card.rank) for card in self.cards())


def hands_to_count(scene: Scene) -> list[Hand]:
    """Every hand on the felt, face-up cards only; none once its shoe is finished."""
    if scene.last_round and scene.state == "betting":
        return []
    own = [seat.cards for seat in scene.seats if seat.cards]
    return [face_up(cards) for cards in (*(own or [scene.player]), scene.dealer)]


def read_answer(text: str) -> Fraction | None:
    """A count with or without its sign; None if it is not one."""
    plain = as_it_looks(text).translate(_SPELLING)
    return Fraction(plain) if _ANSWER.fullmatch(plain) else None


def pressed(text: str, key: str) -> str:
    """An answer after one press on the keypad: a digit, `sign` or `erase`."""
    if key == "sign":
        return text[1:] if text[:1] in {"-", "\u2212"} else "\u2212" + text.removeprefix("+")
    return text[:-1] if key == "erase" else text + key
