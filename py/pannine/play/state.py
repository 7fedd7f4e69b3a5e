"""A table as it stands, and the protocol by which a mode gives it a purpose."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeVar

from pannine.play.bank import BankTurn, Cover, cover
from pannine.play.game_state import GameState, LiveShoe, RetiredShoe
from pannine.play.house import BUY_IN, RETIRED_SHOES_CAP
from pannine.play.open_round import OpenRound
from pannine.play.rounds import Round
from pannine.play.seat import Seat
from pannine.rules.bets import Stakes
from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.rules.setup import Setup


class Act(Enum):
    """Something done at a table that a mode may refuse."""

    DEAL = auto()
    DEAL_SEVERAL = auto()  # free rounds, at one press
    STAKE = auto()
    REBUY = auto()
    DEPART = auto()  # from basic strategy
    COACH = auto()
    CHANGE_GAME = auto()
    CHANGE_SHOE = auto()
    END_SHOE = auto()
    CHANGE_SEATS = auto()


class Status(NamedTuple):
    """How far a mode has got, for the banner above the table."""

    title: str
    line: str
    amount: int | None = None  # a result in cents, shown after the line


class Prompt(NamedTuple):
    """A button that a mode needs pressed: the page's action, and its label."""

    action: str
    label: str


class Mode:
    """What a table is being used for. The round knows no mode by name, only these hooks."""

    key: ClassVar[str]  # its name in a save
    deals_every_seat: ClassVar[bool] = False  # the same cards come, whoever bets or draws
    deals_itself: ClassVar[bool] = False  # its player only watches

    def refusal(self, _table: "TableState", _act: Act) -> str | None:
        """Why this mode does not allow something just now; None if it does."""
        return None

    def before_round(self, _table: "TableState", _stakes: Stakes) -> None:
        """Take note of the stakes of the seat being played, before any card is dealt."""

    def after_round(self, _table: "TableState") -> None:
        """Take note of a round that has just been paid."""

    def shoe_retired(self, _table: "TableState") -> None:
        """Take note that the shoe in play will not be dealt again."""

    def status(self, _table: "TableState") -> Status | None:
        """What the banner says of this mode, if anything."""
        return None

    def prompt(self, _table: "TableState") -> Prompt | None:
        """What the player should press before, or in place of, the next deal."""
        return None

    def saved(self) -> dict[str, object]:
        """The mode's state as JSON, from which its class method `load` makes it again."""
        raise NotImplementedError


AnyMode = TypeVar("AnyMode", bound=Mode)


