"""What a counter's rating comes to in money, once the required bets are paid for."""

from dataclasses import replace
from math import log, sqrt
from typing import NamedTuple

from pannine.rules.bets import Stakes
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars, parse_hundredths, parse_money
from pannine.studies.counts.ratings import Rating
from pannine.studies.counts.subject import counters_table
from pannine.studies.intervals import Estimate, spanning
from pannine.studies.scenario import Scenario

USUAL_PACE = 60  # rounds an hour
MOST_PACE = 1_000
USUAL_RISK = 5  # per cent
_LEAST_RISK, _MOST_RISK = 10, 5_000  # hundredths of a per cent
_MOST_WAGER = 1_000_000 * DOLLAR


class Habits(NamedTuple):
    """How a counter plays."""

    wager: int = 0  # cents on the counted bet when it is made; 0 for its maximum
    pace: int = USUAL_PACE
    risk: float = USUAL_RISK / 100  # of ever losing the whole bankroll


class Prospects(NamedTuple):
    """Amounts are cents."""

    wager: int
    required: Stakes  # on every round
    cost: float  # of those, an hour
    hourly: Estimate  # the expected result of an hour, after that cost
    deviation: Estimate  # the standard deviation of an hour's result
    bankroll: Estimate | None  # None unless the counter is surely ahead


def parse_wager(text: str) -> int:
    """In cents; 0 for none given. Another table's limits may be higher than ours."""
    cents = parse_money(text, tr("The stake")) if text.strip() else 0
    if text.strip() and (cents % DOLLAR or not DOLLAR <= cents <= _MOST_WAGER):
        raise InputError(
            tr(
                "The stake must be whole dollars from $1 to {most}, not {text}.",
                most=dollars(_MOST_WAGER),
                text=quote(text.strip()),
            )
        )
    return cents


def parse_risk(text: str) -> int:
    """A risk of ruin, in hundredths of a per cent."""
    risk = parse_hundredths(text.strip().removesuffix("%"), tr("The risk of ruin"))
    if not _LEAST_RISK <= risk <= _MOST_RISK:
        raise InputError(
            tr(
                "The risk of ruin is a percentage from 0.1 to 50, not {text}.",
                text=quote(text.strip()),
            )
        )
    return risk


def prospects(scenario: Scenario, key: str, rating: Rating, habits: Habits) -> Prospects:
    """The scenario's stakes on the required bets are made every round, and nothing else is."""
    game, bet = scenario.game, scenario.game.bet[key]
    required = {bet.key: scenario.stakes.get(bet.key, bet.minimum) for bet in game.required_bets}
    wager = bet.maximum if bet.minimum == bet.maximum else habits.wager or bet.maximum
    wager = max(wager, required.get(key, 0))
    extra = wager - required.get(key, 0)
    betting = counters_table(scenario, key)
    waiting_mean, waiting_square = _moments(replace(betting, stakes=required), required)
    # Perfect play for the counted bet can cost the required ones something.
    sacrifice = _moments(betting, required)[0] - waiting_mean
    betting_square = _moments(betting, {**required, key: wager})[1]
    odds = betting.odds[key]
    usual_square = float(odds.variance + odds.ev**2)

    def a_round(gain: float, share: float, square: float) -> tuple[float, float]:
        """Its mean and variance. The bet wins more often when it is made, and so varies more."""
        mean = waiting_mean + share * sacrifice + extra * gain / 100
        on = betting_square + extra**2 * (square - usual_square)
        return mean, max(0, (1 - share) * waiting_square + share * on - mean**2)

    square = rating["square"] or spanning(usual_square)
    rounds = [
        a_round(rating["gain"][end], rating["share"][end], square[end])
        for end in ("value", "low", "high")
    ]
    bankroll = None
    if min(mean for mean, _ in rounds) > 0:
        bankroll = spanning(*(-log(habits.risk) * rounds[0][1] / (2 * mean) for mean, _ in rounds))
    return Prospects(
        wager,
        required,
        -habits.pace * waiting_mean,
        spanning(*(habits.pace * mean for mean, _ in rounds)),
        spanning(*(sqrt(habits.pace * variance) for _, variance in rounds)),
        bankroll,
    )


def _moments(scenario: Scenario, stakes: Stakes) -> tuple[float, float]:
    """The mean and the mean square of a round's result."""
    mean, variance = scenario.tally.moments(scenario.game, stakes, scenario.jackpot)
    return float(mean), float(variance + mean**2)
