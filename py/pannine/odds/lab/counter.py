"""What a perfect counter could win: shoes are dealt, and each round is priced exactly first.

The counter knows every card that has gone, stakes the table's maximum on any bet that favours the
player, and otherwise stakes only the minimum main bet, without which no cards are dealt.
Profits are expected values, so the luck of the rounds themselves adds no noise.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypedDict

from pannine.odds.lab.dealing import dealer_for, last_start, shuffled_shoes
from pannine.odds.lab.intervals import Estimate, Ratio
from pannine.odds.lab.scenario import Scenario
from pannine.odds.tally import BetOdds
from pannine.rules.game import Bet
from pannine.rules.settlement import Stakes

MIN_SHOES = 10
MAX_SHOES = 20_000
DEPTHS = 12  # equal parts into which the dealt part of a shoe is divided


class BetFindings(TypedDict):
    """One bet. Profits are cents per 100 rounds dealt, to a counter who follows only this bet."""

    shoes_with_a_chance: int
    frequency: Estimate  # of rounds that favour the player
    advantage: Estimate | None  # their mean; None until there has been one
    profit: Estimate
    profit_after_main: Estimate
    by_depth: list[tuple[float, float]]  # mean cards left, and the frequency there


class Findings(TypedDict):
    """A study so far."""

    shoes: int
    rounds: int
    bets: dict[str, BetFindings]


class Price(NamedTuple):
    """A round before it is dealt, in expected results per unit staked."""

    cards_left: int
    ev: float
    main_ev: float  # as the main bet fares while this bet is followed


def price_round(scenario: Scenario) -> dict[str, Price]:
    """Each bet's price. Perfect play is fitted to the stakes of a counter who follows that bet."""
    main = scenario.game.main_bet

    def odds_with(stakes: Stakes) -> Mapping[str, BetOdds]:
        return (replace(scenario, stakes=stakes) if scenario.plays_perfectly else scenario).odds

    waiting = odds_with({main.key: main.minimum})
    prices = {}
    for bet in scenario.game.bets:
        odds = waiting if bet is main else odds_with({main.key: main.minimum, bet.key: bet.maximum})
        ev = odds[bet.key].ev
        main_ev = (odds if ev > 0 else waiting)[main.key].ev
        prices[bet.key] = Price(scenario.unseen.size, float(ev), float(main_ev))
    return prices


class _Ledger:
    """One bet's running totals."""

    def __init__(self, bet: Bet, main: Bet) -> None:
        self._bet, self._main = bet, main
        self._frequency, self._advantage, self._profit, self._net = (Ratio() for _ in range(4))
        self._shoes_with_a_chance = 0
        self._depths = [[0, 0, 0] for _ in range(DEPTHS)]  # rounds, cards left, chances

    def add_shoe(self, prices: Sequence[Price], depths: Sequence[int]) -> None:
        chances = [price.ev for price in prices if price.ev > 0]
        profit = self._bet.maximum * sum(chances)
        # The main bet's own good rounds are already in its profit, at the maximum.
        forced = (price for price in prices if price.ev <= 0 or self._bet is not self._main)
        main_result = self._main.minimum * sum(price.main_ev for price in forced)
        self._shoes_with_a_chance += bool(chances)
        self._frequency.add(len(chances), len(prices))
        self._advantage.add(sum(chances), len(chances))
        self._profit.add(100 * profit, len(prices))
        self._net.add(100 * (profit + main_result), len(prices))
        for price, depth in zip(prices, depths, strict=True):
            totals = self._depths[depth]
            totals[0] += 1
            totals[1] += price.cards_left
            totals[2] += price.ev > 0

    def findings(self) -> BetFindings:
        return {
            "shoes_with_a_chance": self._shoes_with_a_chance,
            "frequency": _not_negative(self._frequency),
            "advantage": _not_negative(self._advantage) if self._shoes_with_a_chance else None,
            "profit": _not_negative(self._profit),
            "profit_after_main": self._net.estimate(),
            "by_depth": [(left / n, chances / n) for n, left, chances in self._depths if n],
        }


def _not_negative(ratio: Ratio) -> Estimate:
    estimate = ratio.estimate()
    return {**estimate, "low": max(0, estimate["low"])}


def study_counting(
    scenario: Scenario, shoes: int, cut: int, seed: str
) -> Iterator[Findings | None]:
    """The findings after each shoe from the second on, and None for each round in between.

    A large shoe takes a while, and those let a caller show that work goes on.
    The meter stands still.
    """
    game, deal, last = scenario.game, dealer_for(scenario), last_start(scenario, cut)
    ledgers = {bet.key: _Ledger(bet, game.main_bet) for bet in game.bets}
    rounds = 0
    for number, cards in enumerate(islice(shuffled_shoes(scenario, cut, seed), shoes), 1):
        table, gone = scenario, 0
        priced, depths = [], []
        for start, _ in deal(cards, last):
            table, gone = table.without(tuple(cards[gone:start])), start
            priced.append(price_round(table))
            depths.append(start * DEPTHS // (last + 1))
            yield None
        rounds += len(priced)
        for key, ledger in ledgers.items():
            ledger.add_shoe([prices[key] for prices in priced], depths)
        if number > 1:
            bets = {key: ledger.findings() for key, ledger in ledgers.items()}
            yield {"shoes": number, "rounds": rounds, "bets": bets}
