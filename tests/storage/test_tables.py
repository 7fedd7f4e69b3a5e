"""Named tables and days as records."""

import pytest

from drawing import words
from pannine.links.tables import read_link
from pannine.modes.day import Day
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.named_tables import TableOrder
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.storage.tables import (
    keep_table,
    latest_attempt,
    record_link,
    save_table,
    stored_table,
    table_in,
    write_table,
)
from pannine.web.dialogs.kept_views import kept_page
from playing import FakeStorage, play_round

ORDER = TableOrder(Setup.usual(GAMES["baccarat"], 6), ["lucky6"], "", "$100", "10,000", "")


def test_a_table_is_kept_by_name_with_its_own_money_and_has_a_short_link():
    storage = FakeStorage()
    record = ORDER.keep(Store(storage))
    link = "#game=baccarat&bets=lucky6&decks=6&limits=100,10000"
    assert (record.name, record_link(record)) == ("$100 Baccarat", f"{link}&record={record.id}")
    here, there, table = Store(storage), Store(storage), table_in(record)
    assert table.seat.bankroll == 2_000_000
    play_round(table)
    save_table(here, record, table)
    assert there.changed_since(record)
    assert write_table(stored_table(there, record.id)) == write_table(table)
    listed = words(kept_page(Store(storage), Kind.TABLE, [], ""))
    assert f"${table.seat.bankroll // 100:,} after 1 round" in listed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"least": "ten"}, "The minimum must be an amount"),
        ({"most": "50"}, "the minimum first"),
        ({"bankroll": "99"}, r"at least \$100"),
        ({"name": "x" * 61}, "1 to 60 characters"),
        ({"bets": [f"tie{n}" for n in range(10)]}, "16"),
    ],
)
def test_an_order_that_makes_no_table_is_refused_and_keeps_nothing(typed, cause):
    records = Store(FakeStorage())
    with pytest.raises(InputError, match=cause):
        ORDER._replace(**typed).keep(records)
    assert records.all() == []


def test_a_days_latest_attempt_is_found_whatever_its_name_and_is_marked():
    records, link = Store(FakeStorage()), read_link("#game=ez9&day=2027-01-31")
    again = link.open("")
    again.mode(Day).attempt = 2
    second, first = keep_table(records, link, again), keep_table(records, link, link.open(""))
    records.rename(second.id, "Sunday")
    assert latest_attempt(records, link).id == second.id != first.id
    assert latest_attempt(records, read_link("#game=pan9&day=2027-01-31")) is None
    assert words(kept_page(records, Kind.DAY, [], "")).count("attempt 2") == 1
