"""The design that is open: a game file's text and its jackpot, with undo, kept as a record."""

import re
from contextlib import suppress
from typing import NamedTuple

from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.money import MAX_AMOUNT
from pannine.storage.records import LONGEST_NAME, Body, Kind, Record
from pannine.storage.store import Store

_MOST_UNDOS = 100
_KEPT_UNDOS = 10  # across a reload, since the saved game shares the browser's storage


class Version(NamedTuple):
    """A design at one moment, which is one step of undo."""

    text: str
    jackpot: int | None = None  # in cents, where it is not at its reset. No file holds this.


class Draft:
    """A design with its own undo list. It has no record until it is first kept."""

    def __init__(self, store: Store, version: Version, name: str) -> None:
        self.record: Record | None = None
        self.version = version
        self.earlier: list[Version] = []
        self.later: list[Version] = []
        self.notice = ""  # what became of the last attempt to keep it, if that is news
        self._store = store
        self._first_name = name
        self._field = ""

    @classmethod
    def kept_as(cls, store: Store, record: Record) -> "Draft":
        """The draft that a record holds. Raises `InputError` if it holds no design."""
        body = Field(record.body, "The design")
        jackpot = _cents(record.body.get("jackpot"))
        draft = cls(store, Version(body["text"].text(), jackpot), record.name)
        draft.record = record
        with suppress(InputError):
            texts = [text.text() for text in body["undo"].items(_MOST_UNDOS)]
            jackpots = record.body.get("undo_jackpots")  # written only if some step changed it
            if not (isinstance(jackpots, list) and len(jackpots) == len(texts)):
                jackpots = [jackpot] * len(texts)
            draft.earlier = list(map(Version, texts, map(_cents, jackpots)))
        return draft

    @property
    def text(self) -> str:
        """The game file as it stands."""
        return self.version.text

    @property
    def jackpot(self) -> int | None:
        """The jackpot now, in cents; None while it is at its reset."""
        return self.version.jackpot

    @property
    def name(self) -> str:
        """What the list of designs calls this one."""
        return self.record.name if self.record else self._first_name

    @property
    def is_at_risk(self) -> bool:
        """Whether a reload would lose changes, because the browser's storage has refused them."""
        return self.record is not None and not self._store.is_stored(self.record)

    def change(self, version: Version, field: str = "") -> None:
        """Make a change that can be undone. Typing that goes on in one `field` is undone as one."""
        if version != self.version:
            if self.text and not (field and field == self._field):
                self.earlier = [*self.earlier, self.version][-_MOST_UNDOS:]
            self.later = []
            self._become(version, field)

    def end_typing(self) -> None:
        """Make the next change a step of its own."""
        self._field = ""

    def undo(self) -> None:
        """Go back one change, if there is one."""
        if self.earlier:
            self.later.append(self.version)
            self._become(self.earlier.pop())

    def redo(self) -> None:
        """Take back the last undo, if nothing has changed since."""
        if self.later:
            self.earlier.append(self.version)
            self._become(self.later.pop())

    def follow_name(self, was: str, now: str) -> None:
        """Call the record after its game, unless a person has called it something else."""
        if was != now and re.fullmatch(rf"{re.escape(was)}( \(\d+\))?", self.name):
            self._first_name = now
            if self.record:
                self.record = self._store.rename(self.record.id, now[:LONGEST_NAME]) or self.record

    def keep(self) -> None:
        """Write the draft to its record, or to a new one."""
        steps = self.earlier[-_KEPT_UNDOS:]
        body: Body = {"text": self.text, "undo": [step.text for step in steps]}
        if self.jackpot is not None:
            body["jackpot"] = self.jackpot
        if any(step.jackpot != self.jackpot for step in steps):
            body["undo_jackpots"] = [step.jackpot for step in steps]
        if self.record is None:
            self.record = self._store.create(Kind.DESIGN, self.name, body)
            return
        was, self.record = self.record, self._store.update(self.record, body)
        if self.record.id != was.id:
            self.notice = (
                f"Another tab changed “{was.name}” at the same time. Both are kept, and this one "
                f"is now “{self.name}”."
            )

    def _become(self, version: Version, field: str = "") -> None:
        self.version, self._field = version, field
        self.keep()


def _cents(value: object) -> int | None:
    return value if type(value) is int and 0 <= value <= MAX_AMOUNT else None
