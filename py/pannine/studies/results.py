"""The chance of each net result of one round's stakes together."""

from collections import defaultdict
from collections.abc import Sequence

from pannine.odds.card_bets import card_sets
from pannine.odds.decisions import deal_points
from pannine.odds.enumeration import NEEDS_SUITS
from pannine.odds.points import point_ways
from pannine.odds.tally import Tally, row_nets
from pannine.rules.errors import InputError
from pannine.rules.facts import Facts, Points, Side, points_of
from pannine.studies.scenario import Scenario

NetChances = dict[int, float]  # by net result in cents


def round_results(scenario: Scenario) -> NetChances:
    """A bet on ranks or suits is tied to the others through the points of its side's opening.

    That is exact, but for taking the two sides' suits and ranks as independent given their points.
    """
    game, stakes = scenario.game, scenario.stakes
    mine, theirs = (_by_opening(scenario, side) for side in Side)
    results: NetChances = defaultdict(float)
    for player, my_nets in mine.items():
        my_ways, left = deal_points(scenario.unseen.by_points, player)
        for dealer, their_nets in theirs.items():
            their_ways, rest = deal_points(left, dealer)
            if their_ways:
                tally = Tally(point_ways(game, rest, player, dealer, scenario.draw_chart), {})
                on_points = tally.results(game, stakes, scenario.jackpot)
                for net, ways in _sum_of([my_nets, their_nets, dict(on_points)]).items():
                    results[net] += my_ways * their_ways * ways
    total = sum(results.values())
    return {net: ways / total for net, ways in sorted(results.items())}


def _by_opening(scenario: Scenario, side: Side) -> dict[Points, NetChances]:
    """What the stakes on a side's ranks and suits bring, given its opening's points."""
    game, stakes = scenario.game, scenario.stakes
    bets = [bet for bet in game.card_bets if bet.card_side is side and stakes.get(bet.key)]
    if not bets:
        return {(): {0: 1}}
    for bet in bets:
        if bet.key not in scenario.odds:
            raise InputError(f"{bet.name} cannot be priced. {NEEDS_SUITS}")
    nets = [row_nets(bet, stakes[bet.key], scenario.jackpot) for bet in bets]
    found: dict[Points, NetChances] = defaultdict(lambda: defaultdict(float))
    for hand, ways in card_sets(scenario.unseen, game.opening_cards):
        facts = Facts(opening=hand)
        net = sum(own[bet.settle(facts, facts).key] for bet, own in zip(bets, nets, strict=True))
        found[tuple(sorted(points_of(hand)))][net] += ways
    return {
        points: {net: ways / sum(chances.values()) for net, ways in chances.items()}
        for points, chances in found.items()
    }


def _sum_of(independent: Sequence[NetChances]) -> NetChances:
    total: NetChances = {0: 1}
    for chances in independent:
        before, total = total, defaultdict(float)
        for net, chance in before.items():
            for more, likelihood in chances.items():
                total[net + more] += chance * likelihood
    return total
