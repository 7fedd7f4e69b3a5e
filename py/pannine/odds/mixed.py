"""Tallying any bet at all: card facts of any groups, mixed with scores.

It takes four steps, which docs/mathematics.md works through with an example:

1. Spans: group each side's hands by what their points leave open of each card fact.
2. Patterns: for each pair of groups that can meet, rewrite the rows as conjunctions of open facts.
3. Shapes: give each pattern a polynomial in the ten values, with its terms kept apart by the points
   of the cards that the pattern reads.
4. Piles: for a given shoe, find the share of each shape's ways that meet its pattern.

The first three depend only on the points on view, and are cached. The last is done for each shoe.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from math import perm
from typing import NamedTuple

from pannine.odds.enumerator import Combination, Enumerator, Joint, Play, RoundSoFar, TooCostlyError
from pannine.odds.kinds import Kinds
from pannine.odds.pairings import Pairer, Pairings
from pannine.odds.patterns import Patterns
from pannine.odds.piles import Piles
from pannine.odds.points import every_run
from pannine.odds.polynomial import products
from pannine.odds.progress import Resumable, Work, stage
from pannine.odds.shapes import ShapedPolynomial, count_steps, shape_polynomials
from pannine.odds.spans import HandGroup, HandGrouper
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK, SUITS
from pannine.rules.composition import Composition
from pannine.rules.deal import Deal
from pannine.rules.facts import Points, Side
from pannine.rules.language import tr

# A step is about one multiplication. docs/game-files.md states the limit.
MAX_STEPS = 12_000_000
_QUICK_STEPS = 300_000
# How many parts of a round to keep compiled. Those of a slow bet fill much more memory.
_KEPT_IF_QUICK, _KEPT_IF_SLOW = 256, 4


class _Known(NamedTuple):
    """What is known of a round by points, which is all that the first three steps depend on."""

    player: Points = ()
    dealer: Points = ()
    play: Play = None
    opening: Points = ()
    draws: bool = True  # the drawn cards matter, and not the openings alone


class _Sums(NamedTuple):
    """The part of step 4 that depends only on a shoe's points."""

    polynomials: list[ShapedPolynomial]
    by_points: Points
    by_batch: list[list[int]]


