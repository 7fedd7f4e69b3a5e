"""The felt: what is printed on it, and the cards that lie on it."""

from collections.abc import Collection
from functools import lru_cache

import htpy as h

from pannine.modes.training import decks_shown
from pannine.odds.figures import decimal
from pannine.play.scenes import Scene, Step, face_up
from pannine.play.sums import outranking_row, score_mark, score_sum
from pannine.rules.bets import Bet, Row
from pannine.rules.cards import Hand
from pannine.rules.facts import Side, Winner
from pannine.rules.game import Game
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.web.kit.cards import paint_hand, suits_as_text
from pannine.web.kit.paint import Paint, flag, present
from pannine.web.table.views.spots import MOST_RINGS, paint_spots, spots

_WINS = {Side.PLAYER: Winner.PLAYER, Side.DEALER: Winner.DEALER}
# What fits beside the spots, and along the legend's arc. The Pays button has the rest.
_PRINTED_ROWS, _PRINTED_LETTERS, _LEGEND_LETTERS = 10, 24, 58
_MOST_UNDER_A_LEGEND = 10  # bets: more take another row, and the cards need the room


@lru_cache(maxsize=4)
def printing(game: Game) -> str:
    """The part of the felt that belongs to one game: its places, legend, pay tables and spots."""
    places = max(map(game.most_cards, Side))
    return str(
        h.fragment[
            h.div(".hands")[
                h.div(".sides", style=f"--places:{places}")[(_hand(game, side) for side in Side)]
            ],
            _legend(game),
            bool(_printed_bets(game))
            and [
                h.div(".pays.left")[map(_pay_table, game.bets[:-1] or game.bets)],
                h.div(".pays.right")[map(_pay_table, game.bets[1:][-1:])],
            ],
            spots(game),
        ]
    )


def layout(game: Game) -> str:
    """How the spots are laid out: `boxes`, `rings`, or rings beside `printed` pay tables.

    The stylesheet is told this, since asking with `:has()` would cost a restyle at every press.
    """
    if len(game.bets) > MOST_RINGS:
        return "boxes"
    return "printed" if _printed_bets(game) else "rings"


def _hand(game: Game, side: Side) -> h.Element:
    name = tr(game.side(side).name)
    picks = game.best_cards and side is Side.PLAYER
    return h.div(f"#{side}.hand")[
        h.p(".hand-label")[h.span(f"#{side}-name.hand-name")[name], h.span(f"#{side}-score.score")],
        h.div(
            ".places",
            role="group",
            aria_label=tr("{side}'s cards", side=name),
            data_testid=f"{side}-hand",
        )[
            (
                h.div(f"#{side}-place-{place}.place")[
                    h.div(f"#{side}-{place}.card", hidden=True)[h.i(data_card="back")],
                    picks and _pick_button(place),
                ]
                for place in range(game.most_cards(side))
            )
        ],
        h.p(".working")[h.span(f"#{side}-working")],
    ]


def _pick_button(place: int) -> h.Element:
    return h.button(
        f"#pick-{place}.pick", data_action="toggle", data_value=place, data_repeat=True, hidden=True
    )[h.kbd(aria_hidden="true")[place + 1]]


def _legend(game: Game) -> h.Node:
    if len(game.bets) > _MOST_UNDER_A_LEGEND or not (words := game.legend):
        return None
    return h.svg(".legend", viewBox="0 0 900 76", aria_hidden="true")[
        h.path(".band", d="M20 6Q450 80 880 6L886 36Q450 112 14 36Z"),
        h.path("#legend-line", d="M16 27Q450 102.5 884 27", fill="none"),
        h.text[
            h.Element("textPath")(
                href="#legend-line",
                startOffset="50%",
                textLength=830 if len(words) > _LEGEND_LETTERS else None,
                lengthAdjust="spacingAndGlyphs",
            )[words]
        ],
    ]


@lru_cache(maxsize=4)
def _printed_bets(game: Game) -> tuple[Bet, ...]:
    labels = [_label(row) for bet in game.bets for row in bet.rows if row.when]
    fits = len(labels) <= _PRINTED_ROWS and max(map(len, labels), default=0) <= _PRINTED_LETTERS
    return game.bets if fits and len(game.bets) <= MOST_RINGS else ()


def _label(row: Row) -> str:
    return suits_as_text(tr(row.label or row.name))


def _pay_table(bet: Bet) -> h.Element:
    return h.table[
        h.caption[tr(bet.name)],
        h.tbody[
            (
                h.tr(id=f"pay-{bet.key}-{row.key}")[
                    h.th(scope="row")[_label(row)], h.td[row.pay.words]
                ]
                for row in bet.rows
                if row.when
            )
        ],
    ]


