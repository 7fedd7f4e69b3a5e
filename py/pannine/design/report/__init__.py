"""A game's mathematics report: one self-contained page, for print or for a test laboratory."""

import os
from collections.abc import Iterator
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path

from pannine.design.output import check_writable, require_replaceable, write_text
from pannine.design.report import page
from pannine.design.report.front import TitlePage
from pannine.design.report.workings import Workings
from pannine.odds.progress import Progress, final_result
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.games import game_named
from pannine.rules.loading import GameLike, load_game
from pannine.rules.setup import Setup
from pannine.sheets.odds import Dollars, Pays, setup_of

_OUR_MARK = b"<dt>Written by</dt><dd>Pan Nine"  # on the first page of every report


def compose(setup: Setup, today: date, file: bytes, **given: str | None) -> Iterator[Progress[str]]:
    """Write the report. Only the last step has a result, which is the page's HTML.

    An `author`, `client` or `revision` that is given takes the place of the file's.
    """
    cover = TitlePage.of(setup.game, today, sha256(file).hexdigest(), given)
    workings = Workings(setup)
    for done in workings.work():
        yield Progress(min(done, 0.99))
    yield Progress(1, page.html(workings, cover))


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
    fee: Dollars | None = None,
    force: bool = False,
) -> None:
    """Write a game's mathematics report, as one HTML file. It takes some seconds.

    Args:
        game: A built-in game's name, a game file's path, or a `Game`.
        path: Where to write it. An earlier report there is replaced.
        decks: As `analyze` takes it, and so are `jackpot`, `pays` and `fee`.
        author: For the first page, in place of the file's; and so are `client` and `revision`.
        force: Replace whatever file is at `path`.

    Raises:
        InputError: An argument cannot be honoured, or the file cannot be written.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write_report("three_card", f"{folder}/report.html", author="A. Designer")
    ...     "A. Designer" in Path(folder, "report.html").read_text("utf-8")
    True
    """
    loaded = load_game(game)
    setup = setup_of(loaded, decks=decks, pays=pays, jackpot=jackpot, fee=fee)
    target = os.fspath(path)
    if target.lower().endswith(".toml"):
        raise InputError(f"{target} looks like a game file. Give the report a name such as a.html.")
    check_writable(target)
    if not force:
        require_replaceable(target, lambda content: _OUR_MARK in content)
    today, file = datetime.now(UTC).astimezone().date(), _file_of(game, loaded)
    steps = compose(setup, today, file, author=author, client=client, revision=revision)
    write_text(target, final_result(steps))


def _file_of(game: GameLike, loaded: Game) -> bytes:
    """A file's own bytes, line ends and all, so that its hash is the one that any tool gives."""
    if isinstance(game, Game) or (isinstance(game, str) and game_named(game)):
        return loaded.source.encode()
    return Path(game).read_bytes() if Path(game).is_file() else loaded.source.encode()
