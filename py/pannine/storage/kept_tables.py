"""Days and a player's named tables as records, and the draft that an earlier release kept."""

from contextlib import suppress

from pannine.links.setups import write_pairs
from pannine.links.tables import GuestLink
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.fields import Field, parse_json
from pannine.rules.language import tr
from pannine.storage.backend import ListedStorage, StorageError
from pannine.storage.records import Record, Records, Shelf
from pannine.storage.saves.saving import dump

SAVE = "save"  # in a record's body, beside the `link` that first opened the table
_OLD_DRAFT = "pannine.draft"
_MOST_UNDOS = 100


class RecordStorage:
    """A record's body as the storage of a `SaveSlot`."""

    def __init__(self, records: Records, record: Record) -> None:
        self._records = records
        self._record = record

    @property
    def record(self) -> Record:
        """As it stands. One that has been deleted is written again only by further play."""
        self._record = self._records.get(self._record.id) or self._record
        return self._record

    def get(self, key: str) -> str | None:
        """The text, or None if there is none."""
        text = self.record.body.get(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        """Replace the text."""
        record = self.record
        self._record = self._records.update(record, record.body | {key: text})


def keep_table(records: Records, link: GuestLink, table: Table, name: str = "") -> Record:
    """A new record of a table as it stands. A day names itself."""
    if link.day:
        name = f"{tr(link.game.name)}, {link.day}"
    shelf = Shelf.DAY if link.day else Shelf.TABLE
    return records.create(shelf, name, {"link": link.fragment, SAVE: dump(table)})


def latest_attempt(records: Records, link: GuestLink) -> Record | None:
    """At a day's shoe."""
    attempts = [r for r in records.all(Shelf.DAY) if r.body.get("link") == link.fragment]
    return max(attempts, key=attempt_of, default=None)


def attempt_of(record: Record) -> int:
    """A day's attempt, from 1."""
    with suppress(InputError):
        return saved_fields(record)["attempt"].whole(1)
    return 1


def saved_fields(record: Record) -> Field:
    """A table's save, unchecked, for a list to read a figure from."""
    return Field(parse_json(Field(record.body)[SAVE].text()))


def record_link(record: Record) -> str:
    """The fragment that opens a record. On another device, a table's opens it afresh."""
    if record.shelf in {Shelf.DESIGN, Shelf.SHOE}:
        part = "studio" if record.shelf is Shelf.DESIGN else "tracker"
        return write_pairs({"lab": part, "record": record.id})
    link = str(record.body.get("link", "")).removeprefix("#")
    return f"#{link}&record={record.id}"


def adopt_draft(storage: ListedStorage, records: Records) -> None:
    """Make a design of the Studio's one draft, version 1. It stays until its record is stored."""
    with suppress(StorageError, InputError):
        if (text := storage.get(_OLD_DRAFT)) is None:
            return
        draft = Field(parse_json(text))
        undo = [earlier.text() for earlier in draft["undo"].items(_MOST_UNDOS)]
        body = {"text": draft["text"].text(), "undo": undo}
        if body not in [record.body for record in records.all(Shelf.DESIGN)]:
            records.create(Shelf.DESIGN, "Draft", body)
        if records.saving:
            storage.remove(_OLD_DRAFT)
