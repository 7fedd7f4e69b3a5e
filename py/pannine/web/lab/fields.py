"""What can be typed in the Lab, its limits, and the settings that it comes to."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from pannine.odds.lab import counter, evening, simulation
from pannine.odds.lab.scenario import BASIC, STRATEGIES, Scenario
from pannine.rules.cards import DECK, Hand, parse_cards
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_DECKS, MAX_PAY, Bet, Game, Progressive, Row
from pannine.rules.money import (
    DOLLAR,
    MAX_AMOUNT,
    dollars,
    parse_hundredths,
    parse_money,
    parse_whole,
    write_hundredths,
)
from pannine.table.house import BUY_IN, DEEPEST_CUT, DEFAULT_CUT
from pannine.table.invitation import parse_seed
from pannine.table.links import read_pairs, write_pairs

Texts = Mapping[str, str]  # by field

DEFAULT_WORDS = {"seen": "", "strategy": BASIC, "seed": "lab"}


class Number(NamedTuple):
    """A field that holds a number. `write` gives the text that `read` takes back."""

    label: str
    limits: str
    default: int
    read: Callable[[str], int]
    write: Callable[[int], str] = str


class Settings(NamedTuple):
    """Everything that was entered, once it is known to make sense."""

    scenario: Scenario
    seen: Hand
    seed: str
    numbers: Mapping[str, int]  # by field


class FieldError(InputError):
    """A refusal, and the fields that led to it."""

    def __init__(self, message: str, names: tuple[str, ...]) -> None:
        super().__init__(message)
        self.names = names


def pay_field(bet: Bet, row: Row) -> str:
    """The name of a pay's field."""
    return f"pay.{bet.key}.{row.key}"


def stake_field(bet: Bet) -> str:
    """The name of a stake's field."""
    return f"stake.{bet.key}"


def _whole(label: str, least: int, most: int, default: int, what: str = "") -> Number:
    def read(text: str) -> int:
        return parse_whole(text, what or label, least, most)

    return Number(label, f"{least:,} to {most:,}", default, read)


def _money(label: str, default: int, least: str = "$0") -> Number:
    def read(text: str) -> int:
        return parse_money(text, label)

    return Number(label, f"{least} to {dollars(MAX_AMOUNT)}", default, read, write_hundredths)


def _pay(bet: Bet, row: Row) -> Number:
    what, most = f"The pay for “{row.name}”", MAX_PAY // DOLLAR

    def read(text: str) -> int:
        if (pay := parse_hundredths(text, what)) > MAX_PAY:
            raise InputError(f"{what} must be from 0 to {most:,}, not {quote(text.strip())}.")
        return pay

    return Number(row.brief, f"0 to {most:,}", bet.quoted_pay(row), read, write_hundredths)


def _stake(bet: Bet, *, optional: bool) -> Number:
    what = f"The {bet.name} stake"
    least = 0 if optional else bet.minimum
    limits = f"{dollars(least)} {'or' if bet.maximum == DOLLAR else 'to'} {dollars(bet.maximum)}"

    def read(text: str) -> int:
        cents = parse_money(text, what) if text.strip() or not optional else 0
        if cents % DOLLAR or not least <= cents <= bet.maximum:
            raise InputError(f"{what} must be {limits} in whole dollars, not {dollars(cents)}.")
        return cents

    return Number(bet.name, limits, bet.minimum, read, write_hundredths)


def _contribution(default: int) -> Number:
    def read(text: str) -> int:
        return parse_whole(text.strip().removesuffix("%"), "The contribution", 0, DOLLAR)

    return Number("Contribution", "0% to 100%", default, read)


@cache
def number_fields(game: Game) -> dict[str, Number]:
    """By name, for one of the standard games."""
    fields = {"decks": _whole("Decks", 1, MAX_DECKS, game.default_decks)}
    for bet in game.bets:
        fields |= {pay_field(bet, row): _pay(bet, row) for row in bet.rows if row.editable}
        fields[stake_field(bet)] = _stake(bet, optional=bet is not game.main_bet)
    if terms := game.progressive:
        fields["jackpot"] = _money("Meter", terms.reset)
        fields["reset"] = _money("Meter’s seed", terms.reset)
        fields["contribution"] = _contribution(terms.contribution)
    return fields | {
        "cut": _whole("Cut card", DEEPEST_CUT, MAX_DECKS * len(DECK), DEFAULT_CUT, "The cut"),
        "shoes": _whole("Shoes", counter.MIN_SHOES, counter.MAX_SHOES, 200),
        "bankroll": _money("Bankroll", BUY_IN, least="One round"),
        "evening": _whole("Rounds to play", 1, evening.MAX_ROUNDS, 100),
        "rounds": _whole("Rounds to deal", 1, simulation.MAX_ROUNDS, 1_000_000),
    }


def default_texts(game: Game) -> dict[str, str]:
    """Every field of one of the standard games, as it first appears."""
    numbers = {
        name: f"{field.default:,}" if field.write is str else field.write(field.default)
        for name, field in number_fields(game).items()
    }
    return numbers | DEFAULT_WORDS


@contextmanager
def _blaming(*names: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FieldError(str(error), names) from None


def read_settings(standard: Game, texts: Texts) -> Settings:
    """The settings that these texts spell, or a `FieldError`."""
    numbers = {}
    for name, field in number_fields(standard).items():
        with _blaming(name):
            numbers[name] = field.read(texts[name])
    with _blaming("strategy"):
        strategy = _read_strategy(texts["strategy"])
    with _blaming("seed"):
        seed = _read_seed(texts["seed"])
    with _blaming("seen"):
        seen = parse_cards(texts["seen"])

    rows = [(bet, row) for bet in standard.bets for row in bet.rows if row.editable]
    game = standard.with_pays(
        {(bet.key, row.key): numbers[pay_field(bet, row)] for bet, row in rows}
    )
    if game.progressive:
        game = game.with_progressive(Progressive(numbers["reset"], numbers["contribution"]))
    stakes = {bet.key: cents for bet in game.bets if (cents := numbers[stake_field(bet)])}
    with _blaming("decks", "seen"):
        unseen = Composition.of_shoe(game, numbers["decks"], seen)
        meter = numbers.get("jackpot", 0)
        scenario = Scenario(game, numbers["decks"], unseen, meter, stakes, strategy)
    return Settings(scenario, seen, seed, numbers)


def _read_strategy(text: str) -> str:
    strategy = text.strip().lower()
    if strategy not in STRATEGIES:
        raise InputError(f"The strategy must be one of {', '.join(STRATEGIES)}, not {quote(text)}.")
    return strategy


def _read_seed(text: str) -> str:
    seed = parse_seed(text)
    if read_pairs(write_pairs({"seed": seed}))["seed"] != seed:
        raise InputError(f"A seed cannot end in {quote(seed[-1])}, which a link would lose.")
    return seed
