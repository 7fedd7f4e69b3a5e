"""A class: everyone makes one bet for so many rounds, each from shoes of their own."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from pannine.rules.bets import Stakes
from pannine.rules.errors import InputError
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
        """From a link's keys."""
        bet = game.bet_named(keys["bet"]) if "bet" in keys else game.headline_bet
        return cls(bet.key, parse_whole(keys["class"], tr("Rounds"), 1, MOST_ROUNDS))

    def pairs(self) -> dict[str, str]:
        """The keys that `typed` takes back."""
        return {"bet": self.bet, "class": str(self.rounds)}

    def stakes(self, game: Game) -> Stakes:
        """Of every round: the bet and any required ones, at their minimum."""
        return {**game.least_stakes, self.bet: game.bet[self.bet].minimum}


def student_key(name: str) -> str:
    """The same however a name is typed: `Zoë  Li` is `zoe li`, and `07` is `7`.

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
