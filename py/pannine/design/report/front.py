"""The report's first page: whose it is, each bet in a line, and the verdict."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from pannine.design.report import card_room, counting, exposure, simulation
from pannine.design.report.workings import Workings
from pannine.design.review import Summary, game_warnings
from pannine.odds.figures import percent
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.sheets.display import Block
from pannine.sheets.sheet import Sheet, SheetCell
from pannine.version import VERSION

_LONGEST = 120


class TitlePage(NamedTuple):
    """Who the report is by and for, and which file it is of. An empty text is left out."""

    author: str
    client: str
    revision: str
    day: date
    sha256: str

    @classmethod
    def of(cls, game: Game, day: date, sha256: str, given: Mapping[str, str | None]) -> "TitlePage":
        """The cover that the game's file gives, but for any text that is `given` instead."""

        def text(key: str) -> str:
            words = getattr(game.about, key) if given.get(key) is None else str(given[key])
            words = " ".join(words.split())
            if len(words) > _LONGEST or not words.replace("\u200c", "").isprintable():
                raise InputError(f"The {key} must be printable text, up to {_LONGEST} characters.")
            return words

        return cls(text("author"), text("client"), text("revision"), day, sha256)

    def lines(self, setup: Setup) -> dict[str, str]:
        """The cover's lines, by their labels."""
        lines = {
            "Author": self.author,
            "Client": self.client,
            "Revision": self.revision,
            "Date": self.day.isoformat(),
            "Written by": f"Pan Nine, version {VERSION}",
            "Game file’s SHA-256": self.sha256,
            "Changed from that file": _changes(setup),
        }
        return {label: text for label, text in lines.items() if text}


def _changes(setup: Setup) -> str:
    game = setup.game
    pays = [
        f"{bet.name}, “{row.name}” pays {row.pay.words}"
        for bet in game.bets
        for row, was in zip(bet.rows, game.standard.bet[bet.key].rows, strict=True)
        if row.pay != was.pay
    ]
    decks = [] if setup.decks == game.default_decks else [f"{setup.decks}-deck shoe"]
    return "; ".join([*decks, *pays])


def summary(workings: Workings) -> list[Block]:
    """Each bet in a line, with a published edge beside ours where there is one for this table."""
    setup, game, bets = workings.setup, workings.game, workings.scenario.odds
    published = workings.published_here
    rows: list[list[SheetCell]] = []
    for key, odds in bets.items():
        edge, back, _, one_in, deviation, largest = Summary.of(odds)
        theirs = [published.get(key, "")] if published else []
        rows.append([odds.bet.name, edge, *theirs, back, one_in, deviation, largest])
    edges = ["House edge", "Published edge"] if published else ["House edge"]
    others = ["Return to player", "Hit rate", "Standard deviation", "Largest payout"]
    jackpot = f", with the jackpot at {dollars(setup.jackpot)}" if game.progressive else ""
    played = ", by basic strategy" if game.player.chooses else ""
    caption = f"Exact figures from a full {setup.decks}-deck shoe{jackpot}{played}"
    return [Sheet(caption, ["Bet", *edges, *others], rows)]


def verdict(workings: Workings) -> list[Block]:
    """What a reviewer would want to know first."""
    bets = sorted(workings.scenario.odds.values(), key=lambda odds: odds.edge)
    low, high = (f"{percent(odds.edge)} on {odds.bet.name}" for odds in (bets[0], bets[-1]))
    if len(bets) == 1:
        edges = f"The house edge is {low}."
    elif bets[0].edge > 0:
        edges = f"The house has the edge on every bet, from {low} to {high}."
    else:
        edges = f"The house edge runs from {low} to {high}."
    sentences = [
        edges,
        *game_warnings(workings.game, bets),
        card_room.verdict(workings.setup),
        exposure.verdict(workings),
        counting.verdict(workings),
        simulation.verdict(workings),
    ]
    return [" ".join(filter(None, sentences))]
