"""A round's one number, in its parts."""

from collections.abc import Iterator

import htpy as h

from pannine.play import calls
from pannine.play.rounds import Round
from pannine.rules.bets import Payout
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet, SheetCell, money


def result_page(played: Round) -> h.Fragment:
    """What became of each bet, or of the bank, and any fee."""
    staked = money(played.bank.covered if played.bank else sum(played.stakes.values()), exact=False)
    sheet = Sheet(
        tr("Result"),
        [tr("Bet"), tr("Stake"), tr("Result")],
        [*map(_part, played.payouts), *_other_parts(played)],
        [tr("Total"), staked, money(played.net, signed=True, exact=False)],
    )
    return h.fragment[
        h.p(".strategy-rule")[calls.cause(played)],
        on_page(sheet, captioned=False),
        h.p(".note")["" if played.bank else calls.draw_reasons(played)],
    ]


def _other_parts(played: Round) -> Iterator[list[SheetCell]]:
    if bank := played.bank:
        yield [
            tr("The bank"),
            money(bank.covered, exact=False),
            money(bank.net, signed=True, exact=False),
        ]
    if played.fee:
        yield [tr("Fee"), "", money(-played.fee, signed=True, exact=False)]


def _part(payout: Payout) -> list[SheetCell]:
    how = payout.row.pay.words
    if commission := calls.commission(payout):
        how = tr("1 to 1, less {amount} commission", amount=dollars(commission))
    return [
        f"{tr(payout.bet.name)}: {tr(payout.row.name)} ({how})",
        money(payout.stake, exact=False),
        money(payout.net, signed=True, exact=False),
    ]
