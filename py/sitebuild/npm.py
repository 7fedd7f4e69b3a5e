"""Installs the npm packages and runs the scripts in node/."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from sitebuild.cache import cached
from sitebuild.project import BUILDER, NODE_MODULES, ROOT, BuildError, Files, read_tree, write_tree

OLDEST_NODE = 20


def install() -> None:
    """Runs `npm ci`, unless node_modules already holds what the lock file names."""
    node = _program("node")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Install Node.js {OLDEST_NODE} or later; this is {version.strip()}.")
    if not _is_installed():
        _run([_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"], "npm ci")


def metadata(package: str) -> dict[str, Any]:
    described: dict[str, Any] = json.loads((NODE_MODULES / package / "package.json").read_bytes())
    return described


def run_script(name: str, inputs: Files) -> Files:
    """What node/NAME.js writes to its output folder, given `inputs` in its input folder."""
    script = BUILDER / "node" / f"{name}.js"

    def produce() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "in"), Path(folder, "out")
            source.mkdir()
            target.mkdir()
            write_tree(source, inputs)
            _run([_program("node"), str(script), str(source), str(target)], script.name)
            return read_tree(target)

    return cached(name, {**inputs, "script": script.read_bytes()}, produce)


def _is_installed() -> bool:
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    try:
        return all(
            metadata(path.removeprefix("node_modules/"))["version"] == package["version"]
            for path, package in locked.items()
            if path and not package.get("optional")
        )
    except FileNotFoundError:
        return False


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"Install Node.js {OLDEST_NODE} or later, with npm: {name} was not found.")
    return path


def _run(command: list[str], label: str) -> None:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise BuildError(f"{label} failed:\n{done.stderr.strip()[-2000:]}")
