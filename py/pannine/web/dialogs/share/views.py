"""The Share dialog's markup."""

import re
from collections.abc import Mapping
from functools import lru_cache

import htpy as h
import segno

from pannine.play.game_state import RetiredShoe
from pannine.play.rounds import Round
from pannine.rules.cards import Hand
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import signed_dollars
from pannine.web.kit.cards import suits_as_text
from pannine.web.kit.widgets import button, segmented

_SUBJECTS = {
    "table": translatable("This table"),
    "hand": translatable("A hand"),
    "shoe": translatable("Play my shoe"),
    "embed": translatable("Embed"),
}
_LOCAL = re.compile(r"file:|\w+://([\w.-]*\blocalhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?/")
_QUIET_ZONE = 4


def subjects(chosen: str) -> h.Element:
    """The tabs that choose what to share."""
    names = {key: tr(name) for key, name in _SUBJECTS.items()}
    return segmented(tr("What to share"), "share.subject", names, chosen)


def table_choices(*, same_cards: bool) -> h.Node:
    """The choice of shared or separate cards, for a table whose cards no link has fixed."""
    if same_cards:
        meaning = tr("Everyone who opens this link is dealt from the same shoes, as for a class.")
    else:
        meaning = tr("A guest table with these settings, its own bankroll and its own cards.")
    return [
        h.p[meaning],
        h.label(".tick")[
            h.input("#share-same", type="checkbox", checked=same_cards),
            tr("Same cards for everyone"),
        ],
    ]


def hand_choices(hands: Mapping[str, str], chosen: str) -> h.Node:
    """The choice of a round from the history. `hands` has each one's label by its number."""
    return [
        h.p[tr("A guest table whose first round is dealt these cards.")],
        _list("hand", tr("Which hand"), hands, chosen)
        or h.p(".note")[tr("There is no hand to share yet.")],
    ]


def shoe_choices(shoes: Mapping[str, str], chosen: str, *, can_end: bool, problem: str) -> h.Node:
    """The choice of a finished shoe. `shoes` has each one's label by its key."""
    return [
        h.p[
            tr(
                "A friend is dealt the same shoe, with your result as the one to beat. "
                "Only a finished shoe can be shared, and it tells nothing of your later ones."
            )
        ],
        _list("shoe", tr("Which shoe"), shoes, chosen)
        or h.p(".note")[tr("There is no shoe to share yet.")],
        can_end and button(tr("End this shoe and share it"), "share.end-shoe"),
        h.p(".problem", role="alert")[problem],
    ]


def _list(name: str, label: str, choices: Mapping[str, str], chosen: str) -> h.Node:
    options = [h.option(value=v, selected=v == chosen)[text] for v, text in choices.items()]
    return options and h.label(".field")[h.span[label], h.select(f"#share-{name}")[options]]


def hand_label(played: Round) -> str:
    """A round's number and both its hands, as a line of a menu."""

    def symbols(hand: Hand) -> str:
        return suits_as_text(" ".join(card.symbol for card in hand))

    return tr(
        "Round {number}: {player} against {dealer}",
        number=f"{played.number:,}",
        player=symbols(played.player),
        dealer=symbols(played.dealer),
    )


def shoe_label(game: Game, shoe: RetiredShoe) -> str:
    """A finished shoe's game, result and rounds, as a line of a menu."""
    values = {"game": tr(game.name), "net": signed_dollars(shoe.net)}
    return trn("{game}: {net} in {n} round", "{game}: {net} in {n} rounds", shoe.rounds, **values)


def link_box(url: str, *, has_share_sheet: bool, status: str, message: str) -> h.Element:
    """The link, the ways to pass it on, and its QR code."""
    return h.div(".link-box")[
        h.div(".stacked")[
            message and h.p("#share-message.message")[message],
            h.label(".field")[h.span[tr("Link")], h.input("#share-link", value=url, readonly=True)],
            h.div(".buttons")[
                button(
                    tr("Copy result") if message else tr("Copy link"), "share.copy", primary=True
                ),
                has_share_sheet and button(tr("Send…"), "share.send"),
            ],
            h.p(".note", role="status")[status],
            _local_warning(url),
        ],
        _qr_code(url),
    ]


def iframe(url: str, title: str) -> str:
    """The HTML that shows a table in another site's page."""
    size = {"width": "100%", "height": "620", "loading": "lazy", "style": "border:0"}
    return str(h.iframe(src=url, title=title, **size))


def embed_box(url: str, code: str, status: str) -> h.Element:
    """The code that embeds a table, and the button that copies it."""
    return h.div(".stacked")[
        h.label(".field")[h.span["HTML"], h.textarea("#share-link", readonly=True, rows=5)[code]],
        h.div(".buttons")[button(tr("Copy code"), "share.copy", primary=True)],
        h.p(".note", role="status")[status],
        _local_warning(url),
    ]


def _local_warning(url: str) -> h.Node:
    text = tr(
        "This link works only on this computer. To share a table, open Pan Nine "
        "from a hosted address."
    )
    return bool(_LOCAL.match(url)) and h.p(".plain-truth")[text]


@lru_cache(maxsize=1)
def _qr_code(url: str) -> h.Element:
    try:
        rows = segno.make_qr(url).matrix
    except segno.DataOverflowError:
        return h.p(".note")[tr("This link is too long for a QR code.")]
    side = len(rows) + 2 * _QUIET_ZONE
    dark = "".join(
        f"M{run.start() + _QUIET_ZONE} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows, _QUIET_ZONE)
        for run in re.finditer(b"\x01+", bytes(row))
    )
    return h.svg(
        ".qr", viewBox=f"0 0 {side} {side}", role="img", aria_label=tr("QR code of the link")
    )[h.path(d=dark)]
