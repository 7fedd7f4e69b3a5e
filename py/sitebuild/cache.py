"""Remembers slow build steps by the hash of their inputs. Safe for builds that overlap."""

import contextlib
import hashlib
import os
import time
import uuid
from collections.abc import Callable

from sitebuild.archive import tar, untar
from sitebuild.project import NPM_LOCK, ROOT, Files

FOLDER = ROOT / ".cache" / "sitebuild"
KEEP_SECONDS = 24 * 60 * 60


def digest(files: Files) -> str:
    hasher = hashlib.sha256()
    for name, contents in sorted(files.items()):
        hasher.update(f"{name}\0{len(contents)}\0".encode())
        hasher.update(contents)
    return hasher.hexdigest()


def cached(step: str, inputs: Files, produce: Callable[[], Files]) -> Files:
    """The result of `produce`, which may depend on `inputs` and the npm packages alone."""
    entry = FOLDER / f"{step}-{digest({**inputs, 'npm': NPM_LOCK.read_bytes()})[:32]}.tar"
    with contextlib.suppress(FileNotFoundError):
        os.utime(entry)
        return untar(entry.read_bytes())
    result = dict(sorted(produce().items()))
    FOLDER.mkdir(parents=True, exist_ok=True)
    draft = FOLDER / f"{uuid.uuid4().hex}.draft"
    draft.write_bytes(tar(result))
    draft.replace(entry)
    _forget_unused()
    return result


def _forget_unused() -> None:
    for entry in FOLDER.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if time.time() - entry.stat().st_mtime > KEEP_SECONDS:
                entry.unlink()
