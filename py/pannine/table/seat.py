"""One game's place at the table: its shoe, its jackpot, and the chips on its spots."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pannine.odds.counting import require_cards
from pannine.rules.bets import Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import parse_whole
from pannine.rules.sequence import burn_size, burns
from pannine.rules.shoe import Shoe, shoe_key
from pannine.table.rounds import BEAD_SIZE, Round

# More rounds than the largest shoe can deal; a road that is shuffled every round then restarts.
ROAD_CAP = 1_300
_TRAIL_POINTS = 80


def parse_cut(game: Game, cards: int, text: str | None) -> int:
    """The cut of a shoe of so many cards, as typed; the game's usual one for None."""
    if text is None:
        return min(game.default_cut, cards)
    return parse_whole(text, tr("The cut"), game.longest_round, cards)


class ShoeRules(NamedTuple):
    """How many decks, and when they are shuffled."""

    decks: int
    cut: int
    every_round: bool = False

    @classmethod
    def usual(cls, game: Game, decks: int | None = None) -> "ShoeRules":
        """The game's own, or its cut with these decks."""
        decks = decks or game.default_decks
        return cls(decks, game.cut_for(decks))

    def check(self, game: Game) -> None:
        """Refuse a shoe that could not be dealt."""
        full = Composition.of_shoe(game, self.decks)
        require_cards(full, game.longest_round)
        parse_cut(game, full.size, str(self.cut))

    def shuffles_at(self, cards_left: int) -> bool:
        """Whether a round that leaves this many cards is the shoe's last."""
        return self.every_round or cards_left < self.cut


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
            shown = shoe.draw()
            self.burn = (shown, *[shoe.draw() for _ in range(burn_size(game, shown, shoe.left))])

    def take(self, side: Side, place: int) -> Card:
        """The card for a place in a side's hand."""
        if self.chosen is None:
            return self.shoe.draw()
        chosen = self.chosen.player if side is Side.PLAYER else self.chosen.dealer
        if place < len(chosen):
            card = self.shoe.take(chosen[place])
        else:
            card = self.shoe.draw(self.chosen.still_promised(side, place))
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

    game: Game
    shoe_rules: ShoeRules
    live: LiveShoe
    jackpot: int  # 0 in a game without one
    stakes: Stakes = field(default_factory=dict)
    undo: list[Stakes] = field(default_factory=list)

    @classmethod
    def new(cls, game: Game, seed: str, shoe_rules: ShoeRules | None = None) -> "Seat":
        """With no chips, at the start of a table's first shoe."""
        rules = shoe_rules or ShoeRules.usual(game)
        return cls(game, rules, shuffle(game, rules.decks, seed, 1), game.starting_jackpot)


def shuffle(game: Game, decks: int, seed: str, number: int) -> LiveShoe:
    """A table's `number`th shoe of a game."""
    return LiveShoe(Shoe(game, decks, shoe_key(seed, game, number)), number)
