"""Charts as SVG: lines, a band, bars and marked points on two axes.

Everything is placed in percentages, so the plot stretches to its box while text and strokes keep
their size. That is what makes one drawing legible on a phone and on a projector.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor, isclose, log10
from typing import Literal, NamedTuple

import htpy as h

Tone = Literal["gold", "ink", "good", "bad", "blue"]
Stroke = Literal["solid", "dashed", "dotted", "fine"]

# How many characters of tick labels fit along a narrow plot and along a wide one.
_ROOM = {"narrow": 38, "wide": 78}
_STEPS = (1, 2, 5, 10)


class Axis(NamedTuple):
    """An axis covers the data and `include`, unless `limits` fix it and clip the rest."""

    title: str
    label: Callable[[float], str] = "{:,g}".format
    include: Sequence[float] = ()
    limits: tuple[float, float] | None = None
    ticks: Sequence[float] | None = None  # round numbers unless given
    smallest_step: float = 0  # 1 keeps an axis of counts to whole numbers
    log: bool = False
    baseline: float = 0  # the grid line that is drawn stronger


class Line(NamedTuple):
    """Points `(x, y)` joined in order. Lines that share a name share an entry in the key."""

    name: str
    points: Sequence[tuple[float, float]]
    tone: Tone = "gold"
    stroke: Stroke = "solid"


class Band(NamedTuple):
    """A shaded range, as points `(x, low, high)`."""

    name: str
    points: Sequence[tuple[float, float, float]]


class Bars(NamedTuple):
    """Bars `(left, right, height)` that stand on zero. A second set should be hollow."""

    name: str
    bars: Sequence[tuple[float, float, float]]
    tone: Tone = "gold"
    hollow: bool = False


class Marker(NamedTuple):
    """A labelled point."""

    label: str
    x: float
    y: float
    below: bool = False


def round_step(least: float) -> float:
    """The smallest of ... 0.5, 1, 2, 5, 10 ... that is at least `least`, which is positive."""
    power = 10.0 ** floor(log10(least))
    return next(step * power for step in _STEPS if step * power >= least * (1 - 1e-9))


class _Scale:
    """Turns an axis's values into percentages of its length."""

    def __init__(self, axis: Axis, values: Sequence[float], *, pad: bool) -> None:
        self.axis = axis
        values = axis.limits or [*values, *axis.include] or [1]
        low, high = self._plain(min(values)), self._plain(max(values))
        if low == high:
            high += axis.smallest_step or abs(high) or 1
        step = 1 if axis.log else round_step(max((high - low) / 6, axis.smallest_step))
        if pad and not axis.limits:
            low, high = floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step
        self._low, self._span = low, high - low
        multiples = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
        round_ticks = [10.0**n if axis.log else n * step for n in multiples]
        self.ticks = round_ticks if axis.ticks is None else axis.ticks

    def _plain(self, value: float) -> float:
        return log10(value) if self.axis.log else value

    def __call__(self, value: float) -> float:
        return 100 * (self._plain(value) - self._low) / self._span


def chart(
    name: str,
    x: Axis,
    y: Axis,
    *,
    lines: Sequence[Line] = (),
    band: Band | None = None,
    bars: Sequence[Bars] = (),
    marks: Sequence[Marker] = (),
) -> h.Element:
    """A figure with its key. `name` is read out in place of the picture: say what it shows."""
    points = [point for line in lines for point in line.points]
    points += [(at, edge) for at, *edges in (band.points if band else ()) for edge in edges]
    points += [p for group in bars for a, b, top in group.bars for p in ((a, 0), (b, top))]
    points += [(mark.x, mark.y) for mark in marks]
    across = _Scale(x, [point[0] for point in points], pad=False)
    up = _Scale(y, [point[1] for point in points], pad=True)
    gutter = max((len(y.label(tick)) for tick in up.ticks), default=0)
    return h.figure(".chart", style=f"--gutter:{gutter}ch")[
        h.div(".chart-head")[h.span[y.title], _key(lines, band, bars)],
        h.svg(".chart-plot", role="img", aria_label=name)[
            _y_ticks(up),
            _x_ticks(across),
            h.svg(viewBox="0 0 100 100", preserveAspectRatio="none", width="100%", height="100%")[
                _shapes(across, up, lines, band, bars)
            ],
            (_mark(mark, across(mark.x), 100 - up(mark.y)) for mark in marks),
        ],
        h.div(".chart-foot")[x.title],
    ]


