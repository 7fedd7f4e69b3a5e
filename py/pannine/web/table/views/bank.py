"""The offer of a card room's bank: what it would cover, what it is worth and what it could lose."""

from fractions import Fraction
from typing import NamedTuple

import htpy as h

from pannine.odds.figures import nearest
from pannine.play.scenes import Scene, Step
from pannine.play.state import TableState
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.paint import Paint, present


class BankOffer(NamedTuple):
    """The bank's prospects in the coming round, in cents, after its fee."""

    covered: int
    value: Fraction
    most_lost: int


def bank_offer(scene: Scene, table: TableState) -> BankOffer | None:
    """The offer to the seat being played, between rounds; None if it has none."""
    if scene.step is not Step.BETTING or table.bank_offered_to != table.playing:
        return None
    cover, fee = table.bank_cover(), table.setup.bank_fee or 0
    value = cover.cost(scene.game, scene.next_cards).bank_value(fee)
    return BankOffer(cover.total, value, cover.at_risk + fee)


def bank_advice(scene: Scene, table: TableState) -> str:
    """What the coach says of the bank between rounds; empty if it is offered to nobody here."""
    offer = bank_offer(scene, table)
    if offer is None:
        offered = [seat.label for seat in scene.seats if seat.bank == "offered"]
        return tr("The bank is offered to {name}.", name=offered[0]) if offered else ""
    amounts = {
        "covered": dollars(offer.covered),
        "value": dollars(nearest(abs(offer.value)), exact=True),
        "most": dollars(offer.most_lost),
    }
    if offer.value > 0:
        return tr("Banking {covered} gains {value} on average, and could lose {most}.", **amounts)
    return tr("Banking {covered} loses {value} on average, and could lose {most}.", **amounts)


def bank_section() -> h.Element:
    """The panel's markup for the offer, with its figures still to be painted."""
    figures = {"covered": tr("It covers"), "value": tr("Worth"), "risk": tr("Could lose")}
    return h.div("#bank-offer.bank-offer", hidden=True)[
        h.h3[tr("The bank"), h.span[tr("next round, after its fee")]],
        h.dl[
            (
                h.div[h.dt[name], h.dd(id=f"bank-{key}", data_testid=f"bank-{key}")]
                for key, name in figures.items()
            )
        ],
        h.p(".note")[
            tr(
                "The bank wins the house edge on the bets that it covers, and pays a flat fee. "
                "So it is worth more the more it covers."
            )
        ],
    ]


def paint_bank(scene: Scene, table: TableState) -> Paint:
    """The figures of `bank_section`, which is hidden while there is no offer."""
    offer = bank_offer(scene, table)
    return {
        ("bank-offer", "hidden"): present(offer is None),
        ("bank-covered", "text"): dollars(offer.covered) if offer else "",
        ("bank-value", "text"): signed_dollars(nearest(offer.value), exact=True) if offer else "",
        ("bank-risk", "text"): dollars(offer.most_lost) if offer else "",
    }
