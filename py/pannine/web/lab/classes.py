"""A class as a record: its table, its lesson, its code and its list of students."""

import secrets

from pannine.links.setups import game_pairs, write_pairs
from pannine.odds.formula import has_formula_pays
from pannine.rules.errors import quote
from pannine.rules.language import tr
from pannine.storage.records import Body, Kind, Record
from pannine.storage.store import Store
from pannine.studies.roster import Roster
from pannine.web.lab.fields import describes_table
from pannine.web.lab.form import Form
from pannine.web.lab.shoes import pairs_of

CLASS = "class"  # the part's key
_LESSON_FIELDS = ("bet", "class", "code")


def class_keys(record: Record) -> dict[str, str]:
    """The keys of a kept class's link; none if the record holds no class."""
    keys = pairs_of(record)
    return keys if keys.get("code") and isinstance(record.body.get("students"), str) else {}


class KeptClass:
    """One game's class. Its list of students is kept in its record, and never in a link."""

    def __init__(self, form: Form, store: Store) -> None:
        self.record: Record | None = None
        self.revealed = False  # the results wait until the teacher asks for them
        self.left_out: tuple[str, ...] = ()  # by the last `replace_list`
        self._earlier_list: str | None = None  # what one press puts back
        self._replacement: str | None = None
        self._form = form
        self._store = store

    def begin_anew(self) -> None:
        """Start a class with a new code, and so new cards. Any earlier class stays kept."""
        form = self._form
        self.record, self.revealed = None, False
        form.enter({"code": secrets.token_hex(3)})
        # Triple Match's rare large pays make the best lesson, and it has a published formula.
        if not form.typed["bet"] and has_formula_pays(form.standard):
            form.enter({"bet": next(bet.key for bet in form.standard.bets if bet.progressive)})
        self.keep()

    def open(self, record: Record) -> None:
        """Take up a kept class, whose table is in the form already."""
        form, keys = self._form, class_keys(record)
        lesson = {name: keys.get(name, form.fields[name].first_text) for name in _LESSON_FIELDS}
        form.enter({**lesson, "students": record.body["students"]})
        self.revealed &= bool(self.record and self.record.id == record.id)
        self.record, self._earlier_list = record, None
        self._store.mark_used(record)

    def resume(self, *, listed: bool = False) -> None:
        """Take up the kept class that the fields describe, or else keep them as a new one.

        With no code, that is the last class at this table. A `listed` class must have the
        students of the field too.
        """
        body, code = self._body(), self._form.inputs.words["code"]
        entered = self._pairs().items() | game_pairs(self._form.standard).items()
        for record in self._store.all(Kind.CLASS):
            keys = class_keys(record)
            same = record.body.get("link") == body["link"] if code else entered <= keys.items()
            if keys and same and (not listed or record.body["students"] == body["students"]):
                self._form.enter_pairs(self._form.to_pairs() | keys)
                self.open(record)
                return
        if code:
            self.record, self.revealed = None, False
            self.keep()
        else:
            self.begin_anew()

    def remember_list(self) -> None:
        """Note the list of students as it stands, for `take_back`."""
        self._earlier_list = self._form.in_force["students"]

    def replace_list(self, roster: Roster) -> None:
        """Make these the students, in a way that `take_back` undoes."""
        self.remember_list()
        self._replacement, self.left_out = roster.text, roster.left_out
        self._form.enter({"students": roster.text})

    @property
    def is_replaced(self) -> bool:
        """Whether the list is still the one that `replace_list` gave."""
        return self._replacement == self._form.in_force["students"]

    @property
    def can_take_back(self) -> bool:
        """Whether the list has changed since it was remembered."""
        return self._earlier_list not in {None, self._form.in_force["students"]}

    def take_back(self) -> None:
        """Put back the list from before the last change."""
        if self._earlier_list is not None:
            self._form.enter({"students": self._earlier_list})

    def keep(self) -> str:
        """Write the class to its record, or to a new one. Returns any notice for the teacher."""
        body, held = self._body(), self.record
        if held is None:
            name = tr("{game} class", game=tr(self._form.standard.name))
            self.record = self._store.create(Kind.CLASS, name, body)
        elif body != held.body:
            self.record = self._store.update(held, body)
            if self.record.id != held.id:
                return tr(
                    "Another tab changed this too. Both are kept, and this one is {name}.",
                    name=quote(self.record.name),
                )
        return ""

    def _pairs(self) -> dict[str, str]:
        pairs = self._form.to_pairs()
        of_table = {key for key in pairs if describes_table(key) and key != "seen"}
        return {key: text for key, text in pairs.items() if key in {*of_table, *_LESSON_FIELDS}}

    def _body(self) -> Body:
        link = write_pairs({"lab": CLASS, **self._pairs()})
        return {"link": link, "students": self._form.in_force["students"]}
