"""The history of rounds."""

from collections.abc import Sequence

import htpy as h

from pannine.play.house import HISTORY_CAP
from pannine.play.rounds import Round
from pannine.play.sums import score_mark
from pannine.rules.facts import Action, Side
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.cards import hand_of_indices
from pannine.web.kit.paint import tone
from pannine.web.kit.widgets import button, csv_buttons

PAGE_SIZE = 15


def history_page(history: Sequence[Round], shown: int, *, decimal_comma: bool = False) -> h.Node:
    """The latest `shown` rounds, newest first."""
    if not history:
        return h.p[tr("No rounds yet. Each one you play is listed here, ready to replay or share.")]
    return [
        h.div(".history-lead")[
            h.p[tr("The last {most} rounds are kept. Totals cover every round.", most=HISTORY_CAP)],
            csv_buttons("history.csv", decimal_comma=decimal_comma),
        ],
        h.ol(".rounds")[map(_round, reversed(history[-shown:]))],
        len(history) > shown and button(tr("Show older rounds"), "history.more"),
    ]


def _round(played: Round) -> h.Element:
    game, number = played.game, played.number
    choice = {Action.DRAW: tr("drew"), Action.STAND: tr("stood"), None: ""}[played.action]
    about = " · ".join(filter(None, (tr(game.name), tr("as the bank") if played.bank else choice)))
    hands = {Side.PLAYER: played.player, Side.DEALER: played.dealer}
    if played.bank and game.required_bets:
        del hands[Side.PLAYER]
    buttons = {
        "replay": (tr("Replay"), tr("Replay round {number}", number=number)),
        "share": (tr("Share"), tr("Share round {number}", number=number)),
    }
    return h.li[
        h.p(".round-name")[h.b[tr("Round {number}", number=f"{number:,}")], " ", about],
        h.p(".round-cards")[
            (
                h.span[
                    h.small[tr(game.side(side).name)],
                    hand_of_indices(hand),
                    h.b[score_mark(game, side, hand)],
                ]
                for side, hand in hands.items()
            )
        ],
        h.ul(".round-bets")[
            (
                h.li[
                    f"{tr(p.bet.name)} {dollars(p.stake)}: {tr(p.row.name)}, ",
                    h.span[signed_dollars(p.net)],
                ]
                for p in played.payouts
            ),
            played.bank
            and h.li[
                f"{tr('The bank')} {dollars(played.bank.covered)}, ",
                h.span[signed_dollars(played.bank.net)],
            ],
            bool(played.fee) and h.li[f"{tr('Fee')} ", h.span[signed_dollars(-played.fee)]],
        ],
        h.b(class_=["round-net", tone(played.net)])[signed_dollars(played.net)],
        h.div(".round-buttons")[
            (
                button(text, f"history.{action}", number, aria_label=name)
                for action, (text, name) in buttons.items()
            )
        ],
    ]
