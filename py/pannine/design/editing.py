"""Changing a game file's text by its keys. Its comments and layout stay as they were written."""

import re
from collections.abc import Iterable, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from pannine.rules.game import Game

Path = tuple[str | int, ...]  # of keys, and of places in lists from 0

_MARKER = "\ue000"  # a character for private use, which no file has reason to hold
# What a built-in game's file says of that game, and might not be true of one made from it.
_OF_THE_ORIGINAL = ("key", "place", "aliases", "summary", "legend", "notes", "fee")


def spell_path(path: Path) -> str:
    """As a `FileError` names it: `bets.side.rows[1].when`."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def read_path(text: str) -> Path:
    """The reverse of `spell_path`."""
    steps = re.findall(r"\[([0-9]+)\]|([^.[]+)", text)
    return tuple(int(place) - 1 if place else key for place, key in steps)


def new_key(name: str, taken: Iterable[str]) -> str:
    """A key made from a name, unlike any that is taken."""
    stem = re.sub("[^a-z0-9]+", "_", name.lower()).lstrip("_0123456789")[:32].rstrip("_") or "new"
    used = {*taken, "lose"}
    keys = (stem, *(f"{stem}_{number}" for number in range(2, len(used) + 2)))
    return next(key for key in keys if key not in used)


class GameFile:
    """The text must be TOML. It need not be a sound game."""

    def __init__(self, text: str) -> None:
        self._document = tomlkit.parse(text)

    @classmethod
    def of(cls, game: Game) -> "GameFile":
        """A game's file, with the pays and jackpot terms that the game has now."""
        file = cls(game.source)
        for bet in game.bets:
            for place, (row, was) in enumerate(
                zip(bet.rows, game.standard.bet[bet.key].rows, strict=True)
            ):
                if row != was:
                    written = "0 for 1" if row.pay.returns == 0 else str(row.pay)
                    file.set(("bets", bet.key, "rows", place, "pays"), written)
                    file.remove(("bets", bet.key, "published"))
        if game.progressive and game.progressive != game.standard.progressive:
            file.set(("jackpot", "reset"), game.progressive.reset / 100)
            file.set(("jackpot", "contribution"), game.progressive.contribution)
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
        """The file as it stands."""
        return tomlkit.dumps(self._document)

    def get(self, path: Path) -> Any:
        """The value, or None if there is none."""
        found: Any = self._document
        try:
            for step in path:
                found = found[step]
        except (LookupError, TypeError):
            return None
        return found

    def set(self, path: Path, value: object) -> None:
        """Give a key a value, making the table that holds it if need be."""
        *parents, key = path
        if self.get(tuple(parents)) is None:
            self.set(tuple(parents), tomlkit.table())
        holder = self.get(tuple(parents))
        if isinstance(holder, InlineTable) and key not in holder:
            self.set(tuple(parents), inline({**holder.unwrap(), key: value}))
        else:
            holder[key] = value

    def remove(self, path: Path) -> None:
        """Take out a key or an item, if it is there."""
        if self.get(path) is None:
            return
        holder = self.get(path[:-1])
        if isinstance(holder, InlineTable):
            self.set(path[:-1], inline({k: v for k, v in holder.unwrap().items() if k != path[-1]}))
        else:
            del holder[path[-1]]

    def add_bet(self, key: str, name: str, row: dict[str, str]) -> None:
        """A bet with one row, after the others."""
        if self.get(("bets",)) is None:
            self.set(("bets",), tomlkit.table(is_super_table=True))
        self.set(("bets", key), {"name": name})
        self.set_rows(key, [row])

    def rename_bet(self, key: str, to: str) -> None:
        """Give a bet another key. It keeps its place."""
        bets = self.get(("bets",))
        keys = list(bets)
        for later in keys[keys.index(key) :]:
            bets[to if later == key else later] = bets.pop(later)
        if self.get(("headline",)) == key:
            self.set(("headline",), to)

    def rows(self, bet: str) -> list[dict[str, Any]]:
        """A copy of a bet's rows."""
        rows = self.get(("bets", bet, "rows"))
        return list(rows.unwrap()) if isinstance(rows, Array | AoT) else []

    def set_rows(self, bet: str, rows: list[dict[str, Any]]) -> None:
        """Replace a bet's rows, one to a line. They are then reported in the order written."""
        listed = tomlkit.array().multiline(multiline=True)
        listed.extend(map(inline, rows))
        self.remove(("bets", bet, "order"))
        if isinstance(self.get(("bets", bet, "rows")), AoT):
            self.remove(("bets", bet, "rows"))
        self.set(("bets", bet, "rows"), listed)


def inline(members: MutableMapping[Any, Any]) -> Any:
    """A table on one line, spaced as the built-in files are."""
    pairs = (
        f"{tomlkit.key(k).as_string()} = {tomlkit.item(v).as_string()}" for k, v in members.items()
    )
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")


def line_of(text: str, key: str) -> int | None:
    """The line of a key that a `FileError` names or, if it is missing, of its table's first key."""
    file, path = GameFile(text), read_path(key)
    while path and file.get(path) is None:
        path = path[:-1]
    while path and isinstance(inside := file.get(path), dict | AoT) and inside:
        path += (next(iter(inside)) if isinstance(inside, dict) else 0,)
    if not path or isinstance(file.get(path), dict | AoT):
        return None
    file.set(path, _MARKER)
    return file.text.partition(_MARKER)[0].count("\n") + 1
