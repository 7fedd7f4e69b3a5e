"""Writing changed values into TOML text, with its comments and layout as they were written."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any, TypeGuard

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from pannine.rules.errors import InputError
from pannine.rules.files.syntax import Members, comments

# Valid layouts, such as dotted keys and split tables, trip tomlkit in all these ways.
TOMLKIT_FAULTS = (TOMLKitError, LookupError, ValueError, TypeError, AttributeError)
_ON_ONE_LINE = ("jackpot",)


class LayoutError(InputError):
    """The change could not be written so that it reads back."""


def rewritten(text: str, members: Members) -> str:
    """The TOML `text`, changed as little as it takes to read as `members`.

    Where that cannot be done in place, the tables that changed are written afresh at the end,
    unless a comment would be lost.
    """
    was = tomli.loads(text)
    if _same(was, members):
        return text
    with suppress(*TOMLKIT_FAULTS):
        document = tomlkit.parse(text)
        _patch(document, was, members, ())
        if _same(tomli.loads(patched := tomlkit.dumps(document)), members):
            return patched
    with suppress(*TOMLKIT_FAULTS):
        moved = _with_tables_afresh(text, was, members)
        if _same(tomli.loads(moved), members) and _comments(moved) == _comments(text):
            return moved
    raise LayoutError(
        "The forms cannot make that change in a file laid out like this one, so it is as it was. "
        "Make it under File."
    )


def _same(one: Members, other: Members) -> bool:
    """Whether two files mean the same, bets' order included. To it, 1 is not true."""
    return _canonical(one) == _canonical(other) and [*one.get("bets", ())] == [
        *other.get("bets", ())
    ]


def _canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, default=repr)


def _comments(text: str) -> Counter[str]:
    return Counter(comments(text))


def _patch(table: Any, was: Members, now: Members, path: tuple[str, ...]) -> None:
    if path == ("bets",):
        was = _rename(table, was, now)
    for key in was.keys() - now.keys():
        del table[key]
    for key, value in now.items():
        if key in was and _canonical(was[key]) == _canonical(value):
            continue
        if key in was and _patched_within(table[key], was[key], value, (*path, key)):
            continue
        if isinstance(table.get(key), AoT):
            del table[key]
        table[key] = _item(value, (*path, key), on_one_line=isinstance(table, InlineTable))


def _rename(table: Any, was: Members, now: Members) -> Members:
    """A bet under another key keeps its place and its comments."""
    if len(was) != len(now) or list(was) == list(now):
        return was
    pairs = list(zip(was, now, strict=True))
    first = next(place for place, (old, new) in enumerate(pairs) if old != new)
    for old, new in pairs[first:]:
        table[new] = table.pop(old)
    return dict(zip(now, was.values(), strict=True))


def _patched_within(item: Any, was: object, now: object, path: tuple[str, ...]) -> bool:
    if isinstance(was, dict) and isinstance(now, dict):
        # tomlkit spaces an inline table badly once it gains or loses a key.
        if isinstance(item, InlineTable) and list(was) != list(now):
            return False
        _patch(item, was, now, path)
        return True
    return _are_tables(was) and _are_tables(now) and _patched_list(item, was, now, path)


def _patched_list(item: Any, was: list[Members], now: list[Members], path: tuple[str, ...]) -> bool:
    if len(was) == len(now) and sorted(map(_canonical, was)) != sorted(map(_canonical, now)):
        for place, (old, new) in enumerate(zip(was, now, strict=True)):
            if not _patched_within(item[place], old, new, path):
                item[place] = _inline(new)
        return True
    if not (isinstance(item, Array) and "\n" in item.as_string()):
        return False
    # The lines that stay are left alone, with their comments.
    for place in reversed(range(len(was))):
        if was[place] not in now:
            del item[place]
    if now[: len(item)] != item.unwrap():
        return False
    item.extend(map(_inline, now[len(item) :]))
    return True


def _are_tables(value: object) -> TypeGuard[list[Members]]:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _item(value: Any, path: tuple[str, ...], *, on_one_line: bool = False) -> Any:
    if on_one_line or path[-1] in _ON_ONE_LINE or path[2:]:
        if on_one_line or not _are_tables(value):
            return _inline(value)
        return tomlkit.value("[\n" + "".join(f"  {_spelled(table)},\n" for table in value) + "]")
    if not isinstance(value, dict):
        return _inline(value)
    table = tomlkit.table(is_super_table=path == ("bets",))
    for key, inner in value.items():
        table[key] = _item(inner, (*path, key))
    return table


def _inline(value: object) -> Any:
    return tomlkit.value(_spelled(value))


def _spelled(value: Any) -> str:
    """A value as TOML on one line, spaced as the built-in files are."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(k).as_string()} = {_spelled(v)}" for k, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    # tomlkit would write an escape character as `\e`, which TOML 1.0 lacks.
    return (
        json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        if isinstance(value, str)
        else str(tomlkit.item(value).as_string())
    )


def _with_tables_afresh(text: str, was: Members, now: Members) -> str:
    moved = [
        key
        for key, value in now.items()
        if isinstance(value, dict) and key not in _ON_ONE_LINE and repr(value) != repr(was.get(key))
    ]
    document, tail = tomlkit.parse(text), tomlkit.document()
    _patch(document, was, {key: value for key, value in now.items() if key not in moved}, ())
    for key in moved:
        tail[key] = _item(now[key], (key,))
    return f"{tomlkit.dumps(document).rstrip()}\n\n{tomlkit.dumps(tail).lstrip()}"
