"""Shipped as `_archive_importer`: imports the start-up modules from two files, not one file each.

Every look at Pyodide's file system is a call into JavaScript, and an ordinary import makes several.
Zstandard also packs the modules tighter than a browser can unpack. Any other module is found in
the usual way.
"""

# pathlib is not shipped, and the build wrote all that is run here.
# ruff: noqa: PTH123, S102, S302

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec
from types import CodeType, ModuleType

from _zstd import ZstdDecompressor  # type: ignore[import-not-found]

_LIBRARY = __file__.rpartition("/")[0]

modules: dict[str, tuple[bool, CodeType]] = {}
generated_methods: dict[str, CodeType] = {}
"""The code that a dataclass or a named tuple would compile, by its source text."""
compiled_patterns: dict[tuple[object, int], tuple[object, ...]] = {}
"""The arguments for `_sre.compile`, by a regular expression's text and flags."""


def add(archive: str) -> None:
    """Makes importable the modules in a file that archiver.py wrote."""
    with open(f"{_LIBRARY}/{archive}.modules", "rb") as file:
        added, methods, patterns = marshal.loads(ZstdDecompressor().decompress(file.read()))
    modules.update(added)
    generated_methods.update(methods)
    compiled_patterns.update(patterns)
    gc.freeze()  # all that Python has made so far lasts as long as it does


class _Importer:
    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in modules:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        is_package, _ = modules[name]
        if is_package:
            # Its on-demand parts arrive later, as ordinary files.
            spec.submodule_search_locations = [f"{_LIBRARY}/{name.replace('.', '/')}"]
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """Leave the module's creation to Python."""

    def exec_module(self, module: ModuleType) -> None:
        _, code = modules[module.__name__]
        exec(code, vars(module))


sys.meta_path.insert(0, _Importer())
