"""What can be typed in the Lab, its limits, and the inputs that it comes to."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from pannine.odds.card_count import parse_tags, parse_trigger, spell_tags
from pannine.rules.bets import Bet, Row
from pannine.rules.cards import DECK, Gone, parse_gone
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_DECKS, Game, Progressive
from pannine.rules.money import DOLLAR, dollars, parse_money, parse_whole, write_hundredths
from pannine.rules.pays import parse_pay
from pannine.rules.typed import as_it_looks
from pannine.studies import evening, simulation
from pannine.studies.counts import dealt, finder, prospects
from pannine.studies.scenario import BASIC, Scenario, parse_strategy
from pannine.table.guest_links import parse_seed
from pannine.table.house import BUY_IN
from pannine.table.links import read_pairs, write_pairs

Texts = Mapping[str, str]  # by field

# The fields that hold no number, with what they first hold, in the order of a link.
WORDS = {"strategy": BASIC, "seed": "lab", "seen": "", "bet": "", "tags": "", "trigger": ""}
_WORD = re.compile(r"[^\s,;、､]+")


class NumberField(NamedTuple):
    """`write` gives the text that `read` takes back."""

    label: str
    default: int
    read: Callable[[str], int]
    write: Callable[[int], str] = str
    keyboard: str = "decimal"


class Inputs(NamedTuple):
    """Everything that was entered, once it is known to make sense."""

    scenario: Scenario
    numbers: Mapping[str, int]  # by field
    words: Texts  # each of `WORDS`, spelled as in a link

    @property
    def seen(self) -> list[str]:
        """The cards removed, in the order given."""
        return _WORD.findall(self.words["seen"])

    @property
    def search(self) -> finder.Search:
        """The count that was typed, if one was."""
        tags, trigger = self.words["tags"], self.words["trigger"]
        return finder.Search(
            tags=parse_tags(tags) if tags else None, trigger=int(trigger) if trigger else None
        )

    @property
    def habits(self) -> prospects.Habits:
        """How a counter would play."""
        numbers = self.numbers
        return prospects.Habits(numbers["wager"], numbers["pace"], numbers["risk"] / 10_000)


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


def editable_rows(game: Game) -> list[tuple[Bet, Row]]:
    """The rows whose pays have fields."""
    return [(bet, row) for bet in game.bets for row in bet.row.values() if row.editable]


def _whole(label: str, least: int, most: int, default: int, what: str = "") -> NumberField:
    return NumberField(label, default, lambda text: parse_whole(text, what or label, least, most))


def _money(label: str, default: int) -> NumberField:
    return NumberField(label, default, lambda text: parse_money(text, label), write_hundredths)


def _pay(row: Row) -> NumberField:
    def read(text: str) -> int:
        return parse_pay(text, f"The pay for “{row.name}”", like=row.pay).quoted

    # A phone's keypad for numbers has no colon for 6:5.
    return NumberField(row.label or row.name, row.pay.quoted, read, write_hundredths, "text")


def _stake(game: Game, bet: Bet) -> NumberField:
    what = f"The {bet.name} stake"
    least = bet.minimum if bet.required else 0
    limits = f"{dollars(least)} {'or' if bet.maximum == DOLLAR else 'to'} {dollars(bet.maximum)}"

    def read(text: str) -> int:
        cents = parse_money(text, what) if text.strip() or bet.required else 0
        if cents % DOLLAR or not least <= cents <= bet.maximum:
            raise InputError(f"{what} must be {limits} in whole dollars, not {dollars(cents)}.")
        return cents

    # Where no bet is required the bets are rivals, and nobody makes them all.
    usual = game.required_bets or bet is game.headline_bet
    return NumberField(bet.name, bet.minimum if usual else 0, read, write_hundredths)


def _contribution(text: str) -> int:
    return parse_whole(text.strip().removesuffix("%"), "The contribution", 0, DOLLAR)


@lru_cache(maxsize=16)
def number_fields(game: Game) -> dict[str, NumberField]:
    """By name, for a game at its file's own pays."""
    fields = {"decks": _whole("Decks", 1, MAX_DECKS, game.default_decks)}
    fields |= {pay_field(bet, row): _pay(row) for bet, row in editable_rows(game)}
    fields |= {stake_field(bet): _stake(game, bet) for bet in game.bets}
    if terms := game.progressive:
        fields["jackpot"] = _money("Jackpot", terms.reset)
        fields["reset"] = _money("Jackpot’s reset", terms.reset)
        fields["contribution"] = NumberField("Contribution, %", terms.contribution, _contribution)
    deepest, most_cards = game.longest_round, MAX_DECKS * len(DECK)
    return fields | {
        "cut": _whole("Cards behind the cut", deepest, most_cards, game.default_cut, "The cut"),
        "shoes": _whole("Shoes", dealt.LEAST_SHOES, dealt.MOST_SHOES, 200),
        "bankroll": _money("Bankroll", BUY_IN),
        "evening": _whole("Rounds to play", 1, evening.MAX_ROUNDS, 100),
        "evenings": _whole(
            "Most evenings to simulate", 2, evening.MOST_EVENINGS, evening.MOST_EVENINGS
        ),
        "rounds": _whole("Rounds to deal", 1, simulation.MAX_ROUNDS, 1_000_000),
        "samples": _whole("Most samples", finder.LEAST_TRIES, finder.MOST_TRIES, finder.MOST_TRIES),
        "level": _whole("Level", 0, finder.HIGHEST_LEVEL, 0),
        "wager": NumberField(
            "Stake, $", 0, prospects.parse_wager, lambda cents: str(cents // DOLLAR or "")
        ),
        "pace": _whole("Rounds an hour", 1, prospects.MOST_PACE, prospects.USUAL_PACE),
        "risk": NumberField(
            "Risk of ruin, %", 100 * prospects.USUAL_RISK, prospects.parse_risk, write_hundredths
        ),
    }


def default_texts(game: Game) -> dict[str, str]:
    """Every field of a game, as it first appears."""
    numbers = {
        name: f"{field.default:,}" if field.write is str else field.write(field.default)
        for name, field in number_fields(game).items()
    }
    return numbers | WORDS


def pay_texts(game: Game) -> dict[str, str]:
    """The fields of all this game's pays."""
    return {pay_field(b, row): write_hundredths(row.pay.quoted) for b, row in editable_rows(game)}


@contextmanager
def _blaming(*names: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FieldError(str(error), names) from None


def read_inputs(standard: Game, texts: Texts) -> Inputs:
    """The inputs that these texts spell, or a `FieldError`."""
    numbers, words = {}, {}
    for name, field in number_fields(standard).items():
        with _blaming(name):
            numbers[name] = field.read(texts[name])
    readers: dict[str, Callable[[str], str]] = {
        "strategy": lambda text: parse_strategy(standard, text),
        "seed": _read_seed,
        "seen": _read_seen,
        "bet": lambda text: text.strip() and standard.bet_named(text).key,
        "tags": lambda text: text.strip() and spell_tags(parse_tags(text)),
        "trigger": lambda text: text.strip() and str(parse_trigger(text)),
    }
    for name, read in readers.items():
        with _blaming(name):
            words[name] = read(texts[name])
    if words["trigger"] and not words["tags"]:
        words["trigger"] = ""  # it belongs to tags, and waits for them

    pays = tuple(numbers[pay_field(bet, row)] for bet, row in editable_rows(standard))
    terms = standard.progressive and Progressive(numbers["reset"], numbers["contribution"])
    game = _with_terms(standard, pays, terms)
    stakes = tuple((b.key, cents) for b in game.bets if (cents := numbers[stake_field(b)]))
    with _blaming("decks", "seen"):
        unseen = Composition.of_shoe(game, numbers["decks"], *gone_of(words["seen"]))
        jackpot = numbers.get("jackpot", 0)
        scenario = _scenario(game, numbers["decks"], unseen, jackpot, stakes, words["strategy"])
    return Inputs(scenario, numbers, words)


# Odds are cached by game and by scenario, so the same entries must give the very same objects.
@lru_cache(maxsize=8)
def _with_terms(standard: Game, pays: tuple[int, ...], terms: Progressive | None) -> Game:
    rows = ((bet.key, row.key) for bet, row in editable_rows(standard))
    game = standard.with_pays(dict(zip(rows, pays, strict=True)))
    return game.with_progressive(terms) if terms else game


@lru_cache(maxsize=8)
def _scenario(
    game: Game,
    decks: int,
    unseen: Composition,
    jackpot: int,
    stakes: tuple[tuple[str, int], ...],
    strategy: str,
) -> Scenario:
    return Scenario(game, decks, unseen, jackpot, dict(stakes), strategy)


gone_of: Callable[[str], Gone] = lru_cache(maxsize=4)(parse_gone)


def _read_seen(text: str) -> str:
    """Whole cards and ranks alone stay in the order given, so that the last can be taken back."""
    gone = gone_of(text)
    if not (gone.cards and gone.ranks):
        return gone.spelled(",")
    spelled = (parse_gone(word).spelled(",") for word in _WORD.findall(as_it_looks(text)))
    return ",".join(filter(None, spelled))


def _read_seed(text: str) -> str:
    seed = parse_seed(text)
    if read_pairs(write_pairs({"seed": seed}))["seed"] != seed:
        raise InputError(f"A seed cannot end in {quote(seed[-1])}, which a link would lose.")
    return seed
