"""What each field and button of the forms does to the file."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pannine.design.editing import GameFile, Path, inline, new_key
from pannine.design.picker import CUSTOM, TIE, Picked, Sides, recognise
from pannine.rules.cards import RANKS
from pannine.rules.errors import InputError
from pannine.rules.files.bets import KEY
from pannine.rules.game import MAX_STAKE
from pannine.rules.money import DOLLAR, parse_money, parse_whole
from pannine.rules.pays import PUSHES, Pay, parse_pay

Members = dict[str, Any]  # a file as `tomllib` reads it

_NEW_JACKPOT = {"reset": 2000, "contribution": 5}
_LEFT_OUT_WHEN_EMPTY = {"cut", "draws", "otherwise", "scoring", "burn", "chooses", "required"}


def formable(text: str) -> Members | None:
    """The file's members, if it has the shape that the forms need. Its values may be wrong."""
    try:
        members = tomllib.loads(text)
        tables = [members.get(key, {}) for key in ("player", "dealer", "jackpot", "bets")]
        for key, bet in tables[-1].items():
            tables += [bet, *bet.get("rows", [])] if KEY.fullmatch(key) else [None]
    except (ValueError, AttributeError, TypeError):
        return None
    return members if all(isinstance(table, dict) for table in tables) else None


def sides_of(get: Callable[[Path], Any]) -> Sides:
    """From a way of looking up a file's keys."""
    player, dealer = get(("player", "name")) or "Player", get(("dealer", "name")) or "Dealer"
    return Sides(str(player), str(dealer), 3 if get(("cards",)) == 3 else 2)


def typed_pay(text: str, was: str) -> Pay:
    """A pay as it is typed in a form. A number alone keeps the form of the pay that `was` there."""
    with suppress(InputError):
        return parse_pay(text)
    return parse_pay(text, like=PUSHES._replace(for_one="for" in was))


def enter(file: GameFile, path: Path, text: str, detail: str = "") -> Path:
    """Put what was typed or chosen at a key. What makes no sense goes in too, and is refused there.

    Returns the path, which is another once a bet's key has followed its name.
    """
    key = path[-1]
    if "rows" in path[2:3]:
        _enter_in_row(file, path, text, detail)
    elif path[0] == "bets" and key == "name":
        return _name_bet(file, path, text)
    elif path[0] == "bets" and key == "limits":
        limits = limits_of(file.get(path[:-1]))
        limits[detail == "most"] = _whole(text)
        file.set(path, limits)
    elif key == "ranks":
        ranks = set(str(file.get(path) or "").upper()) - {detail} | set(detail * bool(text))
        file.set(path, "".join(rank for rank in RANKS if rank in ranks))
    elif key in _LEFT_OUT_WHEN_EMPTY and not text.strip():
        file.remove(path)
    elif not (detail and text == CUSTOM):
        file.set(path, _value(key, text))
    return path


def limits_of(bet: Members) -> list[Any]:
    """The least and the most, as written or by default."""
    limits = bet.get("limits")
    if isinstance(limits, list) and len(limits) == 2:
        return list(limits)
    return [5, 500] if bet.get("required") else [1, 100]


def _value(key: str | int, text: str) -> object:
    if key in {"burn", "chooses", "required"}:
        return True
    if key in {"decks", "cut", "cards", "contribution"}:
        return _whole(text.removesuffix("%") if key == "contribution" else text)
    if key == "reset":
        with suppress(InputError):
            cents = parse_money(text)
            return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR
    return text


def _whole(text: str) -> int | str:
    with suppress(InputError):
        return parse_whole(text, "It", 0, 1_000 * MAX_STAKE)
    return text


def _follows(key: str, name: object) -> bool:
    """Whether a key was made from this name, and so should follow it."""
    return key.rstrip("_0123456789") == new_key(str(name), ()).rstrip("_0123456789")


def _name_bet(file: GameFile, path: Path, name: str) -> Path:
    key, was = str(path[1]), file.get(path)
    file.set(path, name)
    to = new_key(name, set(file.get(("bets",))) - {key})
    if was is None or to == key or not _follows(key, was):
        return path
    file.rename_bet(key, to)
    return "bets", to, "name"


