"""Where the build's inputs are, and the error that it reports."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "py" / "pannine"
STATIC = ROOT / "static"
NODE_MODULES = ROOT / "node_modules"
NPM_LOCK = ROOT / "package-lock.json"
BUILDER = Path(__file__).resolve().parent

Files = dict[str, bytes]
"""File contents by relative POSIX path."""


class BuildError(Exception):
    """The site cannot be built, for a reason that the message names."""


def read_tree(folder: Path, pattern: str = "**/*") -> Files:
    """The files under `folder`, in name order, without hidden files and bytecode caches."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.glob(pattern)}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not path.name.startswith(".") and "__pycache__" not in name
    }


def write_tree(folder: Path, files: Files) -> None:
    for name, contents in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def font_path(family: str, weight: int, suffix: str, letters: str = "latin") -> Path:
    slug = family.lower().replace(" ", "-")
    folder = NODE_MODULES / "@fontsource" / slug / "files"
    return folder / f"{slug}-{letters}-{weight}-normal.{suffix}"
