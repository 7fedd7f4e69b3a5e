"""The last release's site, built from its commit, as a baseline for the start."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from sitebuild.cache import cached
from sitebuild.project import NODE_MODULES, NPM_LOCK, ROOT, Files, read_tree

COMMIT = "eed8c0b"


def site() -> Files:
    """The site's files. The first call takes about as long as `make site`."""
    return cached("last-release", {"commit": COMMIT.encode()}, _build)


def _build() -> Files:
    archived = subprocess.run(
        ["git", "archive", COMMIT],  # noqa: S607 - wherever it is installed
        cwd=ROOT,
        capture_output=True,
        check=False,
    )
    if archived.returncode:
        sys.exit(f"The baseline needs commit {COMMIT}: run this in a full clone.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(archived.stdout)) as archive:
            archive.extractall(folder, filter="data")
        if (folder / NPM_LOCK.name).read_bytes() == NPM_LOCK.read_bytes():
            (folder / NODE_MODULES.name).symlink_to(NODE_MODULES)
            (folder / ".cache").symlink_to(ROOT / ".cache")
        subprocess.run(
            [sys.executable, "-m", "sitebuild"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder / "py")},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return read_tree(folder / "_site")
