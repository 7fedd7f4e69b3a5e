"""Rating a card count by dealing whole shoes, as a check on the count finder's estimates."""

from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from pannine.odds.card_count import Count
from pannine.odds.progress import Progress
from pannine.studies.counts.subject import Subject, counters_table
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.intervals import Estimate, Ratio, clamped
from pannine.studies.scenario import Scenario

LEAST_SHOES = 10
MOST_SHOES = 20_000


class DealtRating(TypedDict):
    """A count's rating on dealt shoes. Each bet is scored at its exact value, not by its luck."""

    shoes: int
    shoes_bet: int
    share: Estimate  # of rounds bet
    gain: Estimate  # units per 100 rounds


def rate_by_dealing(
    scenario: Scenario, bet: str, cut: int, count: Count, seed: str, shoes: int
) -> Iterator[Progress[DealtRating]]:
    """The rating after each shoe from the second on."""
    table, subject = counters_table(scenario, bet), Subject(scenario, bet)
    dealer, last, deck = Dealer(table), last_start(table, cut), len(table.game.deck)
    share, gain, shoes_bet = Ratio(), Ratio(), 0
    for number, cards in enumerate(islice(shuffled_shoes(table, cut, seed), shoes), 1):
        unseen, running, values, rounds = list(subject.shoe), 0, [], 0
        gone = dealer.first_start(cards)
        seen = list(cards[: min(1, gone)])  # the rest of a burn stays unseen
        for start, _ in dealer.deal(cards, last):
            for card in [*seen, *cards[gone:start]]:
                unseen[card.points - 1] -= 1
                running += count.tags[card.points - 1]
            seen, gone, rounds = [], start, rounds + 1
            if count.bets(running, sum(unseen), deck):
                values.append(subject.value(unseen))
        share.add(len(values), rounds)
        gain.add(100 * sum(values), rounds)
        shoes_bet += bool(values)
        if number > 1:
            rating: DealtRating = {
                "shoes": number,
                "shoes_bet": shoes_bet,
                "share": clamped(share.estimate(), 0, 1),
                "gain": gain.estimate(),
            }
            yield Progress(number / shoes, rating)
