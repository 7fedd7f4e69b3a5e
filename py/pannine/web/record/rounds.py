"""The history of rounds."""

from collections.abc import Sequence

import htpy as h

from pannine.rules.money import dollars, signed_dollars
from pannine.table.house import HISTORY_CAP
from pannine.table.rounds import Round
from pannine.web.views.cards import hand_of_indices

PAGE_SIZE = 15


def history_page(history: Sequence[Round], shown: int) -> h.Node:
    """The latest `shown` rounds, newest first."""
    if not history:
        return h.p["No rounds yet. Each one you play is listed here, ready to replay or share."]
    return [
        h.div(".record-lead")[
            h.p[f"The last {HISTORY_CAP} rounds are kept. Totals cover every round ever played."],
            h.button(".button", data_record="csv")["Export CSV"],
        ],
        h.ol(".rounds")[map(_round, reversed(history[-shown:]))],
        len(history) > shown and h.button(".button", data_record="more")["Show older rounds"],
    ]


def _round(played: Round) -> h.Element:
    game, number = played.game, played.number
    decision = {"draw": " · drew", "stand": " · stood"}.get(played.decision, "")
    tone = "good" if played.net > 0 else "bad" if played.net < 0 else "push"
    return h.li[
        h.p(".round-name")[h.b[f"Round {number:,}"], f" {game.name}{decision}"],
        h.p(".round-cards")[
            (
                h.span[h.small[side], hand_of_indices(hand), h.b[game.score(hand)]]
                for side, hand in (("You", played.player), ("Dealer", played.dealer))
            )
        ],
        h.ul(".round-bets")[
            (
                h.li[f"{p.bet.name} {dollars(p.stake)}: {p.row.name}, {signed_dollars(p.net)}"]
                for p in played.payouts
            )
        ],
        h.b(class_=["round-net", tone])[signed_dollars(played.net)],
        h.div(".round-buttons")[
            (
                h.button(
                    ".button",
                    data_record=verb.lower(),
                    data_value=number,
                    aria_label=f"{verb} round {number}",
                )[verb]
                for verb in ("Replay", "Share")
            )
        ],
    ]
