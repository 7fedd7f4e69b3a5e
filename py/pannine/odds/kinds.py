"""Hands that a game's conditions cannot tell apart, so that each verdict is worked out once."""

from functools import cache, lru_cache
from typing import NamedTuple

from pannine.rules.bets import RowKeys
from pannine.rules.conditions import Formula, Node, formula
from pannine.rules.facts import Points, Side
from pannine.rules.game import Game

Kind = int  # hands of one side that no condition can tell apart


class Opening(NamedTuple):
    """All that matters about a side's opening cards."""

    kind: Kind
    after: tuple[Kind, ...]  # on drawing each of the game's values; empty if the side never draws


class Kinds:
    """The rules' verdicts on points, by kind of hand. No pay enters into them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        conditions = [game.player.draws, game.dealer.draws]
        conditions += [row.when for bet in game.point_bets for row in bet.rows]
        trees = [when.tree for when in conditions if when]
        self._readings = {side: _readings(trees, side) for side in Side}
        self._by_readings: dict[tuple[object, ...], Kind] = {}
        self._example: list[Points] = []
        self.kind = cache(self._kind)
        self.opening = cache(self._opening)
        self.draws = cache(self._draws)
        self.outcomes = cache(self._outcomes)

    def _kind(self, side: Side, points: Points) -> Kind:
        facts = self.game.facts(points)
        readings = (side, facts.score, *[read(facts, facts) for read in self._readings[side]])
        if readings not in self._by_readings:
            self._by_readings[readings] = len(self._example)
            self._example.append(points)
        return self._by_readings[readings]

    def _opening(self, side: Side, points: Points) -> Opening:
        draws = self.game.values if self.game.side(side).may_draw else ()
        after = tuple([self.kind(side, (*points, value)) for value in draws])
        return Opening(self.kind(side, points), after)

    def _draws(self, side: Side, player: Kind, dealer: Kind) -> bool:
        return self.game.draws(side, self._example[player], self._example[dealer])

    def _outcomes(self, player: Kind, dealer: Kind) -> RowKeys:
        """The row of each of `point_bets`, and then the road's mark."""
        game, hands = self.game, (self._example[player], self._example[dealer])
        mine, theirs = map(game.facts, hands)
        return *[bet.settle(mine, theirs).key for bet in game.point_bets], game.winner(*hands)


def _readings(trees: list[Node], side: Side) -> list[Formula]:
    """What the conditions can learn of a side beyond its score, which the road always reads."""
    nodes = dict.fromkeys(node for tree in trees for node in tree.readings(side))
    return [formula(node) for node in nodes if any(fact.name != "score" for fact in node.facts())]


class _Rules:
    """A game, equal to any other that differs only in pays, limits or words."""

    def __init__(self, game: Game) -> None:
        self.game = game
        rows = [
            (bet.key, row.key, row.when and row.when.tree, row.mark)
            for bet in game.point_bets
            for row in bet.rows
        ]
        sides = [(side.draws, side.chooses) for side in (game.player, game.dealer)]
        self._key = (game.values, game.opening_cards, game.best_cards, *sides, *rows)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Rules) and self._key == other._key


@lru_cache(maxsize=16)
def kinds_of(game: Game) -> Kinds:
    """Shared by games with the same rules, so that a changed pay needs no recount."""
    return _kinds_of(_Rules(game))


@lru_cache(maxsize=8)
def _kinds_of(rules: _Rules) -> Kinds:
    return Kinds(rules.game)
