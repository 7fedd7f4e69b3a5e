"""Named tables and days as records."""

import pytest

from drawing import words
from pannine.links.tables import read_link
from pannine.play.seating import fill
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.named_tables import TableOrder
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.storage.tables import (
    keep_table,
    record_link,
    restarted,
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


def kept_and_played(fragment):
    store, link = Store(FakeStorage()), read_link(fragment)
    table = link.open("seed")
    for _ in range(3):
        play_round(table)
    return store, table, keep_table(store, link, table, "Friday")


def test_a_new_fee_or_name_leaves_a_kept_tables_shoe_and_history():
    store, table, record = kept_and_played("#game=ez9&seats=Ana,*&limits=10,100")
    order = TableOrder(table.setup, [], "Saturday", "10", "100", "", fee="1", bank_fee="2")
    record = order.edit(store, record)
    edited = table_in(record)
    assert (record.name, edited.setup.fee, edited.setup.bank_fee) == ("Saturday", 100, 200)
    assert (edited.live.shoe.dealt, len(edited.seat.history)) == (table.live.shoe.dealt, 3)
    assert "fee=1&bank=2" in record_link(record)


def test_other_limits_and_bets_leave_a_kept_tables_seats_and_money():
    store, table, record = kept_and_played("#game=baccarat&seats=Ana,*&decks=6")
    record = TableOrder(table.setup, ["lucky6"], "Friday", "25", "500", "").edit(store, record)
    edited = table_in(record)
    assert (edited.game.limits, edited.game.added) == ((2_500, 50_000), ("lucky6",))
    assert [(s.name, s.bankroll) for s in edited.seats] == [
        (s.name, s.bankroll) for s in table.seats
    ]
    play_round(edited)
    assert table_in(save_table(store, record, edited)).seat.totals.rounds == 4
    assert len(store.all()) == 1


def test_reset_leaves_a_kept_tables_decks_and_seats():
    link = read_link("#game=pan9&limits=10,100&fee=1")
    table = link.open("seed")
    table.set_shoe(3, 40)
    fill(table)
    play_round(table)
    fresh = restarted(table, link, "another")
    assert (fresh.setup.decks, fresh.setup.cut, fresh.setup.fee) == (3, 40, 100)
    assert (len(fresh.seats), fresh.rounds, fresh.seat.bankroll) == (7, 0, 200_000)
