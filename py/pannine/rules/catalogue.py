"""Side bets that casinos deal, to add to a game. The site loads this on demand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pannine.rules.bets import Bet
from pannine.rules.card_facts import GROUPS
from pannine.rules.cards import RANKS
from pannine.rules.catalogue_text import TEXT
from pannine.rules.deal import Deal
from pannine.rules.errors import InputError, quote
from pannine.rules.fields import Field, FileError
from pannine.rules.files.bets import MAX_BETS, BetReader
from pannine.rules.files.syntax import parse_toml
from pannine.rules.files.wording import Wording
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.normalise import loosely

_BACCARAT_OPENING = 2  # the catalogue's bets are written for baccarat's cards
_FEW_ROWS = 3


@dataclass(frozen=True)
class Entry:
    """One bet of the catalogue."""

    key: str
    text: str  # its `[bets.KEY]` table, to append to a game file

    @cached_property
    def bet(self) -> Bet:
        """The bet as baccarat deals it."""
        return _read_entry(self.text, RANKS, _BACCARAT_OPENING)

    @property
    def name(self) -> str:
        """The bet's name in English, which `tr` translates."""
        return self.bet.name

    @property
    def rule(self) -> str:
        """What it pays for, on one line and in the player's language."""
        rows = [row for row in self.bet.rows if row.when]
        names = [row.label if len(rows) > _FEW_ROWS else row.name for row in rows]
        return " · ".join(f"{tr(n)}: {row.pay.words}" for n, row in zip(names, rows, strict=True))

    @property
    def published(self) -> str | None:
        """The bet's house edge from eight decks of baccarat, if an analyst has printed it."""
        return next((dict(entry.figures)["edge"] for entry in self.bet.published), None)

    def bet_in(self, deal: Deal) -> Bet | None:
        """The bet as a game with this deal has it.

        None if it names cards that the game lacks, or is about an opening of another size.
        """
        on_openings = any(not GROUPS[fact.group].with_drawn for fact in self.bet.card_facts)
        if on_openings and deal.opening_cards != _BACCARAT_OPENING:
            return None
        try:
            bet = _read_entry(self.text, deal.ranks, deal.opening_cards)
        except FileError:
            return None
        # The published edge is baccarat's, and may not be this game's.
        return replace(bet, published=())


@lru_cache(maxsize=256)
def _read_entry(text: str, ranks: str, opening_cards: int) -> Bet:
    reader = BetReader(ranks, opening_cards, Wording(built_in=True))
    return reader.bets(Field(parse_toml(text))["bets"])[0]


CATALOGUE = {
    table[1]: Entry(table[1], table[0].strip() + "\n")
    for table in re.finditer(r"^\[bets\.(\w+)\]\n(?:.+\n)+", TEXT, re.MULTILINE)
}


def find_entry(name: str) -> Entry:
    """The catalogue's bet with this key or name, in any letter case."""
    wanted = loosely(name)
    found = next((entry for key, entry in CATALOGUE.items() if loosely(key) == wanted), None)
    found = found or next((e for e in CATALOGUE.values() if loosely(e.name) == wanted), None)
    if not found:
        raise InputError(tr("There is no side bet called {name}.", name=quote(name)))
    return found


def cannot_deal(game: Game, entry: Entry) -> InputError:
    """The refusal of a bet that does not suit a game."""
    return InputError(
        tr(
            "{bet} cannot be added to {game}, which never deals one of the hands that it pays.",
            bet=tr(entry.name),
            game=tr(game.name),
        )
    )


def add_bets(game: Game, keys: Iterable[str]) -> Game:
    """The game with these bets after its own. One that it already has stays as it is.

    Its key and source stay too, and so its shoes. The same bets give the very same object.
    """
    new = dict.fromkeys(find_entry(key).key for key in keys if key not in game.bet)
    return _with_bets(game, tuple(key for key in new if key not in game.bet))


@lru_cache(maxsize=16)
def _with_bets(game: Game, keys: tuple[str, ...]) -> Game:
    if not keys:
        return game
    if game.changed_from:
        standard = _with_bets(game.standard, keys)
        scaled = standard if game.limits == standard.limits else standard.with_limits(*game.limits)
        bets = game.bets + scaled.bets[len(game.bets) :]
        return replace(game, bets=bets, added=standard.added, changed_from=standard)
    bets = game.bets
    for entry in map(CATALOGUE.__getitem__, keys):
        if len(bets) == MAX_BETS:
            raise InputError(
                tr(
                    "There is no room for {bet}: a table has at most {most} bets.",
                    bet=tr(entry.name),
                    most=MAX_BETS,
                )
            )
        if not (bet := entry.bet_in(game.deal)):
            raise cannot_deal(game, entry)
        bets += (bet,)
    return replace(game, bets=bets, added=game.added + keys)
