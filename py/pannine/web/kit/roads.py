"""The five roads as markup, for the table's scoreboard and the Lab's scorecard."""

import htpy as h
from markupsafe import Markup

from pannine.play.roads import Cell, Roads
from pannine.play.rounds import BEAD_SIZE, DEALER_PAIR, PLAYER_PAIR
from pannine.rules.language import tr, translatable

ROAD_NAMES = {
    "bead": translatable("Bead plate"),
    "big": translatable("Big road"),
    "big_eye": translatable("Big Eye Boy"),
    "small": translatable("Small Road"),
    "cockroach": translatable("Cockroach Pig"),
}
_PAIR_DOTS = {DEALER_PAIR: "data-banker-pair", PLAYER_PAIR: "data-player-pair"}
_ASKED = {
    "red": translatable("{road}: red"),
    "blue": translatable("{road}: blue"),
    None: translatable("{road}: none"),
}


def cells_of(roads: Roads) -> dict[str, list[Cell]]:
    """Each road's marks, in the order made."""
    derived = {name: road.cells for name, road in roads.derived.items()}
    return {"bead": roads.beads, "big": roads.big.cells, **derived}


def widths_of(roads: Roads) -> dict[str, str]:
    """Each road's style. Not a custom property, whose every change would restyle every mark."""
    columns = {name: road.columns for name, road in {"big": roads.big, **roads.derived}.items()}
    columns["bead"] = roads.beads[-1].column + 1 if roads.beads else 0
    return {name: f"width:calc({count + 1} * var(--cell))" for name, count in columns.items()}


def mark(name: str, place: int, cell: Cell, roads: Roads, beads: str) -> str:
    """One mark. `beads` has each round's `Round.bead`, with a space for a score not known."""
    more = text = ""
    if name == "bead":
        text, pairs = beads[place * BEAD_SIZE + 1], beads[place * BEAD_SIZE + 2]
        more = " ".join(dot for pair, dot in _PAIR_DOTS.items() if int(pairs) & pair)
    elif name == "big" and (ties := roads.ties[place]):
        more, text = f'data-ties="{ties}"', str(ties) if ties > 1 else ""
    where = f"--column:{cell.column};--row:{cell.row}"
    return f'<i class="mark" data-mark="{cell.mark}" style="{where}" {more}>{text.strip()}</i>'


def board(name: str, grid: h.Element) -> h.Element:
    """A road under its title. `grid` holds the marks."""
    title = tr(ROAD_NAMES[name])
    return h.div(class_=["board", name])[
        h.h3[title], h.div(".road", tabindex=0, role="img", aria_label=title)[grid]
    ]


def boards(roads: Roads, beads: str) -> h.Element:
    """All five, whole."""
    widths, leading_ties = widths_of(roads), bool(roads.ties[0] and not roads.big.cells)

    def grid(name: str, cells: list[Cell]) -> h.Element:
        marks = "".join(mark(name, place, cell, roads, beads) for place, cell in enumerate(cells))
        return h.div(
            data_testid=f"road-{name}", style=widths[name], data_ties=name == "big" and leading_ties
        )[Markup(marks)]  # noqa: S704 - letters and digits alone

    return h.div(".boards")[(board(name, grid(name, c)) for name, c in cells_of(roads).items())]


def asked_label(asked: dict[str, str | None]) -> str:
    """What `Roads.ask` gives, for a screen reader."""
    return ", ".join(
        tr(_ASKED[colour], road=tr(ROAD_NAMES[name])) for name, colour in asked.items()
    )
