"""The table under study: a game's pays, a shoe, a meter, stakes and a way of playing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from pannine.odds import pan9
from pannine.odds.counting import count_round, require_cards
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.cards import DECK, Hand
from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.rules.pan9 import BASIC_DRAWS_TO
from pannine.rules.settlement import Stakes

PERFECT = "perfect"
BASIC = str(BASIC_DRAWS_TO)
STRATEGIES = {"4": "Draw to 4", BASIC: "Draw to 5", PERFECT: "Perfect play"}

# Whether the player draws, by the points of the two cards.
DrawChart = list[list[bool]]


@dataclass(frozen=True, eq=False)
class Scenario:
    """`unseen` is the shoe as it stands before the first round, and again after each shuffle."""

    game: Game
    decks: int
    unseen: Composition
    jackpot: int
    stakes: Stakes
    strategy: str = BASIC

    def __post_init__(self) -> None:
        require_cards(self.unseen)

    @classmethod
    def fresh(cls, game: Game, decks: int | None = None) -> "Scenario":
        """A full shoe, the meter at its start, every bet at its minimum and basic strategy."""
        decks = game.default_decks if decks is None else decks
        stakes = {bet.key: bet.minimum for bet in game.bets}
        return cls(game, decks, Composition.of_shoe(game, decks), game.starting_jackpot, stakes)

    @property
    def cards_gone(self) -> int:
        """How many cards the shoe lacks."""
        return self.decks * len(self.game.deck) - self.unseen.size

    @property
    def plays_perfectly(self) -> bool:
        """Whether the draws depend on the shoe and the stakes."""
        return self.game.offers_draw and self.strategy == PERFECT

    @cached_property
    def tally(self) -> Tally:
        """The next round."""
        if self.plays_perfectly:
            return pan9.count_perfect_round(self.unseen, self.game, self.stakes)
        if self.game.offers_draw:
            return pan9.count_round(self.unseen, int(self.strategy))
        return count_round(self.game, self.unseen)

    @cached_property
    def odds(self) -> Mapping[str, BetOdds]:
        """Each bet's odds for the next round."""
        return self.tally.price(self.game, self.jackpot)

    def without(self, cards: Hand) -> "Scenario":
        """The same table once these cards are gone too."""
        return replace(self, unseen=self.unseen.without(cards))

    @cached_property
    def draw_chart(self) -> DrawChart:
        """The decisions behind `tally`. A hand this shoe cannot deal gets basic strategy's."""
        draw_to = BASIC_DRAWS_TO if self.strategy == PERFECT else int(self.strategy)
        chart = [[(i + j) % 10 <= draw_to for j in range(10)] for i in range(10)]
        if self.plays_perfectly:
            for first, second in self._openings():
                if gain := self._gain_from_drawing((first, second)):
                    i, j = first.points, second.points
                    chart[i][j] = chart[j][i] = gain > 0
        return chart

    def _openings(self) -> list[Hand]:
        """One hand for each pair of points that the shoe can deal."""
        held = [card for card in DECK if self.unseen[card]]
        hands = {
            (first.points, second.points): (first, second)
            for first, second in product(held, held)
            if first.points <= second.points and (first != second or self.unseen[first] > 1)
        }
        return list(hands.values())

    def _gain_from_drawing(self, hand: Hand) -> int:
        """In cents, summed over the ways, of which a draw and a stand have equally many."""
        draw, stand = (
            sum(net * ways for net, ways in tally.results(self.game, self.stakes, 0).items())
            for tally in pan9.count_choices(self.unseen.without(hand), hand).values()
        )
        return draw - stand
