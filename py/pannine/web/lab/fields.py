"""What can be typed in the Lab, the fields of the table, and the inputs that they come to."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from pannine.links.setups import SETUP_KEYS, parse_limits, read_pairs, write_pairs
from pannine.links.tables import parse_seed
from pannine.rules.bets import Bet, Row
from pannine.rules.cards import DECK, Gone, parse_gone
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_DECKS, Game, Progressive
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars, parse_money, parse_whole, write_hundredths
from pannine.rules.normalise import as_it_looks, loosely
from pannine.rules.pays import PUSHES, parse_pay
from pannine.rules.setup import Setup
from pannine.rules.visit import NO_STAKES, parse_stakes, spell_stakes
from pannine.studies.scenario import BASIC, Scenario, parse_strategy
from pannine.web.lab.keyboard import as_keyed

Texts = Mapping[str, str]  # by field

USUAL_SEED = "lab"
_WORD = re.compile(r"[^\s,;、､]+")
_TABLE_FIELDS = SETUP_KEYS | {"bets", "pay", "stake", "seen", "strategy"}


class NumberField(NamedTuple):
    """A field whose text `read` turns into a whole number, and `write` gives back.

    The label is translated where it is shown.
    """

    label: str
    default: int
    read: Callable[[str], int]
    write: Callable[[int], str] = str
    keyboard: str = "decimal"

    @property
    def first_text(self) -> str:
        """The text that the field holds until something is typed."""
        return f"{self.default:,}" if self.write is str else self.write(self.default)


class WordField(NamedTuple):
    """A field whose text `read` checks, and spells as a link would."""

    label: str
    read: Callable[[str], str]
    first_text: str = ""
    keyboard: str = "text"


LabField = NumberField | WordField
LabFields = Mapping[str, LabField]


class Inputs(NamedTuple):
    """Everything that was entered, once it is known to make sense."""

    scenario: Scenario
    numbers: Mapping[str, int]  # by field
    words: Texts  # by field

    @property
    def seen(self) -> list[str]:
        """The cards removed, in the order given."""
        return _WORD.findall(self.words["seen"])

    @property
    def seed(self) -> str:
        """The seed of every simulation and sample."""
        return self.words["seed"] or USUAL_SEED


class FieldError(InputError):
    """A refusal, and the fields that led to it."""

    def __init__(self, message: str, names: tuple[str, ...]) -> None:
        super().__init__(message)
        self.names = names


@contextmanager
def blaming(*names: str) -> Iterator[None]:
    """Turn an `InputError` into a `FieldError` that blames these fields."""
    try:
        yield
    except FieldError:
        raise
    except InputError as error:
        raise FieldError(str(error), names) from None


def describes_table(name: str) -> bool:
    """Whether a field or a link's key belongs to the table under study."""
    return name.partition(".")[0] in _TABLE_FIELDS


# Sorts of field


def whole_field(label: str, least: int, most: int, default: int, what: str = "") -> NumberField:
    """A field for a whole number, which messages call `what`. A `default` of 0 is shown empty."""

    def read(text: str) -> int:
        if default or text.strip():
            return parse_whole(text, tr(what or label), least, most)
        return 0

    return NumberField(label, default, read, str if default else lambda number: str(number or ""))


def money_field(label: str, default: int | None = None) -> NumberField:
    """A field for dollars, read as cents. With no `default` it may be left empty, which is 0."""
    if default is not None:
        return NumberField(
            label, default, lambda text: parse_money(text, tr(label)), write_hundredths
        )
    return NumberField(
        label,
        0,
        lambda text: parse_money(text, tr(label)) if text.strip() else 0,
        lambda cents: write_hundredths(cents) if cents else "",
    )


def choice_field(label: str, choices: tuple[str, ...], first: str = "") -> WordField:
    """A field that holds one of these words."""

    def read(text: str) -> str:
        if (word := loosely(text) or first) not in (*choices, first):
            values = {"what": tr(label), "choices": ", ".join(choices), "text": quote(text)}
            raise InputError(tr("{what} must be one of {choices}, not {text}.", **values))
        return word

    return WordField(label, read, first)


def seed_field(label: str) -> WordField:
    """A field for a seed: any text that a link can carry, or none."""

    def read(text: str) -> str:
        seed = text.strip() and parse_seed(text)
        if seed and read_pairs(write_pairs({"seed": seed}))["seed"] != seed:
            raise InputError(
                tr("A seed cannot end in {mark}, which a link would lose.", mark=quote(seed[-1]))
            )
        return seed

    return WordField(label, read)


