"""The betting spots, and the chips on them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from pannine.play.chips import chips_for
from pannine.play.scenes import Scene
from pannine.rules.bets import Bet, Payout
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.web.kit.cards import chip_face, chip_stack
from pannine.web.kit.paint import Paint, flag, present
from pannine.web.table.views.keys import spot_keys

MOST_RINGS = 3
_MOST_IN_A_ROW = 5
_ACROSS = {"blue": -1, "red": 1}  # each side's bets lie under its cards


def limits(bet: Bet) -> str:
    """A bet's limits, such as `$5–$500`."""
    least = dollars(bet.minimum)
    return least if bet.minimum == bet.maximum else f"{least}–{dollars(bet.maximum)}"


def _brief_limits(bet: Bet) -> str:
    return "$" + "–".join(dict.fromkeys(map(chip_face, (bet.minimum, bet.maximum))))


class _Boxes(NamedTuple):
    """Where each bet's box goes."""

    near: list[Bet]  # the row nearest the player
    far: list[Bet]
    folded: list[Bet]  # behind a press, where the felt has no room for them


def spots(game: Game) -> h.Element:
    """The markup of the spots: rings for a few bets, and boxes for more."""
    group = {"role": "group", "aria-label": tr("Bets")}
    if len(game.bets) <= MOST_RINGS:
        rings = (_spot(game, bet, ringed=True) for bet in _ring_order(game))
        return h.div(".spots.rings", group)[h.div(".spot-row")[rings]]
    near, far, folded = ([_spot(game, bet, ringed=False) for bet in row] for row in _boxes(game))
    more = h.button("#more-spots.spot.more-spots", data_action="more-spots", data_repeat=True)[
        h.span(".spot-name")[tr("More bets")], h.span("#more-stakes.stake")
    ]
    return h.div("#spots.spots.boxes", group)[
        far and h.div(".spot-row.far")[far, folded and [more, h.div(".folded")[folded]]],
        h.div(".spot-row.near")[near],
    ]


def _ring_order(game: Game) -> Sequence[Bet]:
    first, *rest = game.bets
    return (rest[0], first, rest[1]) if len(rest) == 2 and first.required else game.bets


@lru_cache(maxsize=2)
def _boxes(game: Game) -> _Boxes:
    """The bets that a player added come before the game's own side bets."""
    main = game.main_bets
    tie = [bet for bet in game.bets if bet.colour == "green" and bet not in main][:1]
    near = [*main, *tie] if len(main) < _MOST_IN_A_ROW else list(main[:MOST_RINGS])
    side = sorted((b for b in game.bets if b not in near), key=lambda b: b.key not in game.added)
    shown = len(side) if len(side) <= _MOST_IN_A_ROW else _MOST_IN_A_ROW - 1

    def across(row: list[Bet]) -> list[Bet]:
        return sorted(row, key=lambda bet: _ACROSS.get(bet.colour, 0) * (len(row) - row.index(bet)))

    return _Boxes(across(near), across(side[:shown]), side[shown:])


def _terms(bet: Bet) -> str:
    pays = {row.pay for row in bet.rows if row.pay.jackpot or row.pay.quoted > 0}
    if not pays:
        return limits(bet)
    best = max(pays, key=lambda pay: (pay.jackpot, pay.returns))
    return best.words if len(pays) == 1 or best.jackpot else tr("up to {pay}", pay=best.words)


def _spot(game: Game, bet: Bet, *, ringed: bool) -> h.Element:
    key, letter = bet.key, spot_keys(game).get(bet.key)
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
                h.span(".spot-terms")[_brief_limits(bet) if ringed else _terms(bet)],
            ],
            letter and h.kbd(aria_hidden="true")[letter],
        ],
    ]


def paint_spots(scene: Scene, *, unfolded: bool = False) -> Paint:
    """The chips on every spot. Winnings and losses stay until the chips are next touched."""
    game, stakes = scene.game, scene.stakes
    result = scene.result if scene.result and scene.result.stakes == stakes else None
    payouts = {payout.bet.key: payout for payout in result.payouts} if result else {}
    paint: Paint = {}
    for bet in game.bets:
        paint |= _paint_spot(bet, stakes.get(bet.key, 0), payouts.get(bet.key), chips_for(game))
    if len(game.bets) > MOST_RINGS and (folded := [bet.key for bet in _boxes(game).folded]):
        staked = sum(stakes.get(key, 0) for key in folded)
        won = any(payouts[key].net > 0 for key in folded if key in payouts)
        paint["spots", "data-unfolded"] = present(unfolded)
        paint["more-spots", "aria-expanded"] = flag(unfolded)
        paint["more-spots", "data-won"] = present(won)
        paint["more-stakes", "text"] = dollars(staked) if staked else ""
    return paint


@lru_cache(maxsize=64)
def _paint_spot(bet: Bet, stake: int, payout: Payout | None, rack: tuple[int, ...]) -> Paint:
    """The figure is always the stake: a round has one result, and the dealer gives it."""
    key, net = bet.key, payout.net if payout else 0
    outcome = None if payout is None else "won" if net > 0 else "lost" if net < 0 else "push"
    return {
        (f"stack-{key}", "html"): chip_stack(stake, rack),
        (f"winnings-{key}", "html"): chip_stack(max(net, 0), rack),
        (f"stake-{key}", "text"): dollars(stake) if stake else "",
        (f"betting-{key}", "data-outcome"): outcome,
    }
