"""The prerendered views in a language, each drawn by a fresh Python since views cache their markup.

As a program, this reads a .mo file on standard input and prints the views as JSON.
"""

import importlib
import json
import subprocess
import sys
from gettext import GNUTranslations

from pannine.rules.language import use_catalogue
from sitebuild.project import BUILDER, BuildError


def render(compiled_catalogue: bytes) -> dict[str, str]:
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=compiled_catalogue,
        capture_output=True,
        cwd=BUILDER.parent,
        check=False,
    )
    if done.returncode:
        raise BuildError(f"The views failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
    return dict(json.loads(done.stdout))


if __name__ == "__main__":
    use_catalogue(GNUTranslations(sys.stdin.buffer))
    views = importlib.import_module("pannine.web.prerender").fragments()
    print(json.dumps({name: str(view) for name, view in views.items()}))
