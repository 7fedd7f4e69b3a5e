"""The bead plate and the big road."""

from collections.abc import Callable, Sequence

import htpy as h

from pannine.table.roads import ROWS, Mark, bead_plate, big_road
from pannine.table.rounds import DEALER, PLAYER, TIE

_CELL = 30
_LEAST_COLUMNS = 26
_NAMES = {PLAYER: "Player", DEALER: "Dealer", TIE: "Tie"}


def roads_page(road: str) -> h.Node:
    """Both scoreboards for the shoe in play."""
    winners = road[::2]
    counts = ", ".join(f"{name} {winners.count(winner)}" for winner, name in _NAMES.items())
    return [
        h.p(".plain-truth")["These roads predict nothing. A streak is no sign of what comes next."],
        h.p[f"This shoe: {counts}."],
        _board("Bead plate", counts, bead_plate(road), _bead),
        _board("Big road", counts, big_road(winners), _ring),
        h.p(".note")[
            "P is the player, D the dealer and T a tie, with the winning score. On the big road a "
            "stroke marks ties after that result. The dealer's three faces count as a tie."
        ],
    ]


def _board(
    title: str, counts: str, marks: Sequence[Mark], draw: Callable[[Mark], h.Node]
) -> h.Node:
    columns = max([_LEAST_COLUMNS, *(mark.column + 2 for mark in marks)])
    width, height = columns * _CELL, ROWS * _CELL
    grid = "".join(f"M{x} 0V{height}" for x in range(0, width + 1, _CELL))
    grid += "".join(f"M0 {y}H{width}" for y in range(0, height + 1, _CELL))
    cells = (
        h.g(
            class_=mark.winner,
            transform=f"translate({(mark.column + 0.5) * _CELL:g} {(mark.row + 0.5) * _CELL:g})",
        )[draw(mark)]
        for mark in marks
    )
    return [
        h.h3[title],
        h.div(".scroll-x.road", tabindex=0, role="group", aria_label=title)[
            h.svg(width=width, height=height, role="img", aria_label=f"{title}: {counts}")[
                h.path(".grid", d=grid), cells
            ]
        ],
    ]


def _bead(mark: Mark) -> h.Node:
    return [h.circle(".bead", r=13), h.text(".on-bead")[f"{mark.winner}{mark.figure}"]]


def _ring(mark: Mark) -> h.Node:
    ties = mark.figure
    return [
        mark.winner != TIE and [h.circle(".ring", r=11), h.text[mark.winner]],
        ties > 0 and h.path(".tie-stroke", d="M-12 12L12 -12"),
        ties > 1 and h.text(".tie-count", x=10, y=10)[ties],
    ]
