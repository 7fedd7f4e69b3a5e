"""What each field and button of the forms does to the file."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from string import ascii_uppercase
from typing import Any

import tomli

from pannine.design.editing import GameFile, Path, in_dollars, look_up, new_key, spell_pay
from pannine.design.picker import CUSTOM, TIE, Picked, Sides, recognise
from pannine.rules import catalogue_text
from pannine.rules.cards import RANKS
from pannine.rules.catalogue import Entry
from pannine.rules.errors import InputError
from pannine.rules.files.bets import KEY, OWN_PAY_TABLE
from pannine.rules.files.syntax import Members
from pannine.rules.files.wording import MAX_NAME
from pannine.rules.game import MAX_STAKE
from pannine.rules.games import GAMES
from pannine.rules.money import DOLLAR, parse_money, parse_whole
from pannine.rules.pays import PUSHES, Pay, parse_pay

NEW_JACKPOT = {"reset": 2000, "contribution": 5}
_NEW_ROW = "New row"
_TYPED_ROW = "Special hand"  # our name for a condition that the picker has no words for
_LEFT_OUT_WHEN_EMPTY = {
    *("cut", "draws", "otherwise", "scoring", "burn", "chooses", "required", "shuffle"),
    *("author", "client", "revision"),
}


def formable(text: str) -> Members | None:
    """The file's members, if it has the shape that the forms need. Its values may be wrong."""
    try:
        members = tomli.loads(text)
        tables = [members.get(key, {}) for key in ("player", "dealer", "jackpot", "bets")]
        for key, bet in tables[-1].items():
            rows, others = bet.get("rows", []), bet.get("pay_tables", [])
            if not (KEY.fullmatch(key) and isinstance(rows, list) and isinstance(others, list)):
                return None
            tables += [bet, *rows, *(other.get("pays") for other in others)]
    except (ValueError, AttributeError, TypeError):
        return None
    return members if all(isinstance(table, dict) for table in tables) else None


def sides_of(members: Members) -> Sides:
    """The sides' names, their cards and the ranks, with the usual for what the file leaves out."""
    player, dealer = (look_up(members, (side, "name")) for side in ("player", "dealer"))
    cards = 3 if members.get("cards") == 3 else 2
    ranks = "".join(rank for rank in RANKS if rank in _ranks_of(members)) or RANKS
    return Sides(str(player or "Player"), str(dealer or "Dealer"), cards, ranks)


def _ranks_of(members: Members) -> set[str]:
    return set(str(members.get("ranks", "")).upper().replace("10", "T"))


def typed_pay(text: str, was: str, stake: int | None = None) -> Pay:
    """A pay as it is typed in a form. A number alone keeps the form of the pay that `was` there."""
    with suppress(InputError):
        return parse_pay(text)
    return parse_pay(text, like=PUSHES._replace(for_one="for" in was), stake=stake)


def enter(file: GameFile, path: Path, text: str, detail: str = "") -> Path:
    """Put what was typed or chosen at a key. What makes no sense goes in too, and is refused there.

    Returns the path, which is another once a bet's key has followed its name.
    """
    # A name decides a game's key, and so its shoes: `é` must be the same however it was typed.
    key, text = path[-1], unicodedata.normalize("NFC", text)
    if "rows" in path[2:3]:
        _enter_in_row(file, path, text, detail)
    elif path[0] == "bets" and path[2:] == ("name",):
        return _name_bet(file, path, text)
    elif path[0] == "bets" and key == "limits":
        limits = limits_of(file.get(path[:-1]))
        limits[detail == "most"] = _whole(text)
        file.set(path, limits)
    elif key == "ranks":
        ranks = _ranks_of(file.members) - {detail} | ({detail} if text else set())
        file.set(path, "".join(rank for rank in RANKS if rank in ranks))
    elif key in _LEFT_OUT_WHEN_EMPTY and not text.strip():
        file.remove(path)
    elif not (detail and text == CUSTOM):
        file.set(path, _value(key, text))
    return path


def limits_of(bet: Members) -> list[Any]:
    """A bet's least and most stakes, as written or by default."""
    limits = bet.get("limits")
    if isinstance(limits, list) and len(limits) == 2:
        return list(limits)
    return [5, 500] if bet.get("required") else [1, 100]


def _value(key: str | int, text: str) -> object:
    if key in {"burn", "chooses", "required"}:
        return True
    if key in {"decks", "cut", "cards", "contribution"}:
        return _whole(text.removesuffix("%") if key == "contribution" else text)
    if key == "shuffle":
        return "round"
    if key == "reset":
        with suppress(InputError):
            return in_dollars(parse_money(text))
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
    bet, row = str(path[1]), file.get(path[:-1])
    if path[-1] == "name":
        _name_row(file, bet, row, text)
    elif path[-1] == "pays":
        _pay_row(file, bet, row, text)
    elif not (detail and text == CUSTOM):
        _change_condition(file, bet, row, text, detail)


