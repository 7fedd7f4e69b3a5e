"""A record: one thing that is kept on the device, and the JSON in which it is kept."""

import json
import re
from enum import StrEnum
from typing import Any, NamedTuple

from pannine.rules.errors import InputError
from pannine.rules.fields import Field, NestingError, parse_json
from pannine.rules.language import tr

VERSION = 2
LONGEST_NAME = 60
FIRST_TABLE = "first"  # the id of the table at which the built-in games share one bankroll
PERSON = "person"  # the id of the person's settings
SAVE = "save"  # a table's key in its record's body, beside the `link` that first opened it
SAVE_FORMAT = "pannine-save"

_ID = re.compile(f"[0-9a-f]{{12,16}}|{FIRST_TABLE}|{PERSON}")
_KIND = "shelf"  # the key under which every release has stored a record's kind
_LATEST_TIME = 10**14

Body = dict[str, Any]  # plain JSON, which only the part of the program that made it reads


class Kind(StrEnum):
    """What sort of thing a record is."""

    TABLE = "table"
    DAY = "day"
    MATCH = "match"
    DESIGN = "design"
    SHOE = "shoe"
    CLASS = "class"
    PERSON = "person"


class Record(NamedTuple):
    """One thing that is kept. Treat its body as read-only, and give `Store.update` a new one."""

    id: str
    kind: Kind
    name: str
    changed: int  # in milliseconds since 1970
    body: Body
    text: str = ""  # as it was read or written, by which the store notices another tab's change

    @classmethod
    def read(cls, saved: Field) -> "Record":
        """The record that `written` gave, in this version or an earlier one."""
        version = saved["version"].whole(1)
        require_known_version(version, VERSION)
        kind, body = Kind(saved[_KIND].choice(tuple(Kind))), saved["body"].copy()
        if version == 1 and SAVE in body:
            body[SAVE] = parse_json(saved["body"][SAVE].text())
        name, changed = tidy_name(saved["name"].text()), saved["changed"].whole(0, _LATEST_TIME)
        record = cls(saved["id"].text(_ID), kind, name, changed, body)
        try:
            json.dumps(record.written(), ensure_ascii=False).encode()
        except UnicodeEncodeError:
            saved.refuse("holds half of a character")
        return record

    @classmethod
    def parse(cls, text: str, record_id: str) -> "Record":
        """The record stored as this text. Raises `InputError` with the cause if there is none."""
        saved = parse_object(text)
        if saved.get("format") == SAVE_FORMAT:  # earlier releases stored some tables bare
            return cls(record_id, Kind.TABLE, "Pan Nine", 0, {SAVE: saved}, text)
        try:
            return cls.read(Field(saved))._replace(id=record_id, text=text)
        except NewerVersionError:
            raise
        except InputError as fault:
            raise InputError(tr("It is damaged: {cause}", cause=fault)) from None

    def written(self) -> Body:
        """The record as plain JSON, as the storage and an export hold it."""
        return {
            "version": VERSION,
            "id": self.id,
            _KIND: self.kind,
            "name": self.name,
            "changed": self.changed,
            "body": self.body,
        }


class NewerVersionError(InputError):
    """Something that a later release of Pan Nine wrote."""


def require_known_version(version: int, known: int) -> None:
    """Refuse a format that is newer than the one that this release writes."""
    if version > known:
        raise NewerVersionError(
            tr(
                "It is from a newer version of Pan Nine (format {version}; this reads {known}).",
                version=version,
                known=known,
            )
        )


def parse_object(text: str) -> Body:
    """The JSON object in a stored or imported text. Raises `InputError` with the cause."""
    try:
        parsed = parse_json(text)
    except NestingError:
        raise InputError(tr("It is not a Pan Nine save: it is nested too deeply.")) from None
    except InputError:
        if text.lstrip().startswith("{"):
            raise InputError(tr("It is damaged or cut short: it cannot be read as JSON.")) from None
        raise InputError(tr("It is not a Pan Nine save: it cannot be read as JSON.")) from None
    if not isinstance(parsed, dict):
        raise InputError(tr("It is not a Pan Nine save."))
    return parsed


def require_name(name: str) -> None:
    """Refuse a typed name that is empty or too long for a record."""
    if not 0 < len(" ".join(name.split())) <= LONGEST_NAME:
        raise InputError(tr("A name is 1 to {most} characters.", most=LONGEST_NAME))


def tidy_name(name: str) -> str:
    """The name on one line, cut to the length that a record allows."""
    return " ".join(name.split())[:LONGEST_NAME] or "?"