def _shapes(
    across: _Scale, up: _Scale, lines: Sequence[Line], band: Band | None, bars: Sequence[Bars]
) -> Iterator[h.Element]:
    def through(points: Sequence[tuple[float, float]]) -> str:
        return "M" + "L".join(f"{across(x):.2f} {100 - up(y):.2f}" for x, y in points)

    if band and band.points:
        lows = [(x, low) for x, low, _ in band.points]
        highs = [(x, high) for x, _, high in reversed(band.points)]
        yield h.path(".chart-band", d=through(lows + highs) + "Z")
    for group in bars:
        outlines = (through([(a, 0), (a, top), (b, top), (b, 0)]) for a, b, top in group.bars)
        yield h.path(class_=_bar_classes(group), d="".join(f"{path}Z" for path in outlines))
    for line in lines:
        if line.points:
            yield h.path(class_=_line_classes(line), d=through(line.points))


def _bar_classes(group: Bars) -> str:
    return f"chart-bars tone-{group.tone}{' hollow' * group.hollow}"


def _line_classes(line: Line) -> str:
    return f"chart-line tone-{line.tone} {line.stroke}"


def _y_ticks(up: _Scale) -> Iterator[h.Element]:
    for tick in up.ticks:
        at = f"{100 - up(tick):.2f}%"
        look = ".chart-baseline" if isclose(tick, up.axis.baseline) else ".chart-grid"
        yield h.line(look, x1="0", x2="100%", y1=at, y2=at)
        yield h.text(".chart-y", x="-6", y=at)[up.axis.label(tick)]


def _x_ticks(across: _Scale) -> Iterator[h.Element]:
    labels = [across.axis.label(tick) for tick in across.ticks]
    needed = sum(len(label) + 1 for label in labels)
    zero = next((place for place, tick in enumerate(across.ticks) if not tick), 0)
    for place, (tick, label) in enumerate(zip(across.ticks, labels, strict=True)):
        # Where the labels would touch, every second or third is kept, and zero among them.
        if fits := [key for key, room in _ROOM.items() if not (place - zero) % ceil(needed / room)]:
            at = f"{across(tick):.2f}%"
            yield h.text(class_=["chart-x", *fits], x=at, y="100%", dy="1.4em")[label]


def _mark(mark: Marker, x: float, y: float) -> h.Element:
    anchor = "start" if x < 12 else "end" if x > 88 else "middle"
    at_x, at_y, shift = f"{x:.2f}%", f"{y:.2f}%", "1.6em" if mark.below else "-0.9em"
    return h.g(".chart-mark")[
        h.circle(cx=at_x, cy=at_y, r="4.5"),
        h.text(x=at_x, y=at_y, dy=shift, text_anchor=anchor)[mark.label],
    ]


def _key(lines: Sequence[Line], band: Band | None, bars: Sequence[Bars]) -> h.Element | None:
    block = "M1 1H25V11H1Z"
    entries = [(line.name, _line_classes(line), "M1 6H25") for line in lines if line.name]
    entries += [(group.name, _bar_classes(group), block) for group in bars]
    entries += [(band.name, "chart-band", block)] if band else []
    if len(entries) < 2:
        return None
    return h.ul(".chart-key")[
        (
            h.li[h.svg(width=26, height=12, aria_hidden="true")[h.path(class_=look, d=path)], name]
            for name, look, path in dict.fromkeys(entries)
        )
    ]
