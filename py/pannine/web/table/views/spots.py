"""The betting spots, and the chips on them."""

from collections.abc import Sequence

import htpy as h

from pannine.rules.bets import Bet, Payout
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.table.scenes import Scene
from pannine.web.kit.cards import chip_stack, suits_as_text
from pannine.web.kit.paint import Paint
from pannine.web.table.views.keys import spot_keys

MOST_RINGS = 3
_MOST_IN_A_ROW = 6
_ACROSS = {"blue": -1, "red": 1}  # each side's bets lie under its cards


def limits(bet: Bet) -> str:
    """Such as `$5–$500`."""
    least = dollars(bet.minimum)
    return least if bet.minimum == bet.maximum else f"{least}–{dollars(bet.maximum)}"


def spots(game: Game) -> h.Element:
    """Rings for a few bets, and boxes for more."""
    ringed = len(game.bets) <= MOST_RINGS
    return h.div(
        class_=["spots", "rings" if ringed else "boxes"], role="group", aria_label=tr("Bets")
    )[
        (
            h.div(".spot-row")[(_spot(game, bet, ringed=ringed) for bet in row)]
            for row in ([_ring_order(game)] if ringed else _box_rows(game))
        )
    ]


def _ring_order(game: Game) -> Sequence[Bet]:
    first, *rest = game.bets
    return (rest[0], first, rest[1]) if len(rest) == 2 and first.required else game.bets


def _box_rows(game: Game) -> list[list[Bet]]:
    """The side bets, and then the row nearest the player."""
    main = game.main_bets
    ranked = sorted(game.bets, key=lambda bet: (bet not in main, bet.colour != "green"))
    near = max(
        sum(bet in main or bet.colour == "green" for bet in ranked), len(ranked) - _MOST_IN_A_ROW
    )
    near = min(near, _MOST_IN_A_ROW)

    def across(bet: Bet) -> int:
        return _ACROSS.get(bet.colour, 0) * (len(ranked) - ranked.index(bet))

    return [sorted(row, key=across) for row in (ranked[near:], ranked[:near]) if row]


def _terms(bet: Bet) -> str:
    pays = {row.pay for row in bet.rows if row.pay.jackpot or row.pay.quoted > 0}
    if not pays:
        return limits(bet)
    best = max(pays, key=lambda pay: (pay.jackpot, pay.returns))
    return best.words if len(pays) == 1 or best.jackpot else tr("up to {pay}", pay=best.words)


def _spot(game: Game, bet: Bet, *, ringed: bool) -> h.Element:
    key, letter = bet.key, spot_keys(game)[bet.key]
    return h.div(
        id=f"betting-{key}",
        class_=["betting", {"sensor": bet.progressive, "main": bet in game.main_bets}],
        data_colour=bet.colour or None,
    )[
        h.button(
            ".spot",
            id=f"spot-{key}",
            data_action="bet",
            data_value=key,
            data_repeat=True,
            data_testid=f"bet-{key}",
            aria_keyshortcuts=letter,
        )[
            h.span(".spot-name")[tr(bet.name)],
            h.span(".wager")[
                h.span(".stack", id=f"stack-{key}", aria_hidden="true"),
                h.span(".stack.winnings", id=f"winnings-{key}", aria_hidden="true"),
                h.span(".stake", id=f"stake-{key}"),
                h.span(".spot-terms")[limits(bet).replace("–$", "–") if ringed else _terms(bet)],
            ],
            h.kbd(aria_hidden="true")[letter],
        ],
        h.p(".why", id=f"why-{key}"),
    ]


def paint_spots(scene: Scene) -> Paint:
    """A round's winnings and losses stay on view until the chips are next touched."""
    result = scene.result if scene.result and scene.result.stakes == scene.stakes else None
    payouts = {payout.bet.key: payout for payout in result.payouts} if result else {}
    paint: Paint = {}
    for bet in scene.game.bets:
        paint |= _paint_spot(bet, scene.stakes.get(bet.key, 0), payouts.get(bet.key))
    return paint


def _paint_spot(bet: Bet, stake: int, payout: Payout | None) -> Paint:
    key, net = bet.key, payout.net if payout else 0
    outcome = None if payout is None else "won" if net > 0 else "lost" if net < 0 else "push"
    amount = signed_dollars(net) if net else tr("Push") if payout else dollars(stake)
    why = tr(payout.row.label or payout.row.name) if payout else ""
    return {
        (f"stack-{key}", "html"): chip_stack(stake),
        (f"winnings-{key}", "html"): chip_stack(max(net, 0)),
        (f"stake-{key}", "text"): amount if stake else "",
        (f"betting-{key}", "data-outcome"): outcome,
        (f"why-{key}", "text"): suits_as_text(why),
    }
