"""The round's state machine. An action either happens whole or raises and changes nothing."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from pannine.modes.days import DAY_ROUNDS, DayResult
from pannine.modes.training import Training
from pannine.odds.enumeration import tally_round
from pannine.play.chips import chips_for
from pannine.play.coach import Accuracy, Decision, advise, pick_of
from pannine.play.house import (
    BUY_IN,
    FREE_ROUNDS,
    HISTORY_CAP,
    MICRO,
    RETIRED_SHOES_CAP,
    UNDO_CAP,
    NotAllowedError,
)
from pannine.play.pending_odds import odds_at_hand, pending_bets
from pannine.play.preferences import Preferences
from pannine.play.rounds import Round
from pannine.play.seat import RetiredShoe, Seat, shuffle
from pannine.play.totals import Totals, expectation
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.sequence import action_taken, deal_draws, deal_opening
from pannine.rules.settlement import settle, stakes_fault
from pannine.rules.setup import Setup

if TYPE_CHECKING:
    from pannine.modes.plans import Plan


class Challenge(NamedTuple):
    """A friend's result in this table's first shoe of `game`."""

    game: str
    rounds: int
    to_beat: int
    result: int | None = None  # once that shoe is retired


@dataclass
class Table:
    """One player's bankroll, a seat at every game, and everything that is remembered."""

    seed: str  # every shoe's key comes from it
    seats: dict[str, Seat]
    game_key: str
    bankroll: int = BUY_IN
    buy_in: int = BUY_IN  # the first bankroll, and what a rebuy adds
    deciding: bool = False  # the opening cards are out and the table waits for the player
    history: list[Round] = field(default_factory=list)
    result_on_view: bool = False
    review: Decision | None = None  # of the last round, if it had a decision
    retired: list[RetiredShoe] = field(default_factory=list)
    challenge: Challenge | None = None
    day: str | None = None  # the date, where this table is Today's shoe
    attempt: int = 1  # at that day's shoe
    rival: DayResult | None = None  # a friend's result on that day
    totals: Totals = field(default_factory=Totals)
    accuracy: Accuracy = field(default_factory=Accuracy)
    preferences: Preferences = field(default_factory=Preferences)
    training: Training | None = None
    plan: "Plan | None" = None  # it places the bets

    @classmethod
    def new(cls, seed: str, game_key: str = OPENING_GAME.key) -> "Table":
        """A table of the built-in games at which nothing has been played."""
        return cls(
            seed, {key: Seat.new(Setup.usual(game), seed) for key, game in GAMES.items()}, game_key
        )

    @property
    def seat(self) -> Seat:
        """The seat of the game being played."""
        return self.seats[self.game_key]

    @property
    def game(self) -> Game:
        """The game being played."""
        return self.seat.game

    @property
    def jackpot(self) -> int:
        """Of the game being played."""
        return self.seat.jackpot

    @property
    def chip(self) -> int:
        """The one chosen or, where this table has no such chip, its minimum."""
        chosen = self.preferences.chip
        return chosen if chosen in chips_for(self.game) else self.game.limits[0]

    @property
    def _shortfall(self) -> int:
        least = sum(self.game.least_stakes.values()) or self.game.headline_bet.minimum
        return least - self.bankroll

    @property
    def broke(self) -> bool:
        """Whether the bankroll cannot cover the minimum bet."""
        return not self.deciding and self._shortfall > 0

    @property
    def rebuy_size(self) -> int:
        """The fewest buy-ins that cover the minimum bet, in cents."""
        return -(-self._shortfall // self.buy_in) * self.buy_in

    @property
    def overstaked(self) -> bool:
        """Whether the standing bet is more than a bankroll that could cover a smaller one."""
        over = sum(self.seat.stakes.values()) > self.bankroll
        return over and not (self.deciding or self.broke or self.day_is_over)

    @property
    def has_hand_to_watch(self) -> bool:
        """Whether a link has chosen the next round's cards."""
        return self.seat.live.chosen is not None and not self.deciding

    @property
    def day_is_over(self) -> bool:
        """Whether Today's shoe has been played out."""
        return self.day is not None and self.totals.rounds >= DAY_ROUNDS

    @property
    def day_result(self) -> DayResult:
        """Of Today's shoe, so far."""
        return DayResult.of(self.history, self.totals, self.attempt)

    @property
    def coach(self) -> str:
        """One of `COACH_MODES`. Today's shoe is a contest, so there the coach is silent."""
        return "off" if self.day else self.preferences.coach

    @property
    def guided(self) -> bool:
        """Whether this game's first round has yet to be left behind."""
        return self.game_key not in self.preferences.taught

    @property
    def offers_squeeze(self) -> bool:
        """Once, beside the first result after the guide has had its say."""
        known = self.preferences.squeeze or self.preferences.squeeze_offered
        return self.result_on_view and not (known or self.guided or self.live_training or self.plan)

    @property
    def altered_games(self) -> list[Game]:
        """Those whose pays or jackpot terms are not their files', as at a guest table."""
        return [seat.game for seat in self.seats.values() if seat.game.altered]

    @property
    def live_training(self) -> Training | None:
        """The training in a count, if it is going on at the game being played."""
        training = self.training
        return training if training and training.active and training.game == self.game_key else None

    def opening_hands(self) -> tuple[Hand, Hand]:
        """While deciding: the player's cards, and the dealer's, which are face down."""
        cards = iter(self.seat.live.shoe.last_dealt(2 * self.game.opening_cards))
        return deal_opening(self.game, lambda _side, _place: next(cards))

    def unseen(self) -> Composition:
        """The cards of the shoe in play that the player has not seen."""
        live = self.seat.live
        hidden = live.burn[1:] + (self.opening_hands()[1] if self.deciding else ())
        return live.shoe.composition().plus(hidden)

    # Between rounds

    def why_not_bet(self) -> str | None:
        """Why chips and settings cannot be touched just now."""
        if not self.deciding:
            return None
        if self.game.player.chooses:
            return tr("Finish this hand first: draw or stand.")
        return tr("Finish this hand first: pick your best cards.")

    def add_chip(self, bet: str, chip: int) -> None:
        """Put a chip on a spot. A bet of a fixed size takes that size, whatever the chip."""
        spot = self.game.bet.get(bet)
        if spot and spot.minimum == spot.maximum:
            chip = spot.minimum
        self._restake({**self.seat.stakes, bet: self.seat.stakes.get(bet, 0) + chip})

    def double(self) -> None:
        """Double every bet that is not of a fixed size."""
        _refuse(self.why_not_bet())
        bets, stakes = self.game.bet, self.seat.stakes
        doubled = {
            key: cents if bets[key].minimum == bets[key].maximum else 2 * cents
            for key, cents in stakes.items()
        }
        if doubled == stakes:
            raise NotAllowedError(tr("There is no bet to double."))
        self._restake(doubled)

    def clear(self) -> None:
        """Take every chip back."""
        self._restake({})

    def lower_bets(self) -> None:
        """Cut the standing bet down to the bankroll. Side bets give way first."""
        game, stakes = self.game, self.seat.stakes
        lowered = dict(game.least_stakes)
        for bet in sorted(game.bets, key=lambda bet: not bet.required):
            others = sum(cents for key, cents in lowered.items() if key != bet.key)
            cents = min(stakes.get(bet.key, 0), (self.bankroll - others) // DOLLAR * DOLLAR)
            if cents >= bet.minimum:
                lowered[bet.key] = cents
        self._restake(lowered)

    def undo(self) -> None:
        """Take back the last change to the chips."""
        _refuse(self.why_not_bet())
        if not self.seat.undo:
            raise NotAllowedError(tr("There is nothing to undo."))
        self.seat.stakes = self.seat.undo.pop()

    def rebuy(self) -> None:
        """Add to a bankroll that cannot cover the minimum bet."""
        _refuse(self.why_not_bet())
        _refuse(self._why_planned())
        if not self.broke:
            raise NotAllowedError(
                tr("A rebuy is for when the bankroll cannot cover the minimum bet.")
            )
        self.totals.rebuys += self.rebuy_size // self.buy_in
        self.bankroll += self.rebuy_size

    def switch_game(self, key: str) -> None:
        """Move to another game. Each keeps its shoe, its jackpot and its chips."""
        if key != self.game_key:
            _refuse(self.why_not_bet() or self._why_fixed())
            self._leave_round_behind()
            self.game_key = self.seats[key].game.key
            self.result_on_view = False

    def set_shoe(self, decks: int, cut: int, *, every_round: bool = False) -> None:
        """Change the decks, which takes a new shoe, or when the shoe is shuffled."""
        seat, live = self.seat, self.seat.live
        setup = seat.setup._replace(decks=decks, cut=cut, every_round=every_round)
        if setup == seat.setup:
            return
        _refuse(self.why_not_bet() or self._why_fixed())
        if self._open_challenge():
            raise NotAllowedError(tr("This shoe is a challenge: play it out before changing it."))
        setup.check()
        new_decks = setup.decks != seat.setup.decks
        if new_decks and live.chosen:
            live.chosen.check(seat.game, setup.decks)
        if new_decks or (live.rounds and setup.shuffles_at(live.shoe.left)):
            self._retire_shoe()
        seat.setup = setup
        if new_decks:
            self._open_shoe(road="")
            seat.live.chosen = live.chosen

    def end_shoe(self) -> None:
        """Retire the shoe early, so that it can be shared."""
        _refuse(self.why_not_bet())
        _refuse(self._why_fixed())
        if self.seat.live.retired or not self.seat.live.rounds:
            raise NotAllowedError(tr("No round has been dealt from this shoe yet."))
        self._retire_shoe()

    def can_train(self, setup: Setup) -> bool:
        """Whether a count for this setup can begin here: at the same table, with a whole shoe."""
        seat = self.seats.get(setup.game.key)
        if seat is None or self.deciding or (seat.live.shoe.dealt and not seat.live.retired):
            return False
        return seat.setup.same_table(setup)

    def train(self, training: Training, setup: Setup) -> None:
        """Take up a count that was begun at another table."""
        if not self.can_train(setup):
            raise NotAllowedError(tr("That count is for another table, or needs a new shoe."))
        self.switch_game(training.game)
        self.result_on_view = False
        self.training = training.carried_to(self.training)

    def prefer(self, name: str, value: object) -> None:
        """Change one of the player's preferences."""
        self.preferences = self.preferences._replace(**{name: value})  # type: ignore[arg-type]

    def skip_guide(self) -> None:
        """In every game."""
        self.prefer("taught", tuple(self.seats))

    def recall_guide(self) -> None:
        """In every game, beginning with this one's lesson, which needs the felt clear of cards."""
        self.prefer("taught", ())
        self.result_on_view = False

    def _leave_round_behind(self) -> None:
        if self.offers_squeeze:
            self.prefer("squeeze_offered", value=True)
        if self.result_on_view and self.guided:
            self.prefer("taught", (*self.preferences.taught, self.game_key))

    def _why_fixed(self) -> str | None:
        if self.day:
            return tr("Today's shoe is the same for everyone, so it cannot be changed.")
        return self._why_planned()

    def _why_planned(self) -> str | None:
        return tr("This table's link sets its game, its shoe and its bets.") if self.plan else None

    def _restake(self, stakes: Stakes) -> None:
        _refuse(self.why_not_bet() or stakes_fault(self.game, stakes, complete=False))
        _refuse((self._why_planned()) or self._why_unaffordable(stakes))
        seat = self.seat
        if stakes != seat.stakes:
            seat.undo = [*seat.undo, seat.stakes][-UNDO_CAP:]
            seat.stakes = stakes

    def _why_unaffordable(self, stakes: Stakes) -> str | None:
        staked = sum(stakes.values())
        if staked <= self.bankroll:
            return None
        return tr(
            "{staked} in bets is more than your bankroll of {bankroll}.",
            staked=dollars(staked),
            bankroll=dollars(self.bankroll),
        )

    # The round

    def why_not_deal(self) -> str | None:
        """Why a round cannot start. A game with no required bet may deal a free one."""
        if self.day_is_over:
            return tr("Today's shoe is over.")
        if self.plan and (reason := self.plan.why_over(self.totals)):
            return reason
        if self.broke and (self.game.required_bets or self.seat.stakes):
            return tr(
                "Your bankroll cannot cover the minimum bet: rebuy for {amount}.",
                amount=dollars(self.rebuy_size),
            )
        stakes = self.seat.stakes
        return (
            self.why_not_bet() or stakes_fault(self.game, stakes) or self._why_unaffordable(stakes)
        )

    def why_not_decide(self) -> str | None:
        """Why the player cannot draw or stand."""
        if not self.game.player.chooses:
            return tr("There is no choice to draw or stand in {game}.", game=tr(self.game.name))
        return (
            None if self.deciding else tr("Deal first: you draw or stand once your cards are up.")
        )

    def deal(self) -> None:
        """Take the stakes and deal, as far as the player's decision if there is one."""
        _refuse(self.why_not_deal())
        game, stakes = self.game, self.seat.stakes
        self._begin(stakes)
        if not (game.player.chooses or (game.best_cards and self.preferences.practice)):
            self._finish(stakes, None, None)

    @property
    def deals_free_rounds(self) -> bool:
        """Whether several rounds can go by at once: nothing is required, decided or contested."""
        game = self.game
        waits = game.required_bets or game.player.chooses or self.has_hand_to_watch
        return not (waits or self.day or self.plan or self._open_challenge() or self.live_training)

    def deal_free_rounds(self) -> None:
        """Deal `FREE_ROUNDS` with nothing staked, or as many as the shoe has left."""
        _refuse(self.why_not_bet())
        if not self.deals_free_rounds:
            raise NotAllowedError(tr("This table deals one round at a time."))
        for _ in range(FREE_ROUNDS):
            self._begin({})
            self._finish({}, None, None)
            if self.seat.live.retired and not self.seat.setup.every_round:
                break

    def watch(self) -> None:
        """Deal the hand that a link has chosen, as it was played, with nothing staked."""
        _refuse(self.why_not_bet())
        game, chosen = self.game, self.seat.live.chosen
        if chosen is None:
            raise NotAllowedError(tr("There is no hand to watch."))
        given = len(chosen.player) >= game.opening_cards
        self._begin({})
        self._finish({}, action_taken(game, chosen.player) if given else None, None)

    def decide(self, action: Action) -> None:
        """Draw or stand, after which the dealer plays and the bets are paid."""
        _refuse(self.why_not_decide())
        seat, hand, action = self.seat, self.opening_hands()[0], Action(action)
        decks, stakes = seat.setup.decks, seat.stakes
        advice = advise(seat.game, decks, self.unseen(), hand, stakes, seat.jackpot)
        self._finish(stakes, action, Decision(seat.game, hand, stakes, action, advice))

    def play_by_the_book(self) -> None:
        """Deal, or else finish the hand as basic strategy would."""
        if not self.deciding:
            self.deal()
        elif self.game.player.chooses:
            self.decide(self.game.basic_action(self.opening_hands()[0]))
        else:
            self._finish(self.seat.stakes, None, None)

    def follow_plan(self) -> None:
        """Put the plan's next bets on the felt, unless it is over."""
        if self.plan and not self.plan.why_over(self.totals):
            self.seat.stakes = self.plan.stakes(self.totals)

    def pick(self, places: set[int]) -> None:
        """In practice, name the best cards. The hand plays at its best all the same."""
        game, stakes = self.game, self.seat.stakes
        if not (self.deciding and game.best_cards):
            raise NotAllowedError(tr("There is no hand to pick from."))
        decision = Decision(game, self.opening_hands()[0], stakes, pick_of(game, places), None)
        self._finish(stakes, None, decision)

    def _begin(self, stakes: Stakes) -> None:
        seat, game = self.seat, self.game
        self._leave_round_behind()
        if seat.live.retired:
            self._open_shoe(road=seat.live.road if seat.setup.every_round else "")
        live = seat.live
        tally = tally_round(game, self.unseen())
        if not pending_bets(game, tally):
            edges = [odds.edge for odds in odds_at_hand(game, tally, seat.jackpot).values()]
            live.note_edges([round(edge * MICRO) for edge in edges])
        if training := self.live_training:
            priced = tally.price(game, seat.jackpot)
            training.mark_stakes(game, stakes, priced, (live.shoe.full, self.unseen()))
        if not live.rounds:
            live.jackpot = seat.jackpot
            live.burn_cards(game)
        self.bankroll -= sum(stakes.values())
        seat.jackpot += game.contribution(stakes)
        seat.undo = []
        deal_opening(game, live.take)
        self.deciding, self.result_on_view, self.review = True, False, None

    def _finish(self, stakes: Stakes, action: Action | None, decision: Decision | None) -> None:
        seat, game, live = self.seat, self.game, self.seat.live
        opening = self.opening_hands()
        # The stakes were placed before the burn, so its card was among those that they were bet on.
        before = self.unseen().plus(opening[0] + (() if live.rounds else live.burn[:1]))
        expected = expectation(
            game, stakes, seat.jackpot, before, self.unseen(), opening[0], action
        )
        player, dealer = deal_draws(game, live.take, *opening, action)

        self.bankroll += sum(p.returned for p in settle(game, stakes, player, dealer, seat.jackpot))
        number, decks = self.totals.rounds + 1, seat.setup.decks
        played = Round(number, game, decks, stakes, player, dealer, seat.jackpot, self.bankroll)
        seat.jackpot = game.jackpot_after(seat.jackpot, played.payouts)
        self.deciding, self.result_on_view, self.review = False, True, decision
        self.history = [*self.history[1 - HISTORY_CAP :], played]
        self.totals.add(played, expected)
        if decision:
            self.accuracy.note(decision)
            self.totals.regret += decision.regret
        live.note_round(played)
        if self.plan:
            self.plan.note(played)
            self.follow_plan()

        challenge = self._open_challenge()
        played_out = challenge is not None and live.rounds >= challenge.rounds
        if played_out or seat.setup.shuffles_at(live.shoe.left):
            self._retire_shoe()

    # The shoe

    def _open_challenge(self) -> Challenge | None:
        challenge = self.challenge
        running = challenge and challenge.game == self.game_key and challenge.result is None
        return challenge if running else None

    def _retire_shoe(self) -> None:
        live, (_, decks, cut, *_) = self.seat.live, self.seat.setup
        if live.retired:
            return
        live.retired = True
        if challenge := self._open_challenge():
            self.challenge = challenge._replace(result=live.net)
        if live.rounds and not live.arranged:
            shoe = RetiredShoe(
                self.game_key, decks, cut, live.shoe.key, live.rounds, live.net, live.jackpot
            )
            self.retired = [*self.retired, shoe][-RETIRED_SHOES_CAP:]

    def _open_shoe(self, road: str) -> None:
        seat = self.seat
        seat.live = shuffle(seat.game, seat.setup.decks, self.seed, seat.live.number + 1)
        seat.live.road = road
        self.result_on_view = False


def _refuse(reason: str | None) -> None:
    if reason:
        raise NotAllowedError(reason)
