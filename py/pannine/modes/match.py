"""A match: so many rounds from equal bankrolls, played on one device or each on their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from pannine.modes.contest import Contest, Result, load_contest
from pannine.play.names import SIMULATED, UNNAMED
from pannine.play.state import Act, Prompt, Status, TableState
from pannine.rules.errors import InputError, quote
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.language import tr

MOST_MATCH_ROUNDS = 200
ALL_SEATS = "all"


@dataclass
class Match(Contest):
    """Every seat is dealt to in every round, so all see the same hands whatever anyone does."""

    key = "match"
    deals_every_seat = True

    rounds: int
    seat_chosen: bool = True  # False until one of several people has said which seat is theirs

    @classmethod
    def load(cls, saved: Field, _table: TableState) -> "Match":
        """The mode that `saved` wrote."""
        rounds = saved["rounds"].whole(1, MOST_MATCH_ROUNDS)
        return cls(rounds, saved["seat_chosen"].flag(), **load_contest(saved))

    def saved(self) -> dict[str, object]:
        return vars(self) | super().saved()

    def is_over(self, table: TableState) -> bool:
        return table.rounds >= self.rounds

    def own_results(self, table: TableState) -> list[Result]:
        return [
            Result(seat.label if seat.habit else seat.name, seat.totals.net, self.attempt)
            for seat in table.seats
            if not seat.absent
        ]

    def refusal(self, table: TableState, act: Act) -> str | None:
        if act in {Act.DEAL, Act.STAKE}:
            if not self.seat_chosen:
                return tr("Choose your seat first.")
            return tr("The match is over.") if self.is_over(table) else None
        if act is Act.REBUY:
            return tr("A match has no rebuy.")
        if act is Act.COACH:
            return tr("A match has no coach.")
        return (
            None
            if act is Act.DEPART
            else tr("A match is the same for everyone, so it cannot be changed.")
        )

    def prompt(self, table: TableState) -> Prompt | None:
        if not self.seat_chosen:
            return Prompt("open-match", tr("Choose your seat"))
        return super().prompt(table)

    def status(self, table: TableState) -> Status:
        played = tr("{played} of {rounds} rounds played.", played=table.rounds, rounds=self.rounds)
        if self.attempt > 1:
            return Status(tr("Attempt {number}.", number=self.attempt), played)
        return Status(tr("Match."), played)


def why_no_match(game: Game) -> str | None:
    """Why a game cannot be played as a match; None if it can."""
    if game.player.chooses and game.for_several_hands is None:
        return tr(
            "{game} has no matches: its dealer's cards depend on a player's choice.",
            game=tr(game.name),
        )
    return None


def parse_match_seat(text: str, seats: Sequence[str]) -> str:
    """`ALL_SEATS`, or the number from 1 of a person's seat, which may be given by its name."""
    people = {
        str(n): (name or UNNAMED).casefold() for n, name in enumerate(seats, 1) if name != SIMULATED
    }
    wanted = " ".join(text.casefold().split())
    if wanted == ALL_SEATS or wanted in people:
        return wanted
    for number, name in people.items():
        if name == wanted:
            return number
    raise InputError(
        tr(
            "The seat must be all or one of {seats}, not {text}.",
            seats=", ".join(people),
            text=quote(text),
        )
    )
