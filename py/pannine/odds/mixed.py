"""Tallying any bet at all: card facts of any groups, mixed with scores.

`spans` says what each round's points leave open, and `patterns` rewrites the rows over that. Each
pattern then has a polynomial of its own in the ten values, whose terms are kept apart by their
*shape*: the points of the cards that the pattern reads. `piles` gives each shape's share.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from math import comb, perm, prod
from operator import mul
from typing import NamedTuple

from pannine.odds.enumerator import (
    Combination,
    Enumerator,
    Joint,
    Play,
    RoundSoFar,
    TooCostlyError,
    chosen_draw,
)
from pannine.odds.kinds import Kind, Kinds
from pannine.odds.patterns import LANE_BITS, Patterns
from pannine.odds.piles import Layout, Piles, Take
from pannine.odds.points import every_run
from pannine.odds.polynomial import FIELD_BITS, Terms, multisets, products, times, unit
from pannine.odds.progress import Resumable, Work, stage
from pannine.odds.spans import Span
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK, SUITS
from pannine.rules.composition import Composition
from pannine.rules.facts import Points, Side
from pannine.rules.game import Game
from pannine.rules.language import tr

# A step is about one multiplication. docs/game-files.md states these limits.
MAX_PAIRS = 1_000_000
MAX_STEPS = 12_000_000
_QUICK_STEPS = 300_000
_STEPS_A_SHAPE, _STEPS_A_TERM, _STEPS_A_TAKE = 30, 4, 5
_SLICE = 200  # shapes

# A term's key has the multiset of all its cards, then that of each cell, then its count's lane.
_MULTISET_BITS = 10 * FIELD_BITS
_LANE_SHIFT = 5 * _MULTISET_BITS
_FIELD, _MULTISET, _LANE = ((1 << bits) - 1 for bits in (FIELD_BITS, _MULTISET_BITS, LANE_BITS))


class _Start(NamedTuple):
    """What is known of a round by points, which is all that its compiling depends on."""

    player: Points
    dealer: Points
    play: Play
    opening: Points
    draws: bool  # and not the openings alone


class _Hands(NamedTuple):
    """Finished hands of one side that play and settle alike."""

    opening: Kind
    final: Kind
    drew: bool
    chosen: bool | None
    traces: tuple[Hashable, ...]
    unseen: tuple[tuple[Points, Points, int], ...]  # opening and drawn points not on view; orders


# By layout and lane, then by the player's hands: the dealer's, each with its coefficient.
_Plan = dict[tuple[Layout, int], dict[int, list[tuple[int, int]]]]


# The terms in which a layout's cells hold the same points: that shape's takes by their numbers, the
# place of its cards' product, and for each lane a shift, the terms' places and their coefficients.
# These are plain tuples, which the garbage collector soon stops visiting.
_Numbers = tuple[int, ...]
_Shape = tuple[_Numbers, int, tuple[tuple[int, _Numbers, _Numbers], ...]]
_Compiled = list[tuple[Layout, list[Take], list[_Shape]]]


class MixedEnumerator(Enumerator):
    """Any bets together, though each card fact that they add multiplies the work."""

    def __init__(self, game: Game, bets: tuple[Bet, ...]) -> None:
        super().__init__(game, bets)
        self.patterns = Patterns(bets)
        self._kinds = Kinds(game, bets)
        self._spans = [Span(game, fact) for fact in self.patterns.facts]
        self._units = {value: unit(place) for place, value in enumerate(game.values)}
        self._layout = cache(lambda places: Layout(game, [self.patterns.facts[p] for p in places]))
        self._readings, self._spans_of = cache(self._read), cache(self._span)
        self._parts = cache(self._parts_of)
        self._hands = lru_cache(256)(lambda *key: Resumable(lambda: self._listing(*key)))
        self._plan = lru_cache(2)(lambda start: Resumable(lambda: self._planning(start)))
        # A next round is kept however many others follow it. Those of a slow bet fill much memory.
        self._next_round, self._few_mid_round, self._mid_round = (
            lru_cache(size)(lambda start: Resumable(lambda: self._compiling(start)))
            for size in (2, 8, 256)
        )
        self._piles = lru_cache(1024)(Piles)
        self._checked = Resumable(self._checking)

    def checking(self) -> Work[None]:
        """Size up the work before any is done. Raises `TooCostlyError`."""
        yield from self._checked.steps()

    def _checking(self) -> Work[None]:
        start = _Start((), (), None, (), not self.settled_by_openings)
        mine, theirs, plan = yield from self._plan(start).steps()
        steps, products_by_layout = 0, Counter[Layout]()
        for (layout, _), by_player in plan.items():
            products_by_layout[layout] += sum(
                len(mine[hands].unseen) * sum([len(theirs[other].unseen) for other, _ in facing])
                for hands, facing in by_player.items()
            )
            yield 1
        for layout, pairs in products_by_layout.items():
            shapes = min(pairs, prod(comb(len(c.values) + c.most, c.most) for c in layout.cells))
            takes = min(shapes, len(self._units) * prod(cell.most + 1 for cell in layout.cells))
            choices = layout.most_choices * (1 + layout.lanes // 4)
            steps += _STEPS_A_TERM * pairs + shapes * (_STEPS_A_SHAPE + choices)
            steps += _STEPS_A_TAKE * takes * choices
        if steps > MAX_STEPS:
            limit = tr(
                "{most} steps, and they take {steps}", most=f"{MAX_STEPS:,}", steps=f"{steps:,}"
            )
            raise TooCostlyError(self.bets[0], limit)
        self.slow, self.patterns.limited = steps > _QUICK_STEPS, False

    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """Every way that the round can go on."""
        game, (unseen, player, dealer, play, opening) = self.game, position
        most, shown = game.opening_cards, (len(player), len(dealer))
        # A drawn card on view says something of an opening that is not.
        draws = not self.settled_by_openings or min(shown) < most < max(shown)
        if not draws:
            player, dealer, play = player[:most], dealer[:most], None
        cards = (game.longest_round if draws else 2 * most) - len(player) - len(dealer)
        start = _Start(self.shown_points(player), self.shown_points(dealer), play, opening, draws)
        mid_round = self._few_mid_round if self.slow else self._mid_round
        compiled = mid_round if player or dealer or opening else self._next_round
        parts = yield from stage(compiled(start).steps(), 0, 0.8)

        by_size = products([unseen.by_points[value] for value in game.values], cards)
        own = list(chain.from_iterable(by_size))
        # A round that stops short leaves cards unused. Dealing them keeps all ways equally likely.
        spare = [perm(unseen.size - size, cards - size) for size in range(cards + 1)]
        runs = [ways * more for some, more in zip(by_size, spare, strict=True) for ways in some]
        counts, packed = _counts(unseen), 0
        for layout, takes, shapes in parts:
            piles, ways = self._piles(layout, player, dealer), []
            for take in takes:
                ways.append(piles.ways(take, counts))
                yield 0.8
            for first in range(0, len(shapes), _SLICE):
                packed += _sum(shapes[first : first + _SLICE], piles.weights, ways, own, runs)
                yield 0.8 + 0.2 * first / len(shapes)
        joint = self.patterns.unpack(packed, every_run(game, position) if draws else runs[0])
        if self.combination is Combination.RUN:
            return joint
        return {rows: ways // self.orders(position) for rows, ways in joint.items()}

    def _listing(
        self,
        side: Side,
        known: Points,
        play: Play,
        opening: Points,
        draws: bool,
    ) -> Work[list[_Hands]]:
        game, kinds = self.game, self._kinds
        held, shown = known[: game.opening_cards], known[game.opening_cards :]
        orders = Counter(
            tuple(sorted(more))
            for more in product(game.values, repeat=game.opening_cards - len(held))
        )
        drawable = game.values if draws and game.side(side).may_draw and not shown else ()
        groups = defaultdict(list)
        for more in [opening] if opening else orders:
            points = tuple(sorted(held + more))
            chosen = True if shown and game.side(side).chooses else chosen_draw(play, points)
            for drawn in [(), *zip(drawable)]:
                hand = points + shown + drawn
                traces = tuple([span.trace(side, hand) for span in self._spans])
                alike = kinds.kind(side, points), kinds.kind(side, hand), hand != points, chosen
                groups[*alike, traces].append((more, drawn, orders[more]))
            yield 0
        return [_Hands(*alike, tuple(unseen)) for alike, unseen in groups.items()]

    def _read(self, player: Kind, dealer: Kind) -> tuple[object, ...]:
        mine, theirs = self._kinds.example[player], self._kinds.example[dealer]
        return tuple([read(mine, theirs) for read in self.patterns.readings])

    def _span(self, mine: Sequence[Hashable], theirs: Sequence[Hashable]) -> tuple[range, ...]:
        return tuple([span.of(a, b) for span, a, b in zip(self._spans, mine, theirs, strict=True)])

    def _parts_of(
        self, readings: tuple[object, ...], spans: tuple[range, ...]
    ) -> list[tuple[tuple[Layout, int], int]]:
        """Each pattern as a layout and a lane of its generating function, with its coefficient."""
        parts = []
        for pattern, packed in self.patterns.expand(readings, spans).items():
            layout = self._layout(tuple([place for place, _ in pattern]))
            lane = sum(map(mul, layout.strides, [above for _, above in pattern]))
            parts.append(((layout, lane), packed))
        return parts

    def _planning(self, start: _Start) -> Work[tuple[list[_Hands], list[_Hands], _Plan]]:
        """Which hands meet, and what the rows make of them. This is cheap beside the terms."""
        player, dealer, play, opening, draws = start
        mine = yield from self._hands(Side.PLAYER, player, play, opening, draws).steps()
        theirs = yield from self._hands(Side.DEALER, dealer, None, (), draws).steps()
        if len(mine) * len(theirs) > MAX_PAIRS:
            raise TooCostlyError(self.bets[0], tr("{most} pairs of hands", most=f"{MAX_PAIRS:,}"))
        by_opening: dict[Kind, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for number, hands in enumerate(theirs):
            by_opening[hands.opening][hands.drew].append(number)
        plan: _Plan = defaultdict(lambda: defaultdict(list))
        rule = self._kinds.draws
        for number, hands in enumerate(mine):
            for facing, finishes in by_opening.items():
                drew = (
                    rule(Side.PLAYER, hands.opening, facing)
                    if hands.chosen is None
                    else hands.chosen
                )
                if draws and drew != hands.drew:
                    continue
                for other in finishes[draws and rule(Side.DEALER, hands.final, facing)]:
                    readings = self._readings(hands.final, theirs[other].final)
                    spans = self._spans_of(hands.traces, theirs[other].traces)
                    for part, packed in self._parts(readings, spans):
                        plan[part][number].append((other, packed))
                yield number / len(mine)
        return mine, theirs, plan

    def _compiling(self, start: _Start) -> Work[_Compiled]:
        mine, theirs, plan = yield from stage(self._plan(start).steps(), 0, 0.2)
        by_layout: dict[Layout, Terms] = defaultdict(lambda: defaultdict(int))
        keyed = cache(
            lambda layout, side, n: self._keyed(
                layout, side, (mine, theirs)[side is Side.DEALER][n]
            )
        )
        for done, ((layout, lane), by_player) in enumerate(plan.items()):
            for number, facing in by_player.items():
                dealers: Terms = defaultdict(int)
                for other, packed in facing:
                    for key, orders in keyed(layout, Side.DEALER, other):
                        dealers[key + (lane << _LANE_SHIFT)] += orders * packed
                times(keyed(layout, Side.PLAYER, number), dealers.items(), by_layout[layout])
                yield 0.2 + 0.5 * done / len(plan)
        compiled = []
        for done, (layout, terms) in enumerate(by_layout.items()):
            share = 0.7 + 0.3 * done / len(by_layout)
            compiled.append(
                (layout, *(yield from stage(self._shaping(layout, terms), share, share)))
            )
        return compiled

    def _keyed(self, layout: Layout, side: Side, hands: _Hands) -> Iterable[tuple[int, int]]:
        """The hands as terms."""
        opening, drawn = (self._keys(layout, side, drawn=drawn) for drawn in (False, True))
        terms: Terms = defaultdict(int)
        for first, last, orders in hands.unseen:
            terms[sum([opening[v] for v in first]) + sum([drawn[v] for v in last])] += orders
        return list(terms.items())

    def _keys(self, layout: Layout, side: Side, *, drawn: bool) -> dict[int, int]:
        """What a card of each value adds to a term's key."""
        keys = dict(self._units)
        for number, cell in enumerate(layout.cells, 1):
            for value in cell.values if (side, drawn) in cell.segments else ():
                keys[value] += self._units[value] << _MULTISET_BITS * number
        return keys

    def _shaping(self, layout: Layout, terms: Terms) -> Work[tuple[list[Take], list[_Shape]]]:
        """Sorts a polynomial's terms by their shapes."""
        places = _places(len(self._units), self.game.longest_round)
        grouped: dict[int, list[int]] = defaultdict(list)
        for done, (key, packed) in enumerate(terms.items()):
            if packed:
                grouped[key >> _MULTISET_BITS] += places[key & _MULTISET], packed
            if not done % (10 * _SLICE):
                yield 0
        shifts = [_MULTISET_BITS * cell for cell in range(len(layout.cells))]
        one_value = sum(_FIELD << shift for shift in shifts)
        masks = [one_value * card for card in self._units.values()]
        takes: dict[int, int] = {}  # by the part of a shape that is of one value
        shapes: dict[int, _Shape] = {}
        while grouped:
            key, found = grouped.popitem()
            lane, shape = divmod(key, 1 << _LANE_SHIFT - _MULTISET_BITS)
            if shape not in shapes:
                own = [
                    takes.setdefault(part, len(takes)) for mask in masks if (part := shape & mask)
                ]
                cards = sum([shape >> shift & _MULTISET for shift in shifts])
                shapes[shape] = tuple(own), places[cards], ()
            numbers, multiset, lanes = shapes[shape]
            terms_here = LANE_BITS * lane, tuple(found[::2]), tuple(found[1::2])
            shapes[shape] = numbers, multiset, (*lanes, terms_here)
            if not len(grouped) % _SLICE:
                yield 0
        by_value = [
            (value, tuple([part // card >> shift & _FIELD for shift in shifts]))
            for part in takes
            for value, card in self._units.items()
            if part & one_value * card
        ]
        return by_value, list(shapes.values())


@cache
def _places(values: int, most: int) -> dict[int, int]:
    """Of each multiset among the products, which run from the fewest cards."""
    every = chain.from_iterable(multisets(range(values), most))
    return {multiset: place for place, multiset in enumerate(every)}


def _counts(unseen: Composition) -> Sequence[int]:
    """Of each card. Where suits are unknown no fact reads them, so one suit stands for all."""
    if not unseen.ranks_gone:
        return unseen.counts
    counts = [0] * len(DECK)
    counts[:: len(SUITS)] = unseen.by_rank.values()
    return counts


def _sum(
    shapes: list[_Shape], weights: list[int], ways: list[list[int]], own: list[int], runs: list[int]
) -> int:
    """Each shape's runs of cards, times the share of them that meet the pattern."""
    packed, run = 0, runs.__getitem__
    for takes, multiset, lanes in shapes:
        if every := own[multiset]:
            meeting = sum(map(prod, zip(weights, *[ways[take] for take in takes], strict=True)))
            for shift, where, coefficients in lanes:
                if some := meeting >> shift & _LANE:
                    packed += sum(map(mul, coefficients, map(run, where))) // every * some
    return packed
