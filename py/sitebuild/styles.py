"""The one stylesheet, and the fonts that it names."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sitebuild import npm
from sitebuild.assets import Asset
from sitebuild.project import STATIC, font_path, read_tree


class Font(NamedTuple):
    family: str
    weight: int
    letters: str = "latin"


_TEXT_WEIGHTS = (400, 600, 700)
COMMON_FONTS = (
    *(Font("Barlow Semi Condensed", weight) for weight in _TEXT_WEIGHTS),
    Font("Cinzel", 700),
)
# A browser fetches a font only for a page that uses it. Chinese is set in the system's fonts.
FONTS = (
    *COMMON_FONTS,
    *(Font("Barlow Semi Condensed", weight, "vietnamese") for weight in _TEXT_WEIGHTS),
    Font("Playfair Display SC", 700),
    Font("Playfair Display SC", 700, "vietnamese"),
)


def font_assets(fonts: Iterable[Font]) -> list[Asset]:
    paths = (font_path(family, weight, "woff2", letters) for family, weight, letters in fonts)
    return [Asset(path.name, path.read_bytes(), "font/woff2") for path in paths]


def stylesheet(font_url: Callable[[Asset], str]) -> bytes:
    faces = "".join(
        f'@font-face{{font-family:"{font.family}";font-weight:{font.weight};font-display:swap;'
        f'unicode-range:{_code_points(font)};src:url({font_url(asset)}) format("woff2")}}\n'
        for font, asset in zip(FONTS, font_assets(FONTS), strict=True)
    )
    rules = b"\n".join(read_tree(STATIC / "css", "*.css").values())
    return faces.encode() + npm.run_script("styles", {"site.css": rules})["site.css"]


def _code_points(font: Font) -> str:
    package = font_path(font.family, font.weight, "woff2").parents[1]
    return str(json.loads((package / "unicode.json").read_bytes())[font.letters])
