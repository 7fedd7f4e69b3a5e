"""Every Python module that the browser could be given, compiled by Pyodide."""

import importlib.util
import io
import json
import marshal
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sitebuild import npm
from sitebuild.project import BUILDER, NODE_MODULES, PACKAGE, BuildError, Files, read_tree

PYPI_PACKAGES = ("htpy", "markupsafe", "segno", "tomlkit")
NOT_FOR_THE_BROWSER = ("cli/", "__main__.py")
# The browser gets the games ready made, and so needs no TOML parser to deal them.
BUILT_IN_GAMES = "rules/built_in.py"
# Python imports these before it can read a shelf.
NEVER_SHELVED = ("_shelves.", "encodings/", "sitecustomize.", "types.")
PYC_HEADER_SIZE = 16


@dataclass(frozen=True)
class Module:
    """`eager` imports happen as it loads; `deferred` ones in a function or a try statement.

    A `frozen` module is built into the interpreter, so it matters only for what it imports.
    """

    path: str
    bytecode: bytes
    eager: tuple[str, ...]
    deferred: tuple[str, ...]
    frozen: bool = False


def compile_everything(pyscript: Files, game: Files) -> dict[str, Module]:
    """The standard library, our dependencies and the `game`'s sources, by module name."""
    stdlib = _compile((NODE_MODULES / "pyodide" / "python_stdlib.zip").read_bytes(), {})
    # Pyodide starts three times faster on the library that it has just compiled.
    speed_up = _as_library(stdlib.values())
    dependencies = pyscript | {
        "pyodide/_package_loader.py": _inside("package_loader.py"),
        # Unusable in a browser, but segno's XML escaping imports it, and with it email and http.
        "urllib/request.py": b"",
        "sitecustomize.py": _inside("sitecustomize.py"),
        "_shelves.py": _inside("shelves.py"),
    }
    for name in PYPI_PACKAGES:
        dependencies |= _prefixed(name, read_tree(_installed(name), "**/*.py"))
    return stdlib | _compile(_zip(dependencies), speed_up) | _compile(_zip(game), speed_up)


def game_sources() -> Files:
    sources = read_tree(PACKAGE, "**/*.py")
    wanted = {name: sources[name] for name in sources if not name.startswith(NOT_FOR_THE_BROWSER)}
    if BUILT_IN_GAMES in wanted:
        built_in = importlib.import_module("pannine.rules.built_in")
        wanted[BUILT_IN_GAMES] = built_in.compiled_source().encode()
    return _prefixed("pannine", wanted)


def rehearse(modules: Mapping[str, Module], names: Iterable[str]) -> Files:
    """Imports `names` in Pyodide, to make the file that inside/sitecustomize.py reads."""
    inputs = {"main.py": _inside("rehearsal.py"), "modules.txt": " ".join(sorted(names)).encode()}
    return npm.run_script("pyodide", inputs | _as_library(modules.values()))


def shelve(name: str, files: Files) -> Files:
    """The same compiled modules, gathered into one file for inside/shelves.py to read."""
    loose = {path: code for path, code in files.items() if path.startswith(NEVER_SHELVED)}
    shelf = {
        module_name(path): (path.endswith("/__init__.pyc"), files[path][PYC_HEADER_SIZE:])
        for path in sorted(files.keys() - loose.keys())
    }
    # Version 2 is the last whose bytes do not depend on which objects happen to be shared.
    return loose | {f"shelves/{name}": marshal.dumps(shelf, 2)}


def module_name(path: str) -> str:
    """`a.b`, from `a/b.py` or `a/b/__init__.pyc`."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _as_library(modules: Iterable[Module]) -> Files:
    return {"stdlib.zip": _zip({module.path: module.bytecode for module in modules})}


def _inside(name: str) -> bytes:
    return (BUILDER / "inside" / name).read_bytes()


def _compile(sources: bytes, extras: Files) -> dict[str, Module]:
    inputs = {"sources.zip": sources, "main.py": _inside("compiler.py")}
    output = npm.run_script("pyodide", inputs | extras)
    return {
        module_name(path): Module(
            f"{path}c",
            output[f"{path}c"],
            tuple(found["eager"]),
            tuple(found["deferred"]),
            found["frozen"],
        )
        for path, found in json.loads(output["imports.json"]).items()
    }


def _installed(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise BuildError(f"Install {package}: pip install -r requirements/site.txt")
    return Path(spec.origin).parent


def _prefixed(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": contents for name, contents in files.items()}


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), contents)
    return buffer.getvalue()
