"""How far two seats' results move together, since both play against one dealer's hand."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from pannine.rules.bets import Payout
from pannine.rules.cards import Card
from pannine.rules.facts import Side, points_of
from pannine.rules.game import Game

_ROUNDS, _HANDS = 1_000, 6


class Correlation:
    """The correlation of two hands' required bets, estimated from seeded rounds of a full shoe.

    It sets only the width of the luck band of someone who holds the bank.
    """

    def __init__(self, game: Game, decks: int) -> None:
        self._game = game
        self._cards = game.deck * max(decks, -(-game.deal.most_cards(_HANDS) // len(game.deck)))
        self._random = Random(0)
        self._rounds = self._sum = self._squares = self._products = 0

    def steps(self) -> Iterator[float]:
        """Deal the rounds that remain, one to a step, giving the share that is done."""
        while self._rounds < _ROUNDS:
            nets = self._deal(self._random.sample(self._cards, self._game.deal.most_cards(_HANDS)))
            total, squares = sum(nets), sum([net * net for net in nets])
            self._rounds += 1
            self._sum += total
            self._squares += squares
            self._products += total * total - squares
            yield self._rounds / _ROUNDS

    @property
    def value(self) -> float:
        """The estimate, from −1 to 1. Any rounds that remain are dealt first."""
        for _ in self.steps():
            pass
        hands = _ROUNDS * _HANDS
        mean = self._sum / hands
        variance = self._squares / hands - mean**2
        return (self._products / (hands * (_HANDS - 1)) - mean**2) / variance if variance else 0

    def _deal(self, cards: list[Card]) -> list[int]:
        game, nets = self._game, []
        dealer = tuple([cards.pop() for _ in range(game.opening_cards)])
        opening = points_of(dealer)
        if game.draws(Side.DEALER, (), opening):
            dealer += (cards.pop(),)
        for _ in range(_HANDS):
            hand = tuple([cards.pop() for _ in range(game.opening_cards)])
            if game.draws(Side.PLAYER, points_of(hand), opening):
                hand += (cards.pop(),)
            rows = [(bet, game.row_for(bet, hand, dealer)) for bet in game.required_bets]
            nets.append(sum([Payout.of(bet, row, bet.minimum, 0).net for bet, row in rows]))
        return nets


correlation_of = lru_cache(maxsize=2)(Correlation)
