"""Drawing against standing, in a game that leaves the player the choice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, perm, prod
from typing import NamedTuple

from pannine.odds.enumeration import tally_round
from pannine.odds.points import DrawChart, point_ways
from pannine.odds.tally import Tally
from pannine.rules.bets import RowKeys, Stakes
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition
from pannine.rules.facts import Action, Points, Side
from pannine.rules.game import Game


class Choice(NamedTuple):
    """The better action. Where the two are worth the same, basic strategy's is the better."""

    best: Action
    gain: Fraction  # in cents, over the other


def tally_choices(game: Game, unseen: Composition, player: Hand) -> dict[Action, Tally]:
    """The rest of the round after each action. The opening cards are not among `unseen`."""
    return {action: tally_round(game, unseen, player, (), action) for action in Action}


def best_choice(
    game: Game, choices: Mapping[Action, Tally], basic: Action, stakes: Stakes, jackpot: int
) -> Choice:
    """For these stakes together. A bet on the opening cards is the same either way."""
    worth = {
        action: sum([net * ways for net, ways in tally.results(game, stakes, jackpot).items()])
        for action, tally in choices.items()
    }
    gain = Fraction(worth[basic.other] - worth[basic], choices[basic].total)
    return Choice(basic.other if gain > 0 else basic, abs(gain))


def openings(game: Game) -> Iterator[Points]:
    """The sorted points of every opening hand."""
    return combinations_with_replacement(game.values, game.opening_cards)


def basic_chart(game: Game) -> DrawChart:
    """The openings on which basic strategy draws."""
    return frozenset(points for points in openings(game) if game.draws(Side.PLAYER, points))


def score_chart(game: Game, draws_to: int) -> DrawChart:
    """The openings on which a player draws who does so on `draws_to` or less."""
    return frozenset(points for points in openings(game) if game.facts(points).score <= draws_to)


def deal_points(counts: Points, points: Points) -> tuple[int, Points]:
    """The ordered ways of dealing cards with these points, in any order, and the counts left."""
    copies = [points.count(value) for value in range(len(counts))]
    orders = factorial(len(points)) // prod(map(factorial, copies))
    left = tuple(count - taken for count, taken in zip(counts, copies, strict=True))
    return orders * prod(map(perm, counts, copies)), left


class OpeningValue(NamedTuple):
    """An opening that the shoe can deal, and what follows from each action."""

    points: Points
    ways: int  # ordered
    tallies: dict[Action, Tally]  # of the bets on points
    choice: Choice


def value_openings(
    game: Game, unseen: Composition, stakes: Stakes, jackpot: int
) -> Iterator[OpeningValue]:
    """Each opening, with the better action for these stakes."""
    for points in openings(game):
        ways, left = deal_points(unseen.by_points, points)
        if ways:
            tallies = {a: Tally(point_ways(game, left, points, (), a), {}) for a in Action}
            basic = Action.DRAW if game.draws(Side.PLAYER, points) else Action.STAND
            choice = best_choice(game, tallies, basic, stakes, jackpot)
            yield OpeningValue(points, ways, tallies, choice)


def perfect_play(
    game: Game, unseen: Composition, stakes: Stakes, jackpot: int
) -> tuple[DrawChart, Tally]:
    """The chart that makes the most of `stakes` together, and the next round under it.

    An opening that this shoe cannot deal keeps basic strategy's action.
    """
    card_ways = tally_round(game, unseen).card_ways
    chart = set(basic_chart(game))
    joint: dict[RowKeys, int] = defaultdict(int)
    for points, ways, tallies, (best, _) in value_openings(game, unseen, stakes, jackpot):
        (chart.add if best is Action.DRAW else chart.discard)(points)
        for outcomes, more in tallies[best].joint.items():
            joint[outcomes] += ways * more
    return frozenset(chart), Tally(dict(joint), card_ways)
