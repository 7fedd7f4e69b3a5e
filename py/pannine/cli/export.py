"""pannine export: copies the site to a folder, for any static host."""

from __future__ import annotations

import argparse
import os
import shutil
from pathlib import Path

from pannine.rules.errors import InputError

INVENTORY = "pannine-files.txt"


def add_parser(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("export", help="copy the site to a folder, for any static host")
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier export"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    try:
        count = export(find_site(), args.folder)
    except OSError as error:
        raise InputError(f"Cannot export to {args.folder}: {error.strerror}.") from error
    print(f"Exported {count} files to {args.folder}")


def find_site() -> Path:
    """The site that the wheel carries or, in a checkout, the one that `make site` built."""
    package = Path(__file__).resolve().parents[1]
    for site in (package / "site", package.parents[1] / "_site"):
        if (site / INVENTORY).is_file():
            return site
    raise InputError("The site has not been built. Run `make site` in the checkout.")


def listed_files(folder: Path) -> set[str]:
    """The files that the folder's inventory names, less any that lead outside it."""
    inventory = folder / INVENTORY
    if not inventory.is_file():
        return set()
    root = folder.resolve()
    names = inventory.read_text(encoding="utf-8", errors="replace").splitlines()
    return {
        name
        for name in names
        if (root / name).is_file() and root in (root / name).resolve().parents
    }


def export(site: Path, folder: Path) -> int:
    """Copy the site, replacing an earlier export but leaving other files, such as a CNAME."""
    if folder.resolve().is_relative_to(site.resolve()):
        raise InputError(f"{folder} is where the site is kept. Choose another folder.")
    new, old = listed_files(site), listed_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if old:
        in_the_way = [name for name in new - old if os.path.lexists(folder / name)]
    else:
        in_the_way = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
    if in_the_way:
        raise InputError(
            f"{folder} holds {min(in_the_way)}, which is not from an earlier export. "
            "Choose a new or empty folder."
        )
    for name in old:
        (folder / name).unlink()
    # The inventory goes first, so that an export that is interrupted can be repeated.
    for name in [INVENTORY, *sorted(new - {INVENTORY})]:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    return len(new)
