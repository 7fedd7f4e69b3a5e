"""Reading a game file's bets."""

import re
from dataclasses import replace

from pannine.rules.bets import LOSE, Bet, OtherPays, Published, Row
from pannine.rules.card_facts import CARD_FACTS
from pannine.rules.errors import quote
from pannine.rules.facts import Winner
from pannine.rules.files.conditions import Dialect, parse_condition
from pannine.rules.files.sections import MAX_PROSE, Section
from pannine.rules.game import MAX_DECKS, MAX_STAKE
from pannine.rules.money import DOLLAR
from pannine.rules.pays import WHOLE, parse_pay

MAX_BETS = 16
MAX_BETS_IN_FORMAT_1 = 12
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


def read_bets(file: Section, dialect: Dialect) -> tuple[Bet, ...]:
    """The `bets` table."""
    bets = file.section("bets", None)
    most = MAX_BETS_IN_FORMAT_1 if dialect.format == 1 else MAX_BETS
    if not 1 <= (number := len(bets.members)) <= most:
        more = f" With format = 2 it may have {MAX_BETS}." * (most < number <= MAX_BETS)
        file.refuse("bets", f"It has {number:,} bets; the limits are 1 and {most}.{more}")
    for key in bets.members:
        if not KEY.fullmatch(key):
            bets.refuse(key, f"A bet's key is {KEY_FORM}.")
    return tuple(_bet(key, bets.section(key, _BET_KEYS), dialect) for key in bets.members)


def _bet(key: str, section: Section, dialect: Dialect) -> Bet:
    required = section.flag("required")
    sections = section.sections("rows", _ROW_KEYS, MAX_ROWS)
    if not sections:
        section.refuse("rows", "A bet needs at least one row.")
    rows: list[Row] = []
    for written in sections:
        rows.append(_row(written, dialect, taken=[row.key for row in rows]))
        if rows[-1].mark and not required:
            written.refuse("mark", "Only a row of a required bet can set the road's mark.")
    rows.append(Row(LOSE, section.text("otherwise", "Anything else")))
    bet = Bet(
        key,
        section.text("name", section.words(key)),
        required,
        *_limits(section, required=required),
        tuple(rows),
        _order(section, [row.key for row in rows]),
        section.choice("colour", COLOURS),
        section.text("note", "", MAX_PROSE),
        tuple(
            map(
                _published,
                section.sections("published", ("decks", "jackpot", "draws_to", *_FIGURES)),
            )
        ),
        _pay_tables(section, rows),
    )
    if dialect.format == 1:
        _check_format_1(bet, section, sections)
    if not bet.progressive:
        return bet
    if bet.minimum != bet.maximum:
        section.refuse("limits", "A bet that can win the jackpot has one stake, such as [5, 5].")
    staked = (
        row._replace(pay=row.pay._replace(stake=bet.maximum // DOLLAR)) if row.pay.jackpot else row
        for row in rows
    )
    return replace(bet, rows=tuple(staked))


def _row(section: Section, dialect: Dialect, taken: list[str]) -> Row:
    key = section.text("key")
    if not _ROW_KEY.fullmatch(key):
        section.refuse("key", "A row's key is up to 40 lower-case letters, digits, _ and -.")
    if key == LOSE:
        section.refuse("key", f"“{LOSE}” is kept for a round that no row settles.")
    if key in taken:
        section.refuse("key", f"Another row of this bet has the key {quote(key)}.")
    name, mark = section.text("name", key), section.choice("mark", tuple(Winner))
    return Row(
        str(key),
        name,
        section.parsed("pays", lambda text: parse_pay(text, "The pay")),
        section.parsed("when", lambda text: parse_condition(text, *dialect)),
        section.text("label", name),
        section.text("call", "", MAX_PROSE),
        Winner(mark) if mark else None,
    )


def _limits(section: Section, *, required: bool) -> tuple[int, int]:
    wanted = f"the least and the most in whole dollars, from 1 to {MAX_STAKE:,}, such as [5, 500]"
    match section.get("limits", list, wanted, [5, 500] if required else [1, 100]):
        case [least, most] if type(least) is type(most) is int and 1 <= least <= most <= MAX_STAKE:
            return least * DOLLAR, most * DOLLAR
    return section.refuse("limits", f"It must be {wanted}.")


def _order(section: Section, keys: list[str]) -> tuple[str, ...]:
    if "order" not in section:
        return tuple(keys)
    order = section.texts("order", most=MAX_ROWS + 1)
    order = order if LOSE in order else (*order, LOSE)
    if sorted(order) != sorted(keys):
        section.refuse("order", f"It must list each row's key once: {', '.join(keys[:-1])}.")
    return tuple(map(str, order))


def _pay_tables(section: Section, rows: list[Row]) -> tuple[OtherPays, ...]:
    editable, tables = [row.key for row in rows if row.editable], list[OtherPays]()
    for table in section.sections("pay_tables", ("name", "pays"), MAX_PAY_TABLES):
        name, written = table.text("name"), table.section("pays", None)
        if name.casefold() in {n.casefold() for n in (OWN_PAY_TABLE, *(t.name for t in tables))}:
            table.refuse("name", f"It is taken. The bet's own pays are table {OWN_PAY_TABLE}.")
        pays = []
        for key in written.members:
            if key not in editable:
                written.refuse(key, "The bet has no such row whose pay can be changed.")
            pays.append((key, written.parsed(key, lambda text: parse_pay(text, "The pay"))))
            if pays[-1][1].jackpot:
                written.refuse(key, "Only the bet's own pay table can pay the jackpot.")
        tables.append(OtherPays(name, tuple(pays)))
    return tuple(tables)


def _published(section: Section) -> Published:
    return Published(
        section.whole("decks", 1, MAX_DECKS),
        tuple((name, section.text(name)) for name in _FIGURES if name in section),
        section.money("jackpot") if "jackpot" in section else None,
        section.whole("draws_to", 0, 9) if "draws_to" in section else None,
    )


def _check_format_1(bet: Bet, section: Section, sections: list[Section]) -> None:
    """Blame the first row at which the bet comes to need format 2."""

    def refuse(at: Section, key: str, rule: str) -> None:
        at.refuse(key, f"{rule}, unless the file has format = 2.")

    if bet.progressive and bet.maximum != DOLLAR:
        refuse(section, "limits", "A bet that can win the jackpot must have limits = [1, 1]")
    read: set[tuple[str, str]] = set()
    for row, written in zip(bet.rows, sections, strict=False):
        read |= row.when.reads if row.when else set()
        on_cards = {fact in CARD_FACTS for _, fact in read}
        if len(on_cards) > 1:
            rule = "A bet that uses card facts can use no others, such as scores or the margin"
            refuse(written, "when", rule)
        if on_cards == {True} and len({side for side, _ in read}) > 1:
            refuse(written, "when", "A bet that uses card facts can look at one side only")
        if row.mark and bet.card_facts:
            refuse(written, "mark", "A bet that uses card facts cannot set the road's mark")
        if row.pay.jackpot and row.pay.share < WHOLE:
            refuse(written, "pays", "A row cannot pay a share of the jackpot")
