"""Training in a card count: the count, and how well the player keeps it and bets by it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.card_count import Count, parse_tags, parse_trigger, spell_tags, true_count
from pannine.odds.figures import nearest
from pannine.odds.tally import BetOdds
from pannine.play.house import MICRO
from pannine.rules.bets import Stakes
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr

MARKS_CAP = 20
_FIRST_QUESTION = 3  # rounds in
_GAPS = (4, 7, 3, 6, 5)  # rounds between questions: uneven, so that none is seen coming


def decks_shown(game: Game, unseen: int) -> Fraction:
    """The decks unseen as the trainer shows them: to a tenth, and never none."""
    return Fraction(max(1, nearest(Fraction(10 * unseen, len(game.deck)))), 10)


def true_counts(game: Game, running: int, unseen: int) -> tuple[Fraction, Fraction]:
    """By the decks shown, and by the exact cards. A player who goes by either is right."""
    return running / decks_shown(game, unseen), true_count(game, running, max(1, unseen))


class Counted(NamedTuple):
    """A bet, and the count that says when to make it."""

    bet: str
    tags: tuple[int, ...]
    trigger: int

    @property
    def system(self) -> Count:
        """The count."""
        return Count(self.tags, self.trigger)

    def __str__(self) -> str:
        """As a link and a save have it."""
        return f"{self.bet}:{spell_tags(self.tags)}:{self.trigger}"

    @classmethod
    def parse(cls, game: Game, text: str) -> "Counted":
        """Read `BET:TAGS:TRIGGER`."""
        bet, *rest = (part.strip() for part in text.split(":"))
        if len(rest) != 2:
            raise InputError(tr("The link's count is not a bet, ten tags and a trigger."))
        if bet not in game.bet:
            raise InputError(
                tr("{game} has no bet called {bet}.", game=tr(game.name), bet=quote(bet))
            )
        return cls(bet, parse_tags(rest[0]), parse_trigger(rest[1]))


class BetMark(NamedTuple):
    """A side bet that was made, or that the count called for."""

    round: int
    bet: str
    stake: int  # cents beyond what every round needs; for a bet missed, what is usually staked
    made: bool
    called_for: bool
    running: int
    unseen: int
    value: int  # the exact expected result per unit staked, in millionths

    @property
    def cost(self) -> int:
        """Of not following the count, in millionths of a cent. It is negative if that paid."""
        return (self.called_for - self.made) * self.stake * self.value

    def true(self, game: Game, trigger: int) -> Fraction:
        """The true count by which it was judged."""
        shown, exact = true_counts(game, self.running, self.unseen)
        return exact if (shown >= trigger) != self.called_for == (exact >= trigger) else shown

    @property
    def mistake(self) -> bool:
        """Whether the player and the count disagreed."""
        return self.made != self.called_for


@dataclass
class TrainingTotals:
    """Amounts are millionths of a cent."""

    questions: int = 0
    running_right: int = 0
    true_right: int = 0
    drills: int = 0
    drills_right: int = 0
    rounds: int = 0
    bets_right: int = 0  # made when the count called for them
    bets_missed: int = 0
    bets_needless: int = 0
    cost: int = 0  # of those missed and needless
    won: int = 0  # the exact expected result of the side bets made
    possible: int = (
        0  # that of making the counted bet, at `Training.stake`, whenever it had the edge
    )


@dataclass
class Training:
    """It applies at one game, and its totals outlast a change of count."""

    game: str
    counted: Counted
    active: bool = True
    show_tags: bool = True
    ask_at: int = _FIRST_QUESTION  # of `totals.rounds`
    usual_stake: int = 0  # the last on the counted bet
    totals: TrainingTotals = field(default_factory=TrainingTotals)
    marks: list[BetMark] = field(default_factory=list)

    def carried_to(self, earlier: "Training | None") -> "Training":
        """This count at another table, which keeps the totals of its own `earlier` training."""
        totals = earlier.totals if earlier else TrainingTotals()
        ask_at = totals.rounds + _FIRST_QUESTION
        carried = replace(self, active=True, ask_at=ask_at, totals=totals, marks=[])
        if earlier and earlier.usual_stake:
            carried.usual_stake = earlier.usual_stake
            carried._restake(self.usual_stake or earlier.usual_stake, earlier.usual_stake)
        return carried

    def stake(self, game: Game) -> int:
        """What a bet by the count is taken to be: the last one made, or else the least."""
        return self.usual_stake or game.bet[self.counted.bet].minimum

    def keep_old_stake(self, game: Game) -> None:
        """Version 2 of the save priced the bets before a player's first at the maximum."""
        bet = game.bet[self.counted.bet]
        if self.totals.possible and not self.usual_stake:
            self.usual_stake = bet.maximum - bet.minimum * bet.required

    def _restake(self, stake: int, before: int) -> None:
        """The perfect counter bets one stake throughout, so the total follows the player's."""
        self.totals.possible = self.totals.possible * stake // before
        self.usual_stake = stake

    def saved(self) -> dict[str, object]:
        """As a save has it."""
        marks = [mark._asdict() for mark in self.marks]
        return vars(self) | {
            "counted": str(self.counted),
            "totals": vars(self.totals),
            "marks": marks,
        }

    def mark_stakes(
        self,
        game: Game,
        stakes: Stakes,
        priced: Mapping[str, BetOdds],
        shoe: tuple[Composition, Composition],
    ) -> None:
        """Judge the stakes as a round begins. `shoe` is the full one and its unseen cards."""
        totals, counted, (full, unseen) = self.totals, self.counted, shoe
        running = counted.system.running(full, unseen)
        totals.rounds += 1
        for bet in game.bets:
            ours = bet.key == counted.bet
            if bet in game.main_bets and not ours:
                continue
            stake = stakes.get(bet.key, 0) - bet.minimum * bet.required
            value = round(priced[bet.key].ev * MICRO)
            made = stake > 0
            calls = {true >= counted.trigger for true in true_counts(game, running, unseen.size)}
            called_for = ours and (made if made in calls else not made)
            if ours:
                if made:
                    self._restake(stake, self.stake(game))
                stake = self.stake(game)
                totals.possible += stake * max(0, value)
            if made or called_for:
                figures = (running, unseen.size, value)
                self._note(BetMark(totals.rounds, bet.key, stake, made, called_for, *figures))

    def _note(self, mark: BetMark) -> None:
        totals = self.totals
        totals.bets_right += not mark.mistake
        totals.bets_missed += not mark.made
        totals.bets_needless += not mark.called_for
        totals.cost += mark.cost
        totals.won += mark.made * mark.stake * mark.value
        self.marks = [*self.marks, mark][-MARKS_CAP:]

    @property
    def question_due(self) -> bool:
        """Whether it is time to ask for the count."""
        return self.totals.rounds >= self.ask_at

    def put_off_question(self) -> None:
        """Until some more rounds have been dealt."""
        rounds = self.totals.rounds
        self.ask_at = rounds + _GAPS[(rounds + self.totals.questions) % len(_GAPS)]

    def note_answers(self, *, running_right: bool, true_right: bool) -> None:
        """Count a question."""
        self.totals.questions += 1
        self.totals.running_right += running_right
        self.totals.true_right += true_right
        self.put_off_question()

    def note_drill(self, *, right: bool) -> None:
        """Count a speed drill."""
        self.totals.drills += 1
        self.totals.drills_right += right
