"""Text as outlines."""

from functools import cache

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from sitebuild.project import font_path

PLAIN = ("Barlow Semi Condensed", 700)
LIGHT = ("Barlow Semi Condensed", 600)
DISPLAY = ("Cinzel", 700)


def lettering(
    text: str,
    at: tuple[float, float],
    size: float,
    *,
    face: tuple[str, int] = PLAIN,
    spacing: float = 0,
) -> str:
    """A path for `text` with the middle of its baseline `at`. `spacing` is in ems."""
    font = _font(face)
    glyphs, em = font.getGlyphSet(), font["head"].unitsPerEm
    pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
    advance = 0
    for character in text:
        glyph = glyphs[font.getBestCmap()[ord(character)]]
        glyph.draw(TransformPen(pen, (1, 0, 0, -1, advance, 0)))
        advance += glyph.width + spacing * em
    scale = size / em
    left = at[0] - (advance - spacing * em) * scale / 2
    return (
        f'<path transform="translate({left:.1f} {at[1]:g})scale({scale:.4f})" '
        f'd="{pen.getCommands()}"/>'
    )


@cache
def _font(face: tuple[str, int]) -> TTFont:
    return TTFont(font_path(*face, "woff"))
