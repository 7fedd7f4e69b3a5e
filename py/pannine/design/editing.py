"""Changing a game file by its keys."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import tomli
import tomlkit

from pannine.design.toml_editing import TOMLKIT_FAULTS, rewritten
from pannine.rules.catalogue import CATALOGUE, Entry
from pannine.rules.files.reading import FORMAT
from pannine.rules.files.syntax import Members
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR
from pannine.rules.pays import Pay
from pannine.rules.setup import Setup

Path = tuple[str | int, ...]  # of keys, and of places in lists from 0

_MARKER = "\ue000"  # a character for private use, which no file has reason to hold
# What a built-in game's file says of that game, and might not be true of one made from it.
_OF_THE_ORIGINAL = ("key", "place", "aliases", "summary", "legend", "notes", "fee")


def spell_path(path: Path) -> str:
    """A path as a `FileError` names it, such as `bets.side.rows[1].when`."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def read_path(text: str) -> Path:
    """The path that a `FileError`'s key names."""
    steps = re.findall(r"\[([0-9]+)\]|([^.[]+)", text)
    return tuple(int(place) - 1 if place else key for place, key in steps)


def new_key(name: str, taken: Iterable[str]) -> str:
    """A key made from a name, unlike any that is taken."""
    stem = re.sub("[^a-z0-9]+", "_", name.lower()).lstrip("_0123456789")[:32].rstrip("_") or "new"
    used = {*taken, "lose"}
    keys = (stem, *(f"{stem}_{number}" for number in range(2, len(used) + 2)))
    return next(key for key in keys if key not in used)


def spell_pay(pay: Pay) -> str:
    """A pay as a game file writes it."""
    return "0 for 1" if str(pay) == "loses" else str(pay)


def in_dollars(cents: int) -> float:
    """Cents as the number of dollars that a game file writes."""
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def look_up(members: Any, path: Path) -> Any:
    """The value at a path, or None if there is none."""
    try:
        for step in path:
            members = members[step]
    except (LookupError, TypeError):
        return None
    return members


class GameFile:
    """A file's `members`, free to be changed. The text must be TOML, but need not be a game."""

    def __init__(self, text: str) -> None:
        self.members = tomli.loads(text)
        self._source = text

    @classmethod
    def of(cls, setup: Setup) -> "GameFile":
        """The game's file, with all of the setup written in but the jackpot's present amount."""
        game = setup.game
        file, standard = cls(game.source), game.standard
        for key in game.added:
            file.add_bet(CATALOGUE[key])
        for bet in game.bets:
            was, written = standard.bet[bet.key], file.members["bets"][bet.key]
            for row, old, line in zip(bet.rows, was.rows, written["rows"], strict=False):
                if row.pay != old.pay:
                    line["pays"] = spell_pay(row.pay)
                    written.pop("published", None)
            if (bet.minimum, bet.maximum) != (was.minimum, was.maximum):
                written["limits"] = [bet.minimum // DOLLAR, bet.maximum // DOLLAR]
        if (terms := game.progressive) and terms != standard.progressive:
            file.set(("jackpot", "reset"), in_dollars(terms.reset))
            file.set(("jackpot", "contribution"), terms.contribution)
        file.set(("decks",), setup.decks)
        if "cut" in file.members or setup.cut != game.cut_for(setup.decks):
            file.set(("cut",), setup.cut)
        if setup.every_round != game.every_round:
            file.set(("shuffle",), setup.shuffle)
        return file

    def disown(self, game: Game) -> None:
        """Make a copy of a built-in game's file a designer's own."""
        self.set(("name",), f"My {game.name}")
        for key in _OF_THE_ORIGINAL:
            self.remove((key,))
        for bet in game.bet:
            self.remove(("bets", bet, "published"))
            self.remove(("bets", bet, "note"))

    @property
    def text(self) -> str:
        """The file as it stands. Once anything has changed, it is in the current format.

        Raises `LayoutError` rather than give a text that would read otherwise.
        """
        text = rewritten(self._source, self.members)
        if text != self._source and self.members.get("format") == 1:
            return rewritten(text, self.members | {"format": FORMAT})
        return text

    def get(self, path: Path) -> Any:
        """The value, or None if there is none."""
        return look_up(self.members, path)

    def set(self, path: Path, value: object) -> None:
        """Give a key a value, making the table that holds it if need be."""
        if self.get(path[:-1]) is None:
            self.set(path[:-1], {})
        self.get(path[:-1])[path[-1]] = value

    def remove(self, path: Path) -> None:
        """Take out a key or an item, if it is there."""
        if self.get(path) is not None:
            del self.get(path[:-1])[path[-1]]

    def add_bet(self, entry: Entry) -> str:
        """One of the catalogue's, after the others. Returns its key."""
        bets = self.members.setdefault("bets", {})
        key = new_key(entry.key, bets)
        bets[key] = tomli.loads(entry.text)["bets"][entry.key]
        bets[key].pop("published", None)  # which is baccarat's, and may not be this game's
        return key

    def rows(self, bet: str) -> list[Members]:
        """A bet's list of rows in `members`, so that changing the list changes the file."""
        rows: list[Members] = self.members["bets"][bet].setdefault("rows", [])
        return rows

    def rename_bet(self, key: str, to: str) -> None:
        """Give a bet another key, here and wherever it is named. It keeps its place."""
        bets = self.members["bets"]
        self.members["bets"] = {to if old == key else old: bet for old, bet in bets.items()}
        if self.get(("headline",)) == key:
            self.set(("headline",), to)
        self._mend_legend(f"{{{key}.", f"{{{to}.")

    def rekey_row(self, bet: str, key: str, to: str | None) -> None:
        """Follow a row's change of key, or with None its removal, wherever else it is named."""
        written = self.members["bets"][bet]
        if isinstance(order := written.get("order"), list):
            written["order"] = [to if old == key else old for old in order if to or old != key]
        for table in written.get("pay_tables", ()):
            pays = table["pays"].items()
            table["pays"] = {to if k == key else k: pay for k, pay in pays if to or k != key}
        if to:
            self._mend_legend(f"{{{bet}.{key}}}", f"{{{bet}.{to}}}")

    def _mend_legend(self, old: str, new: str) -> None:
        if isinstance(legend := self.get(("legend",)), str):
            self.set(("legend",), legend.replace(old, new))


def line_of(text: str, key: str) -> int | None:
    """The line of a key that a `FileError` names or, if it is missing, of its table's first key."""
    members, path = tomli.loads(text), read_path(key)
    while path and look_up(members, path) is None:
        path = path[:-1]
    while path and (inside := look_up(members, path)) and _holds_keys(inside):
        path += (next(iter(inside)) if isinstance(inside, dict) else 0,)
    if path and not isinstance(look_up(members, path), dict):
        with suppress(*TOMLKIT_FAULTS):
            document = tomlkit.parse(text)
            look_up(document, path[:-1])[path[-1]] = _MARKER
            return tomlkit.dumps(document).partition(_MARKER)[0].count("\n") + 1
    return None


def _holds_keys(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) else value, dict)
