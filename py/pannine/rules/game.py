"""What a game is: its deck, its pay tables and the functions that settle a round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pannine.rules.cards import DECK, Card, Hand
from pannine.rules.errors import InputError, quote
from pannine.rules.money import DOLLAR, plain

MAX_DECKS = 100
LONGEST_ROUND = 6
MAX_PAY = 1_000_000 * DOLLAR

# What comes back from $1 staked, in cents.
LOSES = 0
PUSHES = DOLLAR


def to_one(pay: int, per: int = 1) -> int:
    """What $1 brings back at "`pay` to `per`": the win and the stake."""
    return DOLLAR + pay * DOLLAR // per


def for_one(pay: int) -> int:
    """What $1 brings back at "`pay` for 1": the stake is kept by the house."""
    return pay * DOLLAR


class Row(NamedTuple):
    """A line of a pay table. Stakes are whole dollars, so every pay is whole cents."""

    key: str
    name: str
    returns: int | None  # cents back from $1 staked; None is the jackpot
    brief: str = ""  # as printed on the felt; a row without one is not printed

    def cents_back(self, jackpot: int) -> int:
        """What $1 brings back with the meter at `jackpot` cents."""
        return jackpot if self.returns is None else self.returns

    @property
    def editable(self) -> bool:
        """Whether another table could pay this row differently."""
        return self.returns is not None and self.key != "lose"


@dataclass(frozen=True)
class Bet:
    """A betting spot, with its limits in cents and its pay table."""

    key: str
    name: str
    minimum: int
    maximum: int
    rows: tuple[Row, ...]
    quoted_for_one: bool = False

    @cached_property
    def row(self) -> Mapping[str, Row]:
        """The rows by key."""
        return {row.key: row for row in self.rows}

    @cached_property
    def progressive(self) -> bool:
        """Whether this bet feeds the jackpot and can win it."""
        return any(row.returns is None for row in self.rows)

    def quoted_pay(self, row: Row) -> int:
        """The N of "N to 1" or "N for 1", in hundredths."""
        return row.cents_back(0) - (0 if self.quoted_for_one else DOLLAR)

    def pays(self, row: Row) -> str:
        """The row's pay in the words of a casino."""
        if row.returns is None:
            return "jackpot"
        if row.returns == LOSES:
            return "loses"
        if row.returns == PUSHES:
            return "push"
        pay = self.quoted_pay(row)
        number = plain(pay).rstrip("0").rstrip(".")
        if self.quoted_for_one:
            return f"{number} for 1"
        return f"{pay // 50} to 2" if pay % 100 == 50 else f"{number} to 1"


class Progressive(NamedTuple):
    """A jackpot's terms, in cents."""

    reset: int
    contribution: int  # from each $1 bet


@dataclass(frozen=True, eq=False)
class Game:
    """One game. The first bet is the main one, which every side bet needs."""

    key: str
    name: str
    ranks: str
    default_decks: int
    bets: tuple[Bet, ...]
    opening_cards: int  # to each side
    offers_draw: bool
    scoring_cards: Callable[[Hand], tuple[int, ...]]  # positions of the cards that count
    score: Callable[[Hand], int]
    dealer_draws: Callable[[Hand], bool]
    outcomes: Callable[[Hand, Hand], tuple[str, ...]]  # each bet's row, from player and dealer
    progressive: Progressive | None = None

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """One deck of this game's cards."""
        return tuple(card for card in DECK if card.rank in self.ranks)

    @cached_property
    def bet(self) -> Mapping[str, Bet]:
        """The bets by key."""
        return {bet.key: bet for bet in self.bets}

    @property
    def main_bet(self) -> Bet:
        """The bet that must be made."""
        return self.bets[0]

    @property
    def starting_jackpot(self) -> int:
        """The meter's first figure in cents; 0 in a game without one."""
        return self.progressive.reset if self.progressive else 0

    def contribution(self, stakes: Mapping[str, int]) -> int:
        """The cents that these stakes add to the meter."""
        fed = sum(stakes.get(bet.key, 0) for bet in self.bets if bet.progressive)
        return fed // DOLLAR * self.progressive.contribution if self.progressive else 0

    def with_pays(self, pays: Mapping[tuple[str, str], int]) -> "Game":
        """This game with other pays, as `{(bet, row): Bet.quoted_pay}`."""
        bets = dict(self.bet)
        for (bet_key, row_key), pay in pays.items():
            bet = bets.get(bet_key)
            if bet is None or row_key not in bet.row or not bet.row[row_key].editable:
                raise InputError(f"{self.name} has no pay called {quote(f'{bet_key}.{row_key}')}.")
            if not 0 <= pay <= MAX_PAY:
                raise InputError(f"A pay must be from 0 to {MAX_PAY // DOLLAR:,}.")
            returns = pay + (0 if bet.quoted_for_one else DOLLAR)
            rows = (r._replace(returns=returns) if r.key == row_key else r for r in bet.rows)
            bets[bet_key] = replace(bet, rows=tuple(rows))
        return replace(self, bets=tuple(bets.values()))

    def with_progressive(self, terms: Progressive) -> "Game":
        """This game with another reset amount and contribution."""
        if self.progressive is None:
            raise InputError(f"{self.name} has no jackpot.")
        if not 0 <= terms.contribution <= DOLLAR:
            raise InputError("The jackpot's contribution must be from 0% to 100%.")
        return replace(self, progressive=terms)