def paint_cards(scene: Scene) -> Paint:
    """The cards alone, which move before any figure does."""
    paint: Paint = {}
    for side in Side:
        places = scene.game.most_cards(side)
        paint |= paint_hand(side, places, scene.cards(side))
        for place in range(places):
            paint[f"{side}-place-{place}", "data-motion"] = None
    return paint


def paint_felt(scene: Scene, picked: Collection[int], *, spots_unfolded: bool = False) -> Paint:
    """Everything on the felt but the seats and what is said."""
    game, result = scene.game, scene.result
    paint = paint_cards(scene) | paint_spots(scene, unfolded=spots_unfolded) | _paint_shoe(scene)
    paint["felt", "data-step"] = scene.step
    paint["felt", "data-layout"] = layout(game)
    paint["felt", "data-cloth"] = str(game.about.place if game.built_in else 0)
    paint["felt", "data-jackpot"] = present(result and result.won_jackpot)
    paint["felt", "data-empty"] = present(not (scene.stakes or scene.holds_bank))
    paint["felt", "data-own-hand"] = present(game.required_bets)
    paint["crest", "text"] = tr(game.name)
    paint["meter", "hidden"] = present(not game.progressive)
    paint["jackpot", "text"] = dollars(scene.jackpot, exact=True)
    for side in Side:
        paint |= _paint_score(scene, side)
        paint[side, "data-won"] = present(result and scene.player and result.winner == _WINS[side])
        paint[f"{side}-name", "text"] = _hand_name(scene, side)
    for place in range(game.opening_cards if game.best_cards else 0):
        card = scene.player[place] if scene.practice and scene.step is Step.DECIDING else None
        paint[f"pick-{place}", "hidden"] = present(not card)
        paint[f"pick-{place}", "aria-label"] = card and tr("Pick the {card}", card=card.name)
        paint[f"pick-{place}", "aria-pressed"] = flag(card and place in picked)
    hits = {(payout.bet.key, payout.row.key) for payout in result.payouts} if result else set()
    for bet in _printed_bets(game):
        for row in bet.rows[:-1]:
            paint[f"pay-{bet.key}-{row.key}", "data-hit"] = present((bet.key, row.key) in hits)
    return paint


def _hand_name(scene: Scene, side: Side) -> str:
    if side is Side.DEALER and scene.holds_bank:
        return tr("Your bank")
    named = side is Side.PLAYER and scene.game.required_bets and len(scene.seats) > 1
    own = named and scene.game.for_several_hands
    return scene.seat.label if own else tr(scene.game.side(side).name)


def _paint_shoe(scene: Scene) -> Paint:
    size, left, cut = scene.full.size, scene.cards_left, scene.cut
    due = scene.last_round and scene.step is Step.BETTING
    count = tr("Shuffle next") if due else trn("{n} card", "{n} cards", left)
    return {
        ("shoe-cards", "style"): f"--left:{left / size:.3f};--cut:{min(cut, left) / size:.3f}",
        ("shoe-cards", "data-cut-out"): present(left < cut and not scene.replay),
        # A replayed round's shoe is not kept.
        ("shoe-count", "text"): "" if scene.replay else count,
    }


def paint_decks_unseen(scene: Scene) -> Paint:
    """The decks unseen, burned cards included, which a counter sees in place of the cards left."""
    if scene.last_round and scene.step is Step.BETTING:
        return {}
    decks = decimal(decks_shown(scene.game, scene.unseen.size), 1)
    return {("shoe-count", "text"): tr("{decks} decks", decks=decks)}


def _paint_score(scene: Scene, side: Side) -> Paint:
    game = scene.game
    # Practice would be no test with the answer on view.
    hand = () if scene.practice else face_up(scene.cards(side))
    scored = len(hand) >= game.opening_cards
    scoring = game.scoring_cards(hand) if scored else range(len(hand))
    paint: Paint = {
        (f"{side}-score", "text"): score_mark(game, side, hand) if scored else "",
        (f"{side}-working", "text"): _working(game, side, hand) if scored else "",
    }
    for place in range(game.most_cards(side)):
        idle = place < len(hand) and place not in scoring
        paint[f"{side}-place-{place}", "data-idle"] = present(idle)
    return paint


def _working(game: Game, side: Side, hand: Hand) -> str:
    row = outranking_row(game, side, hand)
    return _label(row) if row else score_sum(game, hand)
