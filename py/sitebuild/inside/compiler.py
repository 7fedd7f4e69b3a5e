"""Runs inside Pyodide: compiles /in/sources.zip to /out, and lists what each module imports."""

import ast
import encodings.aliases
import importlib.util
import json
import marshal
import re
import zipfile
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")
NEVER_TRUE = re.compile(r"(\w+\.)?TYPE_CHECKING|__name__ == '__main__'|sys.platform == 'win32'")
CODECS = {
    "utf_8_sig",
    "unicode_escape",
    "raw_unicode_escape",
    *encodings.aliases.aliases.values(),
}


def imports(node: ast.AST, package: str, *, eager: bool = True) -> Iterator[tuple[str, bool]]:
    """Each name that `node` may import, and whether the module cannot load without it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, eager) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{base}.{alias.name}", eager) for alias in node.names)
    elif isinstance(node, ast.If) and NEVER_TRUE.fullmatch(ast.unparse(node.test)):
        for child in node.orelse:
            yield from imports(child, package, eager=eager)
    elif not isinstance(node, ast.expr):
        deferred = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Try)
        for part in ast.iter_child_nodes(node):
            yield from imports(part, package, eager=eager and not deferred)


def codecs_named(tree: ast.AST) -> Iterator[str]:
    """The codec modules that string literals name, as in `text.encode("cp1252")`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = node.value.lower().replace("-", "_")
            if (codec := encodings.aliases.aliases.get(name, name)) in CODECS:
                yield f"encodings.{codec}"


def slim(tree: ast.Module) -> None:
    """Drops docstrings and the annotations of functions, which nothing reads as the game runs."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Module):
            if not isinstance(node, ast.Module):
                node.returns = None
            if ast.get_docstring(node):
                node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
        elif isinstance(node, ast.ClassDef) and ast.get_docstring(node):
            # A dataclass with no docstring at all spends time making one up.
            node.body[0] = ast.fix_missing_locations(ast.Expr(ast.Constant(node.name)))


def compile_all(sources: zipfile.ZipFile, target: Path) -> None:
    graph = {}
    for path in sorted(name for name in sources.namelist() if name.endswith(".py")):
        source = sources.read(path)
        tree = ast.parse(source, path)
        found = set(imports(tree, path.rpartition("/")[0].replace("/", ".")))
        if path.startswith(("pannine/", "segno/")):
            found |= {(codec, False) for codec in codecs_named(tree)}
        graph[path] = {
            "frozen": FrozenImporter.find_spec(path.removesuffix(".py").replace("/", "."))
            is not None,
            "eager": sorted(name for name, eager in found if eager),
            "deferred": sorted(name for name, eager in found if not eager),
        }
        # Our code keeps its asserts, and Pyodide reads its classes' docstrings as it starts.
        optimize = 0 if path.startswith(("pannine/", "_pyodide/")) else 2
        if path.startswith(("pannine/", "htpy/", "_pyodide/_core_docs.py")):
            slim(tree)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8)
        output = target / f"{path}c"
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(header + marshal.dumps(code))
    (target / "imports.json").write_text(json.dumps(graph))


if __name__ == "__main__":
    compile_all(zipfile.ZipFile("/in/sources.zip"), Path("/out"))
