"""What belongs to the person, whichever table they are at: one record in the store."""

from typing import Any, TypeVar

from pannine.play.preferences import COACH_MODES, PACES, Preferences
from pannine.storage.records import PERSON, Body, Kind
from pannine.storage.store import Store

_CHOICES = {"pace": PACES, "coach": COACH_MODES}

T = TypeVar("T")


class Person:
    """The record holds only what has been chosen. A value that is damaged counts as not chosen."""

    def __init__(self, store: Store, defaults: Preferences) -> None:
        self.preferences = defaults
        self._store = store
        self._defaults = defaults
        self._body: Body = {}
        self._changed(PERSON)
        store.watchers.append(self._changed)

    @property
    def place(self) -> str:
        """The id of the kept table, day or match last visited, which the plain address opens."""
        return self._member("place", "")

    @property
    def own_table(self) -> str:
        """The id of the kept table last visited, to which "Back to my table" leads."""
        return self._member("own_table", "")

    @property
    def lab_part(self) -> str:
        """The key of the Lab's part that was last on view."""
        return self._member("lab_part", "")

    @property
    def names(self) -> list[str]:
        """The names under which the person has shared a result, the latest first."""
        return [name for name in self._member("names", list[str]()) if isinstance(name, str)]

    @property
    def shoes_sent(self) -> list[str]:
        """The keys of the shoes that the person has lately offered to friends to beat."""
        return self._member("shoes_sent", [])

    @property
    def warned_of_deletion(self) -> bool:
        """Whether the person has been told that Safari deletes what is left unused."""
        return self._member("warned_of_deletion", default=False)

    @property
    def rare_hands(self) -> list[Any]:
        """The rare hands that the person has held, each as plain JSON."""
        return self._member("rare_hands", [])

    @property
    def attempts(self) -> dict[str, int]:
        """How often each day or match has been begun, by its link. Deleting one leaves this."""
        counts: Body = self._member("attempts", {})
        return {link: count for link, count in counts.items() if type(count) is int}

    def prefer(self, name: str, value: object) -> None:
        """Change one field of `Preferences`."""
        self._changed(PERSON)
        self.note(preferences=self._member("preferences", Body()) | {name: value})

    def note(self, **members: object) -> None:
        """Change some of the values that this class's properties give."""
        self._changed(PERSON)
        body = self._body | members
        if body == self._body:
            return
        if record := self._store.get(PERSON):
            self._store.update(record, body)
        else:
            if self._store.holds(PERSON):
                self._store.set_aside(PERSON)
            self._store.create(Kind.PERSON, "Settings", body, PERSON)
        self._changed(PERSON)

    def merge(self, imported: Body) -> None:
        """Take the settings of an import, and add its rare hands and attempts to those here."""
        chosen, hands, attempts = (
            self._member("preferences", Body()),
            self.rare_hands,
            self.attempts,
        )
        self.note(**imported)
        for link, count in self.attempts.items():
            attempts[link] = max(count, attempts.get(link, 0))
        self.note(
            preferences=chosen | self._member("preferences", Body()),
            rare_hands=hands + [hand for hand in self.rare_hands if hand not in hands],
            attempts=attempts,
        )

    def _member(self, key: str, default: T) -> T:
        value = self._body.get(key)
        return value if isinstance(value, type(default)) else default

    def _changed(self, record_id: str) -> None:
        if record_id == PERSON:
            record = self._store.get(PERSON)
            self._body = record.body if record else {}
            self.preferences = _preferences(self._member("preferences", Body()), self._defaults)


def _preferences(chosen: Body, defaults: Preferences) -> Preferences:
    sound = {}
    for name, default in defaults._asdict().items():
        value = chosen.get(name)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) is type(default) and value in _CHOICES.get(name, [value]):
            sound[name] = value
    return defaults._replace(**sound)  # type: ignore[arg-type]
