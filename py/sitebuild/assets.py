"""The files that the boot script fetches, named by their contents."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from pannine.rules.language import translatable
from sitebuild import bundles, bytecode, npm
from sitebuild.archive import compress, tar
from sitebuild.art import cards
from sitebuild.cache import cached
from sitebuild.project import NODE_MODULES, Files

JAVASCRIPT = "text/javascript"
ARCHIVE = "application/x-tar"
BUILT_IN_UNDER_OTHER_NAMES = {"importlib._bootstrap", "importlib._bootstrap_external"}


@dataclass(frozen=True)
class Asset:
    """A file of the site. `label` names it in an error, and `details` go to the boot script."""

    name: str
    contents: bytes
    type: str
    label: str = ""
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def path(self) -> str:
        stem, _, suffix = self.name.rpartition(".")
        return f"assets/{stem}.{hashlib.sha256(self.contents).hexdigest()[:12]}.{suffix}"


def runtime_assets(scripts: Files, game: Files) -> dict[str, Asset]:
    """Pyodide, PyScript, the cards and all the Python, by the names that static/js uses."""
    pyodide = NODE_MODULES / "pyodide"
    lock = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    trimmed = npm.run_script("runtime", {})
    wasm = npm.run_script("relays", trimmed)["pyodide.asm.wasm"]
    emscripten = trimmed["pyodide.asm.js"]
    # Some hosts do not know .mjs, and we ship no source maps.
    loader = (pyodide / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    return {
        "wasm": Asset(
            "pyodide.asm.wasm", wasm, "application/wasm", translatable("The Python runtime")
        ),
        "pyodide": Asset(
            "pyodide.js", loader, JAVASCRIPT, translatable("The Python loader"), {"lock": lock}
        ),
        "emscripten": Asset(
            "pyodide.asm.js", emscripten, JAVASCRIPT, translatable("The Python loader")
        ),
        "pyscript": Asset("pyscript.core.js", scripts["pyscript.js"], JAVASCRIPT, "PyScript"),
        "interpreter": Asset("interpreter.js", scripts["interpreter.js"], JAVASCRIPT, "PyScript"),
        "worker": Asset(
            "worker.js", scripts["worker.js"], JAVASCRIPT, translatable("The Lab's worker")
        ),
        "cards": Asset("cards.css", cards.stylesheet(), "text/css", translatable("The card art")),
        **_python_archives(scripts, game),
    }


def translated_page(code: str, **parts: object) -> Asset:
    """What takes the English page's place before the first paint."""
    contents = json.dumps(parts, ensure_ascii=False).encode()
    return Asset(f"page-{code}.json", contents, "application/json", translatable("The translation"))


def translated_messages(code: str, compiled_catalogue: bytes) -> Asset:
    """One language's compiled catalogue, which pannine.web.browser.language reads."""
    return _pack(
        f"messages-{code}", {"messages.mo": compiled_catalogue}, translatable("The translation")
    )


def translated_lab(code: str, compiled_catalogue: bytes) -> Asset:
    """A bundle that holds the Lab's messages in one language."""
    name, files = f"lab-{code}", {"lab.mo": compiled_catalogue}
    return _pack(name, files, translatable("The translation"), needs=[f"bundle/{name}"])


def gzipped(data: bytes) -> bytes:
    return cached("gzip", {"data": data}, lambda: {"data": compress(data)})["data"]


def _python_archives(scripts: Files, game: Files) -> dict[str, Asset]:
    pyscript = {name: code for name, code in scripts.items() if name.startswith("pyscript/")}
    modules = bytecode.compile_everything(pyscript, game)
    plan = bundles.plan(modules)

    def files(names: set[str]) -> Files:
        wanted = (modules[name] for name in names - BUILT_IN_UNDER_OTHER_NAMES)
        return {module.path: module.bytecode for module in wanted if not module.frozen}

    library = bytecode.archive("stdlib", files(plan.stdlib))
    ours = bytecode.archive("game", files(plan.game))
    return {
        "stdlib": _pack("stdlib", library, translatable("The Python library")),
        "game": _pack("game", ours, translatable("The game's code")),
        **{
            f"bundle/{name}": _pack(
                name,
                files(members),
                translatable("This part of the game"),
                needs=[f"bundle/{other}" for other in plan.needs[name]],
            )
            for name, members in plan.bundles.items()
        },
    }


def _pack(name: str, files: Files, label: str, **details: list[str]) -> Asset:
    """A .tar.gz, under a name that no server takes for a Content-Encoding."""
    return Asset(f"{name}.pack", gzipped(tar(files)), ARCHIVE, label, {"gzipped": True, **details})
