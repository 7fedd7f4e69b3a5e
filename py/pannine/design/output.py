"""Writing a file that a person asked for, or saying why it cannot be written."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pannine.rules.errors import InputError

_MOST_READ = 1_000_000  # bytes


def check_writable(name: str) -> None:
    """Refuse before the work what would surely be refused after it."""
    path = Path(name)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise InputError(f"{name} cannot be written: there is no folder {path.parent}.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"{name} cannot be written: Permission denied.")
    except OSError as fault:
        raise InputError(f"{name} cannot be written: {fault.strerror}.") from None


def require_replaceable(name: str, is_ours: Callable[[bytes], bool]) -> None:
    """Refuse to overwrite a person's work: a file that has content, unless that `is_ours`."""
    try:
        if not Path(name).is_file():
            return
        with Path(name).open("rb") as file:
            content = file.read(_MOST_READ)
    except OSError as fault:
        raise InputError(f"{name} cannot be read: {fault.strerror}.") from None
    if content and not is_ours(content):
        raise InputError(
            f"{name} already holds something else, and was left as it is. "
            "Choose another name, or replace it with --force."
        )


def write_text(name: str, text: str) -> None:
    """Write a file as UTF-8. If the disk fills, a file that was there is left as it was."""
    check_writable(name)
    path = Path(name)
    replacing = path.is_file() and not path.is_symlink()
    written = path.with_name(f".pannine-{os.getpid()}.part") if replacing else path
    is_new = not os.path.lexists(written)
    try:
        written.write_bytes(text.encode())
        if replacing:
            written.chmod(path.stat().st_mode)
            written.replace(path)
    except OSError as fault:
        if is_new:
            with suppress(OSError):
                written.unlink()
        raise InputError(f"{name} cannot be written: {fault.strerror}.") from None
