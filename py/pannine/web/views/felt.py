"""The felt: what is printed on it, and the cards and chips that lie on it."""

from collections.abc import Collection
from functools import lru_cache

import htpy as h

from pannine.rules.ez9 import THREE_FACES, dealer_result
from pannine.rules.game import Bet, Game
from pannine.rules.money import dollars
from pannine.rules.settlement import Payout
from pannine.table.calls import score_working
from pannine.table.scenes import Scene, Shown, face_up
from pannine.web.views.cards import chip_stack, suits_as_text
from pannine.web.views.paint import Paint, flag, present

SIDES = ("player", "dealer")
SPOT_KEYS = "BTG"
_PLACES = range(3)


def hands() -> h.Fragment:
    """Three places for each side's cards."""
    return h.fragment[(_hand(side) for side in SIDES)]


def _hand(side: str) -> h.Element:
    return h.div(f"#{side}.hand")[
        h.p(".hand-label")[
            h.span(".hand-name")[side.capitalize()],
            h.span(f"#{side}-working.working"),
            h.span(f"#{side}-score.score"),
        ],
        h.div(".places", role="group", aria_label=f"{side}'s cards", data_testid=f"{side}-hand")[
            (
                h.div(f"#{side}-place-{place}.place")[
                    h.div(f"#{side}-{place}.card", hidden=True)[h.i(data_card="back")],
                    side == "player" and _pick_button(place),
                ]
                for place in _PLACES
            )
        ],
    ]


def _pick_button(place: int) -> h.Element:
    return h.button(f"#pick-{place}.pick", data_action="toggle", data_value=place, hidden=True)[
        h.kbd(aria_hidden="true")[place + 1]
    ]


@lru_cache(maxsize=4)
def printing(game: Game) -> str:
    """The part of the felt that belongs to one game: its legend, pay tables and spots."""
    *first, last = game.bets
    return str(
        h.fragment[
            _legend(game),
            h.div(".pays.left")[map(_pay_table, first)],
            h.div(".pays.right")[_pay_table(last)],
            h.div(".spots", role="group", aria_label="Bets")[map(_spot, game.bets, SPOT_KEYS)],
        ]
    )


def _legend(game: Game) -> h.Element:
    main = game.main_bet
    words = (
        "Draw or stand on any score · Dealer draws on 0 to 5"
        if game.offers_draw
        else f"Best two or three cards · {main.rows[0].brief} pays {main.pays(main.rows[0])}"
    )
    return h.svg(".legend", viewBox="0 0 900 76", aria_hidden="true")[
        h.path(".band", d="M20 6Q450 80 880 6L886 36Q450 112 14 36Z"),
        h.path("#legend-line", d="M16 27Q450 102.5 884 27", fill="none"),
        h.text[h.Element("textPath")(href="#legend-line", startOffset="50%")[words]],
    ]


def _pay_table(bet: Bet) -> h.Element:
    return h.table[
        h.caption[bet.name],
        h.tbody[
            (
                h.tr(id=f"pay-{bet.key}-{row.key}")[
                    h.th(scope="row")[suits_as_text(row.brief)], h.td[bet.pays(row)]
                ]
                for row in bet.rows
                if row.brief
            )
        ],
    ]


def limits(bet: Bet) -> str:
    """Such as `$5–$500`."""
    least = dollars(bet.minimum)
    return least if bet.minimum == bet.maximum else f"{least}–{dollars(bet.maximum)}"


def _spot(bet: Bet, key: str) -> h.Element:
    return h.div(f"#betting-{bet.key}", class_=["betting", {"sensor": bet.progressive}])[
        h.button(
            f"#spot-{bet.key}.spot",
            data_action="bet",
            data_value=bet.key,
            data_testid=f"bet-{bet.key}",
            aria_keyshortcuts=key,
        )[
            h.span(".spot-name")[bet.name],
            h.span(f"#stack-{bet.key}.stack", aria_hidden="true"),
            h.span(f"#winnings-{bet.key}.stack.winnings", aria_hidden="true"),
            h.span(f"#stake-{bet.key}.stake"),
            h.kbd(aria_hidden="true")[key],
        ],
        h.p(".paid")[h.b(f"#paid-{bet.key}"), " ", h.span(f"#why-{bet.key}")[limits(bet)]],
    ]


