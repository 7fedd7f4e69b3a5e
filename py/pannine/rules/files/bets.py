"""Reading a game file's bets."""

import re
from dataclasses import dataclass, replace

from pannine.rules.bets import LOSE, Bet, OtherPays, Published, Row
from pannine.rules.conditions import Condition
from pannine.rules.errors import quote
from pannine.rules.facts import Winner
from pannine.rules.fields import Field
from pannine.rules.files.conditions import parse_condition
from pannine.rules.files.wording import MAX_ITEMS, MAX_PROSE, Wording, one_line, option, with_keys
from pannine.rules.game import MAX_DECKS, MAX_STAKE
from pannine.rules.money import DOLLAR
from pannine.rules.pays import Pay, parse_pay

MAX_BETS = 16
MAX_ROWS = 30
MAX_PAY_TABLES = 7
OWN_PAY_TABLE = "A"
COLOURS = ("blue", "red", "green")
KEY = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_ROW_KEY = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
KEY_FORM = "up to 40 lower-case letters, digits, _ and -, beginning with a letter"

_BET_KEYS = (
    *("name", "required", "limits", "rows", "order"),
    *("otherwise", "colour", "note", "published", "pay_tables"),
)
_ROW_KEYS = ("key", "name", "when", "pays", "mark", "label", "call")
_FIGURES = ("edge", "break_even", "average_win", "long_run")


@dataclass(frozen=True)
class BetReader:
    """Reads bets and conditions for a game with these ranks and so many opening cards."""

    ranks: str
    opening_cards: int
    wording: Wording

    def condition(self, written: Field) -> Condition:
        """A row's `when`, or a drawing rule."""
        return written.parsed(lambda text: parse_condition(text, self.ranks, self.opening_cards))

    def bets(self, table: Field) -> tuple[Bet, ...]:
        """Every bet of a file's `bets` table, in the order written."""
        members = table.members()
        if not 1 <= len(members) <= MAX_BETS:
            table.refuse(f"has {len(members):,} bets; the limits are 1 and {MAX_BETS}")
        for key, member in members.items():
            if not KEY.fullmatch(key):
                raise member.error(f"A bet's key is {KEY_FORM}.")
        return tuple(self._bet(key, with_keys(bet, _BET_KEYS)) for key, bet in members.items())

    def _bet(self, key: str, table: Field) -> Bet:
        required, line = table.get("required", False).flag(), self.wording.line
        rows: list[Row] = []
        for written in table.get("rows", []).items(MAX_ROWS):
            rows.append(self._row(with_keys(written, _ROW_KEYS), taken=[row.key for row in rows]))
            if rows[-1].mark and not required:
                raise written["mark"].error("Only a row of a required bet can set the road's mark.")
        if not rows:
            raise table.get("rows").error("A bet needs at least one row.")
        rows.append(Row(LOSE, line(table.get("otherwise"), "Anything else")))
        bet = Bet(
            key,
            line(table.get("name"), self.wording.as_written(key)),
            required,
            *_limits(table.get("limits", [5, 500] if required else [1, 100])),
            rows=tuple(rows),
            order=_order(table.get("order"), [row.key for row in rows]),
            colour=option(table.get("colour"), COLOURS),
            note=line(table.get("note"), "", MAX_PROSE),
            published=tuple(map(_published, table.get("published", []).items(MAX_ITEMS))),
            pay_tables=self._pay_tables(table.get("pay_tables", []), rows),
        )
        return _with_fixed_stake(bet, table.get("limits")) if bet.progressive else bet

    def _row(self, table: Field, taken: list[str]) -> Row:
        line, written_key = self.wording.line, table.get("key")
        key = one_line(written_key)
        if not _ROW_KEY.fullmatch(key):
            raise written_key.error("A row's key is up to 40 lower-case letters, digits, _ and -.")
        if key == LOSE:
            raise written_key.error(f"“{LOSE}” is kept for a round that no row settles.")
        if key in taken:
            raise written_key.error(f"Another row of this bet has the key {quote(key)}.")
        name = line(table.get("name"), self.wording.as_written(key))
        mark = option(table.get("mark"), tuple(Winner))
        return Row(
            key,
            name,
            _pay(table.get("pays")),
            self.condition(table.get("when")),
            label=line(table.get("label"), name),
            call=line(table.get("call"), "", MAX_PROSE),
            mark=Winner(mark) if mark else None,
        )

    def _pay_tables(self, written: Field, rows: list[Row]) -> tuple[OtherPays, ...]:
        editable = [row.key for row in rows if row.editable]
        tables: list[OtherPays] = []
        for table in written.items(MAX_PAY_TABLES):
            name = self.wording.line(with_keys(table, ("name", "pays")).get("name"))
            taken = (OWN_PAY_TABLE, *(other.name for other in tables))
            if name.casefold() in map(str.casefold, taken):
                table["name"].refuse(f"is taken. The bet's own pays are table {OWN_PAY_TABLE}")
            pays = {}
            for key, pay in table.get("pays", {}).members().items():
                if key not in editable:
                    raise pay.error("The bet has no such row whose pay can be changed.")
                pays[key] = _pay(pay)
                if pays[key].jackpot:
                    raise pay.error("Only the bet's own pay table can pay the jackpot.")
            tables.append(OtherPays(name, tuple(pays.items())))
        return tuple(tables)


def _pay(written: Field) -> Pay:
    return written.parsed(lambda text: parse_pay(text, "The pay"))


def _with_fixed_stake(bet: Bet, limits: Field) -> Bet:
    """A progressive bet whose jackpot rows know the one stake that wins them."""
    if bet.minimum != bet.maximum:
        raise limits.error("A bet that can win the jackpot has one stake, such as [1, 1].")
    stake = bet.maximum // DOLLAR
    rows = (r._replace(pay=r.pay._replace(stake=stake)) if r.pay.jackpot else r for r in bet.rows)
    return replace(bet, rows=tuple(rows))


def _limits(written: Field) -> tuple[int, int]:
    match written.value:
        case [least, most] if type(least) is type(most) is int and 1 <= least <= most <= MAX_STAKE:
            return least * DOLLAR, most * DOLLAR
    return written.must_be(
        f"the least and the most in whole dollars, from 1 to {MAX_STAKE:,}, such as [5, 500]"
    )


def _order(written: Field, keys: list[str]) -> tuple[str, ...]:
    if not written:
        return tuple(keys)
    order = tuple(one_line(item) for item in written.items(MAX_ROWS + 1))
    order = order if LOSE in order else (*order, LOSE)
    if sorted(order) != sorted(keys):
        written.refuse(f"must list each row's key once: {', '.join(keys[:-1])}")
    return order


def _published(table: Field) -> Published:
    with_keys(table, ("decks", "jackpot", "draws_to", *_FIGURES))
    return Published(
        table.get("decks").whole(1, MAX_DECKS),
        tuple((name, one_line(table[name])) for name in _FIGURES if name in table),
        table["jackpot"].money() if "jackpot" in table else None,
        table["draws_to"].whole(0, 9) if "draws_to" in table else None,
    )
