"""Return tables."""

import htpy as h

from pannine.odds.figures import decimal
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr
from pannine.rules.money import dollars


def return_table(odds: BetOdds, label: str = "") -> h.Element:
    """Event, pay, combinations, probability and return."""
    rows = (
        h.tr[
            h.th(scope="row")[tr(row.name)],
            h.td[dollars(odds.jackpot) if row.pay.jackpot else row.pay.words],
            h.td[f"{line.combinations:,}"],
            h.td[decimal(line.probability, 6)],
            h.td[decimal(line.contribution, 6)],
        ]
        for row, line in zip(odds.bet.row.values(), odds.outcomes, strict=True)
    )
    headings = (tr("Event"), tr("Pays"), tr("Combinations"), tr("Probability"), tr("Return"))
    totals = ("", f"{odds.total:,}", decimal(1, 6), decimal(odds.ev, 6))
    name = label or tr("{bet} return table", bet=tr(odds.bet.name))
    return h.div(".scroll-x.return-table", tabindex=0, role="group", aria_label=name)[
        h.table(".figures")[
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in headings)]],
            h.tbody[rows],
            h.tfoot[h.tr[h.th(scope="row")[tr("Total")], (h.td[figure] for figure in totals)]],
        ]
    ]
