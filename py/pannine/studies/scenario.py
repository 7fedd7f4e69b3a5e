"""The table under study: its setup, the cards left, stakes and a way of playing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits

from pannine.odds.decisions import basic_chart, perfect_play, score_chart
from pannine.odds.enumeration import tally_round
from pannine.odds.enumerator import DrawChart
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks
from pannine.rules.setup import Setup

# A strategy is one of these, or a digit: the highest score to draw on.
BASIC, PERFECT = "basic", "perfect"


def basic_draws_to(game: Game) -> int | None:
    """The highest score that basic strategy draws on, if that is all there is to it."""
    chart = basic_chart(game)
    return next((score for score in range(10) if score_chart(game, score) == chart), None)


def strategies(game: Game) -> dict[str, str]:
    """The strategies worth comparing, with their names; none in a game without a choice."""
    if not game.player.chooses:
        return {}
    if not (score := basic_draws_to(game)):
        return {BASIC: tr("Basic strategy"), PERFECT: tr("Perfect play")}
    sooner = str(score - 1)
    return {
        sooner: strategy_name(sooner),
        BASIC: strategy_name(str(score)),
        PERFECT: tr("Perfect play"),
    }


def strategy_name(score: str) -> str:
    """The name of the strategy that draws on this score or less."""
    return tr("Draw to {score}", score=score)


def parse_strategy(game: Game, text: str) -> str:
    """A typed strategy as `Scenario` takes it. Without a choice there is only basic."""
    strategy = as_it_looks(text).strip().lower() or BASIC
    if strategy not in {BASIC, PERFECT, *digits}:
        raise InputError(
            tr(
                "The strategy must be basic, perfect or the highest score to draw on, not {text}.",
                text=quote(text.strip()),
            )
        )
    usual = not game.player.chooses or (
        strategy in digits and int(strategy) == basic_draws_to(game)
    )
    return BASIC if usual else strategy


@dataclass(frozen=True, eq=False)
class Scenario:
    """A table under study. `unseen` is its shoe before the first round, and after a shuffle."""

    setup: Setup
    unseen: Composition
    stakes: Stakes
    strategy: str = BASIC

    def __post_init__(self) -> None:
        require_cards(self.unseen, self.game.longest_round)

    @classmethod
    def of(cls, setup: Setup) -> "Scenario":
        """A full shoe, every bet at its minimum and basic strategy."""
        return cls(setup, setup.full, {bet.key: bet.minimum for bet in setup.game.bets})

    @classmethod
    def fresh(cls, game: Game, decks: int | None = None) -> "Scenario":
        """The game's usual setup, with a full shoe, minimum stakes and basic strategy."""
        return cls.of(Setup.usual(game, decks))

    @property
    def game(self) -> Game:
        """The game, with the table's pays and limits."""
        return self.setup.game

    @property
    def decks(self) -> int:
        """The number of decks in the full shoe."""
        return self.setup.decks

    @property
    def jackpot(self) -> int:
        """The jackpot in cents, which a study holds still."""
        return self.setup.jackpot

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
        """The ways of each row in the next round, by this scenario's strategy."""
        return self._played[1]

    @cached_property
    def odds(self) -> Mapping[str, BetOdds]:
        """Each bet's odds for the next round, but for one that needs suits which are unknown."""
        return self.tally.price(self.game, self.jackpot)

    def without(self, cards: Hand) -> "Scenario":
        """The same table once these cards are gone too."""
        return replace(self, unseen=self.unseen.without(cards))
