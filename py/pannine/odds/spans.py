"""What a round's points alone say of a card fact: the span of values that it can still take."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from pannine.odds.enumerator import Play, chosen_draw
from pannine.odds.kinds import HandKind, Kinds
from pannine.odds.piles import split_values
from pannine.odds.progress import Resumable, Work
from pannine.rules.card_facts import GROUPS
from pannine.rules.conditions import Node
from pannine.rules.deal import Deal
from pannine.rules.facts import Points, Side

_FALSE, _TRUE, _OPEN = range(1), range(1, 2), range(2)


class Span:
    """Finds one fact's span. A hand is first cut down to a *trace*, which many hands share."""

    def __init__(self, deal: Deal, fact: Node) -> None:
        self._name, self._group, self._cards = fact.name, GROUPS[fact.group], deal.opening_cards
        self._named = sorted(card.points for card in fact.value or ())
        self._split = split_values(deal, fact) if fact.name == "count" else frozenset()
        self._whole = set(self._named) - self._split
        self._zero_ranks = len({card.rank for card in deal.deck if not card.points})

    def trace(self, side: Side, points: Points) -> Hashable:
        """All that the fact's span depends on, of one side's finished hand."""
        own: Hashable = self._trace(points if self._group.with_drawn else points[: self._cards])
        if self._group.sides[1:]:
            return own
        return self._of_traces(own, self._trace(())) if side in self._group.sides else None

    def of(self, player: Any, dealer: Any) -> range:
        """The span, from the two sides' traces. That of a `count` begins with the sure cards."""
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


class UnseenPoints(NamedTuple):
    """The points of a hand's cards that are not on view."""

    opening: Points
    drawn: Points
    orders: int  # in which the opening's can be dealt


class HandGroup(NamedTuple):
    """Finished hands of one side that play and settle alike."""

    opening: HandKind
    final: HandKind
    drew: bool
    chosen: bool | None  # whether the player chose to draw; None leaves it to the rules
    traces: tuple[Hashable, ...]  # for each card fact
    unseen: tuple[UnseenPoints, ...]


class HandGrouper:
    """Groups a side's finished hands by their kinds, and by what they leave open of some facts."""

    def __init__(self, kinds: Kinds, facts: Sequence[Node]) -> None:
        self._kinds = kinds
        self.spans = [Span(kinds.deal, fact) for fact in facts]
        self.groups = lru_cache(256)(lambda *known: Resumable(partial(self._grouping, *known)))

    def _grouping(
        self, side: Side, known: Points, play: Play, opening: Points, draws: bool
    ) -> Work[list[HandGroup]]:
        deal, kinds = self._kinds.deal, self._kinds
        held, shown = known[: deal.opening_cards], known[deal.opening_cards :]
        orders = Counter(
            tuple(sorted(more))
            for more in product(deal.values, repeat=deal.opening_cards - len(held))
        )
        drawable = deal.values if draws and deal.side(side).may_draw and not shown else ()
        groups = defaultdict(list)
        for more in [opening] if opening else orders:
            points = tuple(sorted(held + more))
            chosen = True if shown and deal.side(side).chooses else chosen_draw(play, points)
            for drawn in [(), *zip(drawable)]:
                hand = points + shown + drawn
                traces = tuple([span.trace(side, hand) for span in self.spans])
                alike = kinds.kind(side, points), kinds.kind(side, hand), hand != points, chosen
                groups[*alike, traces].append(UnseenPoints(more, drawn, orders[more]))
            yield 0
        return [HandGroup(*alike, tuple(unseen)) for alike, unseen in groups.items()]
