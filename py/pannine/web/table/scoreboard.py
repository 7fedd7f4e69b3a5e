"""Keeping the five roads on the page. A round adds its marks, and renders none of the others."""

from pannine.odds.enumeration import tally_round
from pannine.odds.figures import percent
from pannine.play.roads import BANKER, PLAYER, Roads
from pannine.play.rounds import BEAD_SIZE, DEALER_PAIR, PLAYER_PAIR
from pannine.play.scenes import Scene
from pannine.rules.facts import Winner
from pannine.rules.language import tr
from pannine.web.kit.paint import Paint, present
from pannine.web.kit.roads import ROAD_NAMES, asked_label, cells_of, mark, widths_of
from pannine.web.kit.screen import Screen
from pannine.web.table.views.roads import side_names


class Scoreboard:
    """The roads on the page. It remembers how many of their marks it has rendered."""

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
        for name, cells in cells_of(roads).items():
            if new := range(self._rendered[name], len(cells)):
                element = self._screen.element(f"road-{name}")
                marks = "".join([mark(name, place, cells[place], roads, road) for place in new])
                element.insertAdjacentHTML("beforeend", marks)
                self._rendered[name] = len(cells)

    def _figures(self, scene: Scene) -> Paint:
        game, roads = scene.game, self._roads
        names = side_names(game)
        chances = tally_round(game, scene.next_cards).winners()
        paint: Paint = {
            ("roads-title", "text"): tr("{game} roads", game=tr(game.name)),
            ("road-big", "data-ties"): present(roads.ties[0] and not roads.big.cells),
            ("road-pairs", "text"): self._pairs(names) if game.opening_cards == 2 else "",
        }
        paint |= {(f"road-{name}", "style"): style for name, style in widths_of(roads).items()}
        for winner, name in names.items():
            paint[f"road-name-{winner}", "text"] = name
            paint[f"road-total-{winner}", "text"] = str(roads.totals[winner])
            paint[f"road-chance-{winner}", "text"] = percent(chances[Winner(winner)])
        for winner in (BANKER, PLAYER):
            asked = roads.ask(winner)
            paint[f"ask-{winner}", "aria-label"] = asked_label(asked)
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
