"""One game's fields: what is typed, what is wrong with it, and the inputs that are in force."""

from collections.abc import Iterable
from contextlib import suppress

from pannine.links.setups import SETUP_KEYS, setup_pairs
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.pay_lists import read_pays
from pannine.rules.setup import Setup
from pannine.web.lab.fields import (
    FieldError,
    Inputs,
    LabFields,
    NumberField,
    Texts,
    limited_game,
    pay_texts,
    read_inputs,
    stake_field,
    table_fields,
)

_LISTS = ("seen", "results", "students")  # too long to quote


def without_roster(pairs: Texts) -> dict[str, str]:
    """A link's keys less the list of students, which is nobody else's business."""
    return {key: text for key, text in pairs.items() if key != "students"}


class Form:
    """One game's fields, with the `inputs` that they come to.

    A refused field keeps its text on view, while its value from before the edit stays in force.
    """

    def __init__(self, standard: Game, of_parts: LabFields) -> None:
        self.standard = standard
        self._of_parts = of_parts
        self.typed = _first_texts(self._fields_at(standard))
        self.in_force = dict(self.typed)
        self.problems: dict[str, str] = {}
        self.inputs = read_inputs(standard, of_parts, self.in_force)
        self._pairs: tuple[Inputs, dict[str, str]] | None = None  # every rendering asks often
        self._before_edit: dict[str, str] = {}  # of the field that is being typed in

    @property
    def fields(self) -> LabFields:
        """Every field by its name, with the stakes' ranges set by the limits in force."""
        return self._fields_at(limited_game(self.standard, self.in_force["limits"]))

    def _fields_at(self, limited: Game) -> LabFields:
        return {**table_fields(limited), **self._of_parts}

    @property
    def setup(self) -> Setup:
        """The table's setup, from the last entries that were accepted."""
        return self.inputs.scenario.setup

    def enter(self, texts: Texts) -> None:
        """Take whole new entries for some of the fields."""
        self.end_edit()
        self._read(texts)

    def edit(self, name: str, text: str) -> None:
        """Take a keystroke. `1` and `15` are followed at once, and taken back if `150` comes."""
        if name not in self._before_edit or (name != "limits" and "limits" in self._before_edit):
            moving = [n for n in self.typed if name == "limits" and n.startswith("stake.")]
            self._before_edit = {each: self.in_force[each] for each in (name, *moving)}
        self._read({name: text})

    def end_edit(self) -> None:
        """Note that the field has been left. The next edit falls back on what is in force now."""
        self._before_edit = {}

    def reset(self, names: Iterable[str]) -> None:
        """Put these fields back as they first appear."""
        texts = _first_texts(self._fields_at(self.standard))
        self.enter({name: texts[name] for name in names})

    def _read(self, texts: Texts) -> None:
        fallback = self.in_force | self._before_edit
        if "limits" in texts:
            moved = self._stakes_within(texts["limits"], fallback)
            texts, fallback = {**moved, **texts}, fallback | moved
        self.typed |= texts
        trial, self.problems = dict(self.typed), {}
        while trial != self.in_force:
            try:
                self.inputs = read_inputs(self.standard, self._of_parts, trial)
                self.in_force = trial
            except FieldError as error:
                # The field that was just entered is refused before any that it conflicts with.
                suspects = sorted(error.names, key=lambda name: name not in texts)
                changed = [name for name in suspects if trial[name] != fallback[name]][:1]
                for name in changed:
                    trial[name] = fallback[name]
                    self.problems[name] = f"{error} {_still_in_use(name, trial[name])}".strip()
                if not changed:  # another field has since come to depend on the edit so far
                    fallback = self.in_force
                    trial |= {name: fallback[name] for name in error.names}

    def _stakes_within(self, limits: str, before: Texts) -> dict[str, str]:
        """The stakes for new limits: the least, unless others had been chosen and still fit."""
        old = new = table_fields(limited_game(self.standard, before["limits"]))
        with suppress(InputError):
            new = table_fields(limited_game(self.standard, limits))
        stakes = {name: new[name].first_text for name in map(stake_field, self.standard.bets)}
        for name in stakes:
            with suppress(InputError):
                if new[name].read(before[name]) != old[name].read(old[name].first_text):
                    stakes[name] = before[name]
        return stakes

    def to_pairs(self) -> dict[str, str]:
        """The inputs as a link's keys: the setup, and all else that is not as it first appears."""
        if not self._pairs or self._pairs[0] is not self.inputs:
            self._pairs = self.inputs, self._spelled_pairs()
        return dict(self._pairs[1])

    def _spelled_pairs(self) -> dict[str, str]:
        _, numbers, words = self.inputs
        pairs = setup_pairs(self.setup)
        if self.setup.decks == self.standard.default_decks:
            del pairs["decks"]
        for name, field in self.fields.items():
            if name in SETUP_KEYS or name.startswith("pay."):
                continue
            if isinstance(field, NumberField):
                pairs[name] = field.write(numbers[name]) if numbers[name] != field.default else ""
            elif words[name] != field.first_text:
                pairs[name] = words[name]
        return {name: text for name, text in pairs.items() if text}

    def enter_pairs(self, pairs: Texts) -> None:
        """Start afresh from a link's keys. Raises only if `pays` is bad, and reads the rest."""
        self.reset(self.typed)
        given = {name: text for name, text in pairs.items() if name in self.typed}
        with suppress(InputError, KeyError):  # in a field, `25,2000` would look like one number
            given["limits"] = str(self.fields["limits"].read(given["limits"]))
        # A link that gives only the jackpot's reset means a jackpot that stands at it.
        self.enter({"jackpot": given["reset"]} if "reset" in given else {})
        self.enter({name: text for name, text in given.items() if name != "seen"})
        self.enter({"seen": given.get("seen", "").replace(",", " ")})
        try:
            self.enter(pay_texts(read_pays(self.setup.game, pairs.get("pays", ""))))
        except InputError as error:
            raise InputError(tr("The link’s pays were left out. {cause}", cause=error)) from None


def _first_texts(fields: LabFields) -> dict[str, str]:
    return {name: field.first_text for name, field in fields.items()}


def _still_in_use(name: str, text: str) -> str:
    if not text:
        if name == "results":
            return ""
        return tr("No card is removed.") if name == "seen" else tr("It is left out.")
    if name in _LISTS:
        return tr("The list from before is still in use.")
    return tr("{text} is still in use.", text=quote(text))