def paint_cards(scene: Scene) -> Paint:
    """The cards alone, which move before any figure does."""
    paint: Paint = {}
    for side, cards in zip(SIDES, (scene.player, scene.dealer), strict=True):
        for place in _PLACES:
            dealt = place < len(cards)
            card = cards[place] if dealt else None
            name, code = (card.name, str(card)) if card else ("face-down card", "back")
            element = f"{side}-{place}"
            paint[element, "hidden"] = present(not dealt)
            paint[element, "role"] = "img" if dealt else None
            paint[element, "aria-label"] = name if dealt else None
            paint[element, "data-card"] = code if dealt else None
    return paint


def paint_felt(scene: Scene, cut: int, picked: Collection[int]) -> Paint:
    """Everything on the felt but the dealer's call."""
    result = scene.result
    picking = scene.step == "deciding" and scene.practice
    paint = paint_cards(scene) | _paint_shoe(scene, cut)
    paint["felt", "data-step"] = scene.step
    paint["felt", "data-winner"] = result.winner if result else None
    paint["felt", "data-jackpot"] = present(result and result.won_jackpot)
    paint["felt", "data-empty"] = present(not scene.stakes)
    paint["game-name", "text"] = scene.game.name
    paint["limits", "text"] = limits(scene.game.main_bet)
    paint["meter", "hidden"] = present(not scene.game.progressive)
    paint["jackpot", "text"] = dollars(scene.jackpot, exact=True)
    paint["replay-mark", "text"] = f"Replay of round {scene.replay_of}" if scene.replay_of else ""
    # Practice would be no test with the answer on view.
    paint |= _paint_score(scene.game, "player", () if scene.practice else scene.player)
    paint |= _paint_score(scene.game, "dealer", scene.dealer)
    for place in _PLACES:
        card = scene.player[place] if picking else None
        paint[f"pick-{place}", "hidden"] = present(not card)
        paint[f"pick-{place}", "aria-label"] = f"Pick the {card.name}" if card else None
        paint[f"pick-{place}", "aria-pressed"] = flag(card and place in picked)
    payouts = {payout.bet.key: payout for payout in result.payouts} if result else {}
    for bet in scene.game.bets:
        paint |= _paint_spot(bet, scene, payouts.get(bet.key))
    return paint


def _paint_shoe(scene: Scene, cut: int) -> Paint:
    size, left = scene.full.size, scene.cards_left
    due = scene.last_round and scene.step == "betting"
    return {
        ("shoe-cards", "style"): f"--left:{left / size:.3f};--cut:{min(cut, left) / size:.3f}",
        ("shoe-count", "text"): "Shuffle next" if due else f"{left:,} cards",
    }


def _paint_score(game: Game, side: str, cards: Shown) -> Paint:
    hand = face_up(cards)
    scored = len(hand) >= game.opening_cards
    scoring = game.scoring_cards(hand) if scored else _PLACES
    working = score_working(game, hand) if scored and not game.offers_draw else ""
    if working and side == "dealer" and dealer_result([c.points for c in hand]) == THREE_FACES:
        working, scoring = "three faces", _PLACES
    paint: Paint = {
        (f"{side}-score", "text"): str(game.score(hand)) if scored else "",
        (f"{side}-working", "text"): working,
    }
    for place in _PLACES:
        idle = place < len(hand) and place not in scoring
        paint[f"{side}-place-{place}", "data-idle"] = present(idle)
    return paint


def _paint_spot(bet: Bet, scene: Scene, payout: Payout | None) -> Paint:
    stake = scene.stakes.get(bet.key, 0)
    net = payout.net if payout else 0
    outcome = None if payout is None else "won" if net > 0 else "lost" if net < 0 else "push"
    paid = f"{outcome} {dollars(abs(net))}" if net else outcome or ""
    note = (payout.row.brief or payout.row.name) if payout else limits(bet)
    paint: Paint = {
        (f"stack-{bet.key}", "html"): chip_stack(stake),
        (f"winnings-{bet.key}", "html"): chip_stack(net) if net > 0 and scene.step == "pay" else "",
        (f"stake-{bet.key}", "text"): dollars(stake) if stake else "",
        (f"betting-{bet.key}", "data-outcome"): outcome,
        (f"paid-{bet.key}", "text"): paid.capitalize(),
        (f"why-{bet.key}", "text"): suits_as_text(note),
    }
    for row in bet.rows:
        if row.brief:
            paint[f"pay-{bet.key}-{row.key}", "data-hit"] = present(payout and payout.row == row)
    return paint
