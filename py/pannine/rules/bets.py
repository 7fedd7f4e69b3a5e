"""A bet and its pay table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pannine.rules.card_facts import CARD_FACTS, GROUPS
from pannine.rules.cards import SUITS
from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Facts, Winner
from pannine.rules.money import DOLLAR
from pannine.rules.pays import LOSES, Pay

LOSE = "lose"  # the key of the row that applies when no other does

Stakes = Mapping[str, int]  # cents by bet
RowKeys = tuple[str, ...]  # a row's key for each of some bets


class Row(NamedTuple):
    """A line of a pay table."""

    key: str
    name: str
    pay: Pay = LOSES
    when: Condition | None = None  # None for the losing row alone
    label: str = ""  # as printed on the felt, where the losing row is not
    call: str = ""  # what the dealer says in place of the scores; `{cards}` are the player's
    mark: Winner | None = None

    @property
    def editable(self) -> bool:
        """Whether another table could pay this row differently."""
        return not self.pay.jackpot and self.key != LOSE


class Published(NamedTuple):
    """Figures as an analyst printed them, and the table that they are for."""

    decks: int
    figures: tuple[tuple[str, str], ...]  # `edge`, `break_even`, `average_win` or `long_run`
    jackpot: int | None = None
    draws_to: int | None = None  # where that is not basic strategy


class OtherPays(NamedTuple):
    """Another pay table that a bet may be offered with. Rows that it leaves out keep their pay."""

    name: str
    pays: tuple[tuple[str, Pay], ...]  # by the row's key


@dataclass(frozen=True, eq=False)
class Bet:
    """A betting spot, with its limits in cents. Its rows are in the order of settling."""

    key: str
    name: str
    required: bool
    minimum: int
    maximum: int
    rows: tuple[Row, ...]
    order: tuple[str, ...]  # of the rows in a return table
    colour: str = ""
    note: str = ""
    published: tuple[Published, ...] = ()
    pay_tables: tuple[OtherPays, ...] = ()  # its own is table A

    @cached_property
    def row(self) -> Mapping[str, Row]:
        """The rows by key, in the order of a return table."""
        rows = {row.key: row for row in self.rows}
        return {key: rows[key] for key in self.order}

    @cached_property
    def progressive(self) -> bool:
        """Whether this bet feeds the jackpot and can win it."""
        return any(row.pay.jackpot for row in self.rows)

    @property
    def fixed_stake(self) -> int | None:
        """The one stake that the bet takes, in cents; None if it has a range."""
        return self.minimum if self.minimum == self.maximum else None

    @cached_property
    def reads(self) -> frozenset[tuple[str, str]]:
        """The group and the name of each fact that its rows mention."""
        return frozenset().union(*(row.when.reads for row in self.rows if row.when))

    @cached_property
    def card_facts(self) -> tuple[Node, ...]:
        """The facts of ranks and suits that its rows read, each once."""
        facts = (fact for row in self.rows if row.when for fact in row.when.tree.facts())
        return tuple(dict.fromkeys(fact for fact in facts if fact.name in CARD_FACTS))

    @cached_property
    def settled_by_openings(self) -> bool:
        """Whether it reads only the opening cards' ranks and suits, so that no draw bears on it."""
        on_openings = (f in CARD_FACTS and not GROUPS[group].with_drawn for group, f in self.reads)
        return bool(self.reads) and all(on_openings)

    @cached_property
    def needs_suits(self) -> bool:
        """Whether two cards of one rank can differ to it."""
        return any(
            len(fact.value) < len(SUITS) * len({card.rank for card in fact.value})
            if fact.name == "count"
            else fact.name != "matched"
            for fact in self.card_facts
        )

    def settled_by(self, chosen: Callable[[Row], object]) -> Iterator[tuple[Row, Node]]:
        """Each row that is `chosen`, with a condition that also rules out the unchosen above it."""
        earlier: list[Node] = []
        for row in self.rows:
            if row.when and chosen(row):
                yield row, Node("and", (row.when.tree, *earlier))
            elif row.when:
                earlier.append(Node("not", (row.when.tree,)))

    def settle(self, player: Facts, dealer: Facts) -> Row:
        """The first row that applies to these two finished hands."""
        return next(row for row in self.rows if not row.when or row.when.holds(player, dealer))


class Payout(NamedTuple):
    """What one bet brought back, in cents, and by which row."""

    bet: Bet
    row: Row
    stake: int
    returned: int

    @classmethod
    def of(cls, bet: Bet, row: Row, stake: int, jackpot: int) -> "Payout":
        """What a row pays on a stake. Stakes are whole dollars, so that is whole cents."""
        return cls(bet, row, stake, int(stake // DOLLAR * row.pay.cents_back(jackpot)))

    @property
    def net(self) -> int:
        """The gain or loss in cents."""
        return self.returned - self.stake
