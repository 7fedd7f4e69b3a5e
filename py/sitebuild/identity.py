"""How the site presents itself: icons, the web app manifest and the card that chat apps show."""

import json
from dataclasses import dataclass
from urllib.parse import urlsplit

import htpy

from sitebuild import npm
from sitebuild.art import emblem
from sitebuild.assets import Asset
from sitebuild.project import BuildError

NAME = "Pan Nine"
MANIFEST = "manifest.webmanifest"
APPLE_ICON_SIZE = 180
APP_ICON_SIZES = (192, 512)


@dataclass(frozen=True)
class Identity:
    icon: Asset
    pictures: list[Asset]
    manifest: bytes
    head: htpy.Node


def describe(title: str, description: str, address: str) -> Identity:
    """The site's icons, manifest and preview tags. `address` is its URL, or empty if unknown."""
    if address and urlsplit(address).scheme not in {"http", "https"}:
        raise BuildError(f"URL must start with https:// or http://, not {address!r}.")
    base = f"{address.rstrip('/')}/" if address else ""
    drawings = {
        f"icon-{size}.svg": emblem.icon(size) for size in (APPLE_ICON_SIZE, *APP_ICON_SIZES)
    }
    drawings["preview.svg"] = emblem.preview_card()
    rendered = npm.run_script("rasterise", {name: svg.encode() for name, svg in drawings.items()})
    pictures = {name: Asset(name, png, "image/png") for name, png in rendered.items()}
    preview = pictures["preview.png"]
    favicon = Asset("icon.svg", emblem.favicon().encode(), "image/svg+xml")
    manifest = {
        "name": NAME,
        "short_name": NAME,
        "description": description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": emblem.NIGHT,
        "theme_color": emblem.NIGHT,
        "categories": ["games", "education"],
        "icons": [
            {
                "src": pictures[f"icon-{size}.png"].path,
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in APP_ICON_SIZES
            for purpose in ("any", "maskable")
        ],
    }
    open_graph = {
        "type": "website",
        "site_name": NAME,
        "title": title,
        "description": description,
        "image": base + preview.path,
        "image:width": str(emblem.PREVIEW_WIDTH),
        "image:height": str(emblem.PREVIEW_HEIGHT),
        "image:alt": f"{NAME} in gold on green felt, beside a hand of three cards",
    }
    head = [
        htpy.link(rel="manifest", href=MANIFEST),
        htpy.link(rel="apple-touch-icon", href=pictures[f"icon-{APPLE_ICON_SIZE}.png"].path),
        *(htpy.meta(property=f"og:{key}", content=value) for key, value in open_graph.items()),
        htpy.meta(name="twitter:card", content="summary_large_image"),
    ]
    return Identity(favicon, list(pictures.values()), json.dumps(manifest, indent=1).encode(), head)
