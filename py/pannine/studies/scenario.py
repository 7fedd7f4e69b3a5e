"""The table under study: a game's pays, a shoe, a jackpot, stakes and a way of playing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits

from pannine.odds.decisions import basic_chart, perfect_play, score_chart
from pannine.odds.enumeration import tally_round
from pannine.odds.points import DrawChart
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.setup import Setup
from pannine.rules.typed import as_it_looks

# A strategy is one of these, or a digit: the highest score to draw on.
BASIC, PERFECT = "basic", "perfect"


def basic_draws_to(game: Game) -> int | None:
    """The highest score that basic strategy draws on, if that is all there is to it."""
    chart = basic_chart(game)
    return next((score for score in range(10) if score_chart(game, score) == chart), None)


def strategies(game: Game) -> dict[str, str]:
    """Those worth comparing, with their names; none in a game without a choice."""
    if not game.player.chooses:
        return {}
    if not (score := basic_draws_to(game)):
        return {BASIC: "Basic strategy", PERFECT: "Perfect play"}
    sooner = score - 1
    return {str(sooner): f"Draw to {sooner}", BASIC: f"Draw to {score}", PERFECT: "Perfect play"}


def parse_strategy(game: Game, text: str) -> str:
    """As `Scenario` takes it. A game without a choice has only basic strategy."""
    strategy = as_it_looks(text).strip().lower() or BASIC
    if strategy not in {BASIC, PERFECT, *digits}:
        raise InputError(
            f"The strategy must be {BASIC}, {PERFECT} or the highest score to draw on, "
            f"not {quote(text.strip())}."
        )
    usual = not game.player.chooses or (
        strategy in digits and int(strategy) == basic_draws_to(game)
    )
    return BASIC if usual else strategy


@dataclass(frozen=True, eq=False)
class Scenario:
    """`unseen` is the shoe as it stands before the first round, and again after each shuffle."""

    game: Game
    decks: int
    unseen: Composition
    jackpot: int
    stakes: Stakes
    strategy: str = BASIC
    _shuffling: tuple[int, bool] | None = None

    def __post_init__(self) -> None:
        require_cards(self.unseen, self.game.longest_round)

    @classmethod
    def of(cls, setup: Setup) -> "Scenario":
        """A full shoe, every bet at its minimum and basic strategy."""
        game, shuffling = setup.game, (setup.cut, setup.every_round)
        stakes = {bet.key: bet.minimum for bet in game.bets}
        return cls(game, setup.decks, setup.full, setup.jackpot, stakes, BASIC, shuffling)

    @classmethod
    def fresh(cls, game: Game, decks: int | None = None) -> "Scenario":
        """As `of`, at the game's usual setup."""
        return cls.of(Setup.usual(game, decks))

    @property
    def setup(self) -> Setup:
        """The table."""
        usual = Setup.usual(self.game, self.decks)
        cut, every_round = self._shuffling or (usual.cut, usual.every_round)
        return Setup(self.game, self.decks, cut, every_round, self.jackpot)

    @property
    def cut(self) -> int:
        """The cards behind the cut: all of them, where every round has a shuffle."""
        setup = self.setup
        return setup.full.size if setup.every_round else setup.cut

    @property
    def cards_gone(self) -> int:
        """How many cards the shoe lacks."""
        return self.decks * len(self.game.deck) - self.unseen.size

    @property
    def plays_perfectly(self) -> bool:
        """Whether the draws depend on the shoe and the stakes."""
        return self.game.player.chooses and self.strategy == PERFECT

    @cached_property
    def _played(self) -> tuple[DrawChart | None, Tally]:
        game, chart = self.game, None
        if self.plays_perfectly:
            return perfect_play(game, self.unseen, self.stakes, self.jackpot)
        if game.player.chooses and self.strategy != BASIC:
            chart = score_chart(game, int(self.strategy))
        if chart is None or chart == basic_chart(game):
            return None, tally_round(game, self.unseen)
        return chart, tally_round(game, self.unseen, (), (), chart)

    @property
    def draw_chart(self) -> DrawChart | None:
        """The decisions behind `tally`; None where they are the rules' or basic strategy's."""
        return self._played[0]

    @property
    def tally(self) -> Tally:
        """The next round."""
        return self._played[1]

    @cached_property
    def odds(self) -> Mapping[str, BetOdds]:
        """Each bet's odds for the next round, but for one that needs suits which are unknown."""
        return self.tally.price(self.game, self.jackpot)

    def without(self, cards: Hand) -> "Scenario":
        """The same table once these cards are gone too."""
        return replace(self, unseen=self.unseen.without(cards))
