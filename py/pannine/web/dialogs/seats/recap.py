"""The recap of a sitting, and the list of rare hands."""

from collections.abc import Sequence

import htpy as h

from pannine.modes.contest import Result, rank
from pannine.play.rare_hands import RARE_FROM, RareHand
from pannine.play.rarity import HeldHand
from pannine.play.state import TableState
from pannine.rules.language import tr, trn
from pannine.rules.money import signed_dollars
from pannine.web.dialogs.split import split_tiles
from pannine.web.kit.cards import hand_of_faces, hand_of_indices
from pannine.web.kit.paint import tone
from pannine.web.kit.widgets import button, note


def recap_page(table: TableState) -> h.Node:
    """The played seat's sitting: its result and causes, its best hand, and the standings."""
    seat, totals = table.seat, table.seat.sitting_totals
    if not totals.rounds:
        return h.div(".recap")[h.p[tr("No round has been played since you sat down.")], _ways_on()]
    best = seat.sitting.best
    return h.div(".recap")[
        h.p(".recap-result")[
            h.b(data_testid="recap-result", data_tone=tone(totals.net))[signed_dollars(totals.net)],
            " ",
            trn("{name}, in {n} round", "{name}, in {n} rounds", totals.rounds, name=seat.label),
        ],
        split_tiles(totals, with_result=False),
        best
        and h.div(".best-hand")[
            hand_of_faces(best.player),
            h.p[
                h.b[tr("Best hand")],
                h.span[tr(best.row)],
                h.b(data_testid="recap-rarity")[_rarity(best)],
            ],
        ],
        len(table.seats) > 1 and _standings(table),
        _ways_on(),
    ]


def _ways_on() -> h.Element:
    return h.div(".buttons")[
        button(tr("Choose a game"), "open-games", primary=True),
        button(tr("Rare hands"), "seat.rare"),
    ]


def _standings(table: TableState) -> h.Element:
    results = [
        Result(seat.label, seat.sitting_totals.net) for seat in table.seats if not seat.absent
    ]
    return h.ol(".recap-standings", data_testid="recap-standings")[
        (
            h.li[
                f"{place}. ",
                h.span[result.name],
                " ",
                h.b(data_tone=tone(result.net))[signed_dollars(result.net)],
            ]
            for place, result, _ in rank(results, [])
        )
    ]


def _rarity(hand: HeldHand) -> str:
    return tr("1 in {number}", number=f"{hand.one_in:,}")


def rare_hands_page(hands: Sequence[RareHand]) -> h.Node:
    """Every rare hand held on this device, the rarest first."""
    return [
        h.ol(".rare-hands")[map(_rare_hand, hands)] if hands else h.p[tr("No rare hand yet.")],
        note(
            tr(
                "A winning hand is listed if a full shoe deals its like at most 1 time in "
                "{number}. That is exact, to the nearest whole number.",
                number=RARE_FROM,
            )
        ),
    ]


def _rare_hand(rare: RareHand) -> h.Element:
    hand = rare.hand
    about = " · ".join(filter(None, [tr(hand.game), rare.name, rare.date]))
    return h.li[
        h.b[_rarity(hand)], hand_of_indices(hand.player), h.span[tr(hand.row), h.small[about]]
    ]
