"""What the player can see. A scene holds no face-down card, so no view can give one away."""

from dataclasses import dataclass
from enum import StrEnum

from pannine.play.rounds import Round
from pannine.play.table import Table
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
    CUT = "cut"  # the cut card comes out
    SQUEEZE = "squeeze"  # the next face-down card waits for the player to turn it
    TURN = "turn"
    RULE = "rule"  # the dealer says why a side draws or stands
    PAY = "pay"


@dataclass(frozen=True)
class Scene:
    """The felt and the figures around it."""

    game: Game
    step: Step
    player: Shown
    dealer: Shown
    stakes: Stakes
    result: Round | None
    bankroll: int
    jackpot: int
    full: Composition  # the shoe as it was shuffled
    unseen: Composition  # what is left of it, the face-down cards and those burned unseen
    burn: Shown  # the card that was shown, and those that followed it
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
        """`betting`, `dealing` or `deciding`."""
        return self.step.value if self.step in {Step.BETTING, Step.DECIDING} else "dealing"

    @property
    def replay(self) -> bool:
        """Whether the cards are an old round's."""
        return self.replay_of is not None

    @property
    def decks(self) -> int:
        """In the shoe as it was shuffled."""
        return self.full.size // len(self.game.deck)

    @property
    def cards_left(self) -> int:
        """In the shoe."""
        return self.unseen.size - (self.player + self.dealer + self.burn).count(None)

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
        """The player's or the dealer's."""
        return self.player if side is Side.PLAYER else self.dealer


def face_up(cards: Shown) -> Hand:
    """The cards on view."""
    return tuple(card for card in cards if card)


def current_scene(table: Table) -> Scene:
    """The table at rest."""
    seat, live = table.seat, table.seat.live
    result = table.history[-1] if table.result_on_view else None
    player: Shown = result.player if result else ()
    dealer: Shown = result.dealer if result else ()
    if table.deciding:
        player = table.opening_hands()[0]
        dealer = (None,) * len(player)
    return Scene(
        game=table.game,
        step=Step.DECIDING if table.deciding else Step.BETTING,
        player=player,
        dealer=dealer,
        stakes=seat.stakes,
        result=result,
        bankroll=table.bankroll,
        jackpot=table.jackpot,
        full=live.shoe.full,
        unseen=table.unseen(),
        burn=live.burn[:1] + (None,) * (len(live.burn) - 1),
        cut=seat.setup.cut,
        road=live.road,
        last_round=live.retired or (table.deciding and seat.setup.shuffles_at(live.shoe.left)),
        practice=table.deciding and table.game.best_cards,
    )
