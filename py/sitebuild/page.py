"""Fills in index.html, for a web server or as the single file."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import htpy
from markupsafe import Markup

from sitebuild import styles, template
from sitebuild.assets import JAVASCRIPT, Asset, gzipped, translated_page
from sitebuild.languages import NAMES
from sitebuild.project import BuildError

SINGLE_FILE = "pannine-offline.html"
NOTICES = "licences.txt"
EMBEDDED_INTERPRETER = "./interpreter.js"
ENTRY_POINT = (
    "import pannine.web.browser.language; from pannine.web.main import start; await start()"
)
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
class Translation:
    """The page in another language, and the messages that its scripts show."""

    page: str
    messages: Mapping[str, str]


@dataclass(frozen=True)
class IndexPage:
    """index.html with its views filled in, and what both of its forms are made from."""

    english: str
    translations: Mapping[str, Translation]
    runtime: Mapping[str, Asset]
    boot: Asset
    icon: Asset

    def hosted_assets(self) -> dict[str, Asset]:
        """What the boot script fetches, by the names that it uses."""
        return {**self.runtime, **self._translated(self._as_hosted)}

    def hosted(self, stylesheet: Asset, extra_head: htpy.Node, *, build: str | None) -> str:
        """index.html for a web server. `build` ties it to its service worker, if it has one."""
        listing = {name: _entry(asset, asset.path) for name, asset in self.hosted_assets().items()}
        offline = {"serviceWorker": "sw.js", "build": build} if build else {}
        head = [
            _data_block({"listing": listing, **offline}),
            # Ahead of the stylesheet, so that compiling begins before any layout. The runtime has
            # no preload hint, which would also fetch it for an embed that nobody has pressed.
            htpy.script(src=self.boot.path),
            # A font that comes after the first paint has the whole felt drawn again.
            *(
                htpy.link({"as": "font"}, rel="preload", href=font.path, crossorigin=True)
                for font in styles.font_assets(styles.COMMON_FONTS)
            ),
            htpy.link(rel="stylesheet", href=stylesheet.path),
            htpy.link(rel="icon", type=self.icon.type, href=self.icon.path),
            htpy.noscript[htpy.link(rel="stylesheet", href=self.runtime["cards"].path)],
            extra_head,
        ]
        return _with_head(self._as_hosted(self.english), head)

    def single_file(self, notices: bytes) -> str:
        assets = {
            **self.runtime,
            **self._translated(_as_single_file),
            "licences": Asset(NOTICES, notices, "text/plain;charset=utf-8"),
        }
        listing = {name: _embedded(name, asset) for name, asset in assets.items()}
        css = styles.stylesheet(lambda font: _data_url(font.type, font.contents))
        head = [
            htpy.style[_verbatim(css.decode())],
            htpy.link(rel="icon", href=_data_url(self.icon.type, self.icon.contents)),
            _data_block({"listing": listing, "interpreter": EMBEDDED_INTERPRETER}),
            htpy.script[_verbatim(self.boot.contents.decode())],
        ]
        return _with_head(_as_single_file(self.english), head)

    def _as_hosted(self, page: str) -> str:
        return _with_python(page, f"./{self.runtime['interpreter'].path}")

    def _translated(self, form: Callable[[str], str]) -> dict[str, Asset]:
        return {
            f"page/{code}": translated_page(
                code,
                title=template.title(translation.page),
                body=template.body(form(translation.page)),
                messages=translation.messages,
            )
            for code, translation in self.translations.items()
        }


def _as_single_file(page: str) -> str:
    return _with_python(template.without(page, "hosted-only"), EMBEDDED_INTERPRETER)


def _with_python(page: str, interpreter: str) -> str:
    config = json.dumps({"interpreter": interpreter, "plugins": PLUGINS_OFF})
    program = htpy.fragment[
        htpy.script(type="py", config=config)[ENTRY_POINT],
        # Without this PyScript fetches the plugins anyway, for MicroPython.
        htpy.mpy_config(hidden=True)[json.dumps({"plugins": PLUGINS_OFF})],
    ]
    return template.fill(page, "python", program)


def _with_head(page: str, head: htpy.Node) -> str:
    noscript = htpy.noscript[htpy.style[_verbatim(template.markup("noscript.css"))]]
    return template.fill(page, "head", htpy.fragment[head, noscript])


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
    text = json.dumps({**data, "languages": list(NAMES)}, separators=(",", ":"))
    return htpy.script("#site-files", type="application/json")[_verbatim(text)]


def _verbatim(text: str) -> Markup:
    if re.search(r"</(script|style)", text, re.IGNORECASE):
        raise BuildError("Text to be put in the page would close its <script> or <style> early.")
    return Markup(text)  # noqa: S704 - our own files
