"""The terms of a visit to a table, as a person types them: stakes, hours and pace."""

import re

from pannine.rules.bets import Bet, Stakes
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_STAKE, Game
from pannine.rules.language import tr
from pannine.rules.money import (
    DOLLAR,
    dollars,
    parse_hundredths,
    parse_money,
    parse_whole,
    write_hundredths,
)
from pannine.rules.normalise import as_it_looks, loosely

USUAL_PACE = 60  # rounds an hour
MOST_PACE = 1_000
MOST_HOURS = 10_000
NO_STAKES = "none"

_LONGEST_STAKES = 1_000  # characters
# An amount may hold commas and spaces, so it ends only where a separator and a word follow it.
_STAKE = re.compile(
    r"([^:=]+)[:=]([^:=]+?)(?:[\s,;、]+(?=(?!usd\b)[^\W\d][^:=,;]*[:=])|[\s,;、]*\Z)"
)


def parse_pace(text: str) -> int:
    """A typed number of rounds an hour."""
    return parse_whole(text, tr("The pace"), 1, MOST_PACE)


def parse_hours(text: str) -> int:
    """A length of play in hundredths of an hour, from text such as `4` or `2.5`."""
    hundredths = parse_hundredths(text, tr("Hours"))
    if not 0 < hundredths <= 100 * MOST_HOURS:
        raise InputError(
            tr(
                "Hours must be more than 0 and at most {most}, not {text}.",
                most=f"{MOST_HOURS:,}",
                text=quote(text.strip()),
            )
        )
    return hundredths


def rounds_in(hours: int, pace: int, most: int | None = None) -> int:
    """The rounds in so many hundredths of an hour, to the nearest and at least one.

    Raises `InputError` if they are more than `most`.
    """
    rounds = max(1, (hours * pace + 50) // 100)
    if most and rounds > most:
        raise InputError(
            tr(
                "That many hours at {pace} rounds an hour is {rounds} rounds, "
                "and the limit is {most}.",
                pace=f"{pace:,}",
                rounds=f"{rounds:,}",
                most=f"{most:,}",
            )
        )
    return rounds


def least_main_stakes(game: Game) -> Stakes:
    """The smallest way to take part in a round: the required bets, or else the headline bet."""
    return game.least_stakes or {game.headline_bet.key: game.headline_bet.minimum}


def parse_stakes(game: Game, text: str) -> Stakes:
    """Stakes from `banker:100,tie:5` or `none`. A required bet that is left out has its minimum.

    A stake may pass the bet's maximum, since another table's may be higher.
    """
    rest = as_it_looks(text).strip().lower()
    stakes: dict[str, int] = {}
    if loosely(rest) == NO_STAKES:
        return game.least_stakes
    while rest or not stakes:
        if not (len(rest) <= _LONGEST_STAKES and (entry := _STAKE.match(rest))):
            raise InputError(
                tr(
                    "{text} is no list of stakes: write bet:dollars, such as {example}, or none.",
                    text=quote(text.strip()),
                    example=spell_stakes(least_main_stakes(game)),
                )
            )
        bet, rest = game.bet_named(entry[1].strip()), rest[entry.end() :]
        if bet.key in stakes:
            raise InputError(tr("The stakes name {bet} twice.", bet=tr(bet.name)))
        stakes[bet.key] = _stake_on(bet, entry[2])
    return {**game.least_stakes, **{key: cents for key, cents in stakes.items() if cents}}


def _stake_on(bet: Bet, text: str) -> int:
    cents = parse_money(text, tr("The stake"))
    most = bet.maximum if bet.minimum == bet.maximum else MAX_STAKE * DOLLAR
    if (cents or bet.required) and (cents % DOLLAR or not bet.minimum <= cents <= most):
        raise InputError(
            tr(
                "A stake on {bet} must be whole dollars from {least} to {most}, not {stake}.",
                bet=tr(bet.name),
                least=dollars(bet.minimum),
                most=dollars(most),
                stake=dollars(cents),
            )
        )
    return cents


def spell_stakes(stakes: Stakes) -> str:
    """The text that `parse_stakes` reads."""
    listed = ",".join(f"{key}:{write_hundredths(cents)}" for key, cents in stakes.items())
    return listed or NO_STAKES
