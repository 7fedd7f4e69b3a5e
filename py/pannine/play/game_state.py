"""What a table keeps for each of its games: the setup, the jackpot and the shoe being dealt."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pannine.play.rounds import BEAD_SIZE
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.deal import CardSlot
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
    """The cards that a link has chosen for the first person's first hand, and for the dealer's."""

    player: Hand = ()
    dealer: Hand = ()

    def check(self, game: Game, decks: int, gone: Hand = (), hands: int = 1) -> None:
        """Refuse cards that a shoe without those `gone` cannot deal, in a round of `hands`."""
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
        require_cards(left, game.deal.most_cards(hands))

    def card_for(self, slot: CardSlot, chosen_hand: int) -> Card | None:
        """The card chosen for a slot, if any. `chosen_hand` is the hand that takes `player`."""
        if slot.side is Side.PLAYER and slot.hand != chosen_hand:
            return None
        cards = self.player if slot.side is Side.PLAYER else self.dealer
        return cards[slot.place] if slot.place < len(cards) else None

    def still_promised(self, slot: CardSlot, chosen_hand: int) -> Hand:
        """The chosen cards that must stay in the shoe while this slot is filled from it."""
        if slot.side is Side.DEALER:
            return self.player[slot.place + 1 :]
        first_promised = slot.place if slot.hand < chosen_hand else slot.place + 1
        return self.player[first_promised:] + self.dealer[slot.place :]


class RetiredShoe(NamedTuple):
    """A shoe that will not be dealt again, and so can be shared."""

    game: str
    decks: int
    cut: int
    key: str
    rounds: int
    net: int
    jackpot: int | None = None  # before its first round, where that is known


class TrailPoint(NamedTuple):
    """The house edges at one depth of a shoe."""

    cards_gone: int
    edges: tuple[int, ...]  # in millionths, in the order of the game's bets


@dataclass
class LiveShoe:
    """The shoe being dealt, and what has happened in it."""

    shoe: Shoe
    number: int
    arranged: Hand = ()  # its first cards, where a link chose or removed them
    chosen: ChosenHands | None = None
    burn: Hand = ()  # the first was shown, and the rest were not
    passed: tuple[int, ...] = ()  # the places of cards that left it unseen, untaken in a match
    jackpot: int | None = None  # before its first round, once that has begun
    retired: bool = False
    shareable: bool = True  # a friend alone at a table would be dealt the same hands from it
    rounds: int = 0
    net: int = 0  # the first person's
    road: str = ""  # each round's `Round.bead`
    trail: list[TrailPoint] = field(default_factory=list)

    @property
    def discarded_unseen(self) -> Hand:
        """The cards that have left the shoe without being shown: burned, or not taken."""
        dealt = self.shoe.first_dealt(self.shoe.dealt) if self.passed else ()
        return self.burn[1:] + tuple([dealt[place] for place in self.passed])

    def burn_cards(self, game: Game, hands: int) -> None:
        """Burn cards if the game begins a shoe so, leaving enough for a round of `hands`.

        A shoe whose cards a link has arranged has no burn.
        """
        shoe, spared = self.shoe, game.deal.most_cards(hands) - game.longest_round
        if not (shoe.dealt or self.chosen) and burns(game, shoe.left - spared):
            shown = shoe.deal()
            unseen = burn_size(game, shown, shoe.left - spared)
            self.burn = (shown, *[shoe.deal() for _ in range(unseen)])

    def take(self, slot: CardSlot, chosen_hand: int) -> Card:
        """Deal the card for a slot. A link's chosen cards go to the hand `chosen_hand`."""
        if self.chosen is None:
            return self.shoe.deal()
        if card := self.chosen.card_for(slot, chosen_hand):
            self.shoe.take(card)
        else:
            card = self.shoe.deal(self.chosen.still_promised(slot, chosen_hand))
        self.arranged += (card,)
        return card

    def pass_over(self, slot: CardSlot, chosen_hand: int) -> None:
        """Discard unseen the card that this slot would have been dealt."""
        self.passed += (self.shoe.dealt,)
        self.take(slot, chosen_hand)

    def note_edges(self, edges: tuple[int, ...]) -> None:
        """Add a point to the trail, unless its last one is too near to tell apart."""
        gone, trail = self.shoe.dealt, self.trail
        if not trail or (gone - trail[-1].cards_gone) * _TRAIL_POINTS >= self.shoe.full.size:
            trail.append(TrailPoint(gone, edges))

    def note_round(self, bead: str, net: int) -> None:
        """Count a finished round, given its mark on the roads and the first person's result."""
        self.chosen = None
        self.rounds += 1
        self.net += net
        self.road = (self.road if len(self.road) < BEAD_SIZE * ROAD_CAP else "") + bead


@dataclass
class GameState:
    """One game's setup and shoe, which wait while another game is played."""

    setup: Setup  # with the jackpot as it stands
    live: LiveShoe

    @classmethod
    def new(cls, setup: Setup, seed: str) -> "GameState":
        """A game at the start of the first shoe of a table with this seed."""
        return cls(setup, shuffle(setup.game, setup.decks, seed, 1))

    @property
    def game(self) -> Game:
        """The game, with this table's pays and limits."""
        return self.setup.game

    @property
    def jackpot(self) -> int:
        """The jackpot as it stands, in cents."""
        return self.setup.jackpot

    @jackpot.setter
    def jackpot(self, cents: int) -> None:
        self.setup = self.setup._replace(jackpot=cents)


def shuffle(game: Game, decks: int, seed: str, number: int) -> LiveShoe:
    """The `number`th shoe of a game at a table with this seed."""
    return LiveShoe(Shoe(game, decks, shoe_key(seed, game, number)), number)
