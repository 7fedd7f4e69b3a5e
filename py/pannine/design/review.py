"""What a designer should know of a game at a glance: each bet's figures, and what looks wrong."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from pannine.odds.decisions import OpeningValue, value_openings
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import decimal, percent
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Stakes
from pannine.rules.composition import Composition
from pannine.rules.facts import Action, Points, Side
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars

_MOST_NAMED = 6


class Summary(NamedTuple):
    """One bet's figures, as they are printed."""

    edge: str
    hit_rate: str
    deviation: str
    largest: str

    @classmethod
    def of(cls, odds: BetOdds) -> "Summary":
        """The largest payout is that of a row that can come up."""
        back = max(row.pay.cents_back(odds.jackpot) for row in odds.bet.rows if odds.ways[row.key])
        pay = next(row.pay for row in odds.bet.rows if row.pay.cents_back(odds.jackpot) == back)
        largest = f"jackpot of {dollars(back)}" if pay.jackpot else str(pay)
        return cls(
            percent(odds.edge, 4),
            percent(odds.chances.win, 4),
            decimal(sqrt(odds.variance), 4),
            largest if back > DOLLAR else "none",
        )


SUMMARY_HEADINGS = Summary("House edge", "Hit rate", "Standard deviation", "Largest payout")


def full_shoe(game: Game) -> Composition:
    """The shoe that a game's figures are for."""
    return Composition.of_shoe(game, game.default_decks)


def bet_warnings(game: Game, odds: BetOdds) -> list[str]:
    """Rows that can never apply, and an edge that is the player's."""
    bet = odds.bet
    played = " by basic strategy" if game.player.chooses and not bet.card_side else ""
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
        """For a game in which the player chooses."""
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
        """Empty when basic strategy is the best."""
        if not self.departures:
            return ""
        changes = []
        for action in Action:
            hands = [spell_points(v.points) for v in self.departures if v.choice.best is action]
            more = f" and {len(hands) - _MOST_NAMED} more" if len(hands) > _MOST_NAMED else ""
            changes += [f"{action}s on {', '.join(hands[:_MOST_NAMED])}{more}"] * bool(hands)
        return (
            f"Basic strategy is not the best one for {self.bets}. "
            f"The best {', and '.join(changes)}. "
            f"It gains {percent(self.gain, 4)}, for a house edge of "
            f"{percent(self.basic_edge - self.gain, 4)}."
        )


def spell_points(points: Points) -> str:
    """Such as `A-4`, or `0-5` with a card worth nothing."""
    return "-".join("A" if value == 1 else str(value) for value in points)
