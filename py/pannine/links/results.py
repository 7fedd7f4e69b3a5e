"""Contests' results as the link key `result` carries them: a name and an amount, and no round."""

import re
from collections.abc import Iterable

from pannine.modes.contest import Result
from pannine.play.house import MOST_SEATS
from pannine.play.names import UNNAMED, parse_name
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.rules.money import plain

_DOLLARS = r"[0-9]{1,30}\.[0-9]{2}"
# The attempt follows the amount, so that a link cut short cannot pass for a smaller result.
_RESULT = re.compile(
    rf"(?P<name>.+?):(?P<net>-?{_DOLLARS}):(?P<attempt>[1-9][0-9]{{0,5}})"
    rf"(?::(?P<staked>{_DOLLARS}):(?P<rebuys>[0-9]{{1,9}}))?"
)


def spell_results(results: Iterable[Result]) -> str:
    """The value of the key, such as `Ana:-12.50:1,Bo:40.00:1`."""
    return ",".join(map(_spell, results))


def parse_results(text: str) -> tuple[Result, ...]:
    """The results that `spell_results` wrote. Raises `InputError` if any cannot be read."""
    found = [_RESULT.fullmatch(entry) for entry in text.split(",")]
    if len(found) > MOST_SEATS or not all(found):
        raise InputError(tr("The friend's result cannot be read: the link may be cut short."))
    return tuple(
        Result(
            name=parse_name(match["name"]),
            net=_cents(match["net"]),
            attempt=int(match["attempt"]),
            staked=_cents(match["staked"]) if match["staked"] else None,
            rebuys=int(match["rebuys"] or 0),
        )
        for match in filter(None, found)
    )


def _spell(result: Result) -> str:
    text = f"{result.name or UNNAMED}:{plain(result.net)}:{result.attempt}"
    return text if result.staked is None else f"{text}:{plain(result.staked)}:{result.rebuys}"


def _cents(dollars: str) -> int:
    return int(dollars.replace(".", ""))
