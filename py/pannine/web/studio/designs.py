"""Which design is in hand: opening a kept one, starting another, and following other tabs."""

from contextlib import suppress
from typing import NamedTuple

from pannine.design.editing import GameFile
from pannine.rules.errors import InputError
from pannine.rules.setup import Setup
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.web.studio.draft import Draft


class Start(NamedTuple):
    """What a new design begins as."""

    text: str
    name: str
    jackpot: int | None = None

    @classmethod
    def of(cls, setup: Setup) -> "Start":
        """The whole setup. A built-in game becomes the designer's own."""
        game, file = setup.game, GameFile.of(setup)
        if game.built_in:
            file.disown(game)
        jackpot = None if setup.jackpot == game.starting_jackpot else setup.jackpot
        return cls(file.text, str(file.members["name"]), jackpot)


def _readable(records: Store, *candidates: Record | None) -> list[Draft]:
    drafts = []
    for record in candidates:
        if record and record.kind is Kind.DESIGN:
            with suppress(InputError):
                drafts.append(Draft.kept_as(records, record))
    return drafts


def last_in_hand(records: Store, otherwise: Setup) -> Draft:
    """With none, a design from a setup, which is not kept until it is changed."""
    kept = _readable(records, records.last_used(Kind.DESIGN))
    kept = kept or _readable(records, *records.all(Kind.DESIGN))
    return kept[0] if kept else Draft(records, *Start.of(otherwise))


def opened(records: Store, record_id: str) -> Draft:
    """Raises `InputError` if there is no such design."""
    for draft in _readable(records, records.get(record_id)):
        assert draft.record
        records.mark_used(draft.record)
        return draft
    raise InputError("That design is not on this device, or cannot be read.")


def started(records: Store, start: Start) -> Draft:
    """A new design, unless the very same is kept. Raises `InputError` if there is no room."""
    for draft in _readable(records, *records.all(Kind.DESIGN)):
        if draft.record and (draft.text, draft.jackpot) == (start.text, start.jackpot):
            records.mark_used(draft.record)
            return draft
    draft = Draft(records, *start)
    draft.keep()
    return draft
