"""The luck chart: what happened, against what the bets were worth."""

import htpy as h

from pannine.play.luck import likely_range
from pannine.play.totals import CurvePoint, Totals
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, signed_dollars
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
                "The band holds about 95% of results. It is fitted to the exact mean and variance "
                "of your bets and decisions, between the worst and the best that they could do. "
                "The edge grows with the rounds, and luck only with their square root."
            )
        ],
    ]


def _chart(totals: Totals) -> h.Element:
    curve = sorted({CurvePoint(), *totals.curve, totals.latest_point()})
    # The band is smooth, so a third of the points will do.
    band = [
        (n, *likely_range(mean / DOLLAR, variance / DOLLAR**2, -at_risk / DOLLAR, best / DOLLAR))
        for n, _, mean, variance, at_risk, best in sorted({*curve[:4], *curve[::3], curve[-1]})
    ]
    return chart(
        tr("Your result, against the expected result"),
        Axis(tr("Rounds"), "{:,.0f}".format, smallest_step=1),
        Axis(tr("Result"), lambda amount: signed_dollars(round(amount * DOLLAR)), smallest_step=1),
        lines=[
            Line(tr("Actual"), [(n, net / DOLLAR) for n, net, *_ in curve]),
            Line(tr("Expected"), [(n, mean / DOLLAR) for n, _, mean, *_ in curve], "ink", "dashed"),
        ],
        band=Band(tr("95% of results"), band),
    )
