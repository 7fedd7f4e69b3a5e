"""Counting Pan N9ne. A way is an ordered run of cards, whether or not the round uses them all."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, permutations

from pannine.odds.dealer import DealerWays, Triples, lane, tabulate, unpack
from pannine.odds.tally import Outcomes, Tally
from pannine.rules.cards import Hand, total
from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.rules.pan9 import BASIC_DRAWS_TO, DEALER_DRAWS_TO, score_outcomes
from pannine.rules.settlement import Stakes

_SCORES = range(10)

# For each final score of the player, the packed ways of each final score of the dealer.
Finals = list[int]


def _dealer_score(first: int, second: int, third: int) -> int:
    opening = (first + second) % 10
    return (opening + third) % 10 if opening <= DEALER_DRAWS_TO else opening


@cache
def _triples() -> Triples:
    return tabulate(
        10, lambda points: sum(lane(_dealer_score(*order)) for order in permutations(points))
    )


@cache
def _outcomes(*, drew: bool) -> list[list[Outcomes]]:
    return [[score_outcomes(mine, theirs, drew=drew) for theirs in _SCORES] for mine in _SCORES]


def _tally(*, stood: Finals, drawn: Finals) -> Tally:
    joint: dict[Outcomes, int] = defaultdict(int)
    for finals, drew in ((stood, False), (drawn, True)):
        for packed, against in zip(finals, _outcomes(drew=drew), strict=False):
            if packed:
                for outcomes, ways in zip(against, unpack(packed, 10), strict=True):
                    joint[outcomes] += ways
    return Tally({outcomes: ways for outcomes, ways in joint.items() if ways})


def _openings(counts: tuple[int, ...]) -> Iterator[tuple[int, int, int]]:
    """The points of the player's two cards, and the ordered ways of being dealt them."""
    for i, j in combinations_with_replacement(_SCORES, 2):
        if ways := counts[i] * (counts[i] - 1 if i == j else 2 * counts[j]):
            yield i, j, ways


@cache
def _drawn_hands(draw_to: int) -> list[tuple[int, int, int, int, int]]:
    """Three cards by points, their score, and how many of their orders open with a draw."""
    hands = []
    for points in combinations_with_replacement(_SCORES, 3):
        if orders := sum((a + b) % 10 <= draw_to for a, b, _ in set(permutations(points))):
            i, j, k = points
            hands.append((i, j, k, sum(points) % 10, orders))
    return hands


def count_round(unseen: Composition, draw_to: int = BASIC_DRAWS_TO) -> Tally:
    """Every six cards that can come next, for a player who draws on `draw_to` or less."""
    counts = unseen.by_points
    dealer = DealerWays(counts, _triples())
    stood, drawn = [0] * 10, [0] * 10
    spare_cards = unseen.size - 5  # any of them can be the card the player did not draw
    for i, j, ways in _openings(counts):
        if (score := (i + j) % 10) > draw_to:
            stood[score] += ways * spare_cards * dealer.without_two(i, j)
    for i, j, k, score, orders in _drawn_hands(draw_to):
        ways = counts[i] * (counts[j] - (j == i)) * (counts[k] - (k == i) - (k == j))
        if ways:
            drawn[score] += orders * ways * dealer.without_three(i, j, k)
    return _tally(stood=stood, drawn=drawn)


def count_perfect_round(unseen: Composition, game: Game, stakes: Stakes) -> Tally:
    """As `count_round`, for a player who makes the most of `stakes` together with every hand."""
    counts = unseen.by_points
    dealer = DealerWays(counts, _triples())
    worth = {
        drew: [
            [_cents_back(game, stakes, outcomes) for outcomes in against]
            for against in _outcomes(drew=drew)
        ]
        for drew in (False, True)
    }

    def value(finals: Finals, *, drew: bool) -> int:
        return sum(
            ways * cents
            for packed, against in zip(finals, worth[drew], strict=True)
            if packed
            for ways, cents in zip(unpack(packed, 10), against, strict=True)
        )

    stood, drawn = [0] * 10, [0] * 10
    for i, j, ways in _openings(counts):
        score = (i + j) % 10
        standing, drawing = [0] * 10, [0] * 10
        standing[score] = (unseen.size - 5) * dealer.without_two(i, j)
        for k in _SCORES:
            if thirds := counts[k] - (k == i) - (k == j):
                drawing[(score + k) % 10] = thirds * dealer.without_three(i, j, k)
        gain = value(drawing, drew=True) - value(standing, drew=False)
        draws = gain > 0 or (gain == 0 and score <= BASIC_DRAWS_TO)
        finals, chosen = (drawn, drawing) if draws else (stood, standing)
        for final in _SCORES:
            finals[final] += ways * chosen[final]
    return _tally(stood=stood, drawn=drawn)


def _cents_back(game: Game, stakes: Stakes, outcomes: Outcomes) -> int:
    return sum(
        stakes.get(bet.key, 0) * bet.row[outcome].cents_back(0)
        for bet, outcome in zip(game.bets, outcomes, strict=True)
    )


def count_hand(unseen: Composition, player: Hand) -> Tally:
    """The dealer's three cards against a finished hand, which is not among `unseen`."""
    finals = [0] * 10
    finals[total(player)] = DealerWays(unseen.by_points, _triples()).from_all()
    return _tally(stood=[], drawn=finals) if len(player) == 3 else _tally(stood=finals, drawn=[])


def count_choices(unseen: Composition, player: Hand) -> dict[str, Tally]:
    """The next four cards after the player's two, for a draw and for a stand."""
    counts = unseen.by_points
    dealer = DealerWays(counts, _triples())
    score = total(player)
    stood, drawn = [0] * 10, [0] * 10
    stood[score] = (unseen.size - 3) * dealer.from_all()
    for k in _SCORES:
        drawn[(score + k) % 10] = counts[k] * dealer.without_one(k)
    return {"draw": _tally(stood=[], drawn=drawn), "stand": _tally(stood=stood, drawn=[])}
