"""Assembles the site."""

import base64
import hashlib
import importlib
import io
import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from gettext import GNUTranslations
from pathlib import Path

from sitebuild import bytecode, identity, notices, npm, styles, template
from sitebuild.assets import JAVASCRIPT, Asset, runtime_assets, translated_lab, translated_messages
from sitebuild.cache import digest
from sitebuild.languages import TRANSLATED, catalogues, extraction, markup, views
from sitebuild.page import NOTICES, SINGLE_FILE, IndexPage, Translation
from sitebuild.project import ROOT, STATIC, BuildError, Files, read_tree, write_tree
from sitebuild.samples import sample_assets

INVENTORY = "pannine-files.txt"
"""Lists the site's files, and so marks a folder as ours to replace."""


@dataclass(frozen=True)
class Sources:
    """The game, as opposed to the platform that it runs on. `catalogues` are .mo files by code."""

    page: str
    views: Mapping[str, object]
    python: Files
    catalogues: Mapping[str, bytes]
    lab_catalogues: Mapping[str, bytes]

    @classmethod
    def from_checkout(cls) -> "Sources":
        return cls(
            page=(ROOT / "index.html").read_text(encoding="utf-8"),
            views=importlib.import_module("pannine.web.prerender").fragments(),
            python=bytecode.game_sources(),
            catalogues={code: catalogues.compiled(code) for code in TRANSLATED},
            lab_catalogues={code: catalogues.compiled(code, for_lab=True) for code in TRANSLATED},
        )


def build(sources: Sources, *, address: str = "", quick: bool = False) -> Files:
    """The site's files. `quick` leaves out the single file and the service worker."""
    npm.install()
    scripts = npm.run_script("bundle", read_tree(STATIC / "js"))
    source = template.assemble(sources.page)
    with ThreadPoolExecutor(max_workers=1) as beside:
        translations = beside.map(partial(_translate, source), sources.catalogues.values())
        runtime = runtime_assets(scripts, sources.python) | sample_assets()
    for code, catalogue in sources.catalogues.items():
        runtime[f"messages/{code}"] = translated_messages(code, catalogue)
        runtime[f"bundle/lab-{code}"] = translated_lab(code, sources.lab_catalogues[code])
    boot = Asset("boot.js", scripts["boot.js"], JAVASCRIPT)
    css = Asset("site.css", styles.stylesheet(lambda font: Path(font.path).name), "text/css")
    face = identity.describe(template.title(source), template.description(source), address)
    page = IndexPage(
        template.with_views(source, sources.views),
        dict(zip(sources.catalogues, translations, strict=True)),
        runtime,
        boot,
        face.icon,
    )

    fonts = styles.font_assets(styles.FONTS)
    assets = [*page.hosted_assets().values(), boot, css, face.icon, *fonts]
    files = {asset.path: asset.contents for asset in assets}
    files |= {identity.MANIFEST: face.manifest, NOTICES: notices.collect()}
    if quick:
        files["index.html"] = page.hosted(css, face.head, build=None).encode()
    else:
        version = digest({**files, "page": page.hosted(css, face.head, build=None).encode()})[:16]
        files["index.html"] = page.hosted(css, face.head, build=version).encode()
        files["sw.js"] = _precache_list(files, version) + scripts["service-worker.js"]
        files[SINGLE_FILE] = page.single_file(files[NOTICES]).encode()
    # Only launchers and chat apps ask for these, so they stay out of the offline copy.
    files |= {picture.path: picture.contents for picture in face.pictures}
    files[INVENTORY] = "".join(f"{name}\n" for name in sorted([*files, INVENTORY])).encode()
    return files


def built_or_fresh() -> Files:
    """The site to test or measure: the folder that PANNINE_SITE names, or else a new build."""
    folder = os.environ.get("PANNINE_SITE")
    if not folder:
        return build(Sources.from_checkout())
    if not Path(folder, INVENTORY).is_file():
        raise BuildError(f"PANNINE_SITE is {folder}, which holds no built site.")
    return read_tree(Path(folder))


def write(files: Files, folder: Path) -> None:
    """Replaces `folder`, which must be absent, empty or an earlier build."""
    folder = folder.resolve()
    if folder.exists() and not _holds_only_a_build(folder):
        raise BuildError(f"{folder} holds files that are not from an earlier build.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft = Path(scratch, "new")
        write_tree(draft, files)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def _translate(source: str, catalogue: bytes) -> Translation:
    gettext = GNUTranslations(io.BytesIO(catalogue)).gettext
    return Translation(
        template.with_views(markup.translate(source, gettext), views.render(catalogue)),
        {str(message): gettext(str(message)) for _, message in extraction.for_scripts()},
    )


def _holds_only_a_build(folder: Path) -> bool:
    inventory = folder / INVENTORY
    ours = inventory.read_text(encoding="utf-8").splitlines() if inventory.is_file() else []
    return folder.is_dir() and all(
        path.is_dir() or path.name == ".DS_Store" or path.relative_to(folder).as_posix() in ours
        for path in folder.rglob("*")
    )


def _precache_list(files: Files, version: str) -> bytes:
    entries = []
    for name, contents in sorted(files.items()):
        sha256 = hashlib.sha256(contents)
        # A file named by its contents needs no revision, and so is never fetched twice.
        revision = None if name.startswith("assets/") else sha256.hexdigest()[:16]
        entry = {"url": name, "revision": revision}
        if name != "index.html":
            entry["integrity"] = f"sha256-{base64.b64encode(sha256.digest()).decode()}"
        entries.append(entry)
    return f'self.BUILD="{version}";self.PRECACHE={json.dumps(entries)};\n'.encode()
