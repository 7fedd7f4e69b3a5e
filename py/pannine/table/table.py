"""The round's state machine. An action either happens whole or raises and changes nothing."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pannine.odds.counting import count_round
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.money import dollars
from pannine.rules.settlement import Stakes, settle
from pannine.rules.shoe import Shoe, shoe_key
from pannine.table.coach import ACTIONS, Decision, Marks, advise, spell_pick
from pannine.table.house import (
    BUY_IN,
    HISTORY_CAP,
    MICRO,
    RETIRED_SHOES_CAP,
    UNDO_CAP,
    NotAllowedError,
)
from pannine.table.preferences import Preferences
from pannine.table.rounds import DEALER, Round, stakes_fault
from pannine.table.seat import Policy, RetiredShoe, Run, Seat
from pannine.table.totals import Totals, expectation


class Challenge(NamedTuple):
    """A friend's result in this table's first shoe of `game`."""

    game: str
    rounds: int
    to_beat: int
    result: int | None = None  # once that shoe is retired


@dataclass
class Table:
    """One player's bankroll, both games' seats and everything that is remembered."""

    seed: str  # every shoe's key comes from it
    seats: dict[str, Seat]
    game_key: str
    jackpot: int
    bankroll: int = BUY_IN
    deciding: bool = False  # the opening cards are out and the table waits for the player
    history: list[Round] = field(default_factory=list)
    result_on_view: bool = False
    review: Decision | None = None  # of the last round, if it had a decision
    retired: list[RetiredShoe] = field(default_factory=list)
    challenge: Challenge | None = None
    totals: Totals = field(default_factory=Totals)
    marks: Marks = field(default_factory=Marks)
    preferences: Preferences = field(default_factory=Preferences)

    @classmethod
    def new(cls, seed: str, game_key: str = "ez9") -> "Table":
        """A table of the standard games at which nothing has been played."""
        seats = {
            key: new_seat(game, Policy(game.default_decks), seed) for key, game in GAMES.items()
        }
        return cls(seed, seats, game_key, max(game.starting_jackpot for game in GAMES.values()))

    @property
    def seat(self) -> Seat:
        """The seat of the game being played."""
        return self.seats[self.game_key]

    @property
    def game(self) -> Game:
        """The game being played."""
        return self.seat.game

    @property
    def broke(self) -> bool:
        """Whether the bankroll cannot cover the minimum bet."""
        return not self.deciding and self.bankroll < self.game.main_bet.minimum

    def opening_hands(self) -> tuple[Hand, Hand]:
        """While deciding: the player's cards, and the dealer's, which are face down."""
        cards = self.seat.run.shoe.last_dealt(2 * self.game.opening_cards)
        return cards[::2], cards[1::2]

    def unseen(self) -> Composition:
        """The cards of the shoe in play that the player has not seen."""
        in_shoe = self.seat.run.shoe.composition()
        return in_shoe.plus(self.opening_hands()[1]) if self.deciding else in_shoe

    # Between rounds

    def why_not_bet(self) -> str | None:
        """Why chips and settings cannot be touched just now."""
        if not self.deciding:
            return None
        choice = "draw or stand" if self.game.offers_draw else "pick your best cards"
        return f"Finish this hand first: {choice}."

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
            raise NotAllowedError("There is no bet to double.")
        self._restake(doubled)

    def clear(self) -> None:
        """Take every chip back."""
        self._restake({})

    def undo(self) -> None:
        """Take back the last change to the chips."""
        _refuse(self.why_not_bet())
        if not self.seat.undo:
            raise NotAllowedError("There is nothing to undo.")
        self.seat.stakes = self.seat.undo.pop()

    def rebuy(self) -> None:
        """Add a buy-in to a bankroll that cannot cover the minimum bet."""
        _refuse(self.why_not_bet())
        if not self.broke:
            raise NotAllowedError("A rebuy is for when the bankroll cannot cover the minimum bet.")
        self.bankroll += BUY_IN
        self.totals.rebuys += 1

    def switch_game(self, key: str) -> None:
        """Move to the other game. Each keeps its shoe and its chips."""
        if key != self.game_key:
            _refuse(self.why_not_bet())
            self.game_key = self.seats[key].game.key
            self.result_on_view = False

    def set_policy(self, policy: Policy) -> None:
        """Change the decks, which takes a new shoe, or when the shoe is shuffled."""
        seat = self.seat
        if policy == seat.policy:
            return
        _refuse(self.why_not_bet())
        policy.check(seat.game)
        new_decks = policy.decks != seat.policy.decks
        if new_decks or (seat.run.rounds and policy.shuffles_at(seat.run.shoe.left)):
            self._retire_shoe()
        seat.policy = policy
        if new_decks:
            self._open_shoe(road="")

    def end_shoe(self) -> None:
        """Retire the shoe early, so that it can be shared."""
        _refuse(self.why_not_bet())
        if self.seat.run.retired or not self.seat.run.rounds:
            raise NotAllowedError("No round has been dealt from this shoe yet.")
        self._retire_shoe()

    def _restake(self, stakes: Stakes) -> None:
        _refuse(self.why_not_bet() or stakes_fault(self.game, stakes, complete=False))
        _refuse(self._why_unaffordable(stakes))
        seat = self.seat
        if stakes != seat.stakes:
            seat.undo = [*seat.undo, seat.stakes][-UNDO_CAP:]
            seat.stakes = stakes

    def _why_unaffordable(self, stakes: Stakes) -> str | None:
        staked = sum(stakes.values())
        if staked <= self.bankroll:
            return None
        return f"{dollars(staked)} in bets is more than your bankroll of {dollars(self.bankroll)}."

    # The round

    def why_not_deal(self) -> str | None:
        """Why a round cannot start."""
        if self.broke:
            return f"Your bankroll cannot cover the minimum bet: rebuy for {dollars(BUY_IN)}."
        stakes = self.seat.stakes
        return (
            self.why_not_bet() or stakes_fault(self.game, stakes) or self._why_unaffordable(stakes)
        )

    def why_not_decide(self) -> str | None:
        """Why the player cannot draw or stand."""
        if not self.game.offers_draw:
            return f"There is no draw in {self.game.name}: each side gets three cards."
        return None if self.deciding else "Deal first: you draw or stand once your cards are up."

    def deal(self) -> None:
        """Take the stakes and deal, as far as the player's decision if there is one."""
        _refuse(self.why_not_deal())
        seat, game = self.seat, self.game
        if seat.run.retired:
            self._open_shoe(road=seat.run.road if seat.policy.every_round else "")
        priced = count_round(game, self.unseen()).price(game, self.jackpot)
        seat.run.note_edges([round(odds.edge * MICRO) for odds in priced.values()])
        self.bankroll -= sum(seat.stakes.values())
        self.jackpot += game.contribution(seat.stakes)
        seat.undo = []
        for place in range(game.opening_cards):
            seat.run.deal("player", place)
            seat.run.deal("dealer", place)
        self.deciding, self.result_on_view, self.review = True, False, None
        if not (game.offers_draw or self.preferences.practice):
            self._finish(None)

    def decide(self, action: str) -> None:
        """`draw` or `stand`, after which the dealer plays and the bets are paid."""
        _refuse(self.why_not_decide())
        if action not in ACTIONS:
            raise NotAllowedError("The choice is to draw or to stand.")
        seat, hand = self.seat, self.opening_hands()[0]
        advice = advise(self.game, seat.policy.decks, self.unseen(), hand, seat.stakes)
        self._finish(Decision(hand, seat.stakes, action, advice))

    def pick(self, places: set[int]) -> None:
        """In EZ-9 practice, name the best cards. The hand plays at its best all the same."""
        if not self.deciding or self.game.offers_draw:
            raise NotAllowedError("There is no hand to pick from.")
        self._finish(Decision(self.opening_hands()[0], self.seat.stakes, spell_pick(places), None))

    def _finish(self, decision: Decision | None) -> None:
        seat, game, run = self.seat, self.game, self.seat.run
        player, dealer = self.opening_hands()
        meter = self.jackpot - game.contribution(seat.stakes)
        chosen = decision.chosen if decision else ""
        expected = expectation(game, seat.stakes, meter, self.unseen(), player, chosen)
        if decision and decision.chosen == "draw":
            player += (run.deal("player", len(player)),)
        if game.dealer_draws(dealer):
            dealer += (run.deal("dealer", len(dealer)),)

        self.bankroll += sum(
            payout.returned for payout in settle(game, seat.stakes, player, dealer, self.jackpot)
        )
        number, decks = self.totals.rounds + 1, seat.policy.decks
        played = Round(
            number, game, decks, seat.stakes, player, dealer, self.jackpot, self.bankroll
        )
        if played.won_jackpot:
            self.jackpot = game.starting_jackpot
        self.deciding, self.result_on_view, self.review = False, True, decision
        self.history = [*self.history[1 - HISTORY_CAP :], played]
        self.totals.add(sum(seat.stakes.values()), played.net, expected)
        if decision:
            self.marks.mark(game, decision)
        score = game.score(dealer if played.winner == DEALER else player)
        run.note_round(played.winner, score, played.net)

        challenge = self._open_challenge()
        if seat.policy.shuffles_at(run.shoe.left) or (challenge and run.rounds >= challenge.rounds):
            self._retire_shoe()

    # The shoe

    def _open_challenge(self) -> Challenge | None:
        challenge = self.challenge
        running = challenge and challenge.game == self.game_key and challenge.result is None
        return challenge if running else None

    def _retire_shoe(self) -> None:
        run, policy = self.seat.run, self.seat.policy
        if run.retired:
            return
        run.retired = True
        if challenge := self._open_challenge():
            self.challenge = challenge._replace(result=run.net)
        if run.rounds and not run.arranged:
            shoe = RetiredShoe(
                self.game_key, policy.decks, policy.cut, run.shoe.key, run.rounds, run.net
            )
            self.retired = [*self.retired, shoe][-RETIRED_SHOES_CAP:]

    def _open_shoe(self, road: str) -> None:
        seat = self.seat
        seat.run = new_seat(seat.game, seat.policy, self.seed, seat.run.number + 1).run
        seat.run.road = road
        self.result_on_view = False


def new_seat(game: Game, policy: Policy, seed: str, number: int = 1) -> Seat:
    """A seat with no chips, at the start of a table's `number`th shoe."""
    return Seat(game, policy, Run(Shoe(game, policy.decks, shoe_key(seed, game, number)), number))


def _refuse(reason: str | None) -> None:
    if reason:
        raise NotAllowedError(reason)
