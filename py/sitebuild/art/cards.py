"""A jumbo-index deck around Adrian Kennard's court figures. The origin is a card's centre."""

import re
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from pannine.rules.cards import CARDS, RED_SUITS
from sitebuild import npm
from sitebuild.art.lettering import lettering

PAPER, RED, BLACK = "#fbf8f0", "#c8102e", "#15151a"
BLUE, GOLD, WINE = "#1f3b85", "#edb93f", "#8a1020"
BOUNDS = 'x="-120" y="-168" width="240" height="336"'

INDEX_X = -85
PIP_PANEL = (
    '<rect x="-53" y="-134" width="106" height="268" rx="4" fill="#f6ecc9" stroke="#d9c58a"/>'
)
PIP_SIZES = {"2": 62, "3": 62, "7": 44, "8": 44, "9": 40, "T": 40}
USUAL_PIP_SIZE = 46
# The pips of the top half, which the bottom half repeats upside down, then any that it does not.
_CORNERS = [(-26, -100), (26, -100)]
_WAIST = [(-26, 0), (26, 0)]
_FOUR_ROWS = [(-28, -108), (28, -108), (-28, -36), (28, -36)]
PIPS: dict[str, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    "2": ([(0, -80)], []),
    "3": ([(0, -88)], [(0, 0)]),
    "4": (_CORNERS, []),
    "5": (_CORNERS, [(0, 0)]),
    "6": (_CORNERS, _WAIST),
    "7": (_CORNERS, [*_WAIST, (0, -50)]),
    "8": ([*_CORNERS, (0, -50)], _WAIST),
    "9": (_FOUR_ROWS, [(0, 0)]),
    "T": ([*_FOUR_ROWS, (0, -72)], []),
}
# The court figure's frame steps round the two indices.
COURT_FRAME = "M-55-146H96V34H55V146H-96V-34H-55Z"
# The figures are drawn 1300 by 2000, and the frame is 192 by 292.
INTO_FRAME = f"translate(-96 -146)scale({192 / 1300:.6f} {292 / 2000})"
_SYMBOL = r'<symbol id="(?P<id>[^"]+)"[^>]*>(?P<contents>.*?)</symbol>'


def stylesheet(cards: Iterable[str] = CARDS) -> bytes:
    """The rules that draw these cards, and the back."""
    drawings = {card: face(card) for card in cards}
    return "".join(
        f'[data-card="{card}"]{{background-image:url("{_data_url(drawing)}")}}\n'
        for card, drawing in {**drawings, "back": back()}.items()
    ).encode()


def face(card: str) -> str:
    """The SVG elements of a card such as "Ks", with ids that are its own."""
    rank, suit = card[0], card[1]
    if rank == "A":
        half, middle = "", _pip(suit, 0, 0, 150 if suit == "s" else 116)
    elif rank in PIPS:
        size = PIP_SIZES.get(rank, USUAL_PIP_SIZE)
        half, middle = ("".join(_pip(suit, x, y, size) for x, y in pips) for pips in PIPS[rank])
        middle = PIP_PANEL + middle
    else:
        half, middle = "", _court(card)
    return (
        f'<rect {BOUNDS} fill="{PAPER}"/><defs><path id="{suit}" d="{_suit_outline(suit)}"/></defs>'
        f'<g fill="{RED if suit in RED_SUITS else BLACK}">{middle}'
        f'<g id="half{card}">{_index(rank)}{_pip(suit, INDEX_X, -62, 46)}{half}</g>'
        f'<use href="#half{card}" transform="rotate(180)"/></g>'
    )


def back() -> str:
    petals = "".join(
        f'<ellipse rx="62" ry="22" transform="rotate({angle})"/>' for angle in range(0, 180, 15)
    )
    return (
        '<defs><pattern id="lattice" x="-10" y="-14" width="20" height="28" '
        f'patternUnits="userSpaceOnUse"><path d="M10 0 20 14 10 28 0 14Z" fill="none" '
        f'stroke="{PAPER}" stroke-opacity=".5" stroke-width="1.5"/>'
        f'<path d="M10 10 13 14 10 18 7 14Z" fill="{GOLD}" fill-opacity=".8"/></pattern></defs>'
        f'<rect {BOUNDS} fill="{PAPER}"/>'
        f'<rect x="-109" y="-157" width="218" height="314" rx="9" fill="{WINE}"/>'
        '<rect x="-100" y="-148" width="200" height="296" rx="4" fill="url(#lattice)" '
        f'stroke="{GOLD}" stroke-width="2.5"/>'
        f'<g stroke="{GOLD}"><circle r="68" fill="{WINE}" stroke-width="3"/>'
        f'<g fill="none" stroke-width="1.1">{petals}</g>'
        f'<circle r="36" fill="#5f0915" stroke-width="2.5"/></g>'
        f'<path d="M0-30Q5-5 30 0 5 5 0 30-5 5-30 0-5-5 0-30Z" fill="{GOLD}"/>'
    )


def _index(rank: str) -> str:
    if rank == "T":
        ten = lettering("10", (0, -94), 88, spacing=-0.03)
        return f'<g transform="translate({INDEX_X})scale(.78 1)">{ten}</g>'
    return lettering(rank, (INDEX_X, -96 if rank == "Q" else -94), 88)


def _pip(suit: str, x: int, y: int, size: int) -> str:
    scale = size / 1000
    width = scale if suit == "c" else scale * 1.12
    return f'<use href="#{suit}" transform="translate({x} {y})scale({width:.4f} {scale:g})"/>'


def _court(card: str) -> str:
    """A court figure. Its layers are written in place, since a browser parses each `use` again."""
    source = _courts()[card]
    for theirs, ours in {"red": RED, "#44F": BLUE, "#FC4": GOLD}.items():
        source = source.replace(f'"{theirs}"', f'"{ours}"')
    symbols = {found["id"]: found for found in re.finditer(_SYMBOL, source)}
    layers = re.findall(r'<use width="164.8"[^>]*href="#([^"]+)"', source)
    figure = "".join(symbols[layer]["contents"] for layer in layers)
    ornaments = "".join(
        symbol[0] for name, symbol in symbols.items() if f'href="#{name}"' in figure
    )
    return (
        f'<g fill="{BLACK}">{ornaments}<clipPath id="frame"><path d="{COURT_FRAME}"/></clipPath>'
        f'<g clip-path="url(#frame)"><g id="figure{card}" transform="{INTO_FRAME}">{figure}</g>'
        f'<use href="#figure{card}" transform="rotate(180)"/></g>'
        f'<path d="{COURT_FRAME}" fill="none" stroke="{BLUE}" stroke-width="1.5"/></g>'
    )


def _suit_outline(suit: str) -> str:
    pattern = r'viewBox="-600 -600 1200 1200"[^>]*><path[^>]* d="([^"]+)"'
    return str(re.findall(pattern, _courts()[f"K{suit}"])[0])


@cache
def _courts() -> dict[str, str]:
    return {name[:2]: svg.decode() for name, svg in npm.run_script("courts", {}).items()}


def _data_url(drawing: str) -> str:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-120 -168 240 336">{drawing}</svg>'
    return "data:image/svg+xml," + quote(svg.replace('"', "'"), safe=" '=:/,()<>")
