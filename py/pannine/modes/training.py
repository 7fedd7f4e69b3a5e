"""Training in a card count: the count, and how well the player keeps it and bets by it."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.card_count import Count, parse_tags, parse_trigger, spell_tags, true_count
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import nearest
from pannine.play.house import MICRO, NotAllowedError
from pannine.play.state import Act, Mode, TableState
from pannine.play.table import Table
from pannine.rules.bets import Stakes
from pannine.rules.errors import InputError, quote
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.setup import Setup

MARKS_CAP = 20
_FIRST_QUESTION = 3  # rounds in
_GAPS = (4, 7, 3, 6, 5)  # rounds between questions: uneven, so that none is seen coming


def decks_shown(game: Game, unseen: int) -> Fraction:
    """The decks unseen as the trainer shows them: to a tenth, and never none."""
    return Fraction(max(1, nearest(Fraction(10 * unseen, len(game.deck)))), 10)


def true_counts(game: Game, running: int, unseen: int) -> tuple[Fraction, Fraction]:
    """The true count by the decks shown, and by the exact cards. A player may go by either."""
    return running / decks_shown(game, unseen), true_count(game, running, max(1, unseen))


class Counted(NamedTuple):
    """A bet, and the count that says when to make it."""

    bet: str
    tags: tuple[int, ...]
    trigger: int

    @property
    def system(self) -> Count:
        """The tags and the trigger, as a card count."""
        return Count(self.tags, self.trigger)

    def __str__(self) -> str:
        """The text `BET:TAGS:TRIGGER`, as a link and a save have it."""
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

    @classmethod
    def load(cls, saved: Field, game: Game) -> "BetMark":
        """The mark that `_asdict` gave."""
        return cls(
            round=saved["round"].whole(1),
            bet=saved["bet"].choice(game.bet),
            stake=saved["stake"].whole(),
            made=saved["made"].flag(),
            called_for=saved["called_for"].flag(),
            running=saved["running"].signed(),
            unseen=saved["unseen"].whole(1),
            value=saved["value"].signed(),
        )

    @property
    def cost(self) -> int:
        """What not following the count cost, in millionths of a cent; negative if that paid."""
        return (self.called_for - self.made) * self.stake * self.value

    def true(self, game: Game, trigger: int) -> Fraction:
        """The true count by which the bet was judged."""
        shown, exact = true_counts(game, self.running, self.unseen)
        return exact if (shown >= trigger) != self.called_for == (exact >= trigger) else shown

    @property
    def mistake(self) -> bool:
        """Whether the player and the count disagreed."""
        return self.made != self.called_for


@dataclass
class TrainingTotals:
    """How well the player has counted and bet so far. Amounts are millionths of a cent."""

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
    possible: int = 0  # that of making the counted bet whenever it had the edge


@dataclass
class Training(Mode):
    """Practice in one count at one of a table's games. Its totals outlast a change of count."""

    key = "training"

    game: str
    counted: Counted
    active: bool = True
    show_tags: bool = True
    ask_at: int = _FIRST_QUESTION  # of `totals.rounds`
    usual_stake: int = 0  # the last on the counted bet
    totals: TrainingTotals = field(default_factory=TrainingTotals)
    marks: list[BetMark] = field(default_factory=list)

    @classmethod
    def going_on(cls, table: TableState) -> "Training | None":
        """The table's training, if it is active at the game being played."""
        training = table.mode(cls)
        return training if training and training._applies(table) else None

    def _applies(self, table: TableState) -> bool:
        return self.active and self.game == table.game_key

    @classmethod
    def load(cls, saved: Field, table: TableState) -> "Training":
        """The mode that `saved` wrote."""
        game, text = table.games[saved["game"].choice(table.games)].game, saved["counted"].text()
        try:
            counted = Counted.parse(game, text)
        except InputError:
            saved["counted"].refuse("is not a count")
        sums = saved["totals"]
        totals = {
            name: sums[name].signed() if name in {"cost", "won"} else sums[name].whole()
            for name in vars(TrainingTotals())
        }
        return cls(
            game=game.key,
            counted=counted,
            active=saved["active"].flag(),
            show_tags=saved["show_tags"].flag(),
            ask_at=saved["ask_at"].whole(),
            usual_stake=saved["usual_stake"].whole(),
            totals=TrainingTotals(**totals),
            marks=[BetMark.load(mark, game) for mark in saved["marks"].items(MARKS_CAP)],
        )

    def refusal(self, table: TableState, act: Act) -> str | None:
        refused = act is Act.DEAL_SEVERAL and self._applies(table)
        return tr("This table deals one round at a time.") if refused else None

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
        """Keep the stake that version 2 of the save assumed before any was made: the maximum."""
        bet = game.bet[self.counted.bet]
        if self.totals.possible and not self.usual_stake:
            self.usual_stake = bet.maximum - (bet.minimum if bet.required else 0)

    def _restake(self, stake: int, before: int) -> None:
        """The perfect counter bets one stake throughout, so the total follows the player's."""
        self.totals.possible = self.totals.possible * stake // before
        self.usual_stake = stake

    def saved(self) -> dict[str, object]:
        marks = [mark._asdict() for mark in self.marks]
        return vars(self) | {
            "counted": str(self.counted),
            "totals": vars(self.totals),
            "marks": marks,
        }

    def before_round(self, table: TableState, stakes: Stakes) -> None:
        """Judge the stakes against the count, and against their exact edges."""
        if not self._applies(table):
            return
        game, unseen, totals, counted = table.game, table.unseen(), self.totals, self.counted
        priced = tally_round(game, unseen).price(game, table.jackpot)
        running = counted.system.running(table.live.shoe.full, unseen)
        totals.rounds += 1
        for bet in game.bets:
            ours = bet.key == counted.bet
            if bet in game.main_bets and not ours:
                continue
            stake = stakes.get(bet.key, 0) - (bet.minimum if bet.required else 0)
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
        totals.won += mark.stake * mark.value if mark.made else 0
        self.marks = [*self.marks, mark][-MARKS_CAP:]

    @property
    def question_due(self) -> bool:
        """Whether it is time to ask for the count."""
        return self.totals.rounds >= self.ask_at

    def put_off_question(self) -> None:
        """Ask no question until some more rounds have been dealt."""
        rounds = self.totals.rounds
        self.ask_at = rounds + _GAPS[(rounds + self.totals.questions) % len(_GAPS)]

    def note_answers(self, *, running_right: bool, true_right: bool) -> None:
        """Add the answers to one question to the totals."""
        self.totals.questions += 1
        self.totals.running_right += running_right
        self.totals.true_right += true_right
        self.put_off_question()

    def note_drill(self, *, right: bool) -> None:
        """Add a speed drill to the totals."""
        self.totals.drills += 1
        self.totals.drills_right += right


def can_train(table: TableState, setup: Setup) -> bool:
    """Whether a count for this setup can begin at a table: one just like it, with a whole shoe."""
    state = table.games.get(setup.game.key)
    if state is None or table.deciding or (state.live.shoe.dealt and not state.live.retired):
        return False
    return state.setup.same_table(setup)


def take_up_training(table: Table, training: Training, setup: Setup) -> None:
    """Go on at this table with a count that was begun at another, which had this setup."""
    if not can_train(table, setup):
        raise NotAllowedError(tr("That count is for another table, or needs a new shoe."))
    table.switch_game(training.game)
    earlier = table.mode(Training)
    table.result_on_view = False
    table.modes = [
        *(mode for mode in table.modes if mode is not earlier),
        training.carried_to(earlier),
    ]
