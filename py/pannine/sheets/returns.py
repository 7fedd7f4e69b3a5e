"""A bet's return table, and the bets side by side."""

from collections.abc import Iterable, Mapping
from math import sqrt

from pannine.odds.tally import BetOdds, Outcome
from pannine.rules.language import tr
from pannine.sheets.sheet import Figure, Sheet, SheetCell, money, never_zero, number, share, whole


def return_sheet(odds: BetOdds, *, with_net: bool = False, places: int = 6) -> Sheet:
    """A bet's return table. With `with_net`, each pay is also given as a number."""
    rows: list[list[SheetCell]] = [
        [
            tr(line.name),
            _pay(odds, line),
            *([number(line.pays, 2)] if with_net else []),
            whole(line.combinations),
            never_zero(line.probability, places),
            never_zero(line.contribution, 6),
        ]
        for line in odds.outcomes
    ]
    pays = [tr("Pays"), tr("Net per unit")] if with_net else [tr("Pays")]
    return Sheet(
        tr("{bet}, line by line", bet=tr(odds.bet.name)),
        [tr("Event"), *pays, tr("Combinations"), tr("Probability"), tr("Return")],
        rows,
        [tr("Total"), *[""] * len(pays), whole(odds.total), number(1, places), number(odds.ev, 6)],
        "return-table",
    )


def _pay(odds: BetOdds, line: Outcome) -> SheetCell:
    pay = odds.bet.row[line.key].pay
    if pay.jackpot:
        return money((line.pays + 1) * odds.bet.minimum, exact=False).text
    return Figure(pay.words, (line.pays_text,))


def summary_sheet(bets: Iterable[BetOdds], published: Mapping[str, str] | None = None) -> Sheet:
    """A line for each bet. With `published` edges, by bet, it has a column for them."""
    rows: list[list[SheetCell]] = [
        [
            tr(odds.bet.name),
            share(1 + odds.ev, 4),
            share(odds.edge, 4),
            *([] if published is None else [published.get(odds.bet.key, tr("none"))]),
            share(odds.chances.win, 4),
            number(sqrt(odds.variance), 4),
        ]
        for odds in bets
    ]
    edges = [tr("House edge"), *([] if published is None else [tr("Published edge")])]
    headings = [tr("Bet"), tr("Return"), *edges, tr("Hit rate"), tr("Standard deviation")]
    return Sheet(tr("The bets side by side"), headings, rows, layout="stacks")
