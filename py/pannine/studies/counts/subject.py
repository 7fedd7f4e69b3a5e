"""The bet that is to be counted, as a function of how many cards of each kind are unseen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf, sqrt
from random import Random

from pannine.odds.card_bets import card_ways
from pannine.odds.card_count import by_points, in_tag_order
from pannine.odds.points import point_ways
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK, SUITS
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR
from pannine.rules.sequence import burn_size, burns, deal_draws, deal_opening
from pannine.studies.counts.approximation import ByKind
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
        raise InputError(f"A shoe of under {least} cards is too small to count.")


@lru_cache(maxsize=8)
def most_promising_bet(game: Game) -> str:
    """The bet on points whose edge is smallest beside its effects of removal, if there is one."""
    full = Scenario.fresh(game)
    if not game.point_bets or full.unseen.size <= game.longest_round:
        return game.headline_bet.key
    one_of_each = {card.points: card for card in game.deck}
    after = {points: full.without((card,)).odds for points, card in one_of_each.items()}

    def distance(bet: Bet) -> float:
        ev = full.odds[bet.key].ev
        spread = sqrt(sum(float(after[card.points][bet.key].ev - ev) ** 2 for card in game.deck))
        return -float(ev) / spread if spread else inf

    return min(game.point_bets, key=distance).key


@lru_cache(maxsize=16)
def _with_one_bet(game: Game, key: str) -> Game:
    """It has fewer outcomes to tell apart, and is counted about twice as fast."""
    return replace(game, bets=(game.bet[key],))


class Subject:
    """The kinds are the ten tags' for a bet on points, and otherwise ranks or single cards."""

    def __init__(self, scenario: Scenario, key: str) -> None:
        game, decks, jackpot = scenario.game, scenario.decks, scenario.jackpot
        require_countable(scenario)
        bet = game.bet[key]
        self._game, self._bet = _with_one_bet(game.standard, key), bet
        self._play = counters_table(scenario, key).draw_chart
        self._nets = {row.key: row.pay.cents_back(jackpot) / DOLLAR - 1 for row in bet.rows}
        self.by_points = not bet.card_side
        self.longest_round = game.longest_round
        self.deck = self.kinds(Composition.of_shoe(game, 1))
        self.shoe = [decks * number for number in self.deck]
        self._decks = decks

    @cached_property
    def depths(self) -> Depths:
        """Where the rounds of such a shoe begin."""
        return Depths(sum(self.shoe), self._round_lengths(self._decks), self._burns())

    def kinds(self, cards: Composition) -> ByKind:
        """How many of these cards are of each kind."""
        if self.by_points:
            return in_tag_order(cards.by_points)
        return cards.counts if self._bet.needs_suits else list(cards.by_rank.values())

    def moments(self, unseen: ByKind) -> tuple[float, float]:
        """The exact mean, and mean square, of the bet's net result per unit staked."""
        total = mean = square = 0.0
        for row, ways in self._ways(unseen):
            net = self._nets[row]
            total, mean, square = total + ways, mean + ways * net, square + ways * net * net
        return mean / total, square / total

    def value(self, unseen: ByKind) -> float:
        """The exact mean."""
        return self.moments(unseen)[0]

    def _ways(self, unseen: ByKind) -> Iterable[tuple[str, int]]:
        game, bet = self._game, self._bet
        if self.by_points:
            joint = point_ways(game, by_points(unseen), play=self._play)
            return [(rows[0], ways) for rows, ways in joint.items()]
        cards = list(unseen)
        if not bet.needs_suits:  # so each rank may as well be of one suit
            cards = [0] * len(DECK)
            cards[:: len(SUITS)] = unseen
        return card_ways(bet, Composition(tuple(cards)), (), game.opening_cards).items()

    def _round_lengths(self, decks: int) -> dict[int, float]:
        game, source = self._game, Random(0)
        cards = game.deck * decks

        def length() -> int:
            drawn = source.sample(cards, game.longest_round)
            opening = deal_opening(game, lambda *_: drawn.pop())
            return sum(map(len, deal_draws(game, lambda *_: drawn.pop(), *opening)))

        lengths = Counter(length() for _ in range(_ROUNDS_TO_MEASURE))
        return {cards: rounds / _ROUNDS_TO_MEASURE for cards, rounds in lengths.items()}

    def _burns(self) -> dict[int, float] | None:
        game, size = self._game, sum(self.shoe)
        if not burns(game, size):
            return None
        burned = Counter(burn_size(game, card, size - 1) for card in game.deck)
        return {cards: shown / len(game.deck) for cards, shown in burned.items()}
