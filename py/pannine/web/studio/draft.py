"""The design in hand: a game file's text with its undo list, kept as a record."""

import re
from contextlib import suppress

from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.money import MAX_AMOUNT
from pannine.storage.records import Body, Kind, Record
from pannine.storage.store import Store

_MOST_UNDOS = 100
_KEPT_UNDOS = 10  # across a reload, since the saved game shares the browser's storage


class Draft:
    """The forms read the text and write it. There is no record until it is first kept."""

    def __init__(self, records: Store, text: str, name: str, jackpot: int | None = None) -> None:
        self.record: Record | None = None
        self.text = text
        self.jackpot = jackpot  # in cents, where it is not at its reset. No file holds this.
        self.earlier: list[str] = []
        self.later: list[str] = []
        self.notice = ""  # what became of the last attempt to keep it, if that is news
        self._records = records
        self._first_name = name
        self._field = ""

    @classmethod
    def kept_as(cls, records: Store, record: Record) -> "Draft":
        """Raises `InputError` for a record that holds no design."""
        body = Field(record.body, "The design")
        draft = cls(records, body["text"].text(), record.name)
        draft.record = record
        with suppress(InputError):
            draft.earlier = [text.text() for text in body["undo"].items(_MOST_UNDOS)]
        with suppress(InputError):
            draft.jackpot = body["jackpot"].whole(0, MAX_AMOUNT)
        return draft

    @property
    def name(self) -> str:
        """In the list of designs."""
        return self.record.name if self.record else self._first_name

    def change(self, text: str, field: str = "") -> None:
        """Typing that goes on in one `field` is undone as one."""
        if text != self.text:
            if self.text and not (field and field == self._field):
                self.earlier = [*self.earlier, self.text][-_MOST_UNDOS:]
            self.later = []
            self._become(text, field)

    def set_jackpot(self, cents: int | None) -> None:
        """None is its reset."""
        if cents != self.jackpot:
            self.jackpot = cents
            self._become(self.text)

    def end_typing(self) -> None:
        """The next change is undone by itself."""
        self._field = ""

    def undo(self) -> None:
        """Go back one change, if there is one."""
        if self.earlier:
            self.later.append(self.text)
            self._become(self.earlier.pop())

    def redo(self) -> None:
        """Take back the last undo, if nothing has changed since."""
        if self.later:
            self.earlier.append(self.text)
            self._become(self.later.pop())

    def follow_name(self, was: str, now: str) -> None:
        """The record is called after its game, until a person calls it something else."""
        if was != now and re.fullmatch(rf"{re.escape(was)}( \(\d+\))?", self.name):
            self._first_name = now
            if self.record:
                self._records.rename(self.record.id, now)
                self.record = self.record._replace(name=now)

    def keep(self) -> None:
        """Raises `InputError` if a new record is needed and there is no room for one."""
        body: Body = {"text": self.text, "undo": self.earlier[-_KEPT_UNDOS:]}
        body |= {} if self.jackpot is None else {"jackpot": self.jackpot}
        if self.record is None:
            self.record = self._records.create(Kind.DESIGN, self.name, body)
            return
        was, self.record = self.record, self._records.update(self.record, body)
        if self.record.id != was.id:
            self.notice = (
                f"Another tab changed “{was.name}” at the same time. Both are kept, and this one "
                f"is now “{self.name}”."
            )

    def _become(self, text: str, field: str = "") -> None:
        self.text, self._field = text, field
        try:
            self.keep()
        except InputError as refusal:
            self.notice = f"This design is not kept. {refusal}"
