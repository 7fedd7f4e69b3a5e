"""What earlier releases kept in other places: the Studio's draft, and settings inside a save."""

from contextlib import suppress

from pannine.rules.errors import InputError
from pannine.rules.fields import Field, parse_json
from pannine.storage.backend import Storage, StorageError
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, PERSON, SAVE, Body, Kind
from pannine.storage.store import Store

_DRAFT_KEY = "pannine.draft"
_LONGEST_LIST = 1_000


def adopt_earlier(storage: Storage, store: Store, person: Person) -> None:
    """Make records of both. Call this before the first table is written again."""
    _adopt_draft(storage, store)
    if not store.holds(PERSON) and (first := store.get(FIRST_TABLE)):
        person.note(**settings_in_save(first.body.get(SAVE)))


def settings_in_save(save: object) -> Body:
    """The person's settings that a save of versions 1 to 3 holds, as a `Person`'s body."""
    saved = Field(save)
    with suppress(InputError):
        preferences = saved["preferences"].copy()
        if "taught" not in preferences:  # version 1 had no guide, and a game played needs none
            rounds = (line.text().split() for line in saved["history"].items(_LONGEST_LIST))
            preferences["taught"] = sorted({game for words in rounds for game in words[1:2]})
        return {"preferences": preferences}
    return {}


def _adopt_draft(storage: Storage, store: Store) -> None:
    """The draft stays where it is until its design has been stored."""
    with suppress(StorageError, InputError):
        if (text := storage.get(_DRAFT_KEY)) is None:
            return
        draft = Field(parse_json(text))
        undo = [earlier.text() for earlier in draft["undo"].items(_LONGEST_LIST)]
        body = {"text": draft["text"].text(), "undo": undo}
        if body not in [record.body for record in store.all(Kind.DESIGN)]:
            store.create(Kind.DESIGN, "Draft", body)
        if store.saving:
            storage.remove(_DRAFT_KEY)
