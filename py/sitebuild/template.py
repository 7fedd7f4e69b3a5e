"""The markers in index.html, and what goes in their place."""

import html
import re
from collections.abc import Mapping

import htpy

from sitebuild.languages import NAMES
from sitebuild.project import BUILDER, BuildError

MARKUP_SLOTS = ("boot", "language", "offline")


def assemble(source: str) -> str:
    """The page with all of its own words: no source-only parts, and the files of markup/ put in."""
    page = without(source, "source-only")
    for slot in MARKUP_SLOTS:
        page = fill(page, slot, markup(f"{slot}.html"))
    options = (htpy.option(value=code, lang=code)[name] for code, name in NAMES.items())
    return fill(page, "languages", htpy.fragment[options])


def with_views(page: str, views: Mapping[str, object]) -> str:
    """The page with each <!--view:NAME--> filled."""

    def view(marker: re.Match[str]) -> str:
        if marker[1] not in views:
            raise BuildError(f"index.html has {marker[0]}, but prerender has no such fragment.")
        return str(views[marker[1]])

    return re.sub(r"<!--view:([\w-]+)-->", view, page)


def fill(page: str, slot: str, contents: object) -> str:
    marker = f"<!--build:{slot}-->"
    if page.count(marker) != 1:
        raise BuildError(f"index.html must have {marker} exactly once.")
    return page.replace(marker, str(contents))


def without(page: str, part: str) -> str:
    return re.sub(f"<!--{part}-->.*?<!--/{part}-->", "", page, flags=re.DOTALL)


def markup(name: str) -> str:
    return (BUILDER / "markup" / name).read_text(encoding="utf-8")


def title(page: str) -> str:
    return html.unescape(_part(page, r"<title>(.*?)</title>", "a <title>"))


def description(page: str) -> str:
    pattern = r'<meta\s+name="description"\s+content="(.*?)"'
    return " ".join(html.unescape(_part(page, pattern, 'a <meta name="description">')).split())


def body(page: str) -> str:
    return _part(page, r"<body[^>]*>(.*)</body>", "a <body>")


def _part(page: str, pattern: str, name: str) -> str:
    found = re.search(pattern, page, re.DOTALL)
    if not found:
        raise BuildError(f"index.html needs {name}.")
    return found[1]
