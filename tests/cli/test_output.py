"""What the commands write, on streams and disks that are less than ideal."""

import errno
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from pannine import analyze
from pannine.cli import main
from pannine.design import report
from pannine.design.report import workings
from pannine.odds.figures import percent
from pannine.rules.games import GAMES
from pannine.version import VERSION


def run(*arguments, encoding="utf-8", **options):
    command = [sys.executable, "-m", "pannine", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    environment = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": ""}
    return subprocess.run(command, env=environment, encoding="utf-8", check=False, **options)


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pannine {VERSION}\n"


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_redirected_output_is_utf8_whatever_the_code_page(encoding):
    printed = run("odds", "ez9", encoding=encoding).stdout
    assert "−0.028514" in printed
    assert not set("?\\") & set(printed)


def test_a_game_s_file_is_never_written_over_an_edited_one_unless_forced(tmp_path, capsys):
    path = tmp_path / "mine.toml"
    command = ["game", "ez9", "-o", str(path)]
    assert (main(command), main(command)) == (0, 0)
    path.write_text("edited")
    assert (main(command), path.read_text()) == (2, "edited")
    assert "--force" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [GAMES["ez9"].source.encode()]


def test_a_report_replaces_only_a_report_unless_forced(tmp_path, monkeypatch):
    monkeypatch.setattr(workings, "ROUNDS", 100)
    path = tmp_path / "index.html"
    path.write_text("my page")
    command = ["report", "super_pan9", "--decks", "1", "-o", str(path)]
    assert (main(command), path.read_text()) == (2, "my page")
    assert (main([*command, "--force"]), main([*command, "--fee", "3"])) == (0, 0)
    page = path.read_text("utf-8")
    share = percent(Fraction(3, 10) - analyze("super_pan9", decks=1).bets["main"].ev)
    assert f"fee of $3 a hand, a round of $10 on Main costs {share} of its stakes." in page
    assert "assuming $5 on Main in every round and a fee of $3 a hand" in page


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_reader_that_has_gone_is_no_fault_on_any_system(number):
    script = (
        "import sys; from pannine.cli import main, bets\n"
        f"def run(_): raise OSError({number}, 'gone')\n"
        "bets.run = run; sys.exit(main(['bets']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    "arguments", [("game", "ez9"), ("game", "ez9", "-o", "mine.toml", "--force")]
)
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
