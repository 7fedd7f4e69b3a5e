"""One game's place at the table: its shoe, its jackpot, and the chips on its spots."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pannine.play.rounds import BEAD_SIZE, Round
from pannine.rules.bets import Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.errors import InputError
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.sequence import burn_size, burns
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe, shoe_key

# More rounds than the largest shoe can deal; a road that is shuffled every round then restarts.
ROAD_CAP = 1_300
_TRAIL_POINTS = 80


class ChosenHands(NamedTuple):
    """Cards that a link has chosen for each side's first hand."""

    player: Hand = ()
    dealer: Hand = ()

    def check(self, game: Game, decks: int, gone: Hand = ()) -> None:
        """Refuse what a shoe without the cards that are `gone` cannot deal."""
        for side, hand in zip(Side, self, strict=True):
            if len(hand) > game.most_cards(side):
                raise InputError(
                    tr(
                        "{side} gets at most {most} cards, not {given}.",
                        side=tr(game.side(side).name),
                        most=game.most_cards(side),
                        given=f"{len(hand):,}",
                    )
                )
        cards = self.player + self.dealer
        left = Composition.of_shoe(game, decks, gone + cards).plus(cards)
        require_cards(left, game.longest_round)

    def still_promised(self, side: Side, place: int) -> Hand:
        """The cards that must stay in the shoe while this place is filled from it."""
        return self.dealer[place:] if side is Side.PLAYER else self.player[place + 1 :]


class RetiredShoe(NamedTuple):
    """A shoe that will not be dealt again, and so can be shared."""

    game: str
    decks: int
    cut: int
    key: str
    rounds: int
    net: int
    jackpot: int | None = None  # before its first round, where that is known


@dataclass
class LiveShoe:
    """A shoe and what has happened in it."""

    shoe: Shoe
    number: int
    arranged: Hand = ()  # its first cards, where a link chose or removed them
    chosen: ChosenHands | None = None
    burn: Hand = ()  # the first was shown, and the rest were not
    jackpot: int | None = None  # before its first round, once that has begun
    retired: bool = False
    rounds: int = 0
    net: int = 0
    road: str = ""  # each round's `Round.bead`
    trail: list[tuple[int, ...]] = field(default_factory=list)  # cards gone, edges in millionths

    def burn_cards(self, game: Game) -> None:
        """Begin a shoe as its game does. One whose cards a link has arranged is past that."""
        shoe = self.shoe
        if not (shoe.dealt or self.chosen) and burns(game, shoe.left):
            shown = shoe.deal()
            self.burn = (shown, *[shoe.deal() for _ in range(burn_size(game, shown, shoe.left))])

    def take(self, side: Side, place: int) -> Card:
        """The card for a place in a side's hand."""
        if self.chosen is None:
            return self.shoe.deal()
        chosen = self.chosen.player if side is Side.PLAYER else self.chosen.dealer
        if place < len(chosen):
            card = self.shoe.take(chosen[place])
        else:
            card = self.shoe.deal(self.chosen.still_promised(side, place))
        self.arranged += (card,)
        return card

    def note_edges(self, edges: list[int]) -> None:
        """Add to the trail, unless its last point is too near to tell apart."""
        gone = self.shoe.dealt
        if not self.trail or (gone - self.trail[-1][0]) * _TRAIL_POINTS >= self.shoe.full.size:
            self.trail.append((gone, *edges))

    def note_round(self, played: Round) -> None:
        """Count a finished round."""
        self.chosen = None
        self.rounds += 1
        self.net += played.net
        self.road = (self.road if len(self.road) < BEAD_SIZE * ROAD_CAP else "") + played.bead


@dataclass
class Seat:
    """What stays with a game while another is played."""

    setup: Setup  # with the jackpot as it stands
    live: LiveShoe
    stakes: Stakes = field(default_factory=dict)
    undo: list[Stakes] = field(default_factory=list)

    @classmethod
    def new(cls, setup: Setup, seed: str) -> "Seat":
        """With no chips, at the start of a table's first shoe."""
        return cls(setup, shuffle(setup.game, setup.decks, seed, 1))

    @property
    def game(self) -> Game:
        """With this seat's pays and limits."""
        return self.setup.game

    @property
    def jackpot(self) -> int:
        """In cents."""
        return self.setup.jackpot

    @jackpot.setter
    def jackpot(self, cents: int) -> None:
        self.setup = self.setup._replace(jackpot=cents)


def shuffle(game: Game, decks: int, seed: str, number: int) -> LiveShoe:
    """A table's `number`th shoe of a game."""
    return LiveShoe(Shoe(game, decks, shoe_key(seed, game, number)), number)
