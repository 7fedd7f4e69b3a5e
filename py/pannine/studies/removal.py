"""Effects of removal: what taking one card out of the shoe does to each bet."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.card_bets import card_ways
from pannine.odds.tally import BetOdds
from pannine.rules.cards import SUIT_SYMBOLS, Card, rank_label
from pannine.rules.composition import require_cards
from pannine.studies.scenario import Scenario

Effects = dict[Card, Fraction]


class Effect(NamedTuple):
    """Cards of one rank that have the same effect."""

    label: str  # `3♦` for a suit that differs from the rest of its rank, which is then `3`
    change: Fraction  # in the expected result per unit staked


def effects_of_removal(scenario: Scenario) -> dict[str, Effects]:
    """By bet and by card in the shoe. A positive effect helps the player."""
    game = scenario.game
    require_cards(scenario.unseen, game.longest_round + 1)
    effects: dict[str, Effects] = {key: {} for key in scenario.odds}
    by_points: dict[int, Scenario] = {}
    for card in game.deck:
        if scenario.unseen[card]:
            after = scenario.without((card,))
            # Only a bet on ranks or suits tells apart two cards of the same points.
            odds = by_points.setdefault(card.points, after).odds
            for key, before in scenario.odds.items():
                now = odds[key]
                if now.bet.card_side:
                    ways = card_ways(now.bet, after.unseen, (), game.opening_cards)
                    now = BetOdds(now.bet, ways, scenario.jackpot)
                effects[key][card] = now.ev - before.ev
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
