"""A class list as a teacher types or pastes it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pannine.modes.lesson import student_key
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks
from pannine.studies.pasted import PastedRow, commonest_delimiter, csv_rows, filled_rows

MOST_STUDENTS = 100
LONGEST_ROSTER = 50_000  # characters: a full class with a grade book's many columns

_RANGE = re.compile(r"(\d{1,9})\s*(?:[-–—~到至]|\.\.+|to)\s*(\d{1,9})")
_SEPARATOR = re.compile(r"[\t,;、､]")
_NUMBERED = re.compile(r"(\d+)[.)、] *(\D.*)")
_SURNAME_FIRST = re.compile(r'[^\d@,;\t"]+(?:, [^\d@,;\t"]+){0,2}')
# A line is a heading if all its words are among these, and one of them is of the first sort.
_HEADING_NOUNS = re.compile(
    r"(?:first|last|full|sur|fore|nick|user)?names?|students?|pupils?|learners?|participants?"
    r"|roster|register|list|numbers?|id|e?mail|points|nombres?|apellidos?|alumn[oa]s?|estudiantes?"
    r"|lista|hoc sinh|sinh vien|ho (?:va )?ten|stt|mssv|姓名|名字|(?:[学學]生)?名[单單]"
    r"|[学學]生(?:姓名)?|[学學座序][号號]"
)
_HEADING_WORDS = re.compile(
    r"first|last|full|given|family|preferred|display|class|of|the|and|no|possible|address|s|e"
    r"|sis|user|login|de|del|la|y|completo|danh|sach"
)


class Roster(NamedTuple):
    """The students that a text lists, and the lines that were taken for headings."""

    students: tuple[str, ...]
    left_out: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """A list that reads back as these very students."""
        text = "\n".join(self.students)
        return text if len(self.students) > 1 else " ".join(_SEPARATOR.sub(" ", text).split())


class RegisterError(InputError):
    """The text is a table, and its `columns` are the lists that it could mean."""

    def __init__(self, rows: Sequence[PastedRow], columns: dict[str, Roster]) -> None:
        super().__init__(tr("That has several columns, so choose the one that students will type."))
        self.rows = rows
        self.columns = columns  # by the columns' numbers, such as `2` or `2 + 1`


@lru_cache(maxsize=4)
def read_roster(text: str) -> Roster:
    """One student to a line or, on a single line, between commas. `1-30` is thirty numbers.

    Raises `RegisterError` for a table, and `InputError` for a list that no class could have.

    >>> read_roster("Student\\nOkafor, Ada\\n7-8")
    Roster(students=('Okafor, Ada', '7', '8'), left_out=('Student',))
    """
    if len(text) > LONGEST_ROSTER:
        raise _too_many()
    text = as_it_looks(text)
    lines = [line for raw in text.splitlines() if (line := raw.strip(" \t\xa0,;"))]
    if len(lines) == 1:
        return _roster([entry for entry in _SEPARATOR.split(lines[0]) if entry.strip()])
    if all(_is_one_entry(line) or _is_numbers(line) or _is_heading(line) for line in lines):
        # Under a heading such as `Name, Group`, the comma on each line parts two columns.
        split = [_SEPARATOR.split(line) for line in lines if _SEPARATOR.search(line)]
        if len(split) < 2 or not any(map(_is_named, split[0])):
            return _roster(lines)
    rows = _register_rows(text, lines)
    columns = _columns(rows)
    if max(len(row.cells) for row in rows) == 1:
        return _roster([row.cell(0) for row in rows])
    if not columns:
        _roster([row.cell(0) for row in rows if row.cell(0)])  # says what is wrong with it
    raise RegisterError(rows, columns)


def _is_one_entry(line: str) -> bool:
    if _NUMBERED.fullmatch(line) or '"' in (line[0], line[-1]):
        return False
    return not _SEPARATOR.search(line) or bool(_SURNAME_FIRST.fullmatch(line))


def _is_numbers(entry: str) -> bool:
    return not re.search(r"[^\d ,;、]", _RANGE.sub("", entry))


def _is_heading(entry: str) -> bool:
    try:
        rest, nouns = re.subn(rf"\b(?:{_HEADING_NOUNS.pattern})\b", "", student_key(entry))
    except InputError:
        return not any(map(str.isalnum, entry))  # such as `#`, or a ruled line
    return bool(nouns) and all(map(_HEADING_WORDS.fullmatch, rest.split()))


def _register_rows(text: str, lines: Sequence[str]) -> list[PastedRow]:
    if numbered := [_NUMBERED.fullmatch(line) for line in lines if _NUMBERED.fullmatch(line)]:
        cells = {match[0]: match.groups() for match in numbered if match}
        return filled_rows([(n, cells.get(line, ["", line])) for n, line in enumerate(lines, 1)])
    return csv_rows(text, commonest_delimiter(lines, "\t;,、") or ",")


def _columns(rows: Sequence[PastedRow]) -> dict[str, Roster]:
    """Each column that could be a class, and each two neighbouring columns of names together."""
    width = max(len(row.cells) for row in rows)
    heading = next((n for n, row in enumerate(rows[:5]) if any(map(_is_named, row.cells))), -1)
    above, body = tuple(row.text for row in rows[: heading + 1]), rows[heading + 1 :]
    lists = {str(at + 1): [row.cell(at) for row in body] for at in range(width)}
    of_names = [at for at in range(width) if not re.search(r"[\d@,]", "".join(lists[str(at + 1)]))]
    for at in of_names:
        if at + 1 in of_names:
            for one, other in ((at, at + 1), (at + 1, at)):
                names = [f"{row.cell(one)} {row.cell(other)}".strip() for row in body]
                lists[f"{one + 1} + {other + 1}"] = names
    columns: dict[str, Roster] = {}
    for name, cells in lists.items():
        try:
            students, headings = _roster(list(filter(None, cells)))
        except InputError:
            continue
        blank = (row.text for row, cell in zip(body, cells, strict=True) if not cell)
        if students and all(students != other.students for other in columns.values()):
            columns[name] = Roster(students, (*above, *headings, *blank))
    return columns


def _is_named(cell: str) -> bool:
    return bool(cell) and _is_heading(cell)


def _roster(entries: Sequence[str]) -> Roster:
    students: dict[str, str] = {}
    headings = []
    for entry in (" ".join(entry.split()) for entry in entries):
        if len(entries) > 1 and _is_heading(entry):
            headings.append(entry)
            continue
        for name in _names(entry):
            if (key := student_key(name)) in students:
                raise InputError(
                    tr(
                        "{first} and {second} would be dealt the same cards. Tell them apart.",
                        first=quote(students[key]),
                        second=quote(name),
                    )
                )
            students[key] = name
            if len(students) > MOST_STUDENTS:
                raise _too_many()
    return Roster(tuple(students.values()), tuple(headings))


def _too_many() -> InputError:
    return InputError(tr("A class has at most {most} students.", most=MOST_STUDENTS))


def _names(entry: str) -> Iterator[str]:
    if not _is_numbers(entry):
        yield entry
        return
    for name in _SEPARATOR.sub(" ", _RANGE.sub(r"\1-\2", entry)).split():
        numbers = _RANGE.fullmatch(name)
        # A range that runs backwards, such as 2024-001, is somebody's number.
        if numbers and int(numbers[1]) <= int(numbers[2]):
            yield from map(str, range(int(numbers[1]), int(numbers[2]) + 1))
        else:
            yield name
