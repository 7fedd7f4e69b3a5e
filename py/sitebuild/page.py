"""Fills in index.html, for a web server or as the single file."""

import base64
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import htpy
from markupsafe import Markup

from sitebuild import styles
from sitebuild.assets import JAVASCRIPT, Asset, gzipped
from sitebuild.project import BUILDER, BuildError

SINGLE_FILE = "pannine-offline.html"
NOTICES = "licences.txt"
ENTRY_POINT = "from pannine.web.main import start; await start()"
PLUGINS_OFF = [
    "!codemirror",
    "!deprecations-manager",
    "!donkey",
    "!error",
    "!py-editor",
    "!py-game",
    "!py-terminal",
]


@dataclass(frozen=True)
class Page:
    """index.html with its views filled in, and what both of its forms are made from."""

    template: str
    runtime: Mapping[str, Asset]
    boot: Asset
    icon: Asset

    def hosted(self, stylesheet: Asset, extra_head: htpy.Node, *, build: str | None) -> str:
        """`build` ties the page to its service worker; without it there is none."""
        listing = {name: _entry(asset, asset.path) for name, asset in self.runtime.items()}
        offline = {"serviceWorker": "sw.js", "build": build} if build else {}
        head = [
            _data_block({"listing": listing, **offline}),
            # Ahead of the stylesheet, so that the runtime is asked for before any layout.
            htpy.script(src=self.boot.path),
            # A font that comes after the first paint has the whole felt drawn again.
            *(
                htpy.link({"as": "font"}, rel="preload", href=font.path, crossorigin=True)
                for font in styles.font_assets()
            ),
            htpy.link(rel="stylesheet", href=stylesheet.path),
            htpy.link(rel="icon", type=self.icon.type, href=self.icon.path),
            htpy.noscript[htpy.link(rel="stylesheet", href=self.runtime["cards"].path)],
            extra_head,
        ]
        download = htpy.a(href=SINGLE_FILE, download=SINGLE_FILE)["Download as one file"]
        links = [download, htpy.a(href=NOTICES, target="_blank")["Licences"]]
        return self._fill(head, links, f"./{self.runtime['interpreter'].path}")

    def single_file(self, notices: bytes) -> str:
        listing = {name: _embedded(name, asset) for name, asset in self.runtime.items()}
        css = styles.stylesheet(lambda font: _data_url(font.type, font.contents))
        head = [
            htpy.style[_verbatim(css.decode())],
            htpy.link(rel="icon", href=_data_url(self.icon.type, self.icon.contents)),
        ]
        licences = _data_url("text/plain;charset=utf-8", notices)
        links = [htpy.a(href=licences, download=NOTICES)["Licences"]]
        page = self._fill(head, links, "./interpreter.js")
        # Last, so that the table paints before the browser has read these megabytes.
        payload = htpy.fragment[
            _data_block({"listing": listing}), htpy.script[_verbatim(self.boot.contents.decode())]
        ]
        return _replace(page, "</body>", f"{payload}</body>")

    def _fill(self, head: htpy.Node, links: htpy.Node, interpreter: str) -> str:
        config = json.dumps({"interpreter": interpreter, "plugins": PLUGINS_OFF})
        slots: dict[str, htpy.Node] = {
            "head": [head, htpy.noscript[htpy.style[_markup("noscript.css")]]],
            "boot": [
                _markup("boot.html"),
                htpy.script(type="py", config=config)[ENTRY_POINT],
                # Without this PyScript fetches the plugins anyway, for MicroPython.
                htpy.mpy_config(hidden=True)[json.dumps({"plugins": PLUGINS_OFF})],
            ],
            "offline": htpy.p(".offline-note")[htpy.span(".offline-ready")["Ready offline"], links],
        }
        page = self.template
        for name, contents in slots.items():
            page = _replace(page, f"<!--build:{name}-->", str(htpy.fragment[contents]))
        return page


def with_views(source: str, views: Mapping[str, object]) -> str:
    """The source page without its source-only parts, and with each <!--view:NAME--> filled."""

    def view(marker: re.Match[str]) -> str:
        if marker[1] not in views:
            raise BuildError(f"index.html has {marker[0]}, but prerender has no such fragment.")
        return str(views[marker[1]])

    page = re.sub(r"<!--source-only-->.*?<!--/source-only-->", "", source, flags=re.DOTALL)
    return re.sub(r"<!--view:([\w-]+)-->", view, page)


def title_and_description(page: str) -> tuple[str, str]:
    title = re.search(r"<title>(.*?)</title>", page, re.DOTALL)
    description = re.search(r'<meta\s+name="description"\s+content="(.*?)"', page, re.DOTALL)
    if not (title and description):
        raise BuildError('index.html needs a <title> and a <meta name="description">.')
    return html.unescape(title[1]), " ".join(html.unescape(description[1]).split())


def _entry(asset: Asset, url: str) -> dict[str, Any]:
    size = len(asset.contents)
    return {"url": url, "label": asset.label, "size": size, "type": asset.type, **asset.details}


def _embedded(name: str, asset: Asset) -> dict[str, Any]:
    if name == "worker":
        # A page opened from disk may start a module worker only from a data: URL.
        return _entry(asset, _data_url(JAVASCRIPT, asset.contents))
    data = asset.contents if asset.details.get("gzipped") else gzipped(asset.contents)
    return _entry(asset, _data_url("application/gzip", data)) | {"gzipped": True, "size": len(data)}


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _data_block(data: dict[str, Any]) -> htpy.Element:
    text = json.dumps(data, separators=(",", ":"))
    return htpy.script("#site-files", type="application/json")[_verbatim(text)]


def _markup(name: str) -> Markup:
    return _verbatim((BUILDER / "markup" / name).read_text(encoding="utf-8"))


def _verbatim(text: str) -> Markup:
    if re.search(r"</(script|style)", text, re.IGNORECASE):
        raise BuildError("Text to be put in the page would close its <script> or <style> early.")
    return Markup(text)  # noqa: S704 - our own files


def _replace(page: str, marker: str, contents: str) -> str:
    if page.count(marker) != 1:
        raise BuildError(f"index.html must have {marker} exactly once.")
    return page.replace(marker, contents)
