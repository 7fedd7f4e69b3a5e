"""The chart of many runs whose averages close on the exact value, inside the band of luck."""

from collections.abc import Sequence

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr
from pannine.studies.luck import luck_band
from pannine.web.kit.chart import Axis, Band, Line, Marker, chart
from pannine.web.lab.widgets import brief, percent_tick

Averages = Sequence[tuple[float, float]]  # rounds, and the average result by then

_BAND_POINTS = 24


def funnel(
    odds: BetOdds,
    span: tuple[int, int],
    runs: Sequence[Averages],
    pooled: Averages,
    names: tuple[str, str],
) -> h.Element:
    """Chart the runs over a `span` of rounds, with the `names` of a run and of the `pooled` line.

    A rare large pay may run off the top.
    """
    (first, last), exact = span, float(odds.ev)
    along = {
        round(first * (last / first) ** (step / _BAND_POINTS)) for step in range(_BAND_POINTS + 1)
    }
    band = [(rounds, *luck_band(odds, rounds)) for rounds in sorted(along)]
    *runs, pooled = (
        [point for point in path if first <= point[0] <= last] for path in (*runs, pooled)
    )
    lows, highs = [low for _, low, _ in band], [high for *_, high in band]
    means = [mean for path in (*runs, pooled) for _, mean in path]
    reach = 2 * max(highs) - min(lows)
    ends = [path[-1][1] for path in (pooled,) if path]
    low, high = (
        min(*lows, *means, exact),
        max(*highs, exact, *ends, *(min(m, reach) for m in means)),
    )
    return chart(
        tr(
            "The average result of {bet} as rounds are dealt, in a band that narrows around the "
            "exact value.",
            bet=tr(odds.bet.name),
        ),
        Axis(tr("Rounds dealt"), brief, limits=span, log=True),
        Axis(tr("Average result"), percent_tick, limits=(low, high) if low < high else None),
        lines=[
            *(Line(names[0], path, "blue", "fine") for path in runs),
            Line(tr("Exact"), [(first, exact), (last, exact)], "ink", "dashed"),
            *([Line(names[1], pooled)] if pooled else []),
        ],
        band=Band(tr("95% band"), band),
        marks=[Marker(percent(mean, signed=True), at, mean) for at, mean in pooled[-1:]],
    )
