"""Shipped as `_shelves`: imports the start-up modules from a few files instead of one file each.

Every look at Pyodide's file system is a call into JavaScript, and an ordinary import makes several.
A module that is on no shelf is found in the usual way.
"""

# pathlib is itself on a shelf, and the build wrote all that is run here.
# ruff: noqa: PTH112, PTH123, PTH208, S102, S302

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from types import ModuleType

_LIBRARY = __file__.rpartition("/")[0]
_FOLDER = f"{_LIBRARY}/shelves"


class Shelves:
    """Finds and loads modules, from the files that `bytecode.shelve` writes."""

    def __init__(self) -> None:
        self._modules: dict[str, tuple[bool, bytes]] = {}
        for name in os.listdir(_FOLDER):
            with open(f"{_FOLDER}/{name}", "rb") as shelf:
                self._modules |= marshal.loads(shelf.read())

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        is_package, _ = self._modules[name]
        if is_package:
            # Its on-demand parts arrive later, as ordinary files.
            spec.submodule_search_locations = [f"{_LIBRARY}/{name.replace('.', '/')}"]
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python's default will do."""

    def exec_module(self, module: ModuleType) -> None:
        _, code = self._modules[module.__name__]
        exec(marshal.loads(code), vars(module))


# The build's rehearsal has no shelves.
if os.path.isdir(_FOLDER):
    sys.meta_path.insert(0, Shelves())
