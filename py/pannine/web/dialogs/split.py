"""A result split into its causes, as tiles."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

import htpy as h

from pannine.odds.figures import decimal
from pannine.play.totals import Totals
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars, signed_dollars


class Tile(NamedTuple):
    """A figure with its name above it, and its meaning below."""

    name: str
    figure: str
    meaning: str


def tiles(shown: Iterable[Tile]) -> h.Element:
    """A row of tiles."""
    return h.dl(".tiles")[
        (h.div[h.dt[name], h.dd[h.b[figure], h.small[meaning]]] for name, figure, meaning in shown)
    ]


def split_tiles(totals: Totals, *, with_result: bool = True) -> h.Element:
    """The house edge, decisions, any fees and bank, and luck; then the result that they make."""
    split, rest = totals.split(), tr("the rest")
    if totals.variance:
        distance = decimal(abs(split.luck) / sqrt(totals.variance), 1)
        rest = tr("the rest, {distance} standard deviations", distance=distance)
    causes = [(tr("House edge"), split.edge, tr("what your bets were expected to make"))]
    if with_result or split.decisions:
        causes.append(
            (tr("Decisions"), split.decisions, tr("gained or lost against basic strategy"))
        )
    if totals.fees:
        causes.append((tr("Fees"), split.fees, tr("paid to the card room, win or lose")))
    if rounds := totals.bank_rounds:
        banked = trn(
            "expected of {n} round as the bank", "expected of {n} rounds as the bank", rounds
        )
        causes.append((tr("The bank"), split.bank, banked))
    causes.append((tr("Luck"), split.luck, rest))
    if with_result:
        causes.append(
            (tr("Result"), totals.net, tr("on {amount} staked", amount=dollars(totals.staked)))
        )
    return tiles(Tile(name, signed_dollars(cents), meaning) for name, cents, meaning in causes)
