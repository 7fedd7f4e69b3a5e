"""The shoe so far: each bet's edge through it, and the cards left by rank."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import htpy as h

from pannine.odds.enumeration import priced
from pannine.odds.figures import percent
from pannine.play.game_state import TrailPoint
from pannine.play.house import MICRO
from pannine.play.scenes import Scene
from pannine.rules.cards import rank_label
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.web.kit.paint import Paint

if TYPE_CHECKING:
    from pannine.web.kit.screen import Screen
    from pannine.web.table.stage import Stage

_HEIGHT = 30
_LEAST_SPAN = 0.002  # or rounding noise would fill the height


@lru_cache(maxsize=2)
def shoe_skeleton(game: Game) -> str:
    """The markup, with its figures still to be painted."""
    sparklines = (
        h.li[
            h.span[tr(bet.name)],
            h.svg(viewBox=f"0 0 100 {_HEIGHT}", preserveAspectRatio="none", aria_hidden="true")[
                h.path(".zero", id=f"zero-spark-{bet.key}"), h.path(id=f"spark-{bet.key}")
            ],
            h.small(id=f"range-spark-{bet.key}"),
        ]
        for bet in game.bets
    )
    ranks = (
        h.div(f"#rank-bar-{rank}")[h.dt[rank_label(rank)], h.dd(f"#rank-{rank}")]
        for rank in game.ranks
    )
    return str(
        h.fragment[
            h.h3[tr("House edge through the shoe")],
            h.ul(".sparklines")[sparklines],
            h.h3("#ranks-title"),
            h.dl(".ranks")[ranks],
        ]
    )


def paint_shoe(scene: Scene, trail: Sequence[TrailPoint]) -> Paint:
    """`trail` has the edges before each round dealt so far, so it gives nothing away."""
    game, size = scene.game, scene.full.size
    now = {} if scene.last_round else priced(game, scene.unseen, scene.jackpot)
    # The cards listed are those that the panel prices.
    title = tr("The next shoe by rank") if scene.last_round else tr("Unseen cards by rank")
    paint: Paint = {("ranks-title", "text"): title}
    for column, key in enumerate(game.bet):
        points = [(gone / size, edges[column] / MICRO) for gone, edges in trail]
        points += [(1 - scene.cards_left / size, float(now[key].edge))] if now else []
        paint |= _paint_sparkline(key, points or [(0, 0)])
    for rank in game.ranks:
        left = scene.next_cards.by_rank[rank]
        paint[f"rank-{rank}", "text"] = str(left)
        paint[f"rank-bar-{rank}", "style"] = f"--left:{left / scene.full.by_rank[rank]:.2f}"
    return paint


def _paint_sparkline(key: str, points: Sequence[tuple[float, float]]) -> Paint:
    low, high = min(edge for _, edge in points), max(edge for _, edge in points)
    middle, span = (low + high) / 2, max(high - low, _LEAST_SPAN)

    def height(edge: float) -> str:
        return f"{_HEIGHT / 2 - (edge - middle) / span * (_HEIGHT - 4):.1f}"

    line = "L".join(f"{100 * gone:.1f} {height(edge)}" for gone, edge in points)
    return {
        (f"spark-{key}", "d"): f"M{line}h0",
        (f"zero-spark-{key}", "d"): f"M0 {height(0)}H100" if low <= 0 <= high else "M0 0",
        (f"range-spark-{key}", "text"): tr("{low} to {high}", low=percent(low), high=percent(high)),
    }


def watch_shoe(stage: "Stage", screen: "Screen", *, on: bool) -> None:
    """Keep the shoe's fold in the odds panel up to date with every card, or stop."""

    def show(scene: Scene) -> None:
        screen.paint(paint_shoe(scene, stage.table.live.trail))

    if on:
        stage.parts["shoe-body"], stage.watchers["shoe"] = shoe_skeleton, show
    else:
        stage.parts.pop("shoe-body", None)
        stage.watchers.pop("shoe", None)
    stage.refresh()
