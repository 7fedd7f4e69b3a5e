"""A class: everyone makes one bet for so many rounds, each from shoes of their own."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pannine.modes.scripted import Scripted
from pannine.play.state import Act, Prompt, Status, TableState
from pannine.rules.bets import Stakes
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import parse_whole

MOST_ROUNDS = 100  # that a student plays
LONGEST_NAME = 40


class Lesson(NamedTuple):
    """What a class's link asks of each student, with its keys `bet` and `class`."""

    bet: str
    rounds: int

    @classmethod
    def typed(cls, game: Game, keys: Mapping[str, str]) -> "Lesson":
        """The lesson that a link's keys describe."""
        bet = game.bet_named(keys["bet"]) if "bet" in keys else game.headline_bet
        return cls(bet.key, parse_whole(keys["class"], tr("Rounds"), 1, MOST_ROUNDS))

    def pairs(self) -> dict[str, str]:
        """The link keys that `typed` reads back."""
        return {"bet": self.bet, "class": str(self.rounds)}

    def stakes(self, game: Game) -> Stakes:
        """The stakes of every round: the bet and any required ones, at their minimum."""
        return {**game.least_stakes, self.bet: game.bet[self.bet].minimum}


@dataclass
class Student(Scripted):
    """One student's part in a lesson. It is played by basic strategy, as the teacher's chart is."""

    key = "lesson"

    lesson: Lesson
    name: str  # a `student_key`; empty until they have given one
    net: int = 0  # on the lesson's bet alone

    @classmethod
    def typed(cls, game: Game, keys: Mapping[str, str]) -> "Student":
        """A student at the start of the lesson that a link's keys describe."""
        name = student_key(keys["student"]) if keys.get("student") else ""
        return cls(Lesson.typed(game, keys), name)

    @classmethod
    def load(cls, saved: Field, table: TableState) -> "Student":
        """The mode that `saved` wrote."""
        student = cls.typed(table.game, cls.saved_pairs(saved))
        student.net = saved["net"].signed()
        return student

    def saved(self) -> dict[str, object]:
        return {"keys": self.pairs(), "net": self.net}

    def pairs(self) -> dict[str, str]:
        return self.lesson.pairs() | {"student": self.name}

    def why_over(self, table: TableState) -> str | None:
        if not self.name:
            return tr("Give your number or name first.")
        done = table.rounds >= self.lesson.rounds
        return tr("That was your last round. Tell your teacher the result.") if done else None

    def stakes(self, table: TableState) -> Stakes:
        return self.lesson.stakes(table.game)

    def refusal(self, table: TableState, act: Act) -> str | None:
        if act is Act.DEPART:
            return tr("Your teacher's chart assumes basic strategy, so follow it.")
        return super().refusal(table, act)

    def after_round(self, table: TableState) -> None:
        self.net += self.net_on(self.lesson.bet, table)
        super().after_round(table)

    def prompt(self, _table: TableState) -> Prompt | None:
        return None if self.name else Prompt("open-student", tr("Join the class"))

    def status(self, table: TableState) -> Status:
        name = " · ".join(filter(None, [self.name, tr(table.game.bet[self.lesson.bet].name)]))
        return self.progress(table, name, self.lesson.rounds, self.net)


def student_key(name: str) -> str:
    """A name in the one form that all its spellings share: `Zoë  Li` is `zoe li`, and `07` is `7`.

    Links must deal the same cards for ever, so this can never change.
    """
    letters = unicodedata.normalize("NFKD", name).casefold().replace("đ", "d")
    # Only the accents of Latin letters go: other scripts' marks tell names apart.
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and c not in "'’ʼ")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in kept).split()
    key = " ".join(word.lstrip("0") or "0" if word.isdigit() else word for word in words)
    if not key or len(name.strip()) > LONGEST_NAME:
        raise InputError(
            tr("A student is a number, or a name of at most {most} characters.", most=LONGEST_NAME)
        )
    return key


def student_seed(seed: str, name: str) -> str:
    """The seed of a student's table, in the class whose link has `seed`."""
    return f"{seed}/{student_key(name)}"