# The table under study


def pay_field(bet: Bet, row: Row) -> str:
    """The name of a pay's field."""
    return f"pay.{bet.key}.{row.key}"


def stake_field(bet: Bet) -> str:
    """The name of a stake's field."""
    return f"stake.{bet.key}"


def editable_rows(game: Game) -> list[tuple[Bet, Row]]:
    """The rows whose pays have fields."""
    return [(bet, row) for bet in game.bets for row in bet.row.values() if row.editable]


def _pay(bet: Bet, row: Row) -> NumberField:
    def read(text: str) -> int:
        what = tr("The pay for “{row}”", row=tr(row.name))
        written = str(PUSHES) if loosely(text) == loosely(PUSHES.words) else text
        return parse_pay(written, what, like=row.pay, stake=bet.fixed_stake).quoted

    def write(hundredths: int) -> str:
        pay = row.pay.requoted(hundredths)
        return pay.words if pay.returns == PUSHES.returns else write_hundredths(hundredths)

    # A phone's keypad for numbers has no colon for 6:5.
    return NumberField(row.label or row.name, row.pay.quoted, read, write, "text")


def _stake(game: Game, bet: Bet) -> NumberField:
    def read(text: str) -> int:
        what = tr("The {bet} stake", bet=tr(bet.name))
        cents = parse_money(text, what) if text.strip() or bet.required else 0
        if not (cents or bet.required) or (
            not cents % DOLLAR and bet.minimum <= cents <= bet.maximum
        ):
            return cents
        if bet.minimum == bet.maximum:
            rule = translatable("{what} must be {least}, not {given}.")
            rule = (
                rule if bet.required else translatable("{what} must be $0 or {least}, not {given}.")
            )
        else:
            rule = translatable("{what} must be {least} to {most} in whole dollars, not {given}.")
        least, most = dollars(bet.minimum), dollars(bet.maximum)
        raise InputError(tr(rule, what=what, least=least, most=most, given=dollars(cents)))

    # Where no bet is required the bets are rivals, and nobody makes them all.
    usual = game.required_bets or bet is game.headline_bet
    return NumberField(bet.name, bet.minimum if usual else 0, read, write_hundredths)


def _contribution(text: str) -> int:
    return parse_whole(
        as_it_looks(text).strip().removesuffix("%"), tr("The contribution"), 0, DOLLAR
    )


def _read_bank_fee(text: str) -> str:
    return text.strip() and write_hundredths(parse_money(text, tr("The bank's fee")))


def _read_every_round(game: Game, text: str) -> str:
    if loosely(text) in {"", NO_STAKES}:
        return loosely(text)
    return spell_stakes(parse_stakes(game, text))


def _spell_limits(limits: tuple[int, int]) -> str:
    return "-".join(map(write_hundredths, limits))


def _read_seen(text: str) -> str:
    """Spell a list of cards and ranks in the order given, so that the last can be taken back."""
    text = _WORD.sub(lambda word: as_keyed(word[0]), as_it_looks(text))
    gone = gone_of(text)
    if not (gone.cards and gone.ranks):
        return gone.spelled(",")
    return ",".join(filter(None, (parse_gone(word).spelled(",") for word in _WORD.findall(text))))


gone_of: Callable[[str], Gone] = lru_cache(maxsize=4)(parse_gone)


@lru_cache(maxsize=16)
def table_fields(limited: Game) -> dict[str, LabField]:
    """The setup's fields by name, for a game at its file's own pays and at the table's limits."""
    game, usual = limited, Setup.usual(limited)
    fields: dict[str, LabField] = {
        "decks": whole_field(translatable("Decks"), 1, MAX_DECKS, usual.decks),
        "cut": whole_field(
            translatable("Cards behind the cut"),
            game.longest_round,
            MAX_DECKS * len(DECK),
            game.default_cut,
            translatable("The cut"),
        ),
        "shuffle": choice_field(translatable("Shuffle"), ("cut", "round"), usual.shuffle),
        "limits": WordField(
            translatable("Limits, $"),
            lambda text: _spell_limits(parse_limits(text)),
            _spell_limits(game.standard.limits),
        ),
        "fee": money_field(translatable("Fee a hand")),
        # No part studies the bank, but its fee must reach "Play this table".
        "bank": WordField(translatable("The bank's fee"), _read_bank_fee),
    }
    fields |= {pay_field(bet, row): _pay(bet, row) for bet, row in editable_rows(game)}
    fields |= {stake_field(bet): _stake(game, bet) for bet in game.bets}
    if terms := game.progressive:
        fields["jackpot"] = money_field(translatable("Jackpot"), terms.reset)
        fields["reset"] = money_field(translatable("Jackpot’s reset"), terms.reset)
        fields["contribution"] = NumberField(
            translatable("Contribution, %"), terms.contribution, _contribution
        )
    return fields | {
        "strategy": WordField(
            translatable("Strategy"), lambda text: parse_strategy(game, text), BASIC
        ),
        "seed": seed_field(translatable("Seed")),
        "every_round": WordField(
            translatable("While the count is low"), lambda text: _read_every_round(game, text)
        ),
        "seen": WordField(translatable("Cards removed"), _read_seen),
        "bet": WordField(
            translatable("Bet"), lambda text: text.strip() and game.bet_named(text).key
        ),
    }


