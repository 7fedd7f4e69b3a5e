"""The luck chart: what happened, against what the bets were worth."""

from math import sqrt

import htpy as h

from pannine.odds.figures import decimal
from pannine.rules.money import DOLLAR, dollars, signed_dollars
from pannine.table.totals import Totals
from pannine.web.chart import Axis, Band, Line, chart


def luck_page(totals: Totals) -> h.Node:
    """The chart, and the lifetime result split into its three causes."""
    if not totals.rounds:
        return h.p["Play a few rounds, and see here how much of your result is luck."]
    edge, decisions, luck = totals.split()
    deviation = sqrt(totals.variance)
    distance = f", {decimal(abs(luck) / deviation, 1)} standard deviations" if deviation else ""
    parts = (
        ("House edge", edge, "what your bets were expected to make"),
        ("Decisions", decisions, "gained or lost against basic strategy"),
        ("Luck", luck, f"the rest{distance}"),
        ("Result", totals.net, f"on {dollars(totals.staked)} staked"),
    )
    return [
        h.p[f"Rounds played: {totals.rounds:,}. Rebuys: {totals.rebuys:,}."],
        h.dl(".tiles")[
            (
                h.div[h.dt[name], h.dd[h.b[signed_dollars(cents)], h.small[meaning]]]
                for name, cents, meaning in parts
            )
        ],
        _chart(totals),
        h.p(".note")[
            "The band is two standard deviations either side of the expected result, which counts "
            "your decisions. Rare large pays make results lopsided, so with side bets it is only a "
            "rough guide. The edge grows with the rounds, and luck only with their square root."
        ],
    ]


def _chart(totals: Totals) -> h.Element:
    curve = sorted({(0, 0, 0, 0), *totals.curve, totals.latest_point()})
    points = [(n, net / DOLLAR, mean / DOLLAR, 2 * sqrt(v) / DOLLAR) for n, net, mean, v in curve]
    return chart(
        f"Your result over {totals.rounds:,} rounds, against the expected result",
        Axis("Rounds", "{:,.0f}".format, smallest_step=1),
        Axis("Result", lambda amount: signed_dollars(round(amount * DOLLAR)), smallest_step=1),
        lines=[
            Line("Actual", [(n, net) for n, net, _, _ in points]),
            Line("Expected", [(n, mean) for n, _, mean, _ in points], "ink", "dashed"),
        ],
        band=Band("±2 standard deviations", [(n, m - d, m + d) for n, _, m, d in points]),
    )
