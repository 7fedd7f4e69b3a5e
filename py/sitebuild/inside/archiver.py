"""Runs inside Pyodide: gathers the bytecode in /in/modules.zip into one file for the importer.

It also imports each module, to record the methods that its dataclasses and named tuples generate.
"""

import collections
import contextlib
import dataclasses
import importlib
import marshal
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


with zipfile.ZipFile("/in/modules.zip") as compiled:
    for path in compiled.namelist():
        name = path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        code = marshal.loads(compiled.read(path)[PYC_HEADER_SIZE:])  # noqa: S302 - the build's own
        modules[name] = (path.endswith("/__init__.pyc"), code)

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

Path("/out/modules").write_bytes(zstd.compress(marshal.dumps((modules, methods)), LEVEL))
