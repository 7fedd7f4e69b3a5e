"""Which of the two sides' hands can meet in a round, and the patterns that each pair gives."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from pannine.odds.enumerator import TooCostlyError
from pannine.odds.kinds import HandKind, Kinds
from pannine.odds.patterns import Patterns
from pannine.odds.piles import CardLayout
from pannine.odds.progress import Work
from pannine.odds.spans import HandGroup, Span
from pannine.rules.bets import Bet
from pannine.rules.facts import Side
from pannine.rules.language import tr

MAX_PAIRS = 1_000_000  # docs/game-files.md states this limit


class PatternLane(NamedTuple):
    """A pattern, as the cards that it reads and one lane of their generating function."""

    layout: CardLayout
    lane: int


# For each of the player's groups, by its number: the dealer's groups, each with a coefficient.
Meetings = dict[int, dict[int, int]]


class Pairings(NamedTuple):
    """Each side's groups of hands, and where each pattern comes up among them."""

    mine: list[HandGroup]
    theirs: list[HandGroup]
    meetings: dict[PatternLane, Meetings]


class _Holding(NamedTuple):
    """A side part of the way through a round, as `Deal.endings` passes it along."""

    kind: HandKind
    groups: Sequence[int]  # the numbers of the groups that it may yet finish in


class Pairer:
    """Pairs groups of hands for some bets. `blamed` is named if there are too many pairs."""

    def __init__(self, kinds: Kinds, patterns: Patterns, spans: list[Span], blamed: Bet) -> None:
        self._kinds, self._patterns, self._spans, self._blamed = kinds, patterns, spans, blamed
        self._layout = cache(
            lambda places: CardLayout(kinds.deal, [patterns.facts[p] for p in places])
        )
        self._readings, self._open_values = cache(self._read), cache(self._span)
        self._lanes = cache(self._expand)

    def pair(
        self, mine: list[HandGroup], theirs: list[HandGroup], *, draws: bool
    ) -> Work[Pairings]:
        """Every pair that the drawing rules allow or, without `draws`, every pair of openings."""
        if len(mine) * len(theirs) > MAX_PAIRS:
            raise TooCostlyError(self._blamed, tr("{most} pairs of hands", most=f"{MAX_PAIRS:,}"))
        groups = {Side.PLAYER: mine, Side.DEALER: theirs}

        def turn(side: Side, player: _Holding, dealer: _Holding) -> list[_Holding]:
            own = groups[side]
            by_rule = draws and self._kinds.draws(side, player.kind, dealer.kind)
            return [
                _Holding(own[number].final, [number])
                for number in (player if side is Side.PLAYER else dealer).groups
                if own[number].drew
                == (by_rule if own[number].chosen is None else own[number].chosen)
                or not draws
            ]

        by_opening = defaultdict(list)
        for number, group in enumerate(theirs):
            by_opening[group.opening].append(number)
        meetings: dict[PatternLane, Meetings] = defaultdict(lambda: defaultdict(dict))
        for number, group in enumerate(mine):
            for facing in by_opening.items():
                openings = _Holding(group.opening, [number]), _Holding(*facing)
                for _, (final, (other,)) in self._kinds.deal.endings(*openings, turn):
                    readings = self._readings(group.final, final)
                    spans = self._open_values(group.traces, theirs[other].traces)
                    for pattern, coefficient in self._lanes(readings, spans):
                        by_dealer = meetings[pattern][number]
                        by_dealer[other] = by_dealer.get(other, 0) + coefficient
                yield number / len(mine)
        return Pairings(mine, theirs, meetings)

    def _read(self, player: HandKind, dealer: HandKind) -> tuple[object, ...]:
        mine, theirs = self._kinds.example[player], self._kinds.example[dealer]
        return tuple([read(mine, theirs) for read in self._patterns.readings])

    def _span(self, mine: Sequence[Hashable], theirs: Sequence[Hashable]) -> tuple[range, ...]:
        return tuple([span.of(a, b) for span, a, b in zip(self._spans, mine, theirs, strict=True)])

    def _expand(
        self, readings: tuple[object, ...], spans: tuple[range, ...]
    ) -> list[tuple[PatternLane, int]]:
        """The patterns of the rows, each with its coefficient."""
        lanes = []
        for pattern, coefficient in self._patterns.expand(readings, spans).items():
            layout = self._layout(tuple([place for place, _ in pattern]))
            lane = sum(map(mul, layout.strides, [above for _, above in pattern]))
            lanes.append((PatternLane(layout, lane), coefficient))
        return lanes
