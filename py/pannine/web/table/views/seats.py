"""The seats along the rail: who is in each, their cards, their money and their result."""

from functools import lru_cache

import htpy as h

from pannine.play.house import MOST_SEATS
from pannine.play.scenes import Scene, SeatView, face_up
from pannine.play.state import Act, TableState
from pannine.play.sums import score_mark
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.cards import paint_hand
from pannine.web.kit.paint import Paint, flag, present, tone

_PLACES = 4  # for the longest hand of any game


def seat_row() -> str:
    """The markup of every seat, empty, and the button that fills them."""
    fill = h.button("#fill.fill", data_action="fill")[tr("Fill the table")]
    return str(h.fragment[map(_seat, range(1, MOST_SEATS + 1)), fill])


def _seat(number: int) -> h.Element:
    seat = f"seat-{number}"
    return h.div(
        ".seat",
        id=seat,
        data_testid=seat,
        data_action="seat",
        data_value=number - 1,
        data_kind="person" if number == 1 else "empty",
    )[
        h.span(".seat-hand")[
            h.span(".seat-cards", id=f"{seat}-hand")[
                (h.span(".card", id=f"{seat}-{place}", hidden=True) for place in range(_PLACES))
            ],
            h.b(".seat-score", id=f"{seat}-score"),
        ],
        h.span(".seat-plate")[
            h.span(".seat-name", id=f"{seat}-name")[number == 1 and tr("You")],
            h.span(".seat-bankroll", id=f"{seat}-bankroll"),
            h.span(".seat-bet", id=f"{seat}-bet"),
            h.span(".seat-tag", id=f"{seat}-tag"),
        ],
        h.button(".seat-press", id=f"{seat}-press", aria_label=_empty_label(number)),
    ]


def _empty_label(number: int) -> str:
    return tr("Seat {number}: empty", number=number)


def paint_seats(scene: Scene, table: TableState) -> Paint:
    """Every seat. Empty ones are left off where a mode lets nobody sit down."""
    count, fixed = len(scene.seats), bool(table.refusal(Act.CHANGE_SEATS))
    hands = "shared" if table.shares_hands else "own"
    paint: Paint = {
        ("page", "data-seats"): "several" if count > 1 else "fixed" if fixed else "one",
        ("page", "data-hands"): hands,
        ("fill", "hidden"): present(fixed or count == MOST_SEATS),
        ("felt", "data-bank"): hands if scene.holds_bank else None,
    }
    for number, seat in enumerate(scene.seats, 1):
        playing = number == scene.playing + 1
        paint |= _paint_seat(scene.game, number, seat, playing, playing and scene.practice)
    for number in range(count + 1, MOST_SEATS + 1):
        paint |= _paint_empty(number, fixed)
    return paint


@lru_cache(maxsize=2 * MOST_SEATS)
def _paint_empty(number: int, hidden: bool) -> Paint:
    seat = f"seat-{number}"
    return {
        (seat, "data-kind"): "empty",
        (seat, "hidden"): present(hidden),
        **{(seat, name): None for name in ("data-tone", "data-bank", "data-playing")},
        **paint_hand(seat, _PLACES, ()),
        **{(f"{seat}-{part}", "text"): "" for part in ("score", "name", "bankroll", "bet", "tag")},
        **{(f"{seat}-{part}", "data-testid"): None for part in ("hand", "bankroll")},
        (f"{seat}-press", "aria-label"): _empty_label(number),
        (f"{seat}-press", "aria-current"): None,
    }


@lru_cache(maxsize=2 * MOST_SEATS)
def _paint_seat(game: Game, number: int, view: SeatView, playing: bool, picking: bool) -> Paint:
    seat, hand = f"seat-{number}", face_up(view.cards)
    # Practice would be no test with the answer on view.
    scored = len(hand) >= game.opening_cards and not picking
    return {
        (seat, "data-kind"): view.kind,
        (seat, "hidden"): None,
        (seat, "data-tone"): None if view.net is None else tone(view.net),
        (seat, "data-bank"): view.bank or None,
        (seat, "data-playing"): present(playing),
        **paint_hand(seat, _PLACES, view.cards),
        (f"{seat}-hand", "data-full"): present(len(view.cards) == _PLACES),
        (f"{seat}-score", "text"): score_mark(game, Side.PLAYER, hand) if scored else "",
        (f"{seat}-name", "text"): view.label,
        (f"{seat}-bankroll", "text"): dollars(view.bankroll),
        (f"{seat}-bet", "text"): _bet_or_result(view),
        (f"{seat}-tag", "text"): _tag(view),
        **{(f"{seat}-{part}", "data-testid"): f"{seat}-{part}" for part in ("hand", "bankroll")},
        (f"{seat}-press", "aria-label"): _label(number, view.label, view.kind),
        (f"{seat}-press", "aria-current"): flag(playing),
    }


@lru_cache(maxsize=2 * MOST_SEATS)
def _label(number: int, name: str, kind: str) -> str:
    if kind == "simulated":
        return tr("Seat {number}: {name}, simulated", number=number, name=name)
    return tr("Seat {number}: {name}", number=number, name=name)


def _tag(view: SeatView) -> str:
    if view.bank:
        return tr("Bank") if view.bank == "held" else tr("Bank offered")
    return tr("simulated") if view.kind == "simulated" else ""


def _bet_or_result(view: SeatView) -> str:
    if view.net is not None:
        return signed_dollars(view.net)
    if view.bank == "held":
        return tr("Bank")
    if view.kind == "absent":
        return tr("Away")
    return tr("Broke") if view.broke else dollars(view.staked) if view.staked else ""
