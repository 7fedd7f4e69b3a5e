"""Shipped as `sitecustomize`, which Python imports as it starts.

Defining a dataclass compiles its methods from text, which is slow in WebAssembly. The archives
hold the code for each text that the build saw; any other is compiled as usual.
"""

import gc

import _archive_importer  # type: ignore[import-not-found]

# Starting makes about this many objects and keeps them all, so to look for garbage wastes time.
gc.set_threshold(40_000)
_archive_importer.add("stdlib")

import dataclasses  # noqa: E402 - it is in that archive

compiled_late: list[str] = []


def _exec(source: str, *namespaces: dict[str, object]) -> None:
    code = _archive_importer.dataclass_methods.get(source)
    if code is None:
        compiled_late.append(source)
    exec(code or source, *namespaces)  # noqa: S102 - as dataclasses itself does


vars(dataclasses)["exec"] = _exec
