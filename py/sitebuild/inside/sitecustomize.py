"""Shipped as `sitecustomize`, which Python imports as it starts.

Defining a dataclass or a named tuple compiles its methods from text, which is slow in WebAssembly.
So is compiling a regular expression. The archives hold the result for each text that the build saw,
and any other is compiled as usual.
"""

# The library would evaluate the same texts.
# ruff: noqa: S102, S307

import _sre  # type: ignore[import-not-found]
import gc
from types import CodeType

import _archive_importer  # type: ignore[import-not-found]

# An archive's modules make fewer objects than this and keep them all, so none is looked over.
gc.set_threshold(40_000)
_archive_importer.add("stdlib")

import collections  # noqa: E402 - it is in that archive

compiled_late: list[str] = []


def _compiled(source: str) -> CodeType | str:
    code = _archive_importer.generated_methods.get(source)
    if code is None:
        compiled_late.append(source)
    return code or source


vars(collections)["eval"] = lambda source, *scopes: eval(_compiled(source), *scopes)

import re  # noqa: E402 - it is in that archive

_compile_pattern = vars(re)["_compiler"].compile


def _pattern(pattern: object, flags: int = 0) -> object:
    arguments = _archive_importer.compiled_patterns.get((pattern, flags))
    return _sre.compile(*arguments) if arguments else _compile_pattern(pattern, flags)


vars(re)["_compiler"].compile = _pattern

import dataclasses  # noqa: E402 - what it imports defines named tuples

vars(dataclasses)["exec"] = lambda source, *scopes: exec(_compiled(source), *scopes)