def _change_condition(file: GameFile, bet: str, row: Members, text: str, detail: str) -> None:
    """Our words for the old condition would now be false, so they go. A designer's own stay."""
    sides = sides_of(file.members)
    was = recognise(str(row.get("when")), sides)
    if detail:
        text = (was or Picked(TIE))._replace(**{detail: text}).fitted(sides).condition
    if text.split() == str(row.get("when")).split():
        return
    automatic = {_NEW_ROW, _TYPED_ROW, was and _row_name(was, sides)}
    named_by_us = _is_ours(row, "name") or row.get("name") in automatic
    _drop_our_words(row, "call", "label")
    _drop_our_loss(file.get(("bets", bet)))
    row["when"] = text
    if named_by_us:
        _name_row(file, bet, row, _row_name(recognise(text, sides), sides))


def _row_name(picked: Picked | None, sides: Sides) -> str:
    """A name that was cut short would leave out part of the condition."""
    name = picked.name(sides) if picked else _TYPED_ROW
    return name if len(name) <= MAX_NAME else _TYPED_ROW


@cache
def _our_bets() -> list[Members]:
    files = map(tomli.loads, (catalogue_text.TEXT, *(game.source for game in GAMES.values())))
    return [bet for file in files for bet in file["bets"].values()]


def _our_rows() -> list[Members]:
    return [row for bet in _our_bets() for row in bet["rows"]]


def _drop_our_loss(bet: Members) -> None:
    """Remove the name of a loss, such as `No tie`, if a built-in bet gave it to these rows."""

    def conditions(of: Members) -> set[str]:
        return {str(row.get("when")) for row in of.get("rows", ())}

    same_name = (ours for ours in _our_bets() if ours.get("otherwise") == bet.get("otherwise"))
    if any(conditions(ours) == conditions(bet) for ours in same_name):
        bet.pop("otherwise", None)


def _is_ours(row: Members, words: str) -> bool:
    """Whether a row's name, label or call is what a built-in row says of the same condition."""
    pair = row.get(words), row.get("when")
    return words in row and any((ours.get(words), ours["when"]) == pair for ours in _our_rows())


def _drop_our_words(row: Members, *keys: str) -> None:
    for key in keys:
        if _is_ours(row, key):
            del row[key]


def _name_row(file: GameFile, bet: str, row: Members, name: str) -> None:
    key, was = str(row.get("key")), row.get("name")
    row["name"] = name
    _drop_our_words(row, "label")
    if _follows(key, was):
        row["key"] = new_key(name, {str(other.get("key")) for other in file.rows(bet)} - {key})
        file.rekey_row(bet, key, row["key"])


def _pay_row(file: GameFile, bet: str, row: Members, text: str) -> None:
    was, row["pays"] = str(row.get("pays")), text
    least, most = limits_of(file.get(("bets", bet)))
    with suppress(InputError):
        pay = typed_pay(text, was, least * DOLLAR if least == most and type(least) is int else None)
        row["pays"] = spell_pay(pay)
        if pay.jackpot:  # which is won with one fixed stake, and the same in every pay table
            file.set(("bets", bet, "limits"), [least, least])
            for table in file.get(("bets", bet, "pay_tables")) or ():
                table["pays"].pop(row.get("key"), None)


def fit_jackpot(file: GameFile, terms: Callable[[], Members]) -> None:
    """Give the game jackpot terms, from `terms`, exactly when one of its rows pays the jackpot."""
    bets = file.members.get("bets", {}).values()
    wanted: list[bool] = []
    for row in (row for bet in bets for row in bet.get("rows", ())):
        try:
            wanted.append(bool(parse_pay(str(row.get("pays"))).jackpot))
        except InputError:  # a pay that is being typed may yet be the jackpot
            wanted.append("jackpot" in file.members)
    if not any(wanted):
        file.remove(("jackpot",))
    elif "jackpot" not in file.members:
        file.set(("jackpot",), terms())


def restore_limits(file: GameFile, bet: str, earlier: Iterable[Members]) -> None:
    """Give back the limits that a jackpot narrowed, once the bet no longer pays one.

    `earlier` is the file before this change, and then at each step before that.
    """
    now = file.members.get("bets", {}).get(bet)
    if not now or _pays_jackpot(now) is not False:
        return
    narrowed = limits_of(now)
    for steps_back, members in enumerate(earlier):
        if not (was := members.get("bets", {}).get(bet)):
            return
        pays = _pays_jackpot(was)
        if limits_of(was) != narrowed:
            if steps_back and not pays and narrowed == [limits_of(was)[0]] * 2:
                file.set(("bets", bet, "limits"), limits_of(was))
            return
        if pays is False:
            return


