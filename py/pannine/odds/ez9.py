"""Counting EZ-9. A way is an unordered player hand with an unordered dealer hand."""

from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import comb

from pannine.odds.dealer import DealerWays, Triples, lane, tabulate, unpack
from pannine.odds.tally import Outcomes, Tally
from pannine.rules.cards import RANK_POINTS, Hand
from pannine.rules.composition import Composition
from pannine.rules.ez9 import (
    EZ9,
    THREE_FACES,
    TRIPLE_MATCH,
    best_score,
    dealer_result,
    is_bonus,
    main_outcome,
    triple_outcome,
)

_VALUES = max(RANK_POINTS[rank] for rank in EZ9.ranks) + 1
_LANES = THREE_FACES + 1

Points = tuple[int, ...]
# The main bet's row against each dealer result: all that matters about a player's points.
Versus = tuple[str, ...]


@cache
def _triples() -> Triples:
    return tabulate(_VALUES, lambda points: lane(dealer_result(points)))


def _versus(points: Points) -> Versus:
    score, bonus = best_score(points), is_bonus(points)
    return tuple(main_outcome(score, dealer, bonus=bonus) for dealer in range(_LANES))


@cache
def _hands_by_points() -> dict[Versus, list[Points]]:
    hands: dict[Versus, list[Points]] = defaultdict(list)
    for points in combinations_with_replacement(range(_VALUES), 3):
        hands[_versus(points)].append(points)
    return hands


@cache
def _hands_of_one_rank() -> list[tuple[int, str, list[Points]]]:
    """Each three of a kind as places in the deck, grouped by points and Triple Match row."""
    hands = defaultdict(list)
    for rank in EZ9.ranks:
        suits = [card for card in EZ9.deck if card.rank == rank]
        for hand in combinations_with_replacement(suits, 3):
            hands[RANK_POINTS[rank], triple_outcome(hand)].append(tuple(c.place for c in hand))
    return [(points, row, places) for (points, row), places in hands.items()]


def _ways(counts: Points, i: int, j: int, k: int) -> int:
    """Of choosing one card from each of the piles i <= j <= k."""
    if i == k:
        return comb(counts[i], 3)
    if i == j:
        return comb(counts[i], 2) * counts[k]
    if j == k:
        return counts[i] * comb(counts[j], 2)
    return counts[i] * counts[j] * counts[k]


def count_round(unseen: Composition) -> Tally:
    """Every round that these cards can deal."""
    counts = unseen.by_points[:_VALUES]
    dealer = DealerWays(counts, _triples())
    three_of_a_kind: dict[Points, list[tuple[str, int]]] = defaultdict(list)
    for value, row, hands in _hands_of_one_rank():
        ways = sum([_ways(unseen.counts, *places) for places in hands])
        three_of_a_kind[value, value, value].append((row, ways))

    packed: dict[tuple[Versus, str], int] = defaultdict(int)
    for versus, hands in _hands_by_points().items():
        unmatched = 0
        for points in hands:
            if ways := _ways(counts, *points):
                against = dealer.without_three(*points)
                for row, matched in three_of_a_kind.get(points, ()):
                    packed[versus, row] += matched * against
                    ways -= matched
                unmatched += ways * against
        packed[versus, "lose"] = unmatched

    joint: dict[Outcomes, int] = defaultdict(int)
    for (versus, row), results in packed.items():
        for main, ways in zip(versus, unpack(results, _LANES), strict=True):
            if ways:
                joint[main, row] += ways
    return Tally(dict(joint), {TRIPLE_MATCH.key: comb(unseen.size - 3, 3)})


def count_hand(unseen: Composition, player: Hand) -> Tally:
    """Every dealer hand against the player's three cards, which are not among `unseen`."""
    results = DealerWays(unseen.by_points[:_VALUES], _triples()).from_all()
    row = triple_outcome(player)
    versus = _versus(tuple(card.points for card in player))
    joint: dict[Outcomes, int] = defaultdict(int)
    for main, ways in zip(versus, unpack(results, _LANES), strict=True):
        if ways:
            joint[main, row] += ways
    return Tally(dict(joint))