class MixedEnumerator(Enumerator):
    """Tallies any bets together, though each card fact that they add multiplies the work."""

    def __init__(self, deal: Deal, bets: tuple[Bet, ...]) -> None:
        super().__init__(deal, bets)
        self.patterns = Patterns(bets)
        kinds = Kinds(deal, bets)
        self._grouper = HandGrouper(kinds, self.patterns.facts)
        self._pairer = Pairer(kinds, self.patterns, self._grouper.spans, bets[0])
        self._checked = Resumable(self._checking)
        # A next round has caches of its own, so that the hands of a round never push it out.
        self._pairings = lru_cache(2)(lambda known: Resumable(partial(self._patterns, known)))
        self._next_round = lru_cache(2)(self._resumable_shapes)
        self._keep_mid_rounds(_KEPT_IF_QUICK)
        # Effects of removal go through shoes that differ only in suits. A slow bet's are too many.
        self._last_sums = _Sums([], (), [])

    def _keep_mid_rounds(self, most: int) -> None:
        self._mid_round = lru_cache(most)(self._resumable_shapes)
        self._piles_on_view = lru_cache(4 * most)(Piles)

    def _resumable_shapes(self, known: _Known) -> Resumable[list[ShapedPolynomial]]:
        return Resumable(partial(self._shapes, known))

    def checking(self) -> Work[None]:
        """Size up the work before any is done. Raises `TooCostlyError`."""
        yield from self._checked.steps()

    def _checking(self) -> Work[None]:
        pairings = yield from self._pairings(_Known(draws=not self.settled_by_openings)).steps()
        steps = yield from count_steps(self.deal, pairings)
        if steps > MAX_STEPS:
            limit = tr(
                "{most} steps, and they take {steps}", most=f"{MAX_STEPS:,}", steps=f"{steps:,}"
            )
            raise TooCostlyError(self.bets[0], limit)
        self.slow, self.patterns.limited = steps > _QUICK_STEPS, False
        if self.slow:
            self._keep_mid_rounds(_KEPT_IF_SLOW)

    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each set of rows, over every way that the round can go on."""
        most, shown = self.deal.opening_cards, (len(position.player), len(position.dealer))
        # A drawn card on view says something of an opening that is not.
        draws = not self.settled_by_openings or min(shown) < most < max(shown)
        read = position
        if not draws:
            read = position._replace(
                player=position.player[:most], dealer=position.dealer[:most], play=None
            )
        points = self.shown_points(read.player), self.shown_points(read.dealer)
        known = _Known(*points, read.play, read.opening, draws)
        compiled = self._mid_round if any(points) or read.opening else self._next_round
        polynomials = yield from stage(compiled(known).steps(), 0, 0.8)

        cards = (self.deal.longest_round if draws else 2 * most) - sum(map(len, points))
        packed = yield from stage(self._piles(polynomials, read, cards), 0.8, 1)
        every = every_run(self.deal, position) if draws else perm(position.unseen.size, cards)
        joint = self.patterns.unpack(packed, every)
        if self.combination is Combination.RUN:
            return joint
        return {rows: ways // self.orders(position) for rows, ways in joint.items()}

    def _spans(self, known: _Known) -> Work[tuple[list[HandGroup], list[HandGroup]]]:
        """Step 1: the player's finished hands and the dealer's, grouped by what they leave open."""
        player, dealer, play, opening, draws = known
        mine = yield from self._grouper.groups(Side.PLAYER, player, play, opening, draws).steps()
        theirs = yield from self._grouper.groups(Side.DEALER, dealer, None, (), draws).steps()
        return mine, theirs

    def _patterns(self, known: _Known) -> Work[Pairings]:
        """Step 2: which groups meet, and the patterns that the rows make of each pair."""
        mine, theirs = yield from self._spans(known)
        return (yield from self._pairer.pair(mine, theirs, draws=known.draws))

    def _shapes(self, known: _Known) -> Work[list[ShapedPolynomial]]:
        """Step 3: each pattern's polynomial. Those of a slow bet are kept compressed."""
        pairings = yield from stage(self._pairings(known).steps(), 0, 0.2)
        shaping = shape_polynomials(self.deal, pairings, compressed=self.slow)
        return (yield from stage(shaping, 0.2, 1))

    def _piles(
        self, polynomials: list[ShapedPolynomial], position: RoundSoFar, cards: int
    ) -> Work[int]:
        """Step 4: the runs of so many more cards that meet each pattern, in `Patterns`' lanes."""
        unseen, last = position.unseen, self._last_sums
        known = last.polynomials is polynomials and last.by_points == unseen.by_points
        ways_alone, runs = ([], []) if known else _runs(self.deal, unseen, cards)
        earlier, kept = iter(last.by_batch), []
        counts, packed = _counts(unseen), 0
        for done, polynomial in enumerate(polynomials):
            piles = self._piles_on_view(polynomial.layout, position.player, position.dealer)
            by_take = []
            for take in polynomial.takes:
                by_take.append(piles.ways(take, counts))
                yield done / len(polynomials)
            for place, batch in enumerate(polynomial.each_batch()):
                sums = next(earlier) if known else batch.sums(ways_alone, runs)
                packed += batch.total(sums, piles.weights, by_take)
                if not self.slow:
                    kept.append(sums)
                yield (done + place / len(polynomial.batches)) / len(polynomials)
        if not self.slow:
            self._last_sums = _Sums(polynomials, unseen.by_points, kept)
        return packed


def _runs(deal: Deal, unseen: Composition, cards: int) -> tuple[list[int], list[int]]:
    """The ways of dealing each multiset of points: alone, and then in a run of so many cards."""
    *shorter, longest = products([unseen.by_points[value] for value in deal.values], cards)
    runs = []
    for size, some in enumerate(shorter):
        # A round that stops short leaves cards unused. Dealing them keeps all ways equally likely.
        spare = perm(unseen.size - size, cards - size)
        runs += [ways * spare for ways in some]
    return list(chain(*shorter, longest)), runs + longest


def _counts(unseen: Composition) -> Sequence[int]:
    """The copies of each card. Where suits are unknown no fact reads them, so one suit serves."""
    if not unseen.ranks_gone:
        return unseen.counts
    counts = [0] * len(DECK)
    counts[:: len(SUITS)] = unseen.by_rank.values()
    return counts
