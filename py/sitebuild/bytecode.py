"""Every Python module that the browser could be given, compiled by Pyodide."""

import importlib.util
import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sitebuild import npm, ready_made
from sitebuild.project import BUILDER, NODE_MODULES, PACKAGE, BuildError, Files, read_tree
from sitebuild.stand_ins import STAND_INS

PYPI_PACKAGES = ("htpy", "markupsafe", "segno", "tomli", "tomlkit")
NOT_FOR_THE_BROWSER = ("cli/", "__main__.py")
# Python imports these before it can read an archive of modules.
NEVER_ARCHIVED = ("_archive_importer.", "encodings/", "sitecustomize.", "types.")


@dataclass(frozen=True)
class Module:
    """A compiled module, with what it imports as it loads (`eager`) or later (`deferred`).

    A `frozen` module is built into the interpreter, so it matters only for what it imports.
    """

    path: str
    bytecode: bytes
    eager: tuple[str, ...]
    deferred: tuple[str, ...]
    frozen: bool = False


def compile_everything(pyscript: Files, game: Files) -> dict[str, Module]:
    """The standard library, our dependencies and the `game`'s sources, by module name."""
    stdlib = _standard_library()
    dependencies = pyscript | {
        **{path: source.encode() for path, source in STAND_INS.items()},
        "sitecustomize.py": _inside("sitecustomize.py"),
        "_archive_importer.py": _inside("archive_importer.py"),
    }
    for name in PYPI_PACKAGES:
        dependencies |= _prefixed(name, read_tree(_installed(name), "**/*.py"))
    return (
        stdlib | _compile(_zip(dependencies), _quick_start()) | _compile(_zip(game), _quick_start())
    )


def game_sources() -> Files:
    sources = read_tree(PACKAGE, "**/*.py")
    wanted = {name: sources[name] for name in sources if not name.startswith(NOT_FOR_THE_BROWSER)}
    return _prefixed("pannine", wanted | ready_made.replacements())


def archive(name: str, files: Files) -> Files:
    """The same compiled modules, gathered into one file for inside/archive_importer.py to read."""
    loose = {path: code for path, code in files.items() if path.startswith(NEVER_ARCHIVED)}
    inputs = {
        "main.py": _inside("archiver.py"),
        "modules.zip": _zip({path: files[path] for path in files.keys() - loose.keys()}),
    }
    archived = npm.run_script("pyodide", inputs | _quick_start())["modules"]
    return loose | {f"{name}.modules": archived}


def module_name(path: str) -> str:
    """The dotted name of a module's path: `a.b` for `a/b.py` or `a/b/__init__.pyc`."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


@cache
def _standard_library() -> dict[str, Module]:
    return _compile((NODE_MODULES / "pyodide" / "python_stdlib.zip").read_bytes(), {})


@cache
def _quick_start() -> Files:
    """The compiled library, as an input on which Pyodide starts three times faster."""
    modules = _standard_library().values()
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
