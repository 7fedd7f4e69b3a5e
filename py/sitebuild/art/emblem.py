"""The icon, a gold nine on a casino chip, and the picture that goes with a shared link."""

from sitebuild.art import cards
from sitebuild.art.lettering import DISPLAY, LIGHT, lettering

NIGHT = "#07150f"
PREVIEW_WIDTH, PREVIEW_HEIGHT = 1200, 630

_PAINTS = (
    '<defs><radialGradient id="felt" cy=".42" r=".75"><stop stop-color="#14855a"/>'
    '<stop offset="1" stop-color="#053723"/></radialGradient>'
    '<linearGradient id="gold" x2="0" y2="1"><stop stop-color="#fbe9ae"/>'
    '<stop offset="1" stop-color="#d3a03c"/></linearGradient></defs>'
)


def favicon() -> str:
    return _svg("-50 -50 100 100", 64, 64, _chip())


def icon(size: int) -> str:
    """The app's icon: a chip on felt, inside the circle that a launcher's mask leaves."""
    felt = '<rect x="-64" y="-64" width="128" height="128" fill="url(#felt)"/>'
    return _svg("-64 -64 128 128", size, size, felt + _chip())


def preview_card() -> str:
    hand = "".join(
        f'<g transform="translate(910 900)rotate({angle})translate(0 -590)">'
        '<rect x="-126" y="-164" width="246" height="342" rx="18" opacity=".3"/>'
        f'<g clip-path="url(#card)">{cards.face(card)}</g></g>'
        for card, angle in (("4c", -9), ("5d", 0), ("Ks", 9))
    )
    return _svg(
        f"0 0 {PREVIEW_WIDTH} {PREVIEW_HEIGHT}",
        PREVIEW_WIDTH,
        PREVIEW_HEIGHT,
        f'<clipPath id="card"><rect {cards.BOUNDS} rx="14"/></clipPath>'
        '<rect width="100%" height="100%" fill="url(#felt)"/>'
        '<rect x="24" y="24" width="1152" height="582" rx="28" fill="none" stroke="#dcb45a" '
        f'stroke-width="3"/>{hand}<g transform="translate(355 165)scale(1.3)">{_chip()}</g>'
        f'<g fill="url(#gold)">{lettering("Pan Nine", (355, 355), 112, face=DISPLAY)}</g>'
        f'<g fill="#f6f1e1">{lettering("EZ-9 and Pan N9ne", (355, 432), 48, face=LIGHT)}</g>'
        '<g fill="#cfe3d5">'
        f"{lettering('Play money. Exact odds on every card.', (355, 486), 32, face=LIGHT)}</g>",
    )


def _chip() -> str:
    return (
        '<circle r="49" fill="#06301f" stroke="#dcb45a" stroke-width="2"/>'
        '<circle r="43" fill="none" stroke="url(#gold)" stroke-width="11" '
        'stroke-dasharray="14 19.77" stroke-dashoffset="7"/>'
        '<circle r="34" fill="#0d6543" stroke="url(#gold)" stroke-width="2"/>'
        f'<g fill="url(#gold)">{lettering("9", (0, 20), 62, face=DISPLAY)}</g>'
    )


def _svg(view_box: str, width: int, height: int, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" width="{width}" '
        f'height="{height}">{_PAINTS}{body}</svg>'
    )
