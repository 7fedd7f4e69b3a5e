"""What a round's points alone say of a card fact: the span of values that it can still take."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from pannine.odds.piles import split_values
from pannine.rules.card_facts import GROUPS
from pannine.rules.conditions import Node
from pannine.rules.facts import Points, Side
from pannine.rules.game import Game

_FALSE, _TRUE, _OPEN = range(1), range(1, 2), range(2)


class Span:
    """For one fact. Each side's points are cut down to a trace, so that many hands share one."""

    def __init__(self, game: Game, fact: Node) -> None:
        self._name, self._group, self._cards = fact.name, GROUPS[fact.group], game.opening_cards
        self._named = sorted(card.points for card in fact.value or ())
        self._split = split_values(game, fact) if fact.name == "count" else frozenset()
        self._whole = set(self._named) - self._split
        self._zero_ranks = len({card.rank for card in game.deck if not card.points})

    def trace(self, side: Side, points: Points) -> Hashable:
        """All that the fact's span depends on, of one side's finished hand."""
        own: Hashable = self._trace(points if self._group.with_drawn else points[: self._cards])
        if self._group.sides[1:]:
            return own
        return self._of_traces(own, self._trace(())) if side in self._group.sides else None

    def of(self, player: Any, dealer: Any) -> range:
        """From the two sides' traces. A span of `count` begins with the cards that are sure."""
        if self._group.sides[1:]:
            return self._of_traces(player, dealer)
        span: range = player or dealer
        return span

    def _trace(self, points: Points) -> Any:
        if self._name == "count":
            return sum([p in self._whole for p in points]), sum([p in self._split for p in points])
        if self._name == "matched":
            return frozenset(points) if len(set(points)) <= 1 else None
        if self._name == "holds":
            return tuple(sorted(points)) if Counter(points) <= Counter(self._named) else None
        return ()

    def _of_traces(self, one: Any, other: Any) -> range:
        if one is None or other is None:
            return _FALSE
        if self._name == "count":
            sure = one[0] + other[0]
            return range(sure, sure + one[1] + other[1] + 1)
        if self._name == "matched":
            if len(values := one | other) > 1:
                return _FALSE
            return _OPEN if 0 in values and self._zero_ranks > 1 else _TRUE
        return _FALSE if self._name == "holds" and sorted(one + other) != self._named else _OPEN
