"""Finds a Chromium for the tests and benchmarks. Run as a module, installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

SETTING = "PANNINE_CHROMIUM"
NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

# Each new window would load pages for an address bar that nobody sees, at a second or two of
# processor time. The flag replaces Playwright's own, so the rest of the list is what that needs.
_FEATURES_OFF = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "OptimizationHints", "PreconnectToSearch"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "NetworkTimeServiceQuerying"),
)


def find() -> str | None:
    """The path of a Chromium to use, or None to let Playwright use its own download."""
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, NAMES)), None)


def launch_options() -> dict[str, Any]:
    arguments = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(_FEATURES_OFF)}"]
    return {"executable_path": find(), "args": arguments}


def install() -> None:
    if find() or _playwright_has_one():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
    if not (find() or _run(sys.executable, "-m", "playwright", "install", "chromium")):
        sys.exit(f"Install Chromium or Google Chrome, or set {SETTING} to its path.")


def _playwright_has_one() -> bool:
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def _run(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, check=False).returncode == 0


if __name__ == "__main__":
    install()
