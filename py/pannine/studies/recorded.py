"""A round's result as people write it, and a plain list of results."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Winner
from pannine.rules.language import tr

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
    + r")(?: (?:wins?|won|gana|thang)\b|[赢贏胜勝])?"
    + r"(?: ?\((?P<pairs>pb|bp|p|b)(?:\)|\Z))?"  # a link loses its last bracket
)
_SEPARATORS = r"""\s,;:.|/>\-–—→、､。"'“”‘’\[\]"""
_BETWEEN = re.compile(f"[{_SEPARATORS}]*")
_WORD = re.compile(f"[^{_SEPARATORS}]+")
_NUMBERING = re.compile(rf"#?(\d{{1,4}})\)?[{_SEPARATORS}]*")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Recorded(NamedTuple):
    """One round. `pairs` has `p` if the Player had a pair, and `b` if the Banker had."""

    winner: Winner
    pairs: str = ""

    def __str__(self) -> str:
        return f"{self.winner}({self.pairs})" if self.pairs else str(self.winner)


class NotAListError(InputError):
    """The text holds something other than results, which the message quotes with its place."""


_BY_SPELLING = {
    str(result): result
    for result in (Recorded(winner, pairs) for winner in Winner for pairs in ("", "p", "b", "pb"))
}
_SPELLINGS = {result: spelling for spelling, result in _BY_SPELLING.items()}
_SPELLED = re.compile(r"[BPT](?:\((?:pb|p|b)\))?")


def spell_results(results: Iterable[Recorded]) -> str:
    """The results as links and records have them, such as `BBP(b)T`."""
    return "".join(map(_SPELLINGS.__getitem__, results))


@lru_cache(maxsize=4)
def read_results(text: str) -> tuple[Recorded, ...]:
    """The results of a plain list, which may be numbered. Here `T` is a tie, and never a ten.

    Raises `NotAListError` at the first thing that is no result, and `InputError` past the limits.

    >>> spell_results(read_results("1. Banker won, 2. B (p), 3. 闲"))
    'BB(p)P'
    """
    require_size(len(text))
    spelled = _SPELLED.findall(text)
    if "".join(spelled) == text:  # as every press on the scorecard leaves it
        results: Iterator[Recorded] = map(_BY_SPELLING.__getitem__, spelled)
    else:
        results = _listed(text)
    found = tuple(islice(results, MOST_RESULTS + 1))
    require_room(len(found))
    return found


def require_size(size: int) -> None:
    """Refuse a text or a file that is too long to be a shoe's results."""
    if size > LONGEST_TEXT:
        raise InputError(
            tr("The results are longer than {most} characters.", most=f"{LONGEST_TEXT:,}")
        )


def require_room(results: int) -> None:
    """Refuse more results than a scorecard holds."""
    if results > MOST_RESULTS:
        raise InputError(tr("A scorecard holds at most {most} results.", most=f"{MOST_RESULTS:,}"))


def folded(text: str) -> str:
    """The text in lower case, without accents, and with single spaces between its words."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return " ".join(text.lower().split())


@lru_cache(maxsize=512)
def result_in(cell: str) -> Recorded | None:
    """The one result that a table's cell holds; None if it holds anything else."""
    match = _RESULT.fullmatch(folded(cell).rstrip(".。"))
    return _recorded(match) if match else None


def _recorded(match: re.Match[str]) -> Recorded:
    winner = next(winner for winner in Winner if match[winner.value])
    return Recorded(winner, "".join(sorted(match["pairs"] or "", reverse=True)))


def _listed(text: str) -> Iterator[Recorded]:
    """Numbers are passed over only while they count the results from 1."""
    total, numbered = 0, False
    for number, line in enumerate(map(folded, text.splitlines()), 1):
        place, before = _skip(line, 0), total
        while place < len(line):
            start, numbering = place, _NUMBERING.match(line, place)
            if numbering and int(numbering[1]) == total + 1 and (numbered or not total):
                place, numbered = numbering.end(), True
            elif numbered:
                raise _not_a_result(number, total - before + 1, line, start)
            if not (match := _RESULT.match(line, place)):
                raise _not_a_result(number, total - before + 1, line, start)
            yield _recorded(match)
            place, total = _skip(line, match.end()), total + 1


def _skip(line: str, place: int) -> int:
    between = _BETWEEN.match(line, place)
    return between.end() if between else place


def _not_a_result(line_number: int, entry: int, line: str, place: int) -> NotAListError:
    word = next(word for word in _WORD.finditer(line) if word.end() > place)
    read, rest = line[word.start() : place], line[place : word.end()]
    # In a run of results the fault is where reading stopped, but a misspelt word is quoted whole.
    if not re.fullmatch("[bpt()]{3,}|[庄莊闲閒閑和]+", read):
        entry, rest = entry - len(_RESULT.findall(read)), word[0]
    return NotAListError(
        tr(
            "Line {line}, entry {place}: {text} is not a result. Write B, P or T, or Banker, "
            "Player or Tie.",
            line=f"{line_number:,}",
            place=f"{entry:,}",
            text=quote(rest),
        )
    )
