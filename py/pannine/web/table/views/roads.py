"""The scoreboard's markup."""

from itertools import starmap

import htpy as h

from pannine.play.roads import BANKER, DERIVED, PLAYER, TIE
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.web.kit.roads import ROAD_NAMES, board


def side_names(game: Game) -> dict[str, str]:
    """The names of the sides and of a tie, by their marks on the roads."""
    return {BANKER: tr(game.dealer.name), PLAYER: tr(game.player.name), TIE: tr("Tie")}


def layout(game: Game, *, asked: bool = False) -> str:
    """The roads on view: `five` where one bets on either hand, else `big` or, if so, `asked`."""
    return "five" if not game.required_bets else "asked" if asked else "big"


def scoreboard(game: Game) -> h.Fragment:
    """Five empty roads, and the table that asks them."""
    headings = (tr("This shoe"), tr("Ask the road"), tr("True chance"))
    return h.fragment[
        h.div(".roads-head")[
            h.h2("#roads-title")[tr("Roads")],
            h.button(
                "#fold-roads.close.fold", data_action="fold", aria_label=tr("Close the roads")
            ),
        ],
        h.div(".boards")[
            (board(n, h.div(id=f"road-{n}", data_testid=f"road-{n}")) for n in ROAD_NAMES)
        ],
        h.table(".ask")[
            h.thead[h.tr[h.td, (h.th(scope="col")[heading] for heading in headings)]],
            h.tbody[starmap(_ask_row, side_names(game).items())],
        ],
        h.p("#road-pairs.note"),
        h.p(".note")[
            tr("Roads predict nothing: only the cards left set the next round's chances.")
        ],
    ]


def _ask_row(winner: str, name: str) -> h.Element:
    return h.tr[
        h.th(scope="row")[
            h.i(".mark.small", data_colour=winner), " ", h.span(f"#road-name-{winner}")[name]
        ],
        h.td(f"#road-total-{winner}"),
        h.td[
            winner != TIE
            and h.span(f"#ask-{winner}.asked", role="img", aria_label=tr("Ask the road"))[
                (h.i(id=f"ask-{winner}-{road}", class_=["mark", road]) for road in DERIVED)
            ]
        ],
        h.td(f"#road-chance-{winner}"),
    ]
