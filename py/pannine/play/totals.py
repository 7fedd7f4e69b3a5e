"""Lifetime totals, which outlive the history: what was won, and what was to be expected."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import nearest
from pannine.play.house import MICRO
from pannine.play.rounds import Round
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition
from pannine.rules.facts import Action
from pannine.rules.game import Game

_CURVE_POINTS = 100


class Expectation(NamedTuple):
    """One round's prospects."""

    edge: int  # the expected result under basic strategy, in millionths of a cent
    decision: int  # gained against basic strategy, in millionths of a cent
    variance: int  # in cents squared


def expectation(
    game: Game,
    stakes: Stakes,
    jackpot: int,
    before: Composition,
    unseen: Composition,
    player: Hand,
    action: Action | None,
) -> Expectation:
    """Of a round dealt from `before`, which opened with `player` and left `unseen`.

    The jackpot includes these stakes' contribution, which the odds leave out.
    """
    jackpot -= game.contribution(stakes)
    mean, variance = tally_round(game, before).moments(game, stakes, jackpot)
    if action is None or action is game.basic_action(player):
        return Expectation(round(mean * MICRO), 0, round(variance))
    # A departure swaps this hand's share of the mean and the variance for its own.
    choices = tally_choices(game, unseen, player)
    own_mean, own_variance = choices[action].moments(game, stakes, jackpot)
    basic_mean, basic_variance = choices[action.other].moments(game, stakes, jackpot)
    return Expectation(
        round(mean * MICRO),
        round((own_mean - basic_mean) * MICRO),
        max(0, round(variance + own_variance - basic_variance)),
    )


@dataclass
class Totals:
    """Sums over every round ever played, in the units of `Expectation`."""

    rounds: int = 0
    staked: int = 0
    net: int = 0
    rebuys: int = 0
    edge: int = 0
    decisions: int = 0
    variance: int = 0
    regret: int = 0  # given up against the best play of each hand
    best_case: int = 0  # the cents that would have been won, had every bet hit its best pay
    # Round, net cents, expected cents, variance, staked and best case; thinned as the rounds mount.
    curve: list[tuple[int, ...]] = field(default_factory=list)

    def add(self, played: Round, expected: Expectation) -> None:
        """Add a finished round."""
        self.rounds += 1
        self.staked += sum(played.stakes.values())
        self.net += played.net
        self.best_case += played.best_case
        self.edge += expected.edge
        self.decisions += expected.decision
        self.variance += expected.variance
        stride = 1 << ((self.rounds - 1) // _CURVE_POINTS).bit_length()
        if self.rounds % stride == 0:
            self.curve = [point for point in self.curve if point[0] % stride == 0]
            self.curve.append(self.latest_point())

    def latest_point(self) -> tuple[int, ...]:
        """The curve's point for the last round."""
        expected = nearest(Fraction(self.edge + self.decisions, MICRO))
        return self.rounds, self.net, expected, self.variance, self.staked, self.best_case

    def split(self) -> tuple[int, int, int]:
        """House edge, decisions and luck, in cents that add up to the net result."""
        edge, decisions = (nearest(Fraction(n, MICRO)) for n in (self.edge, self.decisions))
        return edge, decisions, self.net - edge - decisions
