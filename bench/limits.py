"""The commands on the costliest inputs that the limits allow, beside plain baccarat."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser

from pannine.rules.files.bets import MAX_BETS
from pannine.rules.games import GAMES

MEMORY_TARGET = 300  # MB
_SIDE_BETS = (
    "majestic,either_pair,perfect_pair,perfect_pair_250,tiger_pair,colour_match,"
    "player_rabbit,banker_rabbit,grand_monkey"
)
_FIBONACCI = "--system fibonacci --bankroll 150000 --limits 5,100000"


class Cost(NamedTuple):
    """What one command took."""

    seconds: float  # of processor time
    megabytes: float  # at its peak


def measure(_browser: Browser, _site_url: str) -> None:
    """Peak memory of costly odds and evenings, and how time grows with the number of bets."""
    with TemporaryDirectory() as folder:
        costly, sixteen, report = (Path(folder, name) for name in ("a.toml", "b.toml", "r.html"))
        costly.write_text(_costly_file(), "utf-8")
        _run("game", "baccarat", "--add", _SIDE_BETS, "-o", sixteen)

        plain = _run("odds", "baccarat")
        _memory("Odds of fifteen costly bets", _run("odds", costly), plain)
        for label, more in (("39 rounds", "39"), ("32 rounds, exact, with a fee", "32 --fee 1")):
            evening = _run("evening", "baccarat", *f"{_FIBONACCI} --rounds {more}".split())
            _memory(f"Fibonacci for {label}", evening, plain)

        target = MAX_BETS / len(GAMES["baccarat"].bets)
        for command, *options in (("simulate", "--rounds", "1000000"), ("report", "-o", report)):
            many, few = (_run(command, game, *options).seconds for game in (sixteen, "baccarat"))
            print(
                f"  {command} with sixteen bets {many:.1f} s, with seven {few:.1f} s: "
                f"{many / few:.2f}  target {target:.2f}"
            )


def _costly_file() -> str:
    """Baccarat's deal, with fifteen bets that each compare a suit between the two hands."""
    deal = GAMES["baccarat"].source.partition("[bets.")[0].replace('headline = "banker"', "")
    comparisons = list(product("cdhs", ("<", ">", "==", "!=")))[: MAX_BETS - 1]
    return deal + "".join(
        f'[bets.b{number}]\nrows = [{{ key = "win", pays = "1 to 1", '
        f"when = \"player.all.count('{suit}') {sign} dealer.all.count('{suit}')\" }}]\n"
        for number, (suit, sign) in enumerate(comparisons)
    )


def _run(*arguments: object) -> Cost:
    command = [sys.executable, "-m", "pannine", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert not status, command
    bytes_each = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_each / 1e6)


def _memory(label: str, cost: Cost, plain: Cost) -> None:
    print(
        f"  {label}: {cost.megabytes:.0f} MB in {cost.seconds:.0f} s, baccarat's odds "
        f"{plain.megabytes:.0f} MB: {cost.megabytes / plain.megabytes:.1f}  "
        f"target {MEMORY_TARGET} MB",
        flush=True,
    )
