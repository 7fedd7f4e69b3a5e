"""Tables as records: reading, writing and linking to them."""

from contextlib import suppress
from dataclasses import replace

from pannine.links.setups import table_link, write_pairs
from pannine.links.tables import GuestLink
from pannine.play.game_state import GameState
from pannine.play.seating import seat_everyone, seat_names
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.games import OPENING_GAME
from pannine.rules.setup import Setup
from pannine.storage.records import FIRST_TABLE, SAVE, Body, Kind, Record
from pannine.storage.saves.loading import read_table
from pannine.storage.saves.saving import write_table
from pannine.storage.store import Store

_LAB_PARTS = {Kind.DESIGN: "studio", Kind.SHOE: "tracker", Kind.CLASS: "class"}


def table_in(record: Record) -> Table:
    """The table that a record holds. Raises `InputError` if it holds none that can be played."""
    return read_table(Field(record.body)[SAVE])


def stored_table(store: Store, record_id: str) -> Table | None:
    """The table with this id, or None if there is none that can be read. Nothing is written."""
    with suppress(InputError):
        if record := store.get(record_id):
            return table_in(record)
    return None


def table_body(fragment: str, table: Table) -> Body:
    """The body of a record of this table, which the link with this fragment first opened."""
    return {"link": fragment, SAVE: write_table(table)}


def save_table(store: Store, record: Record, table: Table) -> Record:
    """Write a table into its record, and return the record as it now is."""
    return store.update(record, record.body | {SAVE: write_table(table)})


def keep_table(store: Store, link: GuestLink, table: Table, name: str) -> Record:
    """Make a new record of a table as it stands."""
    return store.create(Kind.TABLE, name, table_body(link.fragment, table))


def named_tables(store: Store) -> list[Record]:
    """Every kept table but the first, with the latest played first."""
    return [record for record in store.all(Kind.TABLE) if record.id != FIRST_TABLE]


def restarted(table: Table, link: GuestLink | None, seed: str) -> Table:
    """A kept table as new, with the seats that it has now and each game's decks and shuffle."""
    fresh = replace(link, seats=("",)).open(seed) if link else Table.new(seed, table.game_key)
    for key, state in fresh.games.items():
        now = table.games.get(key, state).setup
        setup = state.setup._replace(decks=now.decks, cut=now.cut, every_round=now.every_round)
        if setup != state.setup:
            fresh.games[key] = GameState.new(setup, fresh.seed)
    fresh.switch_game(table.game_key)
    seat_everyone(fresh, seat_names(table))
    return fresh


def record_link(record: Record) -> str:
    """The fragment that opens a record. On another device, a table's link opens it afresh."""
    if record.kind in _LAB_PARTS:
        return write_pairs({"lab": _LAB_PARTS[record.kind], "record": record.id})
    if record.id == FIRST_TABLE:
        return ""
    # A copy of the first table has no link of its own.
    link = str(record.body.get("link") or table_link(Setup.usual(OPENING_GAME)))
    return f"#{link.removeprefix('#')}&record={record.id}"