def _enter_in_row(file: GameFile, path: Path, text: str, detail: str) -> None:
    row = path[:-1]
    if path[-1] == "name":
        _name_row(file, row, text)
    elif path[-1] == "pays":
        _pay_row(file, path, text)
    elif not (detail and text == CUSTOM):
        sides = sides_of(file.get)
        was = recognise(str(file.get(path)), sides)
        now = (was or Picked(TIE))._replace(**{detail: text}).fitted(sides) if detail else None
        file.set(path, now.condition if now else text)
        file.remove((*row, "call"))  # the dealer's words were for the old condition
        if now and (not was or _is_stock_name(file, row, was)):
            _name_row(file, row, now.name(sides))


def _is_stock_name(file: GameFile, row: Path, picked: Picked) -> bool:
    """A name that the designer gave is kept. One that describes the old choice would be false."""
    sides, name = sides_of(file.get), str(file.get((*row, "name")))
    return name == picked.name(sides) or name.startswith((sides.player, sides.dealer, "Equal"))


def _name_row(file: GameFile, row: Path, name: str) -> None:
    key, was = str(file.get((*row, "key"))), file.get((*row, "name"))
    file.set((*row, "name"), name)
    file.remove((*row, "label"))
    if _follows(key, was) and file.get((*row[:2], "order")) is None:
        others = {str(other.get("key")) for other in file.rows(str(row[1]))} - {key}
        file.set((*row, "key"), new_key(name, others))


def _pay_row(file: GameFile, path: Path, text: str) -> None:
    with suppress(InputError):
        pay = typed_pay(text, str(file.get(path)))
        text = str(pay) if pay.returns != 0 else "0 for 1"
    file.set(path, text)
    if text == "jackpot":
        file.set((*path[:2], "limits"), [1, 1])
    _fit_jackpot(file)


def _fit_jackpot(file: GameFile) -> None:
    """A game has jackpot terms exactly when a row pays it. A pay being typed may yet do so."""
    pays = [str(row.get("pays")) for bet in file.get(("bets",)) or () for row in file.rows(bet)]
    if "jackpot" in pays and file.get(("jackpot",)) is None:
        file.set(("jackpot",), inline(_NEW_JACKPOT))
    with suppress(InputError):
        if not any([parse_pay(pay).jackpot for pay in pays]):  # noqa: C419 - each must be read
            file.remove(("jackpot",))


def add_bet(file: GameFile) -> str:
    """Returns its key."""
    picked, name = Picked(TIE), "New bet"
    key = new_key(name, file.get(("bets",)) or ())
    file.add_bet(
        key, name, _new_row(picked.name(sides_of(file.get)), picked.condition, "8 to 1", [])
    )
    return key


def remove_bet(file: GameFile, bet: str) -> None:
    """With whatever depended on it."""
    file.remove(("bets", bet))
    if file.get(("headline",)) == bet:
        file.remove(("headline",))
    _fit_jackpot(file)


def add_row(file: GameFile, bet: str) -> None:
    """A copy of the last row, which the next usually differs from in one detail."""
    rows, sides = file.rows(bet), sides_of(file.get)
    last = rows[-1] if rows else {}
    when = str(last.get("when", Picked(TIE).condition))
    picked = recognise(when, sides)
    name = picked.name(sides) if picked else "New row"
    file.set_rows(bet, [*rows, _new_row(name, when, str(last.get("pays", "1 to 1")), rows)])


def _new_row(name: str, when: str, pays: str, rows: list[Members]) -> dict[str, str]:
    key = new_key(name, (str(row.get("key")) for row in rows))
    return {"key": key, "name": name, "when": when, "pays": pays}


def move_row(file: GameFile, bet: str, place: int, to: int | None) -> None:
    """To another place or, for None, out."""
    rows = file.rows(bet)
    row = rows.pop(place)
    if to is not None:
        rows.insert(to, row)
    file.set_rows(bet, rows)
    _fit_jackpot(file)


def use_pays(file: GameFile, bet: str, pays: dict[str, str]) -> None:
    """By the key of each row."""
    for place, row in enumerate(file.rows(bet)):
        if row["key"] in pays:
            file.set(("bets", bet, "rows", place, "pays"), pays[row["key"]])
