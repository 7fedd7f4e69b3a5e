"""Imports the modules in /in/modules.txt, and keeps what sitecustomize compiled meanwhile."""

import contextlib
import importlib
import importlib.util
import marshal
import sys
from pathlib import Path

for name in Path("/in/modules.txt").read_text().split():
    # One that needs a real page merely goes without the head start.
    with contextlib.suppress(Exception):
        importlib.import_module(name)

source = f"CODE = {marshal.dumps(sys.modules['sitecustomize'].compiled)!r}"
header = importlib.util.MAGIC_NUMBER + bytes(12)
Path("/out/_rehearsed.pyc").write_bytes(
    header + marshal.dumps(compile(source, "_rehearsed", "exec"))
)
