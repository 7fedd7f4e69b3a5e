"""The panel's Triple Match section: the published formula beside the exact return."""

from collections.abc import Mapping

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.jackpot import (
    FORMULA_TERMS,
    JackpotOdds,
    formula_caveat,
    formula_return,
    in_thousands,
)
from pannine.odds.tally import BetOdds
from pannine.rules.money import DOLLAR, dollars
from pannine.table.scenes import Scene
from pannine.web.views.paint import Paint

_SLIDER_DOLLARS = 30_000


def jackpot_section() -> h.Element:
    """The markup, with its figures still to be painted."""
    return h.div(".triple")[
        h.h3["Triple Match return"],
        h.p(".formula")[
            h.small["Published formula, with the jackpot in thousands"],
            FORMULA_TERMS,
            h.span("#formula-meter"),
            " = ",
            h.b("#triple-formula", data_testid="triple-formula"),
        ],
        h.p("#formula-caveat.note"),
        h.dl(".pairs")[
            h.div[h.dt["Exact, this shoe"], h.dd("#triple-exact", data_testid="triple-exact")],
            h.div[h.dt["Break-even meter"], h.dd("#break-even", data_testid="break-even")],
        ],
        h.label(".what-if")[
            h.span["What if the meter stood at ", h.b("#what-if-meter"), "?"],
            h.input("#what-if", type="range", min=0, max=_SLIDER_DOLLARS, step=50),
        ],
        h.p("#what-if-return.what-if-return", data_testid="what-if-return"),
    ]


def paint_jackpot(scene: Scene, priced: Mapping[str, BetOdds], what_if: int | None) -> Paint:
    """The figures. The slider follows the meter until it is moved to `what_if` cents."""
    line = JackpotOdds.of(priced)
    if line is None:
        return {}
    game, meter, break_even = scene.game, scene.jackpot, line.break_even()
    decks, gone = scene.full.size // len(game.deck), scene.full.size - scene.next_cards.size
    supposed = meter if what_if is None else what_if
    return {
        ("formula-meter", "text"): in_thousands(meter),
        ("triple-formula", "text"): percent(formula_return(meter)),
        ("formula-caveat", "text"): formula_caveat(game, decks, gone)
        or "The formula applies: this is the full shoe it was made for. Its constants are rounded.",
        ("triple-exact", "text"): percent(line.return_at(meter)),
        ("break-even", "text"): (
            "none: it cannot be dealt"
            if break_even is None
            else dollars(round(break_even), exact=True)
        ),
        ("what-if", ".value"): str(supposed // DOLLAR),
        ("what-if", "aria-valuetext"): dollars(supposed),
        ("what-if-meter", "text"): dollars(supposed),
        ("what-if-return", "text"): (
            f"It would return {percent(line.return_at(supposed))} "
            f"(formula: {percent(formula_return(supposed))})."
        ),
    }
