"""A pattern's polynomial in the ten values, with its terms kept apart by their shapes.

A term's *shape* is the points of the cards in each cell of the pattern's layout. All the terms of
one shape meet the pattern in the same share of their ways, which `piles` finds.
"""

import marshal
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import comb, prod
from operator import itemgetter, mul
from typing import NamedTuple

from pannine.odds.pairings import Pairings
from pannine.odds.patterns import LANE_BITS
from pannine.odds.piles import CardLayout, Take
from pannine.odds.polynomial import FIELD_BITS, Terms, multisets, times, unit
from pannine.odds.progress import Work, stage
from pannine.odds.spans import HandGroup
from pannine.rules.deal import Deal
from pannine.rules.facts import Side

_STEPS_A_SHAPE, _STEPS_A_TERM, _STEPS_A_TAKE = 30, 4, 5
_BATCH = 200  # shapes
_WORTH_POOLING = 100  # terms in a group

# From its low bits, a term's key has the multiset of all its cards, its lane, and then its shape:
# a multiset for each cell.
_MULTISET_BITS = 10 * FIELD_BITS
_LANE_NUMBER_BITS = 40
_SHAPE_SHIFT = _MULTISET_BITS + _LANE_NUMBER_BITS
_FIELD, _MULTISET, _LANE = ((1 << bits) - 1 for bits in (FIELD_BITS, _MULTISET_BITS, LANE_BITS))

Numbers = tuple[int, ...]


class ShapeBatch(NamedTuple):
    """Some shapes, and their terms in groups of one shape and lane. The lists are columns."""

    takes: list[Numbers]  # by shape: its takes, by their places in the polynomial's
    multisets: list[int]  # by shape: the place, among the products, of all its cells' cards
    owners: list[int]  # by group: the place of its shape in this batch
    shifts: list[int]  # by group: where its lane is in a generating function
    terms: list[Numbers]  # by group: each term's place among the products
    coefficients: list[Numbers]  # by group: each term's coefficient
    # Terms with one coefficient are added up first. Their sums take places -1, -2 and so on.
    pools: list[Numbers]

    def sums(self, ways_alone: list[int], runs: list[int]) -> list[int]:
        """Each group's runs of cards for each way of dealing its shape. Points alone settle these.

        `ways_alone` are the ways of dealing each multiset, and `runs` those with the unused cards.
        """
        if self.pools:
            runs = runs + [sum(itemgetter(*pool)(runs)) for pool in reversed(self.pools)]
        every, run = [ways_alone[multiset] for multiset in self.multisets], runs.__getitem__
        groups = zip(self.owners, self.terms, self.coefficients, strict=True)
        return [
            every[shape] and sum(map(mul, coefficients, map(run, terms))) // every[shape]
            for shape, terms, coefficients in groups
        ]

    def total(self, sums: list[int], weights: list[int], by_take: list[list[int]]) -> int:
        """The runs that meet the pattern: each group's sum, times the ways that its shape does."""
        meeting = [
            sum(map(prod, zip(weights, *[by_take[take] for take in takes], strict=True)))
            for takes in self.takes
        ]
        groups = zip(sums, self.owners, self.shifts, strict=True)
        return sum([runs * (meeting[shape] >> shift & _LANE) for runs, shape, shift in groups])


class ShapedPolynomial(NamedTuple):
    """The terms of every pattern that has one layout."""

    layout: CardLayout
    takes: list[Take]
    batches: list[ShapeBatch | bytes]

    def each_batch(self) -> Iterator[ShapeBatch]:
        """The batches in turn. A compressed one is expanded only while it is used."""
        for batch in self.batches:
            if isinstance(batch, bytes):
                yield ShapeBatch(*marshal.loads(zlib.decompress(batch)))  # noqa: S302 - our own
            else:
                yield batch


