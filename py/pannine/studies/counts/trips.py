"""The chance that a counter ends a trip behind.

The normal curve will not do: a trip may hold only a few wins of a bet that pays 40 to 1, and its
bets come in clusters, late in a few shoes. So the number of bets in a shoe is sampled from a model
of the true count, and the trip's result is found from its characteristic function.
"""

from cmath import exp
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from math import ceil, cos, gcd, pi, sin, sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

_SAMPLED_ROUNDS = 120_000
_FEWEST_SHOES = 200
_QUANTILES = 256  # of the normal curve, from which a step of the true count is drawn
_MOST_TERMS = 600
_REACH = 7  # standard deviations of a trip's result

Results = tuple[tuple[int, float], ...]  # net results in cents, each with its chance
BetCounts = Sequence[tuple[int, float]]  # numbers of rounds bet, each with its chance


class ShoeShape(NamedTuple):
    """How a shoe is dealt, in whole rounds."""

    cards: int
    cards_a_round: float
    rounds: int


class Trip(NamedTuple):
    """A counter's trip, which begins at a shuffle."""

    rounds: int
    shoe: ShoeShape
    share: float  # of rounds in which the counted bet is made
    betting: Results  # of such a round
    waiting: Results  # of any other


@lru_cache(maxsize=64)
def chance_behind(trip: Trip) -> float:
    """The chance that the trip's net result is below zero."""
    whole_shoes, last_rounds = divmod(trip.rounds, trip.shoe.rounds)
    parts = [
        (rounds, times, _bets_made(trip.shoe, trip.share, rounds))
        for rounds, times in ((trip.shoe.rounds, whole_shoes), (last_rounds, 1))
        if rounds and times
    ]
    nets = [net for net, _ in trip.betting + trip.waiting]
    if min(nets) >= 0:
        return 0
    # A win that outweighs losing every other round is as good as any larger one.
    enough = -min(nets) * trip.rounds
    betting, waiting = (
        tuple((min(net, enough), chance) for net, chance in results)
        for results in (trip.betting, trip.waiting)
    )
    step = gcd(*(net for net, _ in betting + waiting))

    def characteristic(angle: float) -> complex:
        bet, wait = (_characteristic(results, angle) for results in (betting, waiting))
        value = 1 + 0j
        for rounds, times, counts in parts:
            value *= sum([p * bet**made * wait ** (rounds - made) for made, p in counts]) ** times
        return value

    # A trip with no stake at all ends level. Smoothing would spread that over both sides of zero.
    level = float(all(net == 0 for net, _ in waiting))
    for _, times, counts in parts:
        level *= dict(counts).get(0, 0) ** times

    # Gil-Pelaez's inversion, on the lattice of multiples of `step`.
    points = 2 * ceil(_reach(trip._replace(betting=betting, waiting=waiting)) / step / 2 + 1)
    terms, total = min(points // 2, _MOST_TERMS), 0.0
    for term in range(terms):
        half_turn = pi * (term + 0.5) / points
        taper = 1 if terms == points // 2 else cos(pi * (term + 0.5) / terms / 2)
        value = (characteristic(2 * half_turn / step) - level) * exp(1j * half_turn)
        total += taper * value.imag / sin(half_turn)
    return min(1, max(0, (1 - level) / 2 - total / points))


def _characteristic(results: Results, angle: float) -> complex:
    return sum([chance * exp(1j * angle * net) for net, chance in results], 0j)


def _reach(trip: Trip) -> float:
    """How far from zero a trip's result can be, but for a negligible chance."""
    mean = square = 0.0
    for results, share in ((trip.betting, trip.share), (trip.waiting, 1 - trip.share)):
        mean += share * sum(net * chance for net, chance in results)
        square += share * sum(net * net * chance for net, chance in results)
    largest = max(abs(net) for net, _ in trip.betting + trip.waiting)
    one_shoe = min(trip.rounds, trip.shoe.rounds) * max(-net for net, _ in trip.betting)
    spread = _REACH * sqrt(trip.rounds * square)
    return abs(mean) * trip.rounds + spread + 3 * largest + abs(one_shoe)


@lru_cache(maxsize=64)
def _bets_made(shoe: ShoeShape, share: float, rounds: int) -> BetCounts:
    """How many of a shoe's first `rounds` are bet, where `share` of all its rounds are."""
    if shoe.rounds == 1 or not 0 < share < 1:
        return [(0, 1 - share), (rounds, share)]
    shoes, highest_first = _true_counts(shoe)
    if not (bets := round(share * len(highest_first))):
        return [(0, 1)]
    trigger = highest_first[bets - 1]
    made = Counter(sum([true >= trigger for true in counts[:rounds]]) for counts in shoes)
    return [(number, times / len(shoes)) for number, times in made.items()]


@lru_cache(maxsize=2)
def _true_counts(shoe: ShoeShape) -> tuple[list[list[float]], list[float]]:
    """Sampled shoes' true counts before each round, and all of them from the highest.

    Whatever the tags, the true count is a martingale whose variance with n of N cards unseen is
    proportional to 1/n - 1/N. Its scale does not matter, since the trigger is set by its share.
    """
    random, normal = Random("trips").random, NormalDist()
    steps = [normal.inv_cdf((place + 0.5) / _QUANTILES) for place in range(_QUANTILES)]
    unseen = [max(1, shoe.cards - shoe.cards_a_round * dealt) for dealt in range(shoe.rounds)]
    deviations = [
        sqrt(1 / now - 1 / before)
        for before, now in zip([shoe.cards + 1, *unseen], unseen, strict=False)
    ]
    shoes = []
    for _ in range(max(_FEWEST_SHOES, _SAMPLED_ROUNDS // shoe.rounds) // 2):
        moves = [deviation * steps[int(random() * _QUANTILES)] for deviation in deviations]
        counts = list(accumulate(moves))
        shoes += [counts, [-true for true in counts]]  # a mirrored shoe steadies the sample
    return shoes, sorted(chain.from_iterable(shoes), reverse=True)