@lru_cache(maxsize=8)
def limited_game(standard: Game, limits: str) -> Game:
    """The game at the limits that a field holds."""
    amounts = parse_limits(limits)
    return standard if amounts == standard.limits else standard.with_limits(*amounts)


def pay_texts(game: Game) -> dict[str, str]:
    """The text of each pay's field, for a game with these pays."""
    return {pay_field(bet, row): _pay(bet, row).first_text for bet, row in editable_rows(game)}


def setup_texts(setup: Setup) -> dict[str, str]:
    """The text of each field that describes this setup."""
    game = setup.game
    texts = {"decks": str(setup.decks), "cut": str(setup.cut), "shuffle": setup.shuffle}
    texts["fee"] = write_hundredths(setup.fee) if setup.fee else ""
    texts["bank"] = "" if setup.bank_fee is None else write_hundredths(setup.bank_fee)
    if terms := game.progressive:
        texts["jackpot"] = write_hundredths(setup.jackpot)
        texts["reset"] = write_hundredths(terms.reset)
        texts["contribution"] = str(terms.contribution)
    return texts | pay_texts(game) | {"limits": _spell_limits(game.limits)}


def read_inputs(standard: Game, of_parts: LabFields, texts: Texts) -> Inputs:
    """The inputs that these texts spell, or a `FieldError`."""
    with blaming("limits"):
        limited = limited_game(standard, texts["limits"])
    numbers, words = {}, {}
    for name, field in {**table_fields(limited), **of_parts}.items():
        with blaming(name, *(["limits"] if name.startswith("stake.") else [])):
            if isinstance(field, NumberField):
                numbers[name] = field.read(texts[name])
            else:
                words[name] = field.read(texts[name])
    pays = tuple(numbers[pay_field(bet, row)] for bet, row in editable_rows(standard))
    terms = standard.progressive and Progressive(numbers["reset"], numbers["contribution"])
    game, decks = _with_terms(limited, pays, terms), numbers["decks"]
    cut = min(numbers["cut"], decks * len(game.deck))
    setup = Setup(game, decks, cut, words["shuffle"] == "round", numbers.get("jackpot", 0))
    bank_fee = parse_money(words["bank"]) if words["bank"] else None
    setup = setup._replace(fee=numbers["fee"], bank_fee=bank_fee)
    with blaming("decks", "seen"):
        return inputs_at(setup, numbers, words)


def inputs_at(setup: Setup, numbers: Mapping[str, int], words: Texts) -> Inputs:
    """The inputs for a setup that is known already, and the other fields' values."""
    bets = setup.game.bets
    stakes = tuple((bet.key, cents) for bet in bets if (cents := numbers[stake_field(bet)]))
    return Inputs(_scenario(setup, words["seen"], stakes, words["strategy"]), numbers, words)


# Odds are cached by game and by scenario, so the same entries must give the very same objects.
@lru_cache(maxsize=8)
def _with_terms(limited: Game, pays: tuple[int, ...], terms: Progressive | None) -> Game:
    rows = editable_rows(limited)
    changed = {
        (bet.key, row.key): pay
        for (bet, row), pay in zip(rows, pays, strict=True)
        if pay != row.pay.quoted
    }
    game = limited.with_pays(changed) if changed else limited
    return game.with_progressive(terms) if terms and terms != game.progressive else game


@lru_cache(maxsize=8)
def _scenario(
    setup: Setup, seen: str, stakes: tuple[tuple[str, int], ...], strategy: str
) -> Scenario:
    unseen = Composition.of_shoe(setup.game, setup.decks, *gone_of(seen))
    return Scenario(setup, unseen, dict(stakes), strategy)
