"""Keeping the five roads on the page. A round adds its marks, and renders none of the others."""

from pannine.odds.enumeration import tally_round
from pannine.odds.figures import percent
from pannine.rules.facts import Winner
from pannine.rules.language import phrase, tr
from pannine.table.roads import BANKER, PLAYER, Cell, Roads
from pannine.table.rounds import BEAD_SIZE, DEALER_PAIR, PLAYER_PAIR
from pannine.table.scenes import Scene
from pannine.web.kit.paint import Paint, present
from pannine.web.kit.screen import Screen
from pannine.web.table.views.roads import ROAD_NAMES, side_names

_PAIR_DOTS = {DEALER_PAIR: "data-banker-pair", PLAYER_PAIR: "data-player-pair"}
_ASKED = {
    "red": phrase("{road}: red"),
    "blue": phrase("{road}: blue"),
    None: phrase("{road}: none"),
}


class Scoreboard:
    """The roads, and how much of them is drawn."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._road = ""
        self._roads = Roads()
        self._rendered = dict.fromkeys(ROAD_NAMES, 0)
        self._shown: tuple[object, ...] = ()

    def show(self, scene: Scene) -> None:
        """Bring the roads, their totals and the next round's chances up to date."""
        shown = (scene.game, scene.road, scene.next_cards)
        if shown == self._shown:
            return
        self._shown = shown
        if scene.road != self._road:
            self._extend(scene.road)
        self._screen.paint(self._figures(scene))

    def _extend(self, road: str) -> None:
        if not road.startswith(self._road):
            self._road, self._roads = "", Roads()
            for name in ROAD_NAMES:
                self._screen.element(f"road-{name}").innerHTML = ""
                self._rendered[name] = 0
        for winner in road[len(self._road) :: BEAD_SIZE]:
            self._roads.add(winner)
        self._road, roads = road, self._roads
        if self._rendered["big"]:  # ties may have been added to its last mark
            self._screen.element("road-big").lastElementChild.remove()
            self._rendered["big"] -= 1
        derived = {name: road.cells for name, road in roads.derived.items()}
        for name, cells in {"bead": roads.beads, "big": roads.big.cells, **derived}.items():
            if new := range(self._rendered[name], len(cells)):
                element = self._screen.element(f"road-{name}")
                marks = "".join([self._mark(name, place, cells[place]) for place in new])
                element.insertAdjacentHTML("beforeend", marks)
                self._rendered[name] = len(cells)

    def _mark(self, name: str, place: int, cell: Cell) -> str:
        more = text = ""
        if name == "bead":
            text, pairs = self._road[place * BEAD_SIZE + 1], self._road[place * BEAD_SIZE + 2]
            more = " ".join(dot for pair, dot in _PAIR_DOTS.items() if int(pairs) & pair)
        elif name == "big" and (ties := self._roads.ties[place]):
            more, text = f'data-ties="{ties}"', str(ties) if ties > 1 else ""
        where = f"--column:{cell.column};--row:{cell.row}"
        return f'<i class="mark" data-mark="{cell.mark}" style="{where}" {more}>{text}</i>'

    def _figures(self, scene: Scene) -> Paint:
        game, roads = scene.game, self._roads
        names = side_names(game)
        chances = tally_round(game, scene.next_cards).winners()
        paint: Paint = {
            ("roads-title", "text"): tr("{game} roads", game=tr(game.name)),
            ("road-big", "data-ties"): present(roads.ties[0] and not roads.big.cells),
            ("road-pairs", "text"): self._pairs(names) if game.opening_cards == 2 else "",
            ("road-bead", "style"): _width(roads.beads[-1].column + 1 if roads.beads else 0),
        }
        for name, road in {"big": roads.big, **roads.derived}.items():
            paint[f"road-{name}", "style"] = _width(road.columns)
        for winner, name in names.items():
            paint[f"road-name-{winner}", "text"] = name
            paint[f"road-total-{winner}", "text"] = str(roads.totals[winner])
            paint[f"road-chance-{winner}", "text"] = percent(chances[Winner(winner)])
        for winner in (BANKER, PLAYER):
            asked = roads.ask(winner)
            paint[f"ask-{winner}", "aria-label"] = ", ".join(
                tr(_ASKED[colour], road=tr(ROAD_NAMES[name])) for name, colour in asked.items()
            )
            for name, colour in asked.items():
                paint[f"ask-{winner}-{name}", "data-colour"] = colour
        return paint

    def _pairs(self, names: dict[str, str]) -> str:
        pairs = self._road[BEAD_SIZE - 1 :: BEAD_SIZE]
        both = pairs.count(str(DEALER_PAIR + PLAYER_PAIR))
        return tr(
            "Pairs: {dealer} {dealer_pairs}, {player} {player_pairs}.",
            dealer=names[BANKER],
            dealer_pairs=pairs.count(str(DEALER_PAIR)) + both,
            player=names[PLAYER],
            player_pairs=pairs.count(str(PLAYER_PAIR)) + both,
        )


def _width(columns: int) -> str:
    # Not a custom property, whose every change would restyle all of the road's marks.
    return f"width:calc({columns + 1} * var(--cell))"
