"""Results as people keep them: letters, words, or a column of a spreadsheet."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Winner
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks

MOST_RESULTS = 1_000
LONGEST_TEXT = 200_000  # characters, or bytes of a file

_WORDS = {
    Winner.DEALER: "banker|banco|banca|bank|dealer|(?:nha )?cai|[庄莊]家?",
    Winner.PLAYER: "player|punto|jugador|(?:nha |tay )?con|[闲閒閑]家?",
    Winner.TIE: "tie|empate|egalite|hoa|打?和局?",
}
_RESULT = re.compile(
    "(?:"
    + "|".join(f"(?P<{winner}>{words}|{winner.lower()})" for winner, words in _WORDS.items())
    # A link loses its last bracket.
    + r")(?:\((?P<pairs>pb|bp|p|b)(?:\)|\Z))?"
)
_WORD = re.compile(r"""(?:(?:nha|tay) (?=c))?[^\s,;:.|/>\-–—、､。"'“”‘’\[\]]+""")
_HEADING = re.compile(r"winner|won|result|outcome|ganador|ket qua|[结結]果|[赢贏]家")
_STAKED_ON = re.compile(r"\b(?:bets?|wager|pick|apuesta|cuoc)\b|[下投押]注")
_WINS = re.compile(r" wins?\b|[赢贏]")
_DELIMITERS = "\t;,|"


class Recorded(NamedTuple):
    """One round. `pairs` has `p` if the Player had a pair, and `b` if the Banker had."""

    winner: Winner
    pairs: str = ""

    def __str__(self) -> str:
        return f"{self.winner}({self.pairs})" if self.pairs else str(self.winner)


def spell_results(results: Iterable[Recorded]) -> str:
    """`BBP(b)T`, which `read_results` takes back."""
    return "".join(map(str, results))


@lru_cache(maxsize=4)
def read_results(text: str) -> tuple[Recorded, ...]:
    """Here `T` is a tie, and never a ten. What cannot be read is refused with its place."""
    require_size(len(text))
    lines = _without_title(as_it_looks(text).splitlines())
    results = _from_column(lines)
    if results is None:
        results = [
            result for number, line in enumerate(lines, 1) for result in _from_line(number, line)
        ]
    if len(results) > MOST_RESULTS:
        raise InputError(tr("A scorecard holds at most {most} results.", most=f"{MOST_RESULTS:,}"))
    return tuple(results)


def require_size(size: int) -> None:
    """Refuse a text or a file that is too long to be a shoe's results."""
    if size > LONGEST_TEXT:
        raise InputError(
            tr("The results are longer than {most} characters.", most=f"{LONGEST_TEXT:,}")
        )


def text_of_file(content: bytes) -> str:
    """As a spreadsheet saves it. In a legacy code page, only Latin letters can be relied on."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if b"\0" in content:
        raise InputError(tr("That file is not text. Save the results as CSV, and open that."))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("latin-1")
    try:
        read_results(text)
    except InputError as error:
        advice = tr("That file is not in UTF-8, so its words may be garbled. Save it as CSV UTF-8.")
        raise InputError(f"{advice} {error}") from error
    return text


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).lower()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _from_word(word: str) -> list[Recorded] | None:
    found, place = [], 0
    while place < len(word):
        if not (match := _RESULT.match(word, place)):
            return None
        winner = next(winner for winner in Winner if match[winner.value])
        found.append(Recorded(winner, "".join(sorted(match["pairs"] or "", reverse=True))))
        place = match.end()
    return found


def _from_line(number: int, line: str) -> list[Recorded]:
    results: list[Recorded] = []
    for word in _WORD.findall(_WINS.sub("", _plain(line))):
        if (found := _from_word(word)) is None:
            readable = re.match("[bpt]{3,}|[庄莊闲閒閑和]+", word)
            before = readable.end() if readable else 0
            raise _unreadable(number, len(results) + before + 1, word[before:])
        results += found
    return results


def _unreadable(line: int, place: int, text: str) -> InputError:
    return InputError(
        tr(
            "Line {line}, entry {place}: {text} is not a result. Write B, P or T, or Banker, "
            "Player or Tie. Cards go under Cards.",
            line=f"{line:,}",
            place=f"{place:,}",
            text=quote(text),
        )
    )


def _without_title(lines: list[str]) -> list[str]:
    """Lines above a spreadsheet's heading are left blank, so that the rest keep their numbers."""
    heading = 0
    for number, line in enumerate(map(_plain, lines)):
        if _HEADING.search(line):
            heading = number
        elif any(map(_from_word, _WORD.findall(line))):
            return [""] * heading + lines[heading:]
    return lines


def _from_cell(cell: str) -> Recorded | None:
    found = _from_word(_WINS.sub("", cell).rstrip(".。"))
    return found[0] if found and len(found) == 1 else None


def _cells(lines: Sequence[str]) -> list[tuple[int, list[str]]]:
    """Each line that is not blank, with its number."""
    filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip(_DELIMITERS + " ")]
    delimiter = next((d for d in _DELIMITERS if all(d in line for _, line in filled)), None)
    if delimiter is None:
        spaced = [(number, _plain(line).split()) for number, line in filled]
        return spaced if all(len(cells) == len(spaced[0][1]) for _, cells in spaced) else []
    try:
        rows = [(n, next(csv.reader([line], delimiter=delimiter))) for n, line in filled]
    except csv.Error:
        return []
    return [(number, [_plain(cell) for cell in cells]) for number, cells in rows]


def _from_column(lines: Sequence[str]) -> list[Recorded] | None:
    """None unless the lines are a spreadsheet's, with a heading or other columns."""
    words = [word for line in lines for word in _WORD.findall(_plain(line))]
    rows = _cells(lines)
    grid = len(rows) > 1 and all("\t" in lines[number - 1].strip() for number, _ in rows)
    if len(rows) < 2 or (not grid and all(map(_from_word, words))):
        return None
    first, width = rows[0][1], max(len(cells) for _, cells in rows)
    named = [at for at, cell in enumerate(first) if _HEADING.search(cell)]

    def column(at: int) -> list[str]:
        return [cells[at] if at < len(cells) else "" for _, cells in rows]

    numbered = any(cell[:1].isdigit() for cell in first)
    # A sheet may number rounds that are still to come.
    played = max((n for n, row in enumerate(rows) if any(map(_from_cell, row[1]))), default=1)
    likely = [
        at
        for at in range(width)
        if 2 * sum(map(bool, map(_from_cell, column(at)[1:]))) >= played
        and (at in named or not _STAKED_ON.search(column(at)[0]))
    ]
    likely = [at for at in likely if at in named] or likely
    has_heading = bool(named) or (len(first) > 1 and not numbered)
    likely = likely or (named[:1] if width > 1 else [])  # so that a refusal names that column
    if not likely or not (grid or named or (width > 1 and len(likely) < width)):
        return None
    if len(likely) > 1:
        raise InputError(
            tr(
                "Columns {first} and {second} both hold results. Keep one, or head it “Winner”.",
                first=likely[0] + 1,
                second=likely[1] + 1,
            )
        )
    cells = list(zip((number for number, _ in rows), column(likely[0]), strict=True))
    while len(cells) > played + 1 and not cells[-1][1]:
        cells.pop()
    results = []
    for number, cell in cells[has_heading and not _from_cell(cells[0][1]) :]:
        if not (result := _from_cell(cell)):
            raise _unreadable(number, likely[0] + 1, cell)
        results.append(result)
    return results
