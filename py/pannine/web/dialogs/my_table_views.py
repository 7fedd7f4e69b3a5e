"""The form for a table of one's own."""

from collections.abc import Collection, Mapping

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr
from pannine.rules.money import write_hundredths
from pannine.rules.setup import Setup
from pannine.web.kit.widgets import note


def order_form(setup: Setup) -> h.Element:
    """The side bets follow, once they have been priced."""
    least, most = map(write_hundredths, setup.game.limits)

    def field(name: str, label: str, value: str = "", keyboard: str = "numeric") -> h.Element:
        box = h.input(id=f"mine-{name}", value=value, inputmode=keyboard, autocomplete="off")
        return h.label(".field")[h.span[label], box]

    return h.form(".stacked")[
        h.div(".fields.three")[
            field("least", tr("Minimum, $"), least),
            field("most", tr("Maximum, $"), most),
            field("bankroll", tr("Bankroll, $")),
        ],
        field("name", tr("Name"), keyboard="text"),
        h.h3[tr("Side bets to add to {game}", game=tr(setup.game.name))],
        h.div("#mine-bets")[h.progress("#mine-progress", aria_label=tr("Working out the odds"))],
        h.div(".dialog-foot")[
            h.p("#mine-problem.problem", role="alert"),
            h.button(".button.primary")[tr("Open my table")],
        ],
    ]


def side_bet_list(offers: Mapping[str, BetOdds], added: Collection[str]) -> h.Fragment:
    """The catalogue's bets that this game can deal, each with its rule and its edge."""
    from pannine.rules.catalogue import CATALOGUE

    ticks = (
        h.label(".tick.side-bet")[
            h.input(type="checkbox", value=key, checked=key in added),
            h.span[h.b[tr(odds.bet.name)], " ", h.small[CATALOGUE[key].rule]],
            h.b(data_testid=f"offer-edge-{key}", data_favourable=odds.ev > 0)[percent(odds.edge)],
        ]
        for key, odds in offers.items()
    )
    return h.fragment[note(tr("House edges are for a full shoe at the usual pays.")), ticks]
