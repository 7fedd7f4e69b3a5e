"""One game's fields: what is typed, what is wrong with it, and the inputs that are in force."""

from pannine.rules.cards import rank_label
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.money import write_hundredths
from pannine.rules.pay_lists import read_pays, spell_pays
from pannine.table.links import game_pairs
from pannine.web.lab.fields import (
    WORDS,
    FieldError,
    Texts,
    default_texts,
    number_fields,
    pay_texts,
    read_inputs,
)


class Form:
    """A refused field keeps its text on view, while its value from before the edit is in force."""

    def __init__(self, standard: Game) -> None:
        self.standard = standard
        self.typed = default_texts(standard)
        self.in_force = dict(self.typed)
        self.problems: dict[str, str] = {}
        self.inputs = read_inputs(standard, self.in_force)
        self._before_edit: dict[str, str] = {}  # of the field that is being typed in
        self._last_shoe = ""  # the cards that a new shoe replaced

    def enter(self, texts: Texts) -> None:
        """Take whole new entries for some of the fields."""
        self.end_edit()
        self._read(texts)

    def edit(self, name: str, text: str) -> None:
        """Take a keystroke. `1` and `15` are followed at once, and taken back if `150` comes."""
        self._before_edit = {name: self._before_edit.get(name, self.in_force[name])}
        self._read({name: text})

    def end_edit(self) -> None:
        """The field has been left, so what is in force now is what the next edit falls back on."""
        self._before_edit = {}

    def _read(self, texts: Texts) -> None:
        self.typed |= texts
        fallback = self.in_force | self._before_edit
        trial, self.problems = dict(self.typed), {}
        while trial != self.in_force:
            try:
                self.inputs, self.in_force = read_inputs(self.standard, trial), trial
            except FieldError as error:
                changed = [name for name in error.names if trial[name] != fallback[name]]
                for name in [name for name in changed if name in texts] or changed:
                    trial[name] = fallback[name]
                    self.problems[name] = f"{error} {self._still_in_use(name, trial[name])}"
                if not changed:  # another field has since come to depend on the edit so far
                    fallback = self.in_force
                    trial |= {name: fallback[name] for name in error.names}
        if self.typed["trigger"].strip() and not self.inputs.words["tags"]:
            self.problems.setdefault("trigger", "A trigger belongs to a count: give its tags too.")

    @staticmethod
    def _still_in_use(name: str, text: str) -> str:
        if name == "seen":
            return "The list from before is still in use." if text else "No card is removed."
        return f"{quote(text)} is still in use." if text else "It is left out."

    def remove_card(self, rank: str, suit: str = "") -> None:
        """Take a card out of the shoe, by its rank alone unless it has a `suit`."""
        if self.typed["seen"] != self.in_force["seen"]:
            self.enter({"seen": f"{self.typed['seen']} {rank}{suit}"})  # their list to mend
            return
        before, left = self.in_force["seen"], self.inputs.scenario.unseen.by_rank[rank]
        self.enter({"seen": " ".join([*self.inputs.seen, rank + suit])})
        if "seen" in self.problems:
            self.typed["seen"] = before
            if not left:
                self.problems["seen"] = f"There is no {rank_label(rank)} left in this shoe."

    def put_back_card(self) -> None:
        """Undo the last removal, a list that was refused, or a new shoe."""
        seen = self.inputs.seen
        if self.typed["seen"] != self.in_force["seen"]:
            self.enter({"seen": " ".join(seen)})
        else:
            self.enter({"seen": " ".join(seen[:-1]) if seen else self._last_shoe})
            self._last_shoe = self._last_shoe if seen else ""

    def put_back_all(self) -> None:
        """Start a new shoe."""
        self._last_shoe = self.typed["seen"] or self._last_shoe
        self.enter({"seen": ""})

    @property
    def can_put_back(self) -> bool:
        """Whether `put_back_card` has anything to undo."""
        return bool(self.typed["seen"] or self._last_shoe)

    def to_pairs(self) -> dict[str, str]:
        """The inputs as a link's keys: the game, and all that is not as it first appears."""
        scenario, numbers, words = self.inputs
        pairs = {**game_pairs(self.standard), "pays": spell_pays(scenario.game)}
        for name, field in number_fields(self.standard).items():
            if numbers[name] != field.default and not name.startswith("pay."):
                pairs[name] = field.write(numbers[name])
        # A link that gives only the jackpot's reset means a jackpot that stands at it.
        if "reset" in pairs:
            pairs["jackpot"] = write_hundredths(scenario.jackpot)
        pairs |= {name: text for name, text in words.items() if text != WORDS[name]}
        return {name: text for name, text in pairs.items() if text}

    def enter_pairs(self, pairs: Texts) -> None:
        """Start afresh from a link's keys. Raises only if `pays` is bad, and reads the rest."""
        texts = default_texts(self.standard)
        self.enter(texts)
        texts |= {"jackpot": pairs["reset"]} if "reset" in pairs and "jackpot" in texts else {}
        given = {name: pairs.get(name, text) for name, text in texts.items()}
        self.enter({name: text for name, text in given.items() if name != "seen"})
        self.enter({"seen": given["seen"].replace(",", " ")})
        try:
            self.enter(pay_texts(read_pays(self.inputs.scenario.game, pairs.get("pays", ""))))
        except InputError as error:
            raise InputError(f"The link’s pays were left out. {error}") from None
