"""The chance of each result of one round's bets together."""

from collections import defaultdict
from collections.abc import Sequence

from pannine.odds.enumeration import tally_together
from pannine.odds.enumerator import TooCostlyError
from pannine.odds.road import road_of
from pannine.odds.tally import row_nets
from pannine.rules.bets import Bet, RowKeys
from pannine.studies.scenario import Scenario

__all__ = ["NetChances", "TooCostlyError", "round_results", "round_rows"]

NetChances = dict[int, float]  # by net result in cents


def round_rows(scenario: Scenario, keys: Sequence[str]) -> dict[RowKeys, float]:
    """The chance of each combination of these bets' rows, followed by the road's mark.

    It is exact. Raises `TooCostlyError` where the bets have too many results together to tally.
    """
    game = scenario.game
    return _chances(scenario, [*(game.bet[key] for key in keys), road_of(game)])


def round_results(scenario: Scenario) -> NetChances:
    """The chance of each net result of the scenario's stakes. Raises as `round_rows` does."""
    bets = [bet for bet in scenario.game.bets if scenario.stakes.get(bet.key)]
    nets = [row_nets(bet, scenario.stakes[bet.key], scenario.jackpot) for bet in bets]
    results: NetChances = defaultdict(float)
    for rows, chance in _chances(scenario, bets).items():
        results[sum(own[row] for own, row in zip(nets, rows, strict=True))] += chance
    return dict(sorted(results.items()))


def _chances(scenario: Scenario, bets: Sequence[Bet]) -> dict[RowKeys, float]:
    joint = tally_together(scenario.game, scenario.unseen, bets, scenario.draw_chart)
    total = sum(joint.values())
    return {rows: ways / total for rows, ways in joint.items() if ways}
