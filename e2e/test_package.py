"""A wheel built from a copy of the checkout, with no cache, and used away from it."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from sitebuild.cache import digest
from sitebuild.project import NODE_MODULES, ROOT, read_tree
from visiting import win_a_round


@pytest.fixture(scope="module")
def pannine(tmp_path_factory):
    """Starts the installed command."""
    folder = tmp_path_factory.mktemp("package")
    checkout, installed = folder / "C#" / "checkout", folder / "installed"
    products = shutil.ignore_patterns(".*", "node_modules", "_site", "dist", "__pycache__")
    shutil.copytree(ROOT, checkout, ignore=products)
    (checkout / "node_modules").symlink_to(NODE_MODULES)
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *install, "-t", installed, checkout], check=True)
    shutil.rmtree(checkout)
    return lambda *arguments: subprocess.Popen(
        [sys.executable, installed / "bin" / "pannine", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(installed), "PATH": ""},
        stdout=subprocess.PIPE,
        text=True,
    )


def test_export_gives_the_same_bytes_as_another_build(pannine, site_files, tmp_path):
    with pannine("export", tmp_path) as exporting:
        assert exporting.wait() == 0
    exported, built = (
        {name: digest({name: data}) for name, data in files.items()}
        for files in (read_tree(tmp_path), site_files)
    )
    assert exported == built


def test_serve_gives_a_playable_table_on_loopback(pannine, page, problems):
    with pannine("serve", "--port", "0", "--no-open") as serving:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", serving.stdout.readline())[0]
            problems.expect(f"outside the site: {re.escape(address)}")
            win_a_round(page, address)
        finally:
            serving.terminate()


def test_odds(pannine):
    with pannine("odds", "ez9", "--json") as reporting:
        assert json.load(reporting.stdout)["bets"]["main"]["ev"] == pytest.approx(-0.0285, abs=1e-4)