def _pays_jackpot(bet: Members) -> bool | None:
    """Whether a row of the bet pays the jackpot; None while a pay is half typed."""
    try:
        return any(parse_pay(str(row.get("pays"))).jackpot for row in bet.get("rows", ()))
    except InputError:
        return None


def add_blank_bet(file: GameFile) -> str:
    """Add a bet with one row to write over, and return its key."""
    bets = file.members.setdefault("bets", {})
    taken = [bet.get("name") for bet in bets.values()]
    names = ("New bet", *(f"New bet {number}" for number in range(2, len(bets) + 2)))
    name = next(name for name in names if name not in taken)
    key = new_key(name, bets)
    bets[key] = _blank_bet(name, file.members)
    return key


def take_bet(file: GameFile, blank: str, entry: Entry) -> str:
    """Add a bet of the catalogue, in place of a `blank` one that is untouched. Returns its key."""
    if is_blank(file.members, blank):
        file.remove(("bets", blank))
    return file.add_bet(entry)


def is_blank(members: Members, bet: str) -> bool:
    """Whether a bet is as `add_blank_bet` left it."""
    written = members["bets"].get(bet, {})
    name = str(written.get("name"))
    return bool(re.fullmatch(r"New bet( \d+)?", name)) and written == _blank_bet(name, members)


def _blank_bet(name: str, members: Members) -> Members:
    picked = Picked(TIE)
    row = _new_row(picked.name(sides_of(members)), picked.condition, "8 to 1", [])
    return {"name": name, "rows": [row]}


def remove_bet(file: GameFile, bet: str) -> None:
    """Remove a bet, and the file's choice of it as the headline."""
    file.remove(("bets", bet))
    if file.get(("headline",)) == bet:
        file.remove(("headline",))


def add_row(file: GameFile, bet: str) -> None:
    """Add a copy of the last row, from which the next usually differs in one detail."""
    rows, sides = file.rows(bet), sides_of(file.members)
    last = rows[-1] if rows else {}
    when = str(last.get("when", Picked(TIE).condition))
    picked = recognise(when, sides)
    name = _row_name(picked, sides) if picked else _NEW_ROW
    rows.append(_new_row(name, when, str(last.get("pays", "1 to 1")), rows))
    if isinstance(order := file.get(("bets", bet, "order")), list):
        order.insert(order.index("lose") if "lose" in order else len(order), rows[-1]["key"])


def _new_row(name: str, when: str, pays: str, rows: list[Members]) -> dict[str, str]:
    key = new_key(name, (str(row.get("key")) for row in rows))
    return {"key": key, "name": name, "when": when, "pays": pays}


def move_row(file: GameFile, bet: str, place: int, to: int | None) -> None:
    """Move a row to another place or, for None, remove it."""
    if to is None:
        _drop_our_loss(file.get(("bets", bet)))
    row = file.rows(bet).pop(place)
    if to is None:
        file.rekey_row(bet, str(row.get("key")), None)
    else:
        file.rows(bet).insert(to, row)


def use_pays(file: GameFile, bet: str, pays: Mapping[str, str]) -> None:
    """Give a bet's rows these pays, by the key of each row."""
    for row in file.rows(bet):
        row["pays"] = pays.get(row["key"], row["pays"])


def keep_pays(file: GameFile, bet: str, pays: Mapping[str, str] | None) -> None:
    """Add these pays, or for None the bet's own, as a pay table under the next free letter."""
    pays = pays or {r["key"]: r["pays"] for r in file.rows(bet) if not parse_pay(r["pays"]).jackpot}
    tables = file.members["bets"][bet].setdefault("pay_tables", [])
    taken = {OWN_PAY_TABLE, *(table["name"] for table in tables)}
    name = next(letter for letter in ascii_uppercase if letter not in taken)
    tables.append({"name": name, "pays": dict(pays)})


def swap_pays(file: GameFile, bet: str, place: int) -> None:
    """Swap one of a bet's other pay tables with its own. The rest keep their pays."""
    tables = file.get(("bets", bet, "pay_tables"))
    chosen = tables[place]["pays"]
    own = {row["key"]: row["pays"] for row in file.rows(bet) if row["key"] in chosen}
    use_pays(file, bet, chosen)
    for table in tables:
        table["pays"] = own if table is tables[place] else own | table["pays"]


def remove_pays(file: GameFile, bet: str, place: int) -> None:
    """Remove one of a bet's other pay tables."""
    file.remove(("bets", bet, "pay_tables", place))
    if not file.get(("bets", bet, "pay_tables")):
        file.remove(("bets", bet, "pay_tables"))
