"""Runs inside Pyodide: gathers the bytecode in /in/modules.zip into one file for the importer.

It also imports each module, to record the methods that its dataclasses and named tuples generate,
and the compiled form of its regular expressions.
"""

import _sre  # type: ignore[import-not-found]
import collections
import contextlib
import dataclasses
import importlib
import marshal
import re
import sys
import zipfile
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from compression import zstd  # type: ignore[import-not-found]

PYC_HEADER_SIZE = 16
LEVEL = 19

modules = {}
methods: dict[str, CodeType] = {}


def record(mode: str, source: str, *namespaces: dict[str, Any]) -> object:
    methods[source] = compile(source, "<string>", mode, dont_inherit=True)
    return eval(methods[source], *namespaces)  # noqa: S307 - as the two libraries themselves do


def compiled_pattern(pattern: str | bytes, flags: int) -> tuple[object, ...]:
    """The arguments from which `_sre.compile` makes this regular expression."""
    real, vars(_sre)["compile"] = _sre.compile, lambda *arguments: arguments
    text, all_flags, code, *groups = vars(re)["_compiler"].compile(pattern, flags)
    vars(_sre)["compile"] = real
    return text, int(all_flags), list(map(int, code)), *groups


with zipfile.ZipFile("/in/modules.zip") as compiled:
    for path in compiled.namelist():
        name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        code = marshal.loads(compiled.read(path)[PYC_HEADER_SIZE:])  # noqa: S302 - the build's own
        modules[name] = (path.endswith("/__init__.pyc"), code)

# Those that Pyodide made as it started belong with the library, and not with the game as well.
if "_pyodide" not in modules:
    re.purge()
vars(dataclasses)["exec"] = partial(record, "exec")
vars(collections)["eval"] = partial(record, "eval")
sys.path.append("/in/modules.zip")
# Our modules name these as they load, but use them only later. Node has no page to give them.
sys.modules["pyscript"] = page = ModuleType("pyscript")
vars(page).update(document=None, ffi=None, window=None)
for name, (_, code) in modules.items():
    # One that needs a real page merely goes without the head start.
    with contextlib.suppress(Exception):
        if name not in sys.modules:
            importlib.import_module(name)
        elif "dataclass" in code.co_names and not name.startswith(("pannine", "dataclasses")):
            importlib.reload(sys.modules[name])

# Pyodide made the library's named tuples as it started, before they could be recorded.
for made in tuple.__subclasses__():
    if "_field_defaults" in vars(made) and made.__module__ in modules:
        collections.namedtuple("Alike", vars(made)["_fields"])

patterns = {
    (pattern, int(flags)): compiled_pattern(pattern, flags)
    for _, pattern, flags in vars(re)["_cache"]
}
archive = marshal.dumps((modules, methods, patterns))
Path("/out/modules").write_bytes(zstd.compress(archive, LEVEL))
