"""One game's place at the table: its shoe, how it is shuffled, and the chips on its spots."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.settlement import Stakes
from pannine.rules.shoe import Shoe
from pannine.table.house import DEEPEST_CUT, DEFAULT_CUT

# More rounds than the largest shoe can deal; it bounds a road that is shuffled every round.
ROAD_CAP = 1_300
_TRAIL_POINTS = 80


class Policy(NamedTuple):
    """How many decks, and when they are shuffled."""

    decks: int
    cut: int = DEFAULT_CUT
    every_round: bool = False

    def check(self, game: Game) -> None:
        """Refuse a shoe that could not be dealt."""
        size = Composition.of_shoe(game, self.decks).size
        if not DEEPEST_CUT <= self.cut <= size:
            raise InputError(
                f"The cut card must leave from {DEEPEST_CUT} to {size:,} cards, not {self.cut:,}."
            )

    def shuffles_at(self, cards_left: int) -> bool:
        """Whether a round that leaves this many cards is the shoe's last."""
        return self.every_round or cards_left < self.cut


class Script(NamedTuple):
    """Cards that a link has chosen for each side's first hand."""

    player: Hand
    dealer: Hand


class RetiredShoe(NamedTuple):
    """A shoe that will not be dealt again, and so can be shared."""

    game: str
    decks: int
    cut: int
    key: str
    rounds: int
    net: int


@dataclass
class Run:
    """A shoe and what has happened in it."""

    shoe: Shoe
    number: int
    arranged: Hand = ()  # its first cards, where a link chose or removed them
    script: Script | None = None
    retired: bool = False
    rounds: int = 0
    net: int = 0
    road: str = ""  # two characters a round: the winner and the winning score
    trail: list[tuple[int, ...]] = field(
        default_factory=list
    )  # cards gone, each edge in millionths

    def deal(self, side: str, place: int) -> Card:
        """The card for `place` in the `player` or `dealer` hand."""
        if self.script is None:
            return self.shoe.draw()
        chosen: Hand = getattr(self.script, side)
        if place < len(chosen):
            card = self.shoe.take(chosen[place])
        else:
            card = self.shoe.draw(self._still_promised(self.script, side, place))
        self.arranged += (card,)
        return card

    @staticmethod
    def _still_promised(script: Script, side: str, place: int) -> Hand:
        if side == "player":
            return script.dealer[place:]
        return script.player[place + 1 :]

    def note_edges(self, edges: list[int]) -> None:
        """Add to the trail, unless its last point is too near to tell apart."""
        gone = self.shoe.dealt
        if not self.trail or (gone - self.trail[-1][0]) * _TRAIL_POINTS >= self.shoe.full.size:
            self.trail.append((gone, *edges))

    def note_round(self, winner: str, score: int, net: int) -> None:
        """Count a finished round."""
        self.script = None
        self.rounds += 1
        self.net += net
        self.road = f"{self.road}{winner}{score}"[-2 * ROAD_CAP :]


@dataclass
class Seat:
    """What stays with a game while the other one is played."""

    game: Game
    policy: Policy
    run: Run
    stakes: Stakes = field(default_factory=dict)
    undo: list[Stakes] = field(default_factory=list)
