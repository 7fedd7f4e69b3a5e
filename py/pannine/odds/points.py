"""Counting the bets on points: the rest of a round is compiled once, then counted for any shoe."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from pannine.odds.kinds import Kind, Kinds, Opening, kinds_of
from pannine.odds.polynomial import FIELD_BITS, LANE_BITS, Polynomial, unit
from pannine.odds.ready_made import NEXT_ROUND
from pannine.rules.bets import RowKeys
from pannine.rules.errors import InputError
from pannine.rules.facts import Action, Points, Side
from pannine.rules.game import Game

# The sorted points of the openings on which the player draws.
DrawChart = frozenset[Points]
# How a player who has the choice makes it: one action, a chart, or None for basic strategy.
Play = Action | DrawChart | None

# Limits on what a game's conditions may tell apart: hands, and terms times sets of rows.
MAX_PAIRS = 250_000
MAX_LANES = 6_000_000

# A multiset also counts its cards, in a field above those of the ten values.
_SIZE_SHIFT = 10 * FIELD_BITS
_ONE_CARD = 1 << _SIZE_SHIFT

Terms = dict[int, int]  # by multiset


class _Start(NamedTuple):
    """Openings of one side that play alike, with the orders of each multiset still to be dealt."""

    opening: Opening
    draws: bool | None  # None leaves it to the rules
    drawn: Kind | None  # the finished hand, where the drawn card is known
    terms: tuple[tuple[int, int], ...]


def point_ways(
    game: Game, counts: Sequence[int], player: Points = (), dealer: Points = (), play: Play = None
) -> dict[RowKeys, int]:
    """The ways of each set of rows of `game.point_bets`, followed by the road's mark.

    `counts` are the unseen cards worth 0 to 9, and the hands are the cards on view. A way is an
    ordered run of as many more cards as the longest round has, whether or not all are used.
    """
    outcomes, polynomial = _compiled(kinds_of(game), player, dealer, play)
    ways = polynomial.ways([counts[value] for value in game.values])
    return {rows: count for rows, count in zip(outcomes, ways, strict=False) if count}


def next_round_terms(game: Game) -> tuple[list[RowKeys], Terms]:
    """The lanes and terms of a round with no card on view, for the site's build to keep."""
    kinds = kinds_of(game)
    mine, theirs = (_starts(kinds, side, (), None) for side in (Side.PLAYER, Side.DEALER))
    return _terms(kinds, mine, theirs, game.longest_round)


@lru_cache(maxsize=256)
def _compiled(
    kinds: Kinds, player: Points, dealer: Points, play: Play
) -> tuple[list[RowKeys], Polynomial]:
    if not player and not dealer and play is None and kinds.game in NEXT_ROUND:
        return _polynomial(kinds, *NEXT_ROUND[kinds.game], kinds.game.longest_round)
    mine = _starts(kinds, Side.PLAYER, player, play)
    theirs = _starts(kinds, Side.DEALER, dealer, None)
    return _compile(kinds, mine, theirs, kinds.game.longest_round - len(player) - len(dealer))


@lru_cache(maxsize=256)
def _starts(kinds: Kinds, side: Side, known: Points, play: Play) -> tuple[_Start, ...]:
    game = kinds.game
    held, drawn = known[: game.opening_cards], known[game.opening_cards :]
    groups: dict[tuple[Opening, bool | None, Kind | None], Terms] = {}
    for more in product(enumerate(game.values), repeat=game.opening_cards - len(held)):
        points = tuple(sorted([*held, *[value for _, value in more]]))
        draws = None
        if drawn and game.side(side).chooses:
            draws = True
        elif play is not None:
            draws = play is Action.DRAW if isinstance(play, Action) else points in play
        final = kinds.kind(side, points + drawn) if drawn else None
        terms = groups.setdefault((kinds.opening(side, points), draws, final), {})
        multiset = sum([unit(place) + _ONE_CARD for place, _ in more])
        terms[multiset] = terms.get(multiset, 0) + 1
    return tuple(_Start(*alike, tuple(terms.items())) for alike, terms in groups.items())


@lru_cache(maxsize=256)
def _compile(
    kinds: Kinds, mine: tuple[_Start, ...], theirs: tuple[_Start, ...], cards: int
) -> tuple[list[RowKeys], Polynomial]:
    """Hands of the same kinds come here with the same starts, and so share one polynomial."""
    return _polynomial(kinds, *_terms(kinds, mine, theirs, cards), cards)


def _polynomial(
    kinds: Kinds, lanes: list[RowKeys], terms: Terms, cards: int
) -> tuple[list[RowKeys], Polynomial]:
    return lanes, Polynomial(terms, len(kinds.game.values), cards, max(1, len(lanes)))


def _terms(
    kinds: Kinds, mine: tuple[_Start, ...], theirs: tuple[_Start, ...], cards: int
) -> tuple[list[RowKeys], Terms]:
    values = len(kinds.game.values)
    _refuse_past(MAX_PAIRS, len(_finishes(mine)) * len(_finishes(theirs)), "pairs of hands")
    units = [unit(place) + _ONE_CARD for place in range(values)]
    lanes: dict[RowKeys, int] = {}
    terms: Terms = defaultdict(int)
    for player, dealer in product(mine, theirs):
        openings = _times(player.terms, dealer.terms, defaultdict(int))
        _times(openings.items(), _endings(kinds, player, dealer, units, lanes).items(), terms)
        _refuse_past(MAX_LANES, len(lanes) * comb(values + cards - 1, cards), "terms")

    # A round that stops short leaves cards unused. Counting them keeps all ways equally likely.
    by_size: list[Terms] = [defaultdict(int) for _ in range(cards + 1)]
    for multiset, coefficient in terms.items():
        by_size[multiset >> _SIZE_SHIFT][multiset] = coefficient
    for size in range(cards):
        _times([(card, 1) for card in units], by_size[size].items(), by_size[size + 1])
    whole = {multiset % _ONE_CARD: packed for multiset, packed in by_size[cards].items()}
    return list(lanes), whole


def _finishes(starts: Iterable[_Start]) -> set[Kind]:
    return {kind for start in starts for kind in (start.opening.kind, *start.opening.after)}


def _refuse_past(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"bets: The rows tell apart too many hands to count: the limit is {limit:,} {what}."
        )


def _times(left: Iterable[tuple[int, int]], right: Iterable[tuple[int, int]], into: Terms) -> Terms:
    """Add the product of two polynomials."""
    right = list(right)
    for a, x in left:
        for b, y in right:
            into[a + b] += x * y
    return into


def _endings(
    kinds: Kinds, player: _Start, dealer: _Start, units: list[int], lanes: dict[RowKeys, int]
) -> Terms:
    """By the multiset of the cards drawn, a 1 in the lane of each way that the round can end."""

    def finishes(start: _Start, *, draws: bool) -> Iterable[tuple[int, Kind]]:
        if start.drawn is not None:
            # A card on view rules out the openings on which it would not have been drawn.
            return [(0, start.drawn)] if draws else []
        return zip(units, start.opening.after, strict=True) if draws else [(0, start.opening.kind)]

    endings: Terms = defaultdict(int)
    facing, draws = dealer.opening.kind, player.draws
    if draws is None:
        draws = kinds.draws(Side.PLAYER, player.opening.kind, facing)
    for card, mine in finishes(player, draws=draws):
        for more, theirs in finishes(dealer, draws=kinds.draws(Side.DEALER, mine, facing)):
            lane = lanes.setdefault(kinds.outcomes(mine, theirs), len(lanes))
            endings[card + more] += 1 << LANE_BITS * lane
    return endings
