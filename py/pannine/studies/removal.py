"""Effects of removal: what taking one card out of the shoe does to each bet."""

from collections import defaultdict
from collections.abc import Container, Mapping
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.enumeration import tally_round
from pannine.odds.tally import Tally
from pannine.rules.bets import Bet
from pannine.rules.cards import SUIT_SYMBOLS, Card, rank_label
from pannine.rules.composition import require_cards
from pannine.studies.scenario import Scenario

Effects = dict[Card, Fraction]


class Effect(NamedTuple):
    """Cards of one rank that have the same effect."""

    label: str  # `3♦` for a suit that differs from the rest of its rank, which is then `3`
    change: Fraction  # in the expected result per unit staked


def effects_of_removal(
    scenario: Scenario, only: Container[str] | None = None
) -> dict[str, Effects]:
    """What removing each card does to each bet, or `only` some. Positive helps the player."""
    game = scenario.game
    require_cards(scenario.unseen, game.longest_round + 1)
    by_points: dict[int, Scenario] = {}

    def without(card: Card, bet: Bet) -> Tally:
        # Perfect play is slow to fit, and no draw bears on a bet that the openings settle.
        if bet.settled_by_openings:
            return tally_round(game, scenario.unseen.without((card,)))
        after = scenario.without((card,))
        return (by_points.setdefault(card.points, after) if game.by_points(bet) else after).tally

    odds = scenario.tally.price(game, scenario.jackpot, only)
    effects: dict[str, Effects] = {key: {} for key in odds}
    for key, before in odds.items():
        bet, changes = game.bet[key], {}
        for card in filter(scenario.unseen.__getitem__, game.deck):
            # Cards that a bet cannot tell apart have one effect.
            alike = card.points if game.by_points(bet) else card if bet.needs_suits else card.rank
            if alike not in changes:
                changes[alike] = (
                    without(card, bet).price(game, scenario.jackpot, [key])[key].ev - before.ev
                )
            effects[key][card] = changes[alike]
    return effects


def by_rank(effects: Mapping[Card, Fraction]) -> list[Effect]:
    """One bet's effects, with a rank's suits set apart only where they differ."""
    ranks: dict[str, dict[Fraction, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for card, change in effects.items():
        ranks[card.rank][change].append(card)
    return [
        Effect(
            rank_label(rank) + (_suits(cards) if len(groups) > 1 and len(cards) < 3 else ""),
            change,
        )
        for rank, groups in ranks.items()
        for change, cards in groups.items()
    ]


def _suits(cards: list[Card]) -> str:
    return "".join(SUIT_SYMBOLS[card.suit] for card in cards)
