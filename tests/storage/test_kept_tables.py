"""Named tables, days and the old draft as records, and the export that carries them."""

import json

import pytest

from drawing import play_on_in_view, words
from pannine.links.tables import read_link
from pannine.play.preferences import Preferences
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.exports import read_export, write_export
from pannine.storage.kept_tables import (
    SAVE,
    RecordStorage,
    adopt_draft,
    keep_table,
    latest_attempt,
    record_link,
)
from pannine.storage.named_tables import TableOrder
from pannine.storage.records import Records, Shelf
from pannine.storage.save_slot import SaveSlot
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from pannine.web.dialogs.kept_views import kept_page
from playing import FIXTURES, FakeStorage, holds, play_round

ORDER = TableOrder(Setup.usual(GAMES["baccarat"], 6), ["lucky6"], "", "$100", "10,000", "")
EXPORT = (FIXTURES / "export_v3.json").read_bytes()


def test_a_table_is_kept_by_name_with_its_own_money_and_has_a_short_link():
    storage = FakeStorage()
    record = ORDER.keep(Records(storage), Preferences())
    link = "#game=baccarat&bets=lucky6&decks=6&limits=100,10000"
    assert (record.name, record_link(record)) == ("$100 Baccarat", f"{link}&record={record.id}")
    here, there = (SaveSlot(RecordStorage(Records(storage), record), SAVE) for _ in range(2))
    table = here.open()
    assert (there.open().bankroll, table.chip) == (2_000_000, 10_000)
    play_round(table)
    here.save(table)
    assert there.overtaken()
    assert dump(there.open()) == dump(table)
    listed = words(kept_page(Records(storage), Shelf.TABLE, [], ""))
    assert f"${table.bankroll // 100:,} after 1 round" in listed
    assert "1 of at most 20" in listed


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
    records = Records(FakeStorage())
    with pytest.raises(InputError, match=cause):
        ORDER._replace(**typed).keep(records, Preferences())
    assert records.all() == []


def test_a_days_latest_attempt_is_found_whatever_its_name_and_is_marked():
    records, link = Records(FakeStorage()), read_link("#game=ez9&day=2027-01-31")
    again = link.open("")
    again.attempt = 2
    second, first = keep_table(records, link, again), keep_table(records, link, link.open(""))
    records.rename(second.id, "Sunday")
    assert latest_attempt(records, link).id == second.id != first.id
    assert latest_attempt(records, read_link("#game=pan9&day=2027-01-31")) is None
    assert words(kept_page(records, Shelf.DAY, [], "")).count("attempt 2") == 1


def test_the_released_draft_becomes_one_design_and_stays_until_that_is_stored():
    draft = (FIXTURES / "draft_v1.json").read_text()
    storage = FakeStorage(**{"pannine.draft": draft})
    storage.full = True
    adopt_draft(storage, Records(storage))
    assert storage.texts == {"pannine.draft": draft}
    storage.full = False
    for _ in range(2):
        adopt_draft(storage, Records(storage))
    (design,) = Records(storage).all()
    assert design.body | {"version": 1} == json.loads(draft)
    assert "pannine.draft" not in storage.texts


def test_an_export_of_version_3_opens_whole_with_a_record_of_each_shelf():
    table, records = read_export(EXPORT)
    assert holds(json.loads(write_export(table, records)), json.loads(EXPORT))
    assert {record.shelf for record in records} == set(Shelf)
    play_on_in_view(table)
    for record in records:
        if SAVE in record.body:
            kept = load(record.body[SAVE])
            assert holds(json.loads(dump(kept)), json.loads(record.body[SAVE]))
            play_on_in_view(kept)


def test_an_export_with_one_damaged_record_is_refused_whole():
    damaged = json.loads(EXPORT)
    damaged["records"][1]["shelf"] = "attic"
    with pytest.raises(InputError, match=r"records\[2\]\.shelf"):
        read_export(json.dumps(damaged).encode())
    assert read_export(dump(Table.new("seed")).encode()).records == []
