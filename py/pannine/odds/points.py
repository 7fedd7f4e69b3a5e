"""Tallying bets on points: the rest of a round is compiled once, then evaluated for any shoe."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from math import comb, factorial, perm, prod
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
from pannine.odds.kinds import HandKind, Kinds, Opening
from pannine.odds.polynomial import FIELD_BITS, LANE_BITS, Polynomial, Terms, times, unit
from pannine.odds.progress import Resumable, Work, finish, stage
from pannine.odds.ready_made import NEXT_ROUND
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.deal import Deal
from pannine.rules.facts import Points, Side
from pannine.rules.language import tr

MAX_PAIRS = 250_000  # of finished hands, that a bet and the draw rules may tell apart
MAX_SIZE = 6_000_000  # terms times lanes, which no one bet reaches
# Within these a polynomial takes about a frame in a browser, so bets may share it.
QUICK_PAIRS = 20_000
QUICK_SIZE = 500_000
_QUICK_TERMS = 10_000  # with more, compiling the rest of a round at each card is slow

# A multiset also counts its cards, in a field above those of the ten values.
_SIZE_SHIFT = 10 * FIELD_BITS
_ONE_CARD = 1 << _SIZE_SHIFT

Compiled = tuple[list[RowKeys], Polynomial]  # with each lane's rows


class _Start(NamedTuple):
    """Openings of one side that play alike, with the orders of each multiset still to be dealt."""

    opening: Opening
    draws: bool | None  # None leaves it to the rules
    drawn: HandKind | None  # the finished hand, where the drawn card is known
    terms: tuple[tuple[int, int], ...]


Starts = tuple[_Start, ...]


def deal_points(counts: Points, points: Points) -> tuple[int, Points]:
    """The ordered ways of dealing cards with these points, in any order, and the counts left."""
    copies = [points.count(value) for value in range(len(counts))]
    orders = factorial(len(points)) // prod(map(factorial, copies))
    left = tuple(count - taken for count, taken in zip(counts, copies, strict=True))
    return orders * prod(map(perm, counts, copies)), left


class PointsEnumerator(Enumerator):
    """Tallies bets on points by one polynomial, with a lane for each set of their rows."""

    def __init__(self, deal: Deal, bets: tuple[Bet, ...]) -> None:
        super().__init__(deal, bets)
        self.kinds = Kinds(deal, bets)
        self.rows = cache(self._rows)
        self.ready_made = NEXT_ROUND.get((deal, self.keys))
        self.terms = comb(len(deal.values) + deal.longest_round - 1, deal.longest_round)

    def _rows(self, player: HandKind, dealer: HandKind) -> RowKeys:
        mine, theirs = self.kinds.example[player], self.kinds.example[dealer]
        return tuple([bet.settle(mine, theirs).key for bet in self.bets])

    def pairs(self) -> Work[int]:
        """How many pairs of finished hands the bets and the drawing rules tell apart."""
        sizes = []
        for side in Side:
            starts = yield from _starts(self.kinds, side, (), None).steps()
            sizes.append(len({k for s in starts for k in (s.opening.kind, *s.opening.after)}))
        return prod(sizes)

    def fits(self, size: int) -> Work[bool]:
        """Whether its bets' rows need so few lanes that its polynomial is within this size."""
        most = size // self.terms
        if prod(len(bet.row) for bet in self.bets) <= most:
            return True
        return len((yield from self.possible_rows(most + 1))) <= most

    def possible_rows(self, enough: int | None = None) -> Work[set[RowKeys]]:
        """The sets of rows that can come up from a large shoe, found with no polynomial."""
        found: set[RowKeys] = set()
        for starts in product(*[_starts(self.kinds, side, (), None).result() for side in Side]):
            found.update([rows for _, rows in _endings(self, *starts)])
            if enough and len(found) >= enough:
                break
            yield 0
        return found

    def checking(self) -> Work[None]:
        """Size up the work before any is done. Raises `TooCostlyError`."""
        if not self.ready_made:
            pairs = yield from self.pairs()
            if pairs > MAX_PAIRS:
                raise TooCostlyError(
                    self.bets[0], tr("{most} pairs of hands", most=f"{MAX_PAIRS:,}")
                )
            if not (yield from self.fits(MAX_SIZE)):
                raise TooCostlyError(self.bets[0], tr("{most} terms", most=f"{MAX_SIZE:,}"))
            self.slow = pairs > QUICK_PAIRS or self.terms > _QUICK_TERMS

    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each set of rows, over every way that the round can go on."""
        joint = yield from self.runs(position)
        if self.combination is Combination.HANDS:
            orders = self.orders(position)
            return {rows: ways // orders for rows, ways in joint.items()}
        return joint

    def runs(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each set of rows, as ordered runs of the longest round's other cards."""
        unseen, player, dealer, play, opening = position
        openings, counts = (
            deal_points(unseen.by_points, opening) if opening else (1, unseen.by_points)
        )
        mine, theirs = opening or self.shown_points(player), self.shown_points(dealer)
        lanes, polynomial = yield from _compiled(self, mine, theirs, play).steps()
        ways = polynomial.ways([counts[value] for value in self.deal.values]) if openings else []
        return {rows: openings * count for rows, count in zip(lanes, ways, strict=False) if count}

    def next_round_terms(self) -> tuple[list[RowKeys], Terms]:
        """The lanes and terms of a round with no card on view, for the site's build to keep."""
        mine, theirs = (_starts(self.kinds, side, (), None).result() for side in Side)
        return finish(_terms(self, mine, theirs, self.deal.longest_round))