@dataclass
class TableState:
    """A table's games, seats and modes, and all that can be read off them. `Table` acts on it."""

    seed: str  # every shoe's key comes from it
    games: dict[str, GameState]
    game_key: str
    seats: list[Seat]
    buy_in: int = BUY_IN  # each seat's first bankroll, and what a rebuy adds
    playing: int = 0  # the seat whose chips and hand are being played, from 0
    rounds: int = 0
    open_round: OpenRound | None = None  # while it waits for someone's decision
    result_on_view: bool = False
    bank_turn: BankTurn = field(default_factory=BankTurn)
    jackpot_given: bool = False  # by a link, so that no number of seats changes it
    retired: list[RetiredShoe] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)

    # The game being played

    @property
    def setup(self) -> Setup:
        """The setup of the game being played, with its jackpot as it stands."""
        return self.games[self.game_key].setup

    @property
    def game(self) -> Game:
        """The game being played, with the dealer's rule for this number of seats."""
        return self.games[self.game_key].setup.game

    @property
    def live(self) -> LiveShoe:
        """The shoe of the game being played."""
        return self.games[self.game_key].live

    @property
    def jackpot(self) -> int:
        """The jackpot of the game being played, in cents."""
        return self.setup.jackpot

    @property
    def altered_games(self) -> list[Game]:
        """The games whose pays or jackpot terms differ from their files'."""
        return [state.game for state in self.games.values() if state.game.altered]

    @property
    def shares_hands(self) -> bool:
        """Whether all seats bet on one hand, as in baccarat, and have none of their own."""
        return hands_dealt(self.game, 2) == 1

    @property
    def most_hands(self) -> int:
        """The number of players' hands in a round in which every seat bets."""
        return hands_dealt(self.game, len(self.seats))

    @property
    def cut(self) -> int:
        """The shoe is shuffled once fewer cards are left: its cut, or what every seat may need."""
        return max(self.setup.cut, self.game.deal.most_cards(self.most_hands))

    def shuffles_at(self, cards_left: int) -> bool:
        """Whether a round that leaves this many cards is the shoe's last."""
        return self.setup.every_round or cards_left < self.cut

    def unseen(self) -> Composition:
        """The cards of the shoe in play that nobody has seen."""
        face_down = self.open_round.dealer if self.open_round else ()
        return self.live.shoe.composition().plus(self.live.discarded_unseen + face_down)

    def retire_shoe(self) -> None:
        """Have the next deal take a new shoe, and keep this one for sharing if it can be."""
        live, setup = self.live, self.setup
        if live.retired:
            return
        live.retired = True
        for mode in self.modes:
            mode.shoe_retired(self)
        if live.rounds and live.shareable and not live.arranged:
            played = (live.shoe.key, live.rounds, live.net, live.jackpot)
            shoe = RetiredShoe(self.game_key, setup.decks, setup.cut, *played)
            self.retired = [*self.retired, shoe][-RETIRED_SHOES_CAP:]

    # The seats

    @property
    def seat(self) -> Seat:
        """The seat being played."""
        return self.seats[self.playing]

    @property
    def first_person(self) -> int:
        """The number of the first seat that is played on this device."""
        return next(number for number, seat in enumerate(self.seats) if seat.is_played_here)

    @property
    def deciding(self) -> bool:
        """Whether cards are out and the table waits for the seat being played."""
        return self.open_round is not None

    @property
    def has_hand_to_watch(self) -> bool:
        """Whether a link has chosen the next round's cards."""
        return self.live.chosen is not None and not self.deciding

    def results(self, number: int) -> dict[int, Round]:
        """Each seat's part in the round with this number, for the seats that took part."""
        parts = enumerate([seat.round_numbered(number) for seat in self.seats])
        return {seat: played for seat, played in parts if played}

    def cost(self, stakes: Stakes) -> int:
        """The cents that leave a bankroll when these stakes are dealt to, the fee included."""
        return sum(stakes.values()) + self.setup.fee if stakes else 0

    def shortfall(self, seat: Seat) -> int:
        """The cents that a seat lacks for the minimum bet and the fee; 0 or less if none."""
        game = self.game
        least = sum(game.least_stakes.values()) or game.headline_bet.minimum
        return least + self.setup.fee - seat.bankroll

    def is_broke(self, seat: Seat) -> bool:
        """Whether a seat cannot cover the minimum bet and the fee, between rounds."""
        return not self.deciding and self.shortfall(seat) > 0

    def is_overstaked(self, seat: Seat) -> bool:
        """Whether a seat's standing bet is more than a bankroll that could cover a smaller one."""
        over = self.cost(self.next_stakes(seat)) > seat.bankroll
        return over and not (self.deciding or self.is_broke(seat) or self.refusal(Act.DEAL))

    def next_stakes(self, seat: Seat) -> Stakes:
        """What a seat would stake if the round were dealt now.

        The holder of the bank makes no bet. Beside others, or in a match, a broke seat sits out.
        """
        if self.bank_turn.taken and seat is self.seats[self.bank_turn.seat]:
            return {}
        others_play_on = len(self.seats) > 1 or self.deals_every_seat
        return {} if others_play_on and self.is_broke(seat) else seat.stakes

    def simulated_stakes(self, seat: Seat) -> Stakes:
        """What a simulated player's habit bets next, out of what the fee leaves."""
        assert seat.habit
        return seat.habit.stakes(self.game, seat.memory, seat.bankroll - self.setup.fee)

    # The bank

    @property
    def bank_offered_to(self) -> int | None:
        """The seat that may take the bank in the coming round; None where it does not rotate."""
        rotates = self.setup.bank_fee is not None and len(self.seats) > 1
        return self.bank_turn.seat if rotates else None

    def bank_cover(self) -> Cover:
        """What the seat that is offered the bank would cover, or in an open round does cover."""
        holder = self.bank_turn.seat
        funds = self.seats[holder].bankroll
        if self.open_round:
            return cover(self.game, self.open_round.stakes, holder, funds)
        stakes = {number: self.next_stakes(seat) for number, seat in enumerate(self.seats)}
        return cover(self.game, stakes, holder, funds - (self.setup.bank_fee or 0))

    # The modes

    def mode(self, kind: type[AnyMode]) -> AnyMode | None:
        """The table's mode of this class, if it has one."""
        return next((mode for mode in self.modes if isinstance(mode, kind)), None)

    def refusal(self, act: Act) -> str | None:
        """Why one of the table's modes does not allow something just now; None if all do."""
        for mode in self.modes:
            if reason := mode.refusal(self, act):
                return reason
        return None

    @property
    def status(self) -> Status | None:
        """What the first mode with anything to say has for the banner."""
        return next(filter(None, [mode.status(self) for mode in self.modes]), None)

    @property
    def prompt(self) -> Prompt | None:
        """The button that the first mode with any need of one asks for."""
        return next(filter(None, [mode.prompt(self) for mode in self.modes]), None)

    @property
    def deals_every_seat(self) -> bool:
        """Whether the same cards must come whoever bets or draws, as in a match."""
        return any(mode.deals_every_seat for mode in self.modes)

    @property
    def deals_itself(self) -> bool:
        """Whether a mode plays the rounds while the player watches."""
        return any(mode.deals_itself for mode in self.modes)


def hands_dealt(game: Game, seats: int) -> int:
    """The most players' hands that a round of this game deals to so many seats."""
    return seats if game.required_bets and game.for_several_hands else 1


def as_dealt(game: Game, seats: int, *, every_seat: bool) -> Game:
    """The game with the dealer's rule that applies at so many seats, or in a match."""
    if every_seat or hands_dealt(game, seats) > 1:
        return game.for_several_hands or game
    return game.for_one_hand
