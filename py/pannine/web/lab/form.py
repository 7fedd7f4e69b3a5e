"""One game's fields: what is typed, what is wrong with it, and the last settings that were good."""

from pannine.rules.cards import SUITS, Card, rank_label, spell
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.money import write_hundredths
from pannine.table.links import read_pays, spell_pays
from pannine.web.lab.fields import (
    DEFAULT_WORDS,
    FieldError,
    Texts,
    default_texts,
    number_fields,
    pay_field,
    read_settings,
)


class Form:
    """A refused field keeps its text on view, while its last good value stays in force."""

    def __init__(self, standard: Game) -> None:
        self.standard = standard
        self.typed = default_texts(standard)
        self.good = dict(self.typed)
        self.problems: dict[str, str] = {}
        self.settings = read_settings(standard, self.good)

    def enter(self, texts: Texts) -> None:
        """Take new text for some of the fields."""
        self.typed |= texts
        trial, self.problems = dict(self.typed), {}
        while trial != self.good:
            try:
                self.settings, self.good = read_settings(self.standard, trial), trial
            except FieldError as error:
                for name in error.names:
                    if trial[name] != self.good[name]:
                        self.problems[name], trial[name] = str(error), self.good[name]

    def remove_card(self, rank: str, suit: str = "") -> None:
        """Take a card out of the shoe: with no `suit`, one of the suit that has most left."""
        unseen = self.settings.scenario.unseen
        cards = [c for c in self.standard.deck if c.rank == rank and c.suit in (suit or SUITS)]
        card = max(cards, key=unseen.__getitem__)
        if not unseen[card]:
            wanted = card.symbol if suit else rank_label(rank)
            self.problems["seen"] = f"There is no {wanted} left to remove."
        elif self.typed["seen"] == self.good["seen"]:
            self._list_cards(*self.settings.seen, card)
        else:
            self.enter({"seen": f"{self.typed['seen']} {card}"})  # their mistake is theirs to mend

    def put_back_card(self) -> None:
        """Undo the last removal, or a list that was refused."""
        seen = self.settings.seen
        self._list_cards(*(seen[:-1] if self.typed["seen"] == self.good["seen"] else seen))

    def _list_cards(self, *cards: Card) -> None:
        self.enter({"seen": spell(cards)})

    def to_pairs(self) -> dict[str, str]:
        """The settings as a link's keys: the game, and all that is not as it first appears."""
        scenario, seen, seed, numbers = self.settings
        pairs = {"game": self.standard.key, "pays": spell_pays(scenario.game)}
        for name, field in number_fields(self.standard).items():
            if numbers[name] != field.default and not name.startswith("pay."):
                pairs[name] = field.write(numbers[name])
        # A link that gives only a seed for the meter means a meter that stands at it.
        if "reset" in pairs:
            pairs["jackpot"] = write_hundredths(scenario.jackpot)
        words = {"strategy": scenario.strategy, "seed": seed, "seen": spell(seen, ",")}
        pairs |= {name: text for name, text in words.items() if text != DEFAULT_WORDS[name]}
        return {name: text for name, text in pairs.items() if text}

    def enter_pairs(self, pairs: Texts) -> None:
        """Start afresh from a link's keys. Raises only if `pays` is bad, and reads the rest."""
        texts = default_texts(self.standard)
        self.enter(texts)
        texts |= {"jackpot": pairs["reset"]} if "reset" in pairs and "jackpot" in texts else {}
        self.enter({name: pairs.get(name, text) for name, text in texts.items()})
        try:
            self.enter(pay_texts(read_pays(self.settings.scenario.game, pairs.get("pays", ""))))
        except InputError as error:
            raise InputError(f"The link’s pays were left out. {error}") from None


def pay_texts(game: Game) -> dict[str, str]:
    """The fields of all this game's pays."""
    return {
        pay_field(bet, row): write_hundredths(bet.quoted_pay(row))
        for bet in game.bets
        for row in bet.rows
        if row.editable
    }