def count_steps(deal: Deal, pairings: Pairings) -> Work[int]:
    """About how many multiplications it would take to build these polynomials and use them."""
    mine, theirs, meetings = pairings
    products_by_layout = Counter[CardLayout]()
    for (layout, _), by_player in meetings.items():
        products_by_layout[layout] += sum(
            len(mine[number].unseen) * sum([len(theirs[other].unseen) for other in facing])
            for number, facing in by_player.items()
        )
        yield 1
    steps = 0
    for layout, pairs in products_by_layout.items():
        shapes = min(pairs, prod(comb(len(c.values) + c.most, c.most) for c in layout.cells))
        takes = min(shapes, len(deal.values) * prod(cell.most + 1 for cell in layout.cells))
        choices = layout.most_choices * (1 + layout.lanes // 4)
        steps += _STEPS_A_TERM * pairs + shapes * (_STEPS_A_SHAPE + choices)
        steps += _STEPS_A_TAKE * takes * choices
    return steps


def shape_polynomials(
    deal: Deal, pairings: Pairings, *, compressed: bool
) -> Work[list[ShapedPolynomial]]:
    """A polynomial for each layout. They are built one at a time, to keep the memory low."""
    layouts = list(dict.fromkeys(layout for layout, _ in pairings.meetings))
    polynomials = []
    for done, layout in enumerate(layouts):
        start, middle, end = ((done + part) / len(layouts) for part in (0, 0.5, 1))
        terms = yield from stage(_multiply(deal, pairings, layout), start, middle)
        shaping = _by_shape(deal, layout, terms, compressed=compressed)
        polynomials.append((yield from stage(shaping, middle, end)))
    return polynomials


def _multiply(deal: Deal, pairings: Pairings, layout: CardLayout) -> Work[Terms]:
    """The product of the two sides' hands, wherever they meet in a pattern with this layout."""
    groups = {Side.PLAYER: pairings.mine, Side.DEALER: pairings.theirs}
    keyed = cache(lambda side, number: _as_terms(deal, layout, side, groups[side][number]))
    lanes = [(p.lane, met) for p, met in pairings.meetings.items() if p.layout is layout]
    terms: Terms = defaultdict(int)
    for done, (lane, by_player) in enumerate(lanes):
        for number, facing in by_player.items():
            dealers: Terms = defaultdict(int)
            for other, coefficient in facing.items():
                for key, orders in keyed(Side.DEALER, other):
                    dealers[key + (lane << _MULTISET_BITS)] += orders * coefficient
            times(keyed(Side.PLAYER, number), dealers.items(), terms)
            yield done / len(lanes)
    return terms


def _as_terms(
    deal: Deal, layout: CardLayout, side: Side, group: HandGroup
) -> list[tuple[int, int]]:
    """A group's hands as terms: each key, with its number of orders."""
    opening, drawn = (_card_keys(deal, layout, side, drawn=drawn) for drawn in (False, True))
    terms: Terms = defaultdict(int)
    for hand in group.unseen:
        key = sum([opening[v] for v in hand.opening]) + sum([drawn[v] for v in hand.drawn])
        terms[key] += hand.orders
    return list(terms.items())


def _card_keys(deal: Deal, layout: CardLayout, side: Side, *, drawn: bool) -> dict[int, int]:
    """What a card of each value adds to a term's key."""
    keys = {value: unit(place) for place, value in enumerate(deal.values)}
    for number, cell in enumerate(layout.cells):
        for value in cell.values if (side, drawn) in cell.segments else ():
            keys[value] += (keys[value] & _MULTISET) << _SHAPE_SHIFT + _MULTISET_BITS * number
    return keys


def _by_shape(
    deal: Deal, layout: CardLayout, terms: Terms, *, compressed: bool
) -> Work[ShapedPolynomial]:
    """Sort a polynomial's terms into batches of shapes. It empties `terms` as it goes."""
    places, size = _places(len(deal.values), deal.longest_round), len(terms)
    shapes: dict[int, list[int]] = defaultdict(list)  # each term's lane, place and coefficient
    while terms:
        key, coefficient = terms.popitem()
        if coefficient:
            lane = key >> _MULTISET_BITS & (1 << _LANE_NUMBER_BITS) - 1
            shapes[key >> _SHAPE_SHIFT] += lane, places[key & _MULTISET], coefficient
        if not len(terms) % (10 * _BATCH):
            yield 0.5 - 0.5 * len(terms) / size
    terms.clear()

    cell_shifts = [_MULTISET_BITS * cell for cell in range(len(layout.cells))]
    one_value = sum(_FIELD << shift for shift in cell_shifts)
    masks = [one_value * unit(place) for place in range(len(deal.values))]
    takes: dict[int, int] = {}  # numbered, by the part of a shape that is of one value
    batches: list[ShapeBatch | bytes] = []
    size = len(shapes)
    while shapes:
        batch = ShapeBatch([], [], [], [], [], [], [])
        for owner in range(min(_BATCH, len(shapes))):
            shape, found = shapes.popitem()
            parts = [part for mask in masks if (part := shape & mask)]
            batch.takes.append(tuple([takes.setdefault(part, len(takes)) for part in parts]))
            batch.multisets.append(places[sum([shape >> at & _MULTISET for at in cell_shifts])])
            _add_groups(batch, owner, found)
        batches.append(zlib.compress(marshal.dumps(tuple(batch)), 1) if compressed else batch)
        yield 1 - 0.5 * len(shapes) / size
    by_value = [
        Take(value, tuple([part // unit(place) >> at & _FIELD for at in cell_shifts]))
        for part in takes
        for place, value in enumerate(deal.values)
        if part & masks[place]
    ]
    return ShapedPolynomial(layout, by_value, batches)


def _add_groups(batch: ShapeBatch, owner: int, found: list[int]) -> None:
    """Add one shape's terms, which `found` lists as lane, place and coefficient in turn."""
    by_lane: dict[int, list[int]] = {}
    for at in range(0, len(found), 3):
        by_lane.setdefault(found[at], []).extend(found[at + 1 : at + 3])
    for lane, pairs in by_lane.items():
        batch.owners.append(owner)
        batch.shifts.append(LANE_BITS * lane)
        terms, coefficients = pairs[::2], pairs[1::2]
        if len(terms) >= _WORTH_POOLING:
            terms, coefficients = _pooled(batch.pools, terms, coefficients)
        batch.terms.append(tuple(terms))
        batch.coefficients.append(tuple(coefficients))


def _pooled(
    pools: list[Numbers], terms: list[int], coefficients: list[int]
) -> tuple[list[int], list[int]]:
    """A group with one term for each coefficient. Those that share one go into a new pool."""
    by_coefficient = defaultdict(list)
    for term, coefficient in zip(terms, coefficients, strict=True):
        by_coefficient[coefficient].append(term)
    places = []
    for alike in by_coefficient.values():
        if len(alike) > 1:
            pools.append(tuple(sorted(alike)))
        places.append(-len(pools) if len(alike) > 1 else alike[0])
    return places, list(by_coefficient)


@cache
def _places(values: int, most: int) -> dict[int, int]:
    """The place of each multiset among the products, which run from the fewest cards."""
    every = chain.from_iterable(multisets(range(values), most))
    return {multiset: place for place, multiset in enumerate(every)}
