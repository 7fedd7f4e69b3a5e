"""Dealing shoes in bulk, in the table's order and to the table's cut card."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random

from pannine.odds.lab.scenario import Scenario
from pannine.odds.tally import Outcomes
from pannine.rules import ez9, pan9
from pannine.rules.cards import DECK, RANK_POINTS, Card
from pannine.rules.game import LONGEST_ROUND

# A round: how many cards had been dealt before it, and each bet's row.
Round = tuple[int, Outcomes]
# Plays a shoe through, beginning no round once more than so many cards are dealt.
Dealer = Callable[[Sequence[Card], int], Iterator[Round]]


def last_start(scenario: Scenario, cut: int) -> int:
    """The most cards that can be gone when a round begins. Every shoe deals at least one."""
    return max(0, scenario.unseen.size - max(cut, LONGEST_ROUND))


def shuffled_shoes(scenario: Scenario, cut: int, seed: str) -> Iterator[Sequence[Card]]:
    """Shoes without end, each valid until the next. Cards that cannot be dealt stay unshuffled.

    Python promises the same `random()` for a seed in every version, and makes no such promise for
    `shuffle`. This is Fisher-Yates on `random()`, so the browser and a terminal agree.
    """
    random = Random(seed).random
    cards = [card for card in DECK for _ in range(scenario.unseen[card])]
    size = len(cards)
    steps = [(here, size - here) for here in range(last_start(scenario, cut) + LONGEST_ROUND)]
    while True:
        for here, left in steps:
            there = here + int(random() * left)
            cards[here], cards[there] = cards[there], cards[here]
        yield cards


def dealer_for(scenario: Scenario) -> Dealer:
    """The scenario's game, with the rules' verdicts worked out once and then looked up."""
    return _DEALERS[scenario.game.key](scenario)


def _ez9_dealer(scenario: Scenario) -> Dealer:
    values = sorted({RANK_POINTS[rank] for rank in scenario.game.ranks})
    results = {points: ez9.dealer_result(points) for points in product(values, repeat=3)}
    main = {
        points: [
            ez9.main_outcome(ez9.best_score(points), result, bonus=ez9.is_bonus(points))
            for result in range(ez9.THREE_FACES + 1)
        ]
        for points in results
    }

    def deal(cards: Sequence[Card], last: int) -> Iterator[Round]:
        for start in range(0, last + 1, LONGEST_ROUND):
            a, x, b, y, c, z = cards[start : start + LONGEST_ROUND]
            row = main[a.points, b.points, c.points][results[x.points, y.points, z.points]]
            yield start, (row, ez9.triple_outcome((a, b, c)))

    return deal


def _pan9_dealer(scenario: Scenario) -> Dealer:
    draws = scenario.draw_chart
    scores = range(10)
    stood, drawn = (
        [[pan9.score_outcomes(mine, theirs, drew=drew) for theirs in scores] for mine in scores]
        for drew in (False, True)
    )

    def deal(cards: Sequence[Card], last: int) -> Iterator[Round]:
        start = 0
        while start <= last:
            end = start + 4
            a, x, b, y = cards[start:end]
            if draws[a.points][b.points]:
                against = drawn[(a.points + b.points + cards[end].points) % 10]
                end += 1
            else:
                against = stood[(a.points + b.points) % 10]
            theirs = (x.points + y.points) % 10
            if theirs <= pan9.DEALER_DRAWS_TO:
                theirs = (theirs + cards[end].points) % 10
                end += 1
            yield start, against[theirs]
            start = end

    return deal


_DEALERS = {ez9.EZ9.key: _ez9_dealer, pan9.PAN9.key: _pan9_dealer}
