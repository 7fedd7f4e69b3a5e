"""What a counter's rating comes to in money, after the stakes made in every round and the fee."""

from collections import defaultdict
from dataclasses import replace
from math import log, sqrt
from typing import NamedTuple

from pannine.odds.enumeration import tally_together
from pannine.odds.enumerator import TooCostlyError
from pannine.odds.tally import row_nets
from pannine.rules.bets import Stakes
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars, parse_hundredths, parse_money
from pannine.rules.visit import USUAL_PACE, rounds_in
from pannine.studies.counts.ratings import Rating
from pannine.studies.counts.subject import counters_table, depths_of
from pannine.studies.counts.trips import Results, ShoeShape, Trip, chance_behind
from pannine.studies.intervals import Estimate, around, clamped, spanning, standard_error_of
from pannine.studies.scenario import Scenario

USUAL_RISK = 5  # per cent
_LEAST_RISK, _MOST_RISK = 10, 5_000  # hundredths of a per cent
_MOST_WAGER = 1_000_000 * DOLLAR
_SCORE_SCALE = 1_000_000
_MODEL_ERROR = 0.01  # allowed for in the chance of being behind, beside the sampling


class Habits(NamedTuple):
    """How a counter plays. The fee is the scenario's."""

    wager: int = 0  # cents on the counted bet when it is made; 0 for its maximum
    pace: int = USUAL_PACE
    risk: float = USUAL_RISK / 100  # of ever losing the whole bankroll
    # The stakes made in every round. None stands for the scenario's stakes on the required bets.
    every_round: Stakes | None = None
    hours: int = 0  # of a trip, in hundredths; 0 for none


class Prospects(NamedTuple):
    """What counting one bet wins and risks. Amounts are cents."""

    wager: int
    every_round: Stakes  # with none, the counter sits out until the bet is good
    fee: int  # for each round with a stake
    cost: float  # of those stakes and the fees, an hour
    hourly: Estimate  # the expected result of an hour, after that cost
    deviation: Estimate  # the standard deviation of an hour's result
    bankroll: Estimate | None  # None unless the counter is surely ahead
    n0: Estimate | None  # a round's variance over its mean squared; None unless that is a gain
    score: Estimate | None  # a million over `n0`
    behind: Estimate | None  # the chance after the trip's hours, if those were given


def parse_wager(text: str) -> int:
    """A stake in cents, or 0 for none. It may pass our limits, as another table's may."""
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
    """The money in a rated count. Its trigger is the best for the counted bet alone."""
    game, bet, fee = scenario.game, scenario.game.bet[key], scenario.setup.fee
    required = {bet.key: scenario.stakes.get(bet.key, bet.minimum) for bet in game.required_bets}
    every_round = {**required, **(habits.every_round or {})}
    wager = bet.maximum if bet.minimum == bet.maximum else habits.wager or bet.maximum
    wager = max(wager, every_round.get(key, 0))
    extra = wager - every_round.get(key, 0)
    betting = counters_table(scenario, key)
    waiting = replace(betting, stakes=every_round)
    waiting_mean, waiting_square = _moments(waiting, every_round)
    # Perfect play for the counted bet can cost the others something.
    sacrifice = _moments(betting, every_round)[0] - waiting_mean
    betting_square = _moments(betting, {**every_round, key: wager})[1]
    odds = betting.odds[key]
    usual_square = float(odds.variance + odds.ev**2)

    def a_round(gain: float, share: float, square: float) -> _Round:
        # The bet wins more often when it is made, and so varies more.
        mean = waiting_mean + share * sacrifice + extra * gain / 100
        on = betting_square + extra**2 * (square - usual_square)
        mean_square = (1 - share) * waiting_square + share * on
        charged = 1 if every_round else share
        mean_square += fee * (fee * charged - 2 * mean)
        mean -= fee * charged
        return _Round(mean, max(0, mean_square - mean**2), share)

    square = rating["square"] or spanning(usual_square)
    rounds = [
        a_round(rating["gain"][end], rating["share"][end], square[end])
        for end in ("value", "low", "high")
    ]
    likeliest, bankroll = rounds[0], None
    if min(each.mean for each in rounds) > 0:
        bankroll = spanning(
            *(-log(habits.risk) * likeliest.variance / (2 * r.mean) for r in rounds)
        )
    n0, score = _n0_and_score(rounds)
    behind = None
    if habits.hours:
        stakes = {**every_round, key: wager}
        behind = _behind(
            waiting, betting, stakes, key, rounds, rounds_in(habits.hours, habits.pace)
        )
    return Prospects(
        wager,
        every_round,
        fee,
        habits.pace * (fee * (1 if every_round else likeliest.share) - waiting_mean),
        spanning(*(habits.pace * each.mean for each in rounds)),
        spanning(*(sqrt(habits.pace * each.variance) for each in rounds)),
        bankroll,
        n0,
        score,
        behind,
    )


