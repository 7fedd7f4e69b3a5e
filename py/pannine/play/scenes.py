"""What the players can see. A scene holds no face-down card, so no view can give one away."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pannine.play.rounds import Round
from pannine.play.seat import Seat
from pannine.play.state import TableState
from pannine.rules.bets import Bet, Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.facts import Action, Side
from pannine.rules.game import Game

Shown = tuple[Card | None, ...]  # None is a face-down card


class Step(StrEnum):
    """The table at rest, in the first two, or a step of the deal."""

    BETTING = "betting"
    DECIDING = "deciding"
    SHUFFLE = "shuffle"
    BURN = "burn"
    STAKE = "stake"
    CARD = "card"
    OTHERS = "others"  # cards go to seats other than the one being played
    CUT = "cut"  # the cut card comes out
    SQUEEZE = "squeeze"  # the next face-down card waits for the player to turn it
    TURN = "turn"
    RULE = "rule"  # the dealer says why a side draws or stands
    PAY = "pay"


class SeatView(NamedTuple):
    """One seat as everyone at the table sees it. Amounts are cents."""

    label: str
    kind: str  # `person`, `simulated` or `absent`
    bankroll: int
    staked: int
    cards: Shown = ()  # of its own hand, so none where all seats bet on one
    net: int | None = None  # once a round on which it had money is paid
    bank: str = ""  # `offered` or `held`
    broke: bool = False


@dataclass(frozen=True)
class Scene:
    """The felt and the figures around it, from the seat being played."""

    game: Game
    step: Step
    seats: tuple[SeatView, ...]
    playing: int
    player: Shown  # the hand on which this seat's bets ride
    dealer: Shown
    stakes: Stakes
    result: Round | None  # this seat's, once the round is paid, if it took part
    paid: bool  # the round on the felt is over, whether or not this seat took part
    jackpot: int
    fee: int
    full: Composition  # the shoe as it was shuffled
    unseen: Composition  # what is left of it, with the face-down cards and those discarded unseen
    burn: Shown  # the card that was shown, and those that followed it
    passed: int  # how many cards have left the shoe unseen, untaken in a match
    cut: int
    road: str  # each round's `Round.bead`
    last_round: bool  # the shoe is certain to be shuffled before the next round
    practice: bool  # the player has yet to pick this hand's best cards
    chosen: Action | None = None  # once the player has made this hand's choice
    moving: tuple[Side, int] | None = None  # the card that this step deals or turns
    rule: str = ""  # why the last card was drawn, or was not
    replay_of: int | None = None

    @property
    def state(self) -> str:
        """The page's state: `betting`, `dealing` or `deciding`."""
        return self.step.value if self.step in {Step.BETTING, Step.DECIDING} else "dealing"

    @property
    def replay(self) -> bool:
        """Whether the cards are an old round's."""
        return self.replay_of is not None

    @property
    def seat(self) -> SeatView:
        """The seat being played."""
        return self.seats[self.playing]

    @property
    def holds_bank(self) -> bool:
        """Whether the dealer's hand is that of the seat being played."""
        return self.seat.bank == "held"

    @property
    def decks(self) -> int:
        """The number of decks in the shoe as it was shuffled."""
        return self.full.size // len(self.game.deck)

    @property
    def others_cards(self) -> Shown:
        """The cards of every seat but the one being played."""
        others = self.seats[: self.playing] + self.seats[self.playing + 1 :]
        return tuple([card for seat in others for card in seat.cards])

    @property
    def on_felt(self) -> Shown:
        """Every card of the round."""
        return self.player + self.others_cards + self.dealer

    @property
    def cards_left(self) -> int:
        """The number of cards still in the shoe."""
        return self.unseen.size - (self.player + self.dealer + self.burn).count(None) - self.passed

    @property
    def next_cards(self) -> Composition:
        """What the next round is dealt from, as far as the player can tell."""
        return self.full if self.last_round else self.unseen

    @property
    def followed_bet(self) -> Bet:
        """The bet whose chances are shown: a required one, or else the one with most on it."""
        game = self.game
        if game.required_bets or not self.stakes:
            return game.headline_bet
        return max(game.bets, key=lambda bet: self.stakes.get(bet.key, 0))

    def cards(self, side: Side) -> Shown:
        """The cards of the player's hand, or of the dealer's."""
        return self.player if side is Side.PLAYER else self.dealer


def face_up(cards: Shown) -> Hand:
    """The cards that are on view."""
    return tuple([card for card in cards if card])


def kind_of(seat: Seat) -> str:
    """A seat's `SeatView.kind`."""
    return "simulated" if seat.habit else "absent" if seat.absent else "person"


def finished_hands(results: Mapping[int, Round]) -> dict[int, Hand]:
    """The hand on which each seat's bets rode. The holder of the bank had none."""
    return {number: played.player for number, played in results.items() if not played.bank}


def current_scene(table: TableState) -> Scene:
    """The table at rest."""
    live, dealt, shared = table.live, table.open_round, table.shares_hands
    results = table.results(table.rounds) if table.result_on_view else {}
    hands: Mapping[int, Hand] = finished_hands(results)
    dealer: Shown = next((played.dealer for played in results.values()), ())
    if dealt:
        hands = dict(zip(dealt.owners, dealt.hands, strict=True))
        dealer = (None,) * len(dealt.dealer)

    def seat_view(number: int, seat: Seat) -> SeatView:
        played = results.get(number)
        stakes = dealt.stakes.get(number, {}) if dealt else table.next_stakes(seat)
        offered = number == table.bank_offered_to and seat.is_played_here
        held = (offered and table.bank_turn.taken) or (played and played.bank)
        return SeatView(
            label=seat.label,
            kind=kind_of(seat),
            bankroll=seat.bankroll,
            staked=sum(stakes.values()),
            cards=() if shared else hands.get(number, ()),
            net=played.net if played and played.wagered else None,
            bank="held" if held else "offered" if offered and not dealt else "",
            broke=table.is_broke(seat),
        )

    banking = table.bank_turn.taken and table.bank_turn.seat == table.playing
    return Scene(
        game=table.game,
        step=Step.DECIDING if dealt else Step.BETTING,
        seats=tuple([seat_view(number, seat) for number, seat in enumerate(table.seats)]),
        playing=table.playing,
        player=next(iter(hands.values()), ()) if shared else hands.get(table.playing, ()),
        dealer=dealer,
        stakes={} if banking else table.seat.stakes,
        result=results.get(table.playing),
        paid=bool(results),
        jackpot=table.jackpot,
        fee=table.setup.fee,
        full=live.shoe.full,
        unseen=table.unseen(),
        burn=live.burn[:1] + (None,) * (len(live.burn) - 1),
        passed=len(live.passed),
        cut=table.cut,
        road=live.road,
        last_round=live.retired or bool(dealt and table.shuffles_at(live.shoe.left)),
        practice=bool(dealt and dealt.picking),
    )
