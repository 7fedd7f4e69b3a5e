"""Which design is open: the last one used, a kept one, or a new one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pannine.design.editing import GameFile
from pannine.rules.errors import InputError
from pannine.rules.setup import Setup
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.web.studio.draft import Draft, Version


def draft_of(store: Store, setup: Setup) -> Draft:
    """A design of a whole setup, not yet kept. A built-in game becomes the designer's own."""
    game, file = setup.game, GameFile.of(setup)
    if game.built_in:
        file.disown(game)
    jackpot = None if setup.jackpot == game.starting_jackpot else setup.jackpot
    return Draft(store, Version(file.text, jackpot), str(file.members["name"]))


def _readable(store: Store, records: Iterable[Record | None]) -> Iterator[Draft]:
    for record in records:
        if record and record.kind is Kind.DESIGN:
            with suppress(InputError):
                yield Draft.kept_as(store, record)


def last_used(store: Store, otherwise: Setup) -> Draft:
    """The design last worked on or, with none, a new one that is kept once it is changed."""
    kept = _readable(store, [store.last_used(Kind.DESIGN), *store.all(Kind.DESIGN)])
    return next(kept, None) or draft_of(store, otherwise)


def opened(store: Store, record_id: str) -> Draft:
    """The kept design with this id. Raises `InputError` if there is none."""
    for draft in _readable(store, [store.get(record_id)]):
        assert draft.record
        store.mark_used(draft.record)
        return draft
    raise InputError("That design is not on this device, or cannot be read.")


def started(store: Store, new: Draft) -> Draft:
    """Keep a new design, or give the very same one if that is kept already."""
    for draft in _readable(store, store.all(Kind.DESIGN)):
        if draft.record and draft.version == new.version:
            store.mark_used(draft.record)
            return draft
    new.keep()
    return new
