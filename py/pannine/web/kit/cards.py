"""Cards and chips."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import htpy as h

from pannine.play.chips import colour_of
from pannine.play.scenes import Shown
from pannine.rules.cards import RED_SUITS, SUIT_SYMBOLS, Card, Hand, rank_label
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR
from pannine.web.kit.paint import Paint

_TALLEST_STACK = 6
_CARD_ATTRIBUTES = ("hidden", "role", "aria-label", "data-card", "data-rank")
_NO_CARD = ("", None, None, None, None)
_AS_TEXT = "\ufe0e"  # or a phone draws the suit as an emoji


def suits_as_text(text: str) -> str:
    """Text whose suit symbols stay in the text's own colour."""
    for symbol in SUIT_SYMBOLS.values():
        text = text.replace(symbol, symbol + _AS_TEXT)
    return text


def card_face(card: Card, *, idle: bool = False) -> h.Element:
    """A card. An idle one does not count toward its hand's score."""
    return h.span(
        class_=["card", {"idle": idle}], role="img", aria_label=card.name, data_card=str(card)
    )


def paint_hand(name: str, places: int, cards: Shown) -> Paint:
    """Lay cards in the elements `NAME-0`, `NAME-1` and so on, and hide those that are left."""
    values = [value for card in cards for value in _card_values(card)]
    values += _NO_CARD * (places - len(cards))
    return dict(zip(_card_slots(name, places), values, strict=True))


@cache
def _card_slots(name: str, places: int) -> list[tuple[str, str]]:
    return [(f"{name}-{place}", each) for place in range(places) for each in _CARD_ATTRIBUTES]


@cache
def _card_values(card: Card | None) -> tuple[str | None, ...]:
    if card is None:
        return None, "img", tr("face-down card"), "back", None
    return None, "img", card.name, str(card), rank_label(card.rank)


def hand_of_faces(hand: Hand, scoring: Collection[int] | None = None) -> h.Element:
    """A row of cards."""
    return h.span(".faces")[
        (
            card_face(card, idle=scoring is not None and place not in scoring)
            for place, card in enumerate(hand)
        )
    ]


def hand_of_indices(hand: Iterable[Card | None]) -> h.Element:
    """A hand small enough for a line of text."""
    return h.span(".indices")[
        (
            h.span(class_={"red": card.suit in RED_SUITS}, role="img", aria_label=card.name)[
                rank_label(card.rank), suits_as_text(SUIT_SYMBOLS[card.suit])
            ]
            if card
            else h.span(".down", role="img", aria_label=tr("face-down card"))["?"]
            for card in hand
        )
    ]


def chip(cents: int, **more: str) -> h.Element:
    """One chip, without its figure."""
    return h.i(".chip", data_chip=colour_of(cents), **more)


def chip_face(cents: int) -> str:
    """A chip's figure, as short as a chip needs it: `25`, `1K` or `2.5K`."""
    whole = cents // DOLLAR
    return f"{whole / 1_000:g}K" if whole >= 1_000 and not whole % 100 else str(whole)


@lru_cache(maxsize=64)
def chip_stack(cents: int, rack: tuple[int, ...]) -> str:
    """Few of a rack's chips that make an amount, largest at the bottom, cut off at a handful."""
    chips: list[int] = []
    cents = max(cents, rack[0]) if cents else 0  # small change is shown as a chip
    for size in reversed(rack):
        count, cents = divmod(cents, size)
        chips += [size] * min(count, _TALLEST_STACK)
    return "".join(
        str(chip(size, data_face=chip_face(size), style=f"--height:{height}"))
        for height, size in enumerate(chips[:_TALLEST_STACK])
    )
