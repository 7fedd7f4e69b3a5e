"""Drawing against standing, in a game that leaves the player the choice."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from pannine.odds.enumeration import tally_round
from pannine.odds.enumerator import DrawChart, Enumerator, Joint, RoundSoFar
from pannine.odds.points import deal_points
from pannine.odds.progress import Work
from pannine.odds.selection import enumerators_of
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
    """The better action for these stakes together, ignoring bets on the opening cards."""
    open_stakes = {key: c for key, c in stakes.items() if not game.bet[key].settled_by_openings}
    worth = {a: tally.moments(game, open_stakes, jackpot)[0] for a, tally in choices.items()}
    gain = worth[basic.other] - worth[basic]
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


class OpeningValue(NamedTuple):
    """An opening that the shoe can deal, and what follows from each action."""

    points: Points
    ways: int  # ordered
    tallies: dict[Action, Tally]  # of the bets that the choice bears on
    choice: Choice


def _after_opening(game: Game, unseen: Composition, points: Points, action: Action) -> Tally:
    position = RoundSoFar(unseen, play=action, opening=points)
    enumerators = {
        key: enumerator
        for key, enumerator in enumerators_of(game).result().items()
        if not enumerator.settled_by_openings and not (enumerator.needs_suits and unseen.ranks_gone)
    }
    return Tally(enumerators, lambda enumerator: enumerator.tallying(position))


def value_openings(
    game: Game, unseen: Composition, stakes: Stakes, jackpot: int
) -> Iterator[OpeningValue]:
    """Each opening, with the better action for these stakes over all its ranks and suits."""
    for points in openings(game):
        if ways := deal_points(unseen.by_points, points)[0]:
            tallies = {action: _after_opening(game, unseen, points, action) for action in Action}
            basic = Action.DRAW if game.draws(Side.PLAYER, points) else Action.STAND
            choice = best_choice(game, tallies, basic, stakes, jackpot)
            yield OpeningValue(points, ways, tallies, choice)


def perfect_play(
    game: Game, unseen: Composition, stakes: Stakes, jackpot: int
) -> tuple[DrawChart, Tally]:
    """The chart that makes the most of `stakes` together, and the next round under it.

    An opening that this shoe cannot deal keeps basic strategy's action.
    """
    chart, best_tallies = set(basic_chart(game)), []
    for points, _, tallies, (best, _) in value_openings(game, unseen, stakes, jackpot):
        (chart.add if best is Action.DRAW else chart.discard)(points)
        best_tallies.append(tallies[best])

    def tallying(enumerator: Enumerator) -> Work[Joint]:
        if enumerator.settled_by_openings:
            return (yield from enumerator.tallying(RoundSoFar(unseen)))
        joint = Counter[RowKeys]()
        for tally in best_tallies:
            joint.update(tally.joint(enumerator))
        return joint

    usual, enumerators = tally_round(game, unseen), enumerators_of(game).result()
    return frozenset(chart), Tally({k: t for k, t in enumerators.items() if k in usual}, tallying)


def warming(game: Game, unseen: Composition) -> Iterator[float]:
    """Compile what follows each choice, in short slices, so that no first hand waits for it."""
    quick = [
        key for key, enumerator in enumerators_of(game).result().items() if not enumerator.slow
    ]
    worth = {card.points: card for card in game.deck}
    for points, action in product(openings(game) if game.player.chooses else (), Action):
        position = RoundSoFar(unseen, tuple([worth[value] for value in points]), play=action)
        for enumerator in dict.fromkeys(enumerators_of(game).result()[key] for key in quick):
            yield from enumerator.tallying(position)
        yield 0
