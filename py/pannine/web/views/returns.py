"""Return tables."""

import htpy as h

from pannine.odds.figures import decimal, percent
from pannine.odds.tally import BetOdds
from pannine.rules.money import dollars
from pannine.table.scenes import Scene
from pannine.web.views.panel import plain_words, priced

_HEADINGS = ("Event", "Pays", "Combinations", "Probability", "Return")


def return_table(odds: BetOdds, label: str = "") -> h.Element:
    """Event, pay, combinations, probability and return."""
    rows = (
        h.tr[
            h.th(scope="row")[line.name],
            h.td[dollars(odds.jackpot) if row.returns is None else line.pays_text],
            h.td[f"{line.combinations:,}"],
            h.td[decimal(line.probability, 6)],
            h.td[decimal(line.contribution, 6)],
        ]
        for row, line in zip(odds.bet.rows, odds.outcomes, strict=True)
    )
    totals = ("", f"{odds.total:,}", decimal(1, 6), decimal(odds.ev, 6))
    name = label or f"{odds.bet.name} return table"
    return h.div(".scroll-x.return-table", tabindex=0, role="group", aria_label=name)[
        h.table(".figures")[
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in _HEADINGS)]],
            h.tbody[rows],
            h.tfoot[h.tr[h.th(scope="row")["Total"], (h.td[figure] for figure in totals)]],
        ]
    ]


def returns_page(scene: Scene, bet: str) -> str:
    """A bet's return tables for the next round and for a full shoe."""
    game = scene.game
    shoes = (("Next round, from this shoe", scene.next_cards), ("From a full shoe", scene.full))
    tables = []
    for title, cards in shoes:
        odds = priced(game, cards, scene.jackpot)[bet]
        summary = f"{cards.size:,} cards. House edge {percent(odds.edge, 4)}: {plain_words(odds)}."
        tables.append([h.h3[title], h.p[summary], return_table(odds, title)])
    counted = (
        "Played by basic strategy. A combination is an ordered run of six cards."
        if game.offers_draw
        else "A combination is a set of three cards for each side that the bet looks at."
    )
    note = f"Return is the net result per unit staked, times its probability. {counted}"
    return str(h.fragment[tables, h.p(".note")[note]])