def every_run(deal: Deal, position: RoundSoFar) -> int:
    """How many runs of cards a round can go on with. A drawn card on view rules some out."""
    shown = len(position.player), len(position.dealer)
    if max(shown) <= deal.opening_cards and not position.opening:
        return perm(position.unseen.size, deal.longest_round - sum(shown))
    return sum(finish(_without_bets(deal).runs(position)).values())


@lru_cache(maxsize=8)
def _without_bets(deal: Deal) -> PointsEnumerator:
    return PointsEnumerator(deal, ())


@lru_cache(maxsize=512)
def _compiled(
    enumerator: PointsEnumerator, player: Points, dealer: Points, play: Play
) -> Resumable[Compiled]:
    cards = enumerator.deal.longest_round - len(player) - len(dealer)

    def work() -> Work[Compiled]:
        if enumerator.ready_made and not player and not dealer and play is None:
            return _polynomial(enumerator, *enumerator.ready_made, cards)
        mine = yield from _starts(enumerator.kinds, Side.PLAYER, player, play).steps()
        theirs = yield from _starts(enumerator.kinds, Side.DEALER, dealer, None).steps()
        return (yield from _compile(enumerator, mine, theirs, cards).steps())

    return Resumable(work)


@lru_cache(maxsize=512)
def _starts(kinds: Kinds, side: Side, known: Points, play: Play) -> Resumable[Starts]:
    deal = kinds.deal
    held, drawn = known[: deal.opening_cards], known[deal.opening_cards :]
    chooses = deal.side(side).chooses

    def work() -> Work[Starts]:
        groups: dict[tuple[Opening, bool | None, HandKind | None], Terms] = {}
        for more in product(enumerate(deal.values), repeat=deal.opening_cards - len(held)):
            points = tuple(sorted([*held, *[value for _, value in more]]))
            draws = True if drawn and chooses else chosen_draw(play, points)
            if draws is None and chooses:
                # Basic strategy then shares the polynomial of the action that it takes.
                draws = deal.draws(side, points)
            final = kinds.kind(side, points + drawn) if drawn else None
            terms = groups.setdefault((kinds.opening(side, points), draws, final), {})
            multiset = sum([unit(place) + _ONE_CARD for place, _ in more])
            terms[multiset] = terms.get(multiset, 0) + 1
            yield 0
        return tuple(_Start(*alike, tuple(terms.items())) for alike, terms in groups.items())

    return Resumable(work)


@lru_cache(maxsize=512)
def _compile(
    enumerator: PointsEnumerator, mine: Starts, theirs: Starts, cards: int
) -> Resumable[Compiled]:
    """The polynomial for two sides' openings. Hands of the same kinds share one."""

    def work() -> Work[Compiled]:
        lanes, terms = yield from stage(_terms(enumerator, mine, theirs, cards), 0, 0.95)
        yield 0.95
        compiled = _polynomial(enumerator, lanes, terms, cards)
        yield 1
        return compiled

    return Resumable(work)


def _polynomial(
    enumerator: PointsEnumerator, lanes: list[RowKeys], terms: Terms, cards: int
) -> Compiled:
    return lanes, Polynomial(terms, len(enumerator.deal.values), cards, max(1, len(lanes)))


def _terms(
    enumerator: PointsEnumerator, mine: Starts, theirs: Starts, cards: int
) -> Work[tuple[list[RowKeys], Terms]]:
    lanes: dict[RowKeys, int] = {}
    terms: Terms = defaultdict(int)
    for done, (player, dealer) in enumerate(product(mine, theirs)):
        endings: Terms = defaultdict(int)
        for drawn, rows in _endings(enumerator, player, dealer):
            endings[drawn] += 1 << LANE_BITS * lanes.setdefault(rows, len(lanes))
        times(times(player.terms, dealer.terms, defaultdict(int)).items(), endings.items(), terms)
        yield done / (len(mine) * len(theirs))

    # A round that stops short leaves cards unused. Dealing them keeps all ways equally likely.
    by_size: list[Terms] = [defaultdict(int) for _ in range(cards + 1)]
    for multiset, coefficient in terms.items():
        by_size[multiset >> _SIZE_SHIFT][multiset] = coefficient
    for size, card in product(range(cards), _units(len(enumerator.deal.values))):
        times([(card, 1)], by_size[size].items(), by_size[size + 1])
        yield 1
    whole = {multiset % _ONE_CARD: packed for multiset, packed in by_size[cards].items()}
    return list(lanes), whole


@cache
def _units(values: int) -> list[int]:
    return [unit(place) + _ONE_CARD for place in range(values)]


def _endings(
    enumerator: PointsEnumerator, player: _Start, dealer: _Start
) -> list[tuple[int, RowKeys]]:
    """Each way that the round can end: the multiset of the cards drawn, and the rows."""
    kinds, units = enumerator.kinds, _units(len(enumerator.deal.values))

    # A hand stands here as its kind, and the multiset of the card that it drew.
    def turn(
        side: Side, mine: tuple[HandKind, int], theirs: tuple[HandKind, int]
    ) -> Iterable[tuple[HandKind, int]]:
        start = player if side is Side.PLAYER else dealer
        draws = kinds.draws(side, mine[0], theirs[0]) if start.draws is None else start.draws
        if start.drawn is not None:
            # A card on view rules out the openings on which it would not have been drawn.
            return [(start.drawn, 0)] if draws else []
        return zip(start.opening.after, units, strict=True) if draws else [(start.opening.kind, 0)]

    endings = enumerator.deal.endings((player.opening.kind, 0), (dealer.opening.kind, 0), turn)
    return [
        (card + more, enumerator.rows(mine, theirs)) for (mine, card), (theirs, more) in endings
    ]
