"""A plan places a table's bets for it: a betting system being watched, or a class's lesson."""

from collections.abc import Mapping
from dataclasses import dataclass

from pannine.modes.classroom import Lesson, student_key
from pannine.play.rounds import Round
from pannine.play.totals import Totals
from pannine.rules.bets import Stakes
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable
from pannine.rules.systems import MAX_ROUNDS, Ending, Position, SystemPlay

_ENDINGS = {
    Ending.REACHED: translatable("The evening is over: the system reached its goal."),
    Ending.BROKE: translatable("The evening is over: the system is broke."),
    Ending.STOPPED: translatable("The evening is over: the system reached its stop-loss."),
}


def _net_on(bet: str, played: Round) -> int:
    return sum(payout.net for payout in played.payouts if payout.bet.key == bet)


@dataclass
class SystemPlan:
    """An evening of a system, and how far it has got."""

    play: SystemPlay
    position: Position

    def pairs(self) -> dict[str, str]:
        """Its keys in a link."""
        return self.play.pairs()

    def progress(self) -> list[str | int]:
        """As a save has it."""
        return [self.position.bet, *self.position.memory]

    def resume(self, progress: list[Field]) -> None:
        """The inverse of `progress`."""
        bet = progress[0].choice([bet.key for bet in self.play.bets])
        memory = tuple(number.whole() for number in progress[1:])
        if steps := self.play.system.steps:
            progress[1].whole(0, len(steps) - 1)
        self.position = Position(bet, memory)

    def why_over(self, totals: Totals) -> str | None:
        """Why it has no round to bet on."""
        if ending := self.play.ending(self.position, totals.net):
            return tr(_ENDINGS[ending])
        return tr("The evening is over.") if totals.rounds >= self.play.rounds else None

    def stakes(self, totals: Totals) -> Stakes:
        """Of the next round."""
        return self.play.stakes(self.position, totals.net)

    def standing(self, totals: Totals) -> tuple[str, int, int]:
        """What it is called, its rounds in all, and its result so far."""
        return tr(self.play.system.name), self.play.rounds, totals.net

    def note(self, played: Round) -> None:
        """Move on after a round."""
        position = self.position
        self.position = self.play.after(position, _net_on(position.bet, played), played.winner)


@dataclass
class ClassPlan:
    """One student's part in a lesson."""

    game: Game
    lesson: Lesson
    student: str  # empty until they have said
    net: int = 0  # on the lesson's bet alone

    def pairs(self) -> dict[str, str]:
        """Its keys in a link."""
        return self.lesson.pairs() | {"student": self.student}

    def progress(self) -> list[str | int]:
        """As a save has it."""
        return [self.lesson.bet, self.net]

    def resume(self, progress: list[Field]) -> None:
        """The inverse of `progress`."""
        self.net = progress[1].signed()

    def why_over(self, totals: Totals) -> str | None:
        """Why it has no round to bet on."""
        if not self.student:
            return tr("Give your number or name first.")
        done = totals.rounds >= self.lesson.rounds
        return tr("That was your last round. Tell your teacher the result.") if done else None

    def stakes(self, _totals: Totals) -> Stakes:
        """Of every round."""
        return self.lesson.stakes(self.game)

    def standing(self, _totals: Totals) -> tuple[str, int, int]:
        """What it is called, its rounds in all, and its result so far."""
        name = filter(None, [self.student, tr(self.game.bet[self.lesson.bet].name)])
        return " · ".join(name), self.lesson.rounds, self.net

    def note(self, played: Round) -> None:
        """Add a round."""
        self.net += _net_on(self.lesson.bet, played)


Plan = SystemPlan | ClassPlan


def read_plan(game: Game, keys: Mapping[str, str], buy_in: int) -> Plan:
    """At its start, from keys among which is `class` or `system`."""
    if "class" in keys:
        student = student_key(keys["student"]) if keys.get("student") else ""
        return ClassPlan(game, Lesson.typed(game, keys), student)
    play = SystemPlay.typed(game, keys, buy_in)
    return SystemPlan(play, play.start)


def load_plan(saved: Field, game: Game, buy_in: int) -> Plan:
    """From a save's `plan`."""
    plan = read_plan(game, {key: v.text() for key, v in saved["keys"].members().items()}, buy_in)
    progress = saved["progress"].items(2 * MAX_ROUNDS)
    if len(progress) < 2:
        saved["progress"].refuse("is cut short")
    plan.resume(progress)
    return plan
