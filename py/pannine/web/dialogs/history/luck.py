"""The luck chart: what happened, against what the bets were worth."""

from math import sqrt

import htpy as h

from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, signed_dollars
from pannine.table.totals import Totals
from pannine.web.dialogs.split import split_tiles
from pannine.web.kit.chart import Axis, Band, Line, chart


def luck_page(totals: Totals) -> h.Node:
    """The chart, and the lifetime result split into its three causes."""
    if not totals.rounds:
        return h.p[tr("Play a few rounds, and see here how much of your result is luck.")]
    counts = {"rounds": f"{totals.rounds:,}", "rebuys": f"{totals.rebuys:,}"}
    return [
        h.p[tr("Rounds played: {rounds}. Rebuys: {rebuys}.", **counts)],
        split_tiles(totals),
        _chart(totals),
        h.p(".note")[
            tr(
                "The band is two standard deviations either side of the expected result, which "
                "counts your decisions. Rare large pays make results lopsided, so with side bets "
                "it is only a rough guide. The edge grows with the rounds, and luck only with "
                "their square root."
            )
        ],
    ]


def _chart(totals: Totals) -> h.Element:
    curve = sorted({(0, 0, 0, 0), *totals.curve, totals.latest_point()})
    points = [(n, net / DOLLAR, mean / DOLLAR, 2 * sqrt(v) / DOLLAR) for n, net, mean, v in curve]
    return chart(
        tr("Your result, against the expected result"),
        Axis(tr("Rounds"), "{:,.0f}".format, smallest_step=1),
        Axis(tr("Result"), lambda amount: signed_dollars(round(amount * DOLLAR)), smallest_step=1),
        lines=[
            Line(tr("Actual"), [(n, net) for n, net, _, _ in points]),
            Line(tr("Expected"), [(n, mean) for n, _, mean, _ in points], "ink", "dashed"),
        ],
        band=Band(tr("±2 standard deviations"), [(n, m - d, m + d) for n, _, m, d in points]),
    )
