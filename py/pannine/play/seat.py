"""A seat: who is in it, their money and chips, and what they have played."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pannine.play.coach import Accuracy, Decision
from pannine.play.habits import Habit
from pannine.play.house import HISTORY_CAP, UNDO_CAP
from pannine.play.rarity import HeldHand, held_hand
from pannine.play.rounds import Round
from pannine.play.totals import Expectation, Totals
from pannine.rules.bets import Stakes
from pannine.rules.language import tr
from pannine.rules.systems import Memory


class Chips(NamedTuple):
    """A seat's stakes in one game, and the earlier ones that Undo goes back to."""

    stakes: Stakes
    undo: list[Stakes]


@dataclass
class Sitting:
    """A person's time at the table, from sitting down to leaving."""

    start: Totals = field(default_factory=Totals)  # the seat's totals when it began
    best: HeldHand | None = None
    over: bool = False  # it stays on record until the seat's next round begins another


@dataclass
class Seat:
    """A person or a simulated player, with a bankroll, chips and a history of their own."""

    bankroll: int
    name: str = ""  # empty for a simulated player, and for a person who has given none
    habit: Habit | None = None  # of a simulated player
    memory: Memory = ()  # of its habit's system
    absent: bool = False  # a friend who plays this match on another device
    stakes: Stakes = field(default_factory=dict)  # in the game being played
    undo: list[Stakes] = field(default_factory=list)
    other_chips: dict[str, Chips] = field(default_factory=dict)  # by game
    history: list[Round] = field(default_factory=list)
    totals: Totals = field(default_factory=Totals)
    accuracy: Accuracy = field(default_factory=Accuracy)
    review: Decision | None = None  # of its hand in the last round, if that had a decision
    sitting: Sitting = field(default_factory=Sitting)

    @property
    def is_played_here(self) -> bool:
        """Whether a person at this device makes the seat's bets and decisions."""
        return not (self.habit or self.absent)

    @property
    def label(self) -> str:
        """What the seat is called on the felt."""
        return tr(self.habit.name) if self.habit else self.name or tr("You")

    @property
    def sitting_totals(self) -> Totals:
        """The totals since sitting down."""
        return self.totals.since(self.sitting.start)

    def round_numbered(self, number: int) -> Round | None:
        """The seat's part in one of the table's rounds; None if it sat out or has forgotten it."""
        for played in reversed(self.history):
            if played.number <= number:
                return played if played.number == number else None
        return None

    def restake(self, stakes: Stakes) -> None:
        """Change the stakes, in a way that can be undone."""
        if stakes != self.stakes:
            self.undo = [*self.undo, self.stakes][-UNDO_CAP:]
            self.stakes = stakes

    def swap_chips(self, old_game: str, new_game: str) -> None:
        """Put one game's chips away, and bring out those that were left at another."""
        if self.is_played_here and (self.stakes or self.undo):
            self.other_chips[old_game] = Chips(self.stakes, self.undo)
        self.stakes, self.undo = self.other_chips.pop(new_game, Chips({}, []))

    def note_round(self, played: Round, expected: Expectation | None) -> None:
        """Add a finished round to the history, the totals and the sitting, or to the system."""
        self.bankroll = played.bankroll
        self.history = [*self.history[1 - HISTORY_CAP :], played]
        if self.sitting.over:
            self.sitting = Sitting(replace(self.totals, curve=[]))
        self.totals.add(played, expected)
        if self.habit:
            main = self.habit.main_bet(played.game)
            if net := sum([paid.net for paid in played.payouts if paid.bet is main]):
                self.memory = self.habit.system.after(self.memory, net > 0)
        elif held := held_hand(played):
            best = self.sitting.best
            self.sitting.best = held if best is None or held.one_in > best.one_in else best