class _Round(NamedTuple):
    """The average round of a counter, in cents, and the share of rounds with the counted bet."""

    mean: float
    variance: float
    share: float


def _n0_and_score(rounds: list[_Round]) -> tuple[Estimate | None, Estimate | None]:
    """N0 and SCORE, each with the relative error of the mean squared."""
    mean, variance, _ = rounds[0]
    if mean <= 0 or not variance:
        return None, None
    n0 = variance / mean**2
    error = 2 * standard_error_of(spanning(*(each.mean for each in rounds))) / mean
    score = _SCORE_SCALE / n0
    return clamped(around(n0, n0 * error), 0), clamped(around(score, score * error), 0)


def _behind(
    waiting: Scenario,
    betting: Scenario,
    stakes: Stakes,
    key: str,
    rounds: list[_Round],
    length: int,
) -> Estimate | None:
    """The chance of being behind after `length` rounds; None if the bets are too costly to join."""
    try:
        idle = sum(_results(waiting, waiting.stakes, key), ()) if waiting.stakes else ((0, 1.0),)
        losses, wins = _results(betting, stakes, key)
    except TooCostlyError:
        return None
    depths, share = depths_of(waiting.game, waiting.decks), rounds[0].share
    dealt = max(1, round(sum(depths.rounds(waiting.cut).values())))
    shoe = ShoeShape(waiting.unseen.size, depths.mean_length, dealt)

    def chance(mean: float) -> float:
        when_betting = (mean - (1 - share) * _mean(idle)) / share if share else 0
        return chance_behind(Trip(length, shoe, share, _tilted(losses, wins, when_betting), idle))

    chances = [chance(each.mean) for each in rounds]
    widest = min(chances) - _MODEL_ERROR, max(chances) + _MODEL_ERROR
    return clamped(spanning(chances[0], *widest), 0, 1)


def _results(scenario: Scenario, stakes: Stakes, key: str) -> tuple[Results, Results]:
    """A round's net results after the fee, parted into those where bet `key` fails and wins."""
    game = scenario.game
    bets = [game.bet[staked] for staked in stakes]
    nets = [row_nets(bet, stakes[bet.key], scenario.jackpot) for bet in bets]
    joint = tally_together(game, scenario.unseen, bets, scenario.draw_chart)
    total = sum(joint.values())
    losses, wins = defaultdict[int, float](float), defaultdict[int, float](float)
    for rows, ways in joint.items():
        paid = {bet.key: by_row[row] for bet, by_row, row in zip(bets, nets, rows, strict=True)}
        part = wins if paid.get(key, 0) > 0 else losses
        part[sum(paid.values()) - scenario.setup.fee] += ways / total
    return tuple(losses.items()), tuple(wins.items())


def _mean(results: Results) -> float:
    return sum(net * chance for net, chance in results) / sum(chance for _, chance in results)


def _tilted(losses: Results, wins: Results, mean: float) -> Results:
    """A round from a good shoe: the counted bet wins just often enough to give this mean."""
    if not (losses and wins) or _mean(wins) == _mean(losses):
        return losses + wins
    winning = min(1, max(0, (mean - _mean(losses)) / (_mean(wins) - _mean(losses))))
    return tuple(
        (net, chance * weight / sum(p for _, p in part))
        for part, weight in ((losses, 1 - winning), (wins, winning))
        for net, chance in part
    )


def _moments(scenario: Scenario, stakes: Stakes) -> tuple[float, float]:
    """The mean and the mean square of a round's result."""
    mean, variance = scenario.tally.moments(scenario.game, stakes, scenario.jackpot)
    return float(mean), float(variance + mean**2)
