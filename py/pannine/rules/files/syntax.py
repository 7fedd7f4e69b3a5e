"""A game file as TOML: parsing it, and leaving out what is private before it is shared.

The parser is tomli, so that the page and every Python's command accept the same files.
"""

import re
from typing import Any

import tomli

from pannine.rules.fields import FileError

MAX_NESTING = 8
_MAX_DIGITS = 100

Members = dict[str, Any]  # a TOML table, as it is parsed

_TEXT = r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?'''
_TEXT_OR_COMMENT = re.compile(rf"{_TEXT}|(#[^\n]*)", re.DOTALL)
_TEXT_OR_SPACED_COMMENT = re.compile(
    rf"({_TEXT})|^[ \t]*+#[^\n]*\n?|(?<![ \t])[ \t]*+#[^\n]*", re.DOTALL | re.MULTILINE
)
_CLIENT = re.compile(
    rf"""^[ \t]*["']?client["']?[ \t]*=[ \t]*(?:{_TEXT})[ \t]*\n?""", re.DOTALL | re.MULTILINE
)


def parse_toml(text: str) -> Members:
    """The file's keys and values. Raises `FileError`, with the line at fault if there is one."""
    _check_size(_TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text))
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as fault:
        line = fault.lineno
        cause = _stray_character(text.split("\n")[line - 1]) or fault.msg[:200]
        raise FileError(f"Line {line} cannot be read as TOML. {cause}.", line=line) from None


def comments(text: str) -> list[str]:
    """Every comment in a file, with its `#`."""
    return list(filter(None, _TEXT_OR_COMMENT.findall(text)))


def without_private_parts(text: str) -> str:
    """A valid file's text without its comments and its `client`, which playing does not need."""
    if comments(text):
        text = _TEXT_OR_SPACED_COMMENT.sub(lambda found: found[1] or "", text)
    if lines := list(_CLIENT.finditer(text)):
        wanted = tomli.loads(text)
        wanted.pop("client", None)
        # A line of a long text, or of another table, may only look like the key.
        for line in lines:
            shorter = text[: line.start()] + text[line.end() :]
            if _reads_as(shorter, wanted):
                return shorter
    return text


def _reads_as(text: str, members: Members) -> bool:
    try:
        return tomli.loads(text) == members
    except tomli.TOMLDecodeError:
        return False


def _check_size(bare: str) -> None:
    """Refuse what the parser would fail on unhelpfully. `bare` has no texts or comments."""
    # In a browser, deep nesting overflows the stack before Python can raise RecursionError.
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > MAX_NESTING:
            break
    if depth > MAX_NESTING or re.search(rf"(?:\.[ \t\w-]*+){{{MAX_NESTING}}}", bare):
        raise FileError(f"The file is nested deeper than the limit of {MAX_NESTING} levels.")
    if number := re.search(rf"\b[0-9]\w{{{_MAX_DIGITS}}}", bare):
        line = bare.count("\n", 0, number.start()) + 1
        raise FileError(f"Line {line} has a number of more than {_MAX_DIGITS} digits.", line=line)


def _stray_character(line: str) -> str:
    """What a word processor or a web page has left outside a line's quotes, if anything."""
    bare = _TEXT_OR_COMMENT.sub("", line)
    if re.search("[“”‘’]", bare) or (re.search("[“”]", line) and line.count('"') % 2):
        return 'It has curly quotes, as word processors write them; use straight ones (")'
    stray = re.search(r"[^\t -~]", bare)
    return f"It has the character U+{ord(stray[0]):04X} outside quotes" if stray else ""
