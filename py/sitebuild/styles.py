"""The one stylesheet, and the fonts that it names."""

from collections.abc import Callable

from sitebuild.assets import Asset
from sitebuild.project import STATIC, font_path, read_tree

FONTS = (
    ("Barlow Semi Condensed", 400),
    ("Barlow Semi Condensed", 600),
    ("Barlow Semi Condensed", 700),
    ("Cinzel", 700),
)


def font_assets() -> list[Asset]:
    return [_font(family, weight) for family, weight in FONTS]


def stylesheet(font_url: Callable[[Asset], str]) -> bytes:
    faces = "".join(
        f'@font-face{{font-family:"{family}";font-weight:{weight};font-display:swap;'
        f'src:url({font_url(_font(family, weight))}) format("woff2")}}\n'
        for family, weight in FONTS
    )
    return b"\n".join([faces.encode(), *read_tree(STATIC / "css", "*.css").values()])


def _font(family: str, weight: int) -> Asset:
    path = font_path(family, weight, "woff2")
    return Asset(path.name, path.read_bytes(), "font/woff2")
