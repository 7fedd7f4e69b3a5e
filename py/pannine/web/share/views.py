"""The Share dialog's markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

import htpy as h
import segno

from pannine.odds.figures import plural
from pannine.rules.cards import Hand
from pannine.rules.games import GAMES
from pannine.rules.money import signed_dollars
from pannine.table.rounds import Round
from pannine.table.seat import RetiredShoe
from pannine.web.views.cards import suits_as_text
from pannine.web.views.paint import flag

KINDS = {"table": "This table", "hand": "A hand", "shoe": "Play my shoe"}
_SAME_CARDS = "The guest table that you opened, from its start: the same link for everyone."
_MEANINGS = {
    "table": "A guest table with these settings, its own bankroll and its own cards.",
    "hand": "A guest table whose first round is dealt these cards.",
    "shoe": (
        "A friend is dealt the same shoe, with your result as the one to beat. "
        "Only a finished shoe can be shared, and it tells nothing of your later ones."
    ),
}
_LOCAL = re.compile(r"file:|\w+://([\w.-]*\blocalhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?/")
_QUIET_ZONE = 4


def chooser(
    kind: str, choices: Iterable[tuple[str, str]], chosen: str, *, same_cards: bool = False
) -> h.Node:
    """What to share and, of hands or shoes, which: `choices` are values and their labels."""
    listed = [h.option(value=value, selected=value == chosen)[label] for value, label in choices]
    return [
        h.div(".segmented", role="group", aria_label="What to share")[
            (
                h.button(data_share="kind", data_value=key, aria_pressed=flag(key == kind))[name]
                for key, name in KINDS.items()
            )
        ],
        h.p[_SAME_CARDS if same_cards else _MEANINGS[kind]],
        listed and h.label(".field")[h.span[f"Which {kind}"], h.select(f"#share-{kind}")[listed]],
        not listed and kind != "table" and h.p(".note")[f"There is no {kind} to share yet."],
    ]


def hand_label(played: Round) -> str:
    """A round, in a line."""

    def symbols(hand: Hand) -> str:
        return suits_as_text(" ".join(card.symbol for card in hand))

    return f"Round {played.number:,}: {symbols(played.player)} against {symbols(played.dealer)}"


def shoe_label(shoe: RetiredShoe) -> str:
    """A retired shoe, in a line."""
    return f"{GAMES[shoe.game].name}: {signed_dollars(shoe.net)} in {plural(shoe.rounds, 'round')}"


def link_box(url: str, *, has_share_sheet: bool, status: str) -> h.Element:
    """The link, the ways to pass it on, and its QR code."""
    return h.div(".link-box")[
        h.div[
            h.label(".field")[h.span["Link"], h.input("#share-link", value=url, readonly=True)],
            h.div(".buttons")[
                h.button(".button.primary", data_share="copy")["Copy link"],
                has_share_sheet and h.button(".button", data_share="send")["Send…"],
            ],
            h.p(".note", role="status")[status],
            bool(_LOCAL.match(url))
            and h.p(".plain-truth")[
                "This link works only on this computer. To share a table, open Pan Nine from a "
                "hosted address."
            ],
        ],
        _qr_code(url),
    ]


@lru_cache(maxsize=1)
def _qr_code(url: str) -> h.Element:
    try:
        rows = segno.make_qr(url).matrix
    except segno.DataOverflowError:
        return h.p(".note")["This link is too long for a QR code."]
    side = len(rows) + 2 * _QUIET_ZONE
    dark = "".join(
        f"M{run.start() + _QUIET_ZONE} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows, _QUIET_ZONE)
        for run in re.finditer(b"\x01+", bytes(row))
    )
    return h.svg(".qr", viewBox=f"0 0 {side} {side}", role="img", aria_label="QR code of the link")[
        h.path(d=dark)
    ]
