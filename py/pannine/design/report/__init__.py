"""A game's mathematics report: one self-contained page, for print or for a test laboratory."""

import os
from collections.abc import Iterator
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path

from pannine.design.output import check_writable, write_text
from pannine.design.report import page
from pannine.design.report.findings import Findings
from pannine.design.report.front import Cover
from pannine.odds.progress import Progress, final_result
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.games import game_named
from pannine.rules.loading import GameLike, load_game
from pannine.rules.setup import Setup
from pannine.sheets.odds import Dollars, Pays, setup_of


def compose(setup: Setup, today: date, file: bytes, **given: str | None) -> Iterator[Progress[str]]:
    """Write the report. Only the last step has a result, which is the page's HTML.

    An `author`, `client` or `revision` that is given takes the place of the file's.
    """
    cover = Cover.of(setup.game, today, sha256(file).hexdigest(), given)
    findings = Findings(setup)
    for done in findings.work():
        yield Progress(min(done, 0.99))
    yield Progress(1, page.html(findings, cover))


def write_report(
    game: GameLike,
    path: str | os.PathLike[str],
    *,
    decks: int | str | None = None,
    jackpot: Dollars | None = None,
    pays: Pays = None,
    author: str | None = None,
    client: str | None = None,
    revision: str | None = None,
) -> None:
    """Write a game's mathematics report to `path`, as one HTML file. It takes some seconds."""
    loaded = load_game(game)
    setup = setup_of(loaded, decks=decks, pays=pays, jackpot=jackpot)
    target = os.fspath(path)
    if target.lower().endswith(".toml"):
        raise InputError(f"{target} looks like a game file. Give the report a name such as a.html.")
    check_writable(target)
    today, file = datetime.now(UTC).astimezone().date(), _file_of(game, loaded)
    steps = compose(setup, today, file, author=author, client=client, revision=revision)
    write_text(target, final_result(steps))


def _file_of(game: GameLike, loaded: Game) -> bytes:
    """A file's own bytes, line ends and all, so that its hash is the one that any tool gives."""
    if isinstance(game, Game) or (isinstance(game, str) and game_named(game)):
        return loaded.source.encode()
    return Path(game).read_bytes() if Path(game).is_file() else loaded.source.encode()
