"""A game's mathematics report: one self-contained page, for print or for a test laboratory."""

import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime

from pannine.design.output import check_writable, write_text
from pannine.design.report import estimates, page
from pannine.rules.composition import parse_decks
from pannine.rules.errors import InputError
from pannine.rules.loading import GameLike
from pannine.sheets.odds import Dollars, Pays, game_with_pays, read_jackpot
from pannine.studies.scenario import Scenario


def compose(scenario: Scenario, today: date) -> Iterator[tuple[float, str | None]]:
    """The share of the work that is done, and last the page."""
    found = estimates.Estimates(scenario)
    for done in found.work():
        yield min(done, 0.99), None
    yield 1, page.html(scenario, found, today)


def write_report(
    game: GameLike,
    path: str | os.PathLike[str],
    *,
    decks: int | str | None = None,
    jackpot: Dollars | None = None,
    pays: Pays = None,
) -> None:
    """Write a game's mathematics report to `path`, as one HTML file. It takes some seconds."""
    rules = game_with_pays(game, pays)
    scenario = replace(
        Scenario.fresh(rules, parse_decks(rules, decks)), jackpot=read_jackpot(rules, jackpot)
    )
    target = os.fspath(path)
    if target.lower().endswith(".toml"):
        raise InputError(f"{target} looks like a game file. Give the report a name such as a.html.")
    check_writable(target)
    *_, (_, html) = compose(scenario, datetime.now(UTC).astimezone().date())
    write_text(target, html or "")
