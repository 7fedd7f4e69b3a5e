"""What the commands write, on streams and disks that are less than ideal."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from pannine.cli import main
from pannine.design import report
from pannine.rules.games import GAMES
from pannine.version import VERSION


def run(*arguments, encoding="utf-8", **options):
    command = [sys.executable, "-m", "pannine", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    environment = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": ""}
    return subprocess.run(command, env=environment, encoding=encoding, check=False, **options)


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pannine {VERSION}\n"


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_windows_code_page_keeps_minus_signs_and_suits(encoding):
    printed = run("odds", "ez9", encoding=encoding).stdout
    assert "-0.028514" in printed
    assert not set("?\\") & set(printed)


def test_a_game_is_written_to_a_file_as_utf8(tmp_path):
    (tmp_path / "mine.toml").write_text("earlier")
    assert main(["game", "ez9", "-o", str(tmp_path / "mine.toml")]) == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [GAMES["ez9"].source.encode()]


@pytest.mark.parametrize("arguments", [("game", "ez9"), ("game", "ez9", "-o", "mine.toml")])
def test_a_full_disk_gets_one_line_and_spoils_no_file(tmp_path, arguments):
    resource = pytest.importorskip("resource")
    Path(tmp_path, "mine.toml").write_text("earlier")
    with Path(tmp_path, "printed").open("w") as printed:
        done = run(
            *arguments,
            cwd=tmp_path,
            stdout=printed,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot be written" in done.stderr
    assert Path(tmp_path, "mine.toml").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.toml", "printed"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/such.html", "there is no folder"), ("", "is a folder"), ("a.toml", "like a game file")],
)
def test_a_report_s_place_is_checked_before_the_work(tmp_path, capsys, monkeypatch, name, cause):
    monkeypatch.delattr(report, "compose")
    assert main(["report", "ez9", "-o", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err
