"""Hands that some conditions cannot tell apart, so that each verdict is worked out once."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pannine.rules.bets import Bet
from pannine.rules.conditions import Formula, Node, formula
from pannine.rules.deal import Deal
from pannine.rules.facts import Facts, Points, Side

HandKind = int  # hands of one side whose points no condition can tell apart


class Opening(NamedTuple):
    """All that matters about a side's opening cards."""

    kind: HandKind
    after: tuple[
        HandKind, ...
    ]  # on drawing each of the game's values; empty if the side never draws


class Kinds:
    """The kinds of hand that a game's draw rules and some of its bets tell apart."""

    def __init__(self, deal: Deal, bets: Sequence[Bet]) -> None:
        self.deal = deal
        conditions = [deal.player.draws, deal.dealer.draws]
        conditions += [row.when for bet in bets for row in bet.rows]
        trees = [when.tree for when in conditions if when]
        self._readings = {side: _readings(trees, side) for side in Side}
        self._by_readings: dict[tuple[object, ...], HandKind] = {}
        self.example: list[Facts] = []  # of each kind
        self.kind = cache(self._kind)
        self.opening = cache(self._opening)
        self.draws = cache(self._draws)

    def _kind(self, side: Side, points: Points) -> HandKind:
        facts = self.deal.facts(points)
        readings = (side, facts.score, *[read(facts, facts) for read in self._readings[side]])
        if readings not in self._by_readings:
            self._by_readings[readings] = len(self.example)
            self.example.append(facts)
        return self._by_readings[readings]

    def _opening(self, side: Side, points: Points) -> Opening:
        draws = self.deal.values if self.deal.side(side).may_draw else ()
        after = tuple([self.kind(side, (*points, value)) for value in draws])
        return Opening(self.kind(side, points), after)

    def _draws(self, side: Side, player: HandKind, dealer: HandKind) -> bool:
        rule = self.deal.side(side).draws
        return bool(rule and rule.holds(self.example[player], self.example[dealer]))


def _readings(trees: list[Node], side: Side) -> list[Formula]:
    """What the conditions can learn of a side beyond its score, which nearly all of them read."""
    nodes = dict.fromkeys(node for tree in trees for node in tree.readings(side))
    return [formula(node) for node in nodes if any(fact.name != "score" for fact in node.facts())]
