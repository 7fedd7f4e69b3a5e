"""A result split into its three causes."""

from math import sqrt
from typing import NamedTuple

import htpy as h

from pannine.odds.figures import decimal
from pannine.play.totals import Totals
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars


class Part(NamedTuple):
    """One cause, or their sum."""

    name: str
    cents: int
    meaning: str


def split_parts(totals: Totals) -> list[Part]:
    """House edge, decisions and luck, and the result that they add up to."""
    edge, decisions, luck = totals.split()
    rest = tr("the rest")
    if totals.variance:
        distance = decimal(abs(luck) / sqrt(totals.variance), 1)
        rest = tr("the rest, {distance} standard deviations", distance=distance)
    return [
        Part(tr("House edge"), edge, tr("what your bets were expected to make")),
        Part(tr("Decisions"), decisions, tr("gained or lost against basic strategy")),
        Part(tr("Luck"), luck, rest),
        Part(tr("Result"), totals.net, tr("on {amount} staked", amount=dollars(totals.staked))),
    ]


def split_tiles(totals: Totals) -> h.Element:
    """A tile for each part."""
    return h.dl(".tiles")[
        (
            h.div[h.dt[name], h.dd[h.b[signed_dollars(cents)], h.small[meaning]]]
            for name, cents, meaning in split_parts(totals)
        )
    ]
