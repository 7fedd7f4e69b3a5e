"""The hatch build hook that puts the built site into the wheel, as pannine/site."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self._scratch = tempfile.TemporaryDirectory()
        site = Path(self._scratch.name, "site")
        command = [sys.executable, "-m", "sitebuild", "--out", str(site)]
        # A wheel does not know where it will be served, whatever URL says on this machine.
        environment = os.environ | {"URL": ""}
        built = subprocess.run(command, cwd=Path(self.root, "py"), env=environment, check=False)
        if built.returncode:
            sys.exit(built.returncode)
        build_data["force_include"][str(site)] = "pannine/site"
