"""Shipped as `sitecustomize`, which Python imports as it starts.

Defining a dataclass compiles its methods from text, which is slow in WebAssembly. The build
rehearses the start and ships the code for each text that it saw; any other is compiled as usual.
"""

import _shelves  # type: ignore[import-not-found]  # noqa: F401 - the imports below need it

# isort: split
import dataclasses
import marshal
from types import CodeType
from typing import Any

try:
    from _rehearsed import CODE  # type: ignore[import-not-found]
except ImportError:
    CODE = marshal.dumps({})

compiled: dict[str, CodeType] = marshal.loads(CODE)  # noqa: S302 - the build wrote it


def _exec(source: str, *namespaces: dict[str, Any]) -> None:
    if source not in compiled:
        compiled[source] = compile(source, "<string>", "exec", dont_inherit=True)
    exec(compiled[source], *namespaces)  # noqa: S102 - as dataclasses itself does


vars(dataclasses)["exec"] = _exec
