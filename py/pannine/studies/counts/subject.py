"""The bet that is to be counted, as a function of how many cards in each pile are unseen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import inf, sqrt
from random import Random

from pannine.odds.card_count import in_tag_order
from pannine.odds.enumerator import RoundSoFar
from pannine.odds.progress import finish
from pannine.odds.selection import enumerator_for
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK, SUITS
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR
from pannine.rules.sequence import burn_size, burns, deal_draws, deal_opening
from pannine.studies.counts.approximation import ByPile
from pannine.studies.counts.depths import Depths
from pannine.studies.scenario import Scenario

_ROUNDS_TO_MEASURE = 300  # their length only spaces out the depths, so a rough figure serves


def counters_table(scenario: Scenario, bet: str) -> Scenario:
    """The table as a counter bets at it. A count begins at a shuffle, so the shoe is full.

    Perfect play is fitted to these stakes, and keeps its decisions all through the shoe.
    """
    game = scenario.game
    stakes = {**game.least_stakes, bet: game.bet[bet].maximum}
    return replace(scenario, unseen=Composition.of_shoe(game, scenario.decks), stakes=stakes)


def require_countable(scenario: Scenario) -> None:
    """Refuse a shoe that could not deal a round without two of its cards."""
    game = scenario.game
    if scenario.decks * len(game.deck) < (least := game.longest_round + 2):
        raise InputError(tr("A shoe of under {least} cards is too small to count.", least=least))


@lru_cache(maxsize=8)
def most_promising_bet(game: Game) -> str:
    """The bet on points whose edge is smallest beside its effects of removal, if there is one."""
    full = Scenario.fresh(game)
    bets = [bet for bet in game.bets if game.by_points(bet)]
    if not bets or full.unseen.size <= game.longest_round:
        return game.headline_bet.key
    one_of_each = {card.points: card for card in game.deck}
    keys = [bet.key for bet in bets]
    after = {
        points: full.without((card,)).tally.price(game, full.jackpot, keys)
        for points, card in one_of_each.items()
    }

    def distance(bet: Bet) -> float:
        ev = full.odds[bet.key].ev
        spread = sqrt(sum(float(after[card.points][bet.key].ev - ev) ** 2 for card in game.deck))
        return -float(ev) / spread if spread else inf

    return min(bets, key=distance).key


class Subject:
    """A bet's value as a function of how many cards of each pile are unseen.

    The piles are the ten tags' for a bet on points, and otherwise ranks or single cards.
    """

    def __init__(self, scenario: Scenario, key: str) -> None:
        game, decks, jackpot = scenario.game, scenario.decks, scenario.jackpot
        require_countable(scenario)
        bet = game.bet[key]
        self._game, self._bet = game, bet
        # Alone it has fewer outcomes to tell apart, and is tallied about twice as fast.
        self._enumerator = enumerator_for(game.deal, [bet])
        finish(self._enumerator.checking())
        if self._enumerator.slow and not game.by_points(bet):
            raise InputError(
                tr(
                    "{bet} takes too long to price for the thousands of shoes that a count needs.",
                    bet=tr(bet.name),
                )
            )
        self.quick = self._enumerator.instant
        self._play = counters_table(scenario, key).draw_chart
        self._nets = {row.key: float(row.pay.cents_back(jackpot) / DOLLAR - 1) for row in bet.rows}
        self.by_points = game.by_points(bet)
        self.longest_round = game.longest_round
        self.deck = self.piles(Composition.of_shoe(game, 1))
        self.shoe = [decks * number for number in self.deck]
        self._decks = decks
        self._any_suit_alike = bet.needs_suits and not any(fact.value for fact in bet.card_facts)
        self._values: dict[object, float] = {}
        # One card of the game stands for each pile.
        self._places = list(range(0, len(DECK), 1 if bet.needs_suits else len(SUITS)))
        if self.by_points:
            self._places[9:] = [next((c.place for c in game.deck if not c.points), len(DECK) - 1)]

    @property
    def depths(self) -> Depths:
        """Where the rounds of such a shoe begin."""
        return depths_of(self._game, self._decks)

    def piles(self, cards: Composition) -> ByPile:
        """How many of these cards are in each pile."""
        if self.by_points:
            return in_tag_order(cards.by_points)
        return cards.counts if self._bet.needs_suits else list(cards.by_rank.values())

    def moments(self, unseen: ByPile) -> tuple[float, float]:
        """The exact mean, and mean square, of the bet's net result per unit staked."""
        total = mean = square = 0.0
        for row, ways in self._ways(unseen):
            net = self._nets[row]
            total, mean, square = total + ways, mean + ways * net, square + ways * net * net
        return mean / total, square / total

    def value(self, unseen: ByPile) -> float:
        """The bet's exact expected result per unit staked."""
        if self.quick or not self._any_suit_alike:
            return self.moments(unseen)[0]
        # Of the 1,378 pairs of cards that can be removed, most differ only in their suits' names.
        clubs, diamonds, hearts, spades = (tuple(unseen[suit :: len(SUITS)]) for suit in range(4))
        alike = frozenset(map(frozenset, ((clubs, spades), (diamonds, hearts))))
        if alike not in self._values:
            self._values[alike] = self.moments(unseen)[0]
        return self._values[alike]

    def _ways(self, unseen: ByPile) -> Iterable[tuple[str, int]]:
        cards = [0] * len(DECK)
        for place, number in zip(self._places, unseen, strict=True):
            cards[place] = number
        position = RoundSoFar(Composition(tuple(cards)), play=self._play)
        return [
            (rows[0], ways) for rows, ways in finish(self._enumerator.tallying(position)).items()
        ]


@lru_cache(maxsize=8)
def depths_of(game: Game, decks: int) -> Depths:
    """Where the rounds begin in a shoe of so many decks."""
    size = decks * len(game.deck)
    return Depths(size, _round_lengths(game, decks), _burn_sizes(game, size))


def _round_lengths(game: Game, decks: int) -> dict[int, float]:
    cards, source = game.deck * decks, Random(0)

    def length() -> int:
        drawn = source.sample(cards, game.longest_round)
        opening = deal_opening(game, lambda *_: drawn.pop())
        return sum(map(len, deal_draws(game, lambda *_: drawn.pop(), *opening)))

    lengths = Counter(length() for _ in range(_ROUNDS_TO_MEASURE))
    return {cards: rounds / _ROUNDS_TO_MEASURE for cards, rounds in lengths.items()}


def _burn_sizes(game: Game, size: int) -> dict[int, float] | None:
    if not burns(game, size):
        return None
    burned = Counter(burn_size(game, card, size - 1) for card in game.deck)
    return {cards: shown / len(game.deck) for cards, shown in burned.items()}
