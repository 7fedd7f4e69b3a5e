"""What a designer should know of a game at a glance: each bet's figures, and what looks wrong."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from pannine.odds.decisions import OpeningValue, value_openings
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import decimal, percent
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Row, Stakes
from pannine.rules.composition import Composition
from pannine.rules.facts import Action, Points, Side
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.normalise import loosely
from pannine.rules.pays import WHOLE
from pannine.sheets.sheet import Figure, SheetCell, number, share

_MOST_NAMED = 6


class Summary(NamedTuple):
    """The figures that describe a bet in one line."""

    edge: Figure
    back: Figure
    hit_rate: Figure
    one_in: SheetCell
    deviation: Figure
    largest: str

    @classmethod
    def of(cls, odds: BetOdds) -> "Summary":
        """The summary of a bet with these odds."""
        pay, win = best_row(odds).pay, odds.chances.win
        largest, prize = pay.words, dollars(pay.prize(odds.jackpot))
        if pay.jackpot:
            largest = f"jackpot of {prize}" if pay.share == WHOLE else f"{prize}, {pay.words}"
        return cls(
            share(odds.edge, 4),
            share(1 + odds.ev, 4),
            share(win, 4),
            one_in(win),
            number(sqrt(odds.variance), 4),
            largest if win else "none",
        )


def best_row(odds: BetOdds) -> Row:
    """The row that pays most, among those that can come up."""
    rows = (row for row in odds.bet.rows if odds.ways[row.key])
    return max(rows, key=lambda row: row.pay.cents_back(odds.jackpot))


def one_in(chance: Fraction) -> SheetCell:
    """A chance in the form `1 in 60.18`, with fewer decimals the rarer it is."""
    if not chance:
        return "never"
    places = 2 if chance > Fraction(1, 100) else 1 if chance > Fraction(1, 10_000) else 0
    return Figure(f"1 in {decimal(1 / chance, places)}", (1 / chance,))


def game_warnings(game: Game, bets: Iterable[BetOdds]) -> list[str]:
    """What looks wrong in a game and its bets."""
    names = Counter(loosely(bet.name) for bet in game.bets)
    twins = {loosely(bet.name): bet.name for bet in game.bets if names[loosely(bet.name)] > 1}
    return [
        *(
            f"{names[loose]} bets are called “{name}”. Players could not tell them apart."
            for loose, name in twins.items()
        ),
        *(warning for odds in bets for warning in _bet_warnings(game, odds)),
    ]


def _bet_warnings(game: Game, odds: BetOdds) -> list[str]:
    """Warnings about rows that can never apply, and about an edge that is the player's."""
    bet = odds.bet
    played = " by basic strategy" if game.player.chooses and not bet.settled_by_openings else ""
    warnings = [
        f"{bet.name}: the row “{row.name}” can never apply. No round{played} meets its condition "
        "without meeting an earlier row's."
        for row in bet.rows
        if row.when and not odds.ways[row.key]
    ]
    if odds.ev > 0:
        warnings.append(f"{bet.name} favours the player, by {percent(odds.ev, 4)} of the stake.")
    return warnings


class StrategyReview(NamedTuple):
    """Basic strategy beside the best, for the required bets or else the headline bet."""

    stakes: Stakes
    bets: str  # their names
    openings: list[OpeningValue]
    departures: list[OpeningValue]
    basic_edge: Fraction  # per unit staked
    gain: Fraction

    @classmethod
    def of(cls, game: Game, unseen: Composition, jackpot: int) -> "StrategyReview":
        """Compare basic strategy with the best, in a game where the player chooses."""
        stakes = game.least_stakes or {game.headline_bet.key: DOLLAR}
        staked, values = sum(stakes.values()), list(value_openings(game, unseen, stakes, jackpot))
        departures = [
            value
            for value in values
            if (value.choice.best is Action.DRAW) != game.draws(Side.PLAYER, value.points)
        ]
        gained = sum((value.ways * value.choice.gain for value in departures), Fraction())
        return cls(
            stakes,
            " and ".join(game.bet[key].name for key in stakes),
            values,
            departures,
            -tally_round(game, unseen).moments(game, stakes, jackpot)[0] / staked,
            gained / sum(value.ways for value in values) / staked,
        )

    @property
    def warning(self) -> str:
        """Where basic strategy falls short, and by how much; empty if it is the best."""
        if not self.departures:
            return ""
        changes = []
        for action in Action:
            hands = [spell_points(v.points) for v in self.departures if v.choice.best is action]
            more = f" and {len(hands) - _MOST_NAMED} more" if len(hands) > _MOST_NAMED else ""
            if hands:
                changes.append(f"{action}s on {', '.join(hands[:_MOST_NAMED])}{more}")
        return (
            f"Basic strategy is not the best one for {self.bets}. "
            f"The best {', and '.join(changes)}. "
            f"It gains {percent(self.gain, 4)}, for a house edge of "
            f"{percent(self.basic_edge - self.gain, 4)}."
        )


def spell_points(points: Points) -> str:
    """An opening's points in the form `A-4`, with `0` for a ten or a face."""
    return "-".join("A" if value == 1 else str(value) for value in points)
