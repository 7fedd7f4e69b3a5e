"""Shipped as `pyodide._package_loader`: all that Pyodide asks of it when it installs nothing.

The real one imports zipfile, tempfile and shutil at every start.
"""

from pathlib import Path
from site import getsitepackages

SITE_PACKAGES = Path(getsitepackages()[0])
DSO_DIR = Path("/usr/lib")


def init_loaded_packages() -> None:
    """There are none."""
