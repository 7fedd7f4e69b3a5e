import json

import pytest

from pannine.rules.errors import InputError
from pannine.storage.records import CAPS, PREFIX, Records, Shelf
from playing import FakeStorage


@pytest.fixture
def storage():
    return FakeStorage()


def contents(storage):
    return [(record.name, record.body) for record in Records(storage).all()]


def test_a_record_outlives_its_tab_and_is_the_one_in_hand(storage):
    records = Records(storage)
    first = records.create(Shelf.DESIGN, " Lucky\n 6 ", {"text": "a"})
    second = records.create(Shelf.DESIGN, "Lucky 6", {"text": "b"})
    assert (first.name, second.name) == ("Lucky 6", "Lucky 6 (2)")
    records.take_in_hand(first)
    assert Records(storage).in_hand(Shelf.DESIGN) == first
    assert Records(storage).in_hand(Shelf.SHOE) is None
    assert records.all() == [second, first]


def test_a_conflict_keeps_both_sides_but_a_new_name_is_no_conflict(storage):
    here, there = Records(storage), Records(storage)
    base = here.create(Shelf.SHOE, "Friday", {"seen": ""})
    there.rename(base.id, "Saturday")
    mine = here.update(base, {"seen": "K"})
    assert (mine.id, mine.name) == (base.id, "Saturday")
    assert there.update(base, {"seen": "K"}).id == base.id
    assert there.update(base, {"seen": "5"}).id != base.id
    assert sorted(contents(storage)) == [
        ("Saturday", {"seen": "K"}),
        ("Saturday (2)", {"seen": "5"}),
    ]


def test_memory_stands_in_for_full_storage_and_still_overwrites_nothing(storage):
    here, there = Records(storage), Records(storage)
    base = here.create(Shelf.DESIGN, "A", {"text": "0"})
    storage.full = True
    mine = here.update(base, {"text": "1"})
    assert (here.saving, here.get(base.id).body) == (False, {"text": "1"})
    storage.full = False
    there.update(base, {"text": "theirs"})
    here.update(mine, {"text": "2"})
    assert here.saving
    assert sorted(body["text"] for _, body in contents(storage)) == ["2", "theirs"]


def test_a_deletion_can_be_undone_and_restoring_twice_adds_nothing(storage):
    records, told = Records(storage), []
    record = records.create(Shelf.DAY, "Monday", {"save": "x"})
    records.watchers.append(told.append)
    gone = records.delete(record.id)
    assert contents(storage) == []
    assert (records.restore([gone]), records.restore([gone])) == (1, 0)
    assert (records.all(), told) == ([record], [record.id] * 2)
    assert records.restore([gone._replace(body={"save": "y"})]) == 1
    assert sorted(name for name, _ in contents(storage)) == ["Monday", "Monday (2)"]


def test_a_full_shelf_refuses_and_drops_nothing(storage):
    records, cap = Records(storage), CAPS[Shelf.TABLE]
    kept = [records.create(Shelf.TABLE, "T", {"n": n}) for n in range(cap)]
    with pytest.raises(InputError, match=f"at most {cap} "):
        records.create(Shelf.TABLE, "T", {})
    with pytest.raises(InputError, match=f"at most {cap} "):
        records.restore([kept[0]._replace(body={})])
    assert records.all() == kept[::-1]


@pytest.mark.parametrize("name", ["", "  ", "x" * 61])
def test_a_bad_name_is_refused(storage, name):
    records = Records(storage)
    record = records.create(Shelf.SHOE, "Friday", {})
    with pytest.raises(InputError, match="1 to 60 characters"):
        records.rename(record.id, name)


def test_what_cannot_be_read_is_left_alone(storage):
    newer = json.dumps(Records(storage).create(Shelf.SHOE, "A", {}).written() | {"version": 2})
    storage.texts = {PREFIX + "a" * 12: newer, PREFIX + "b" * 12: "[" * 5_000}
    records = Records(storage)
    assert (records.all(), records.unreadable()) == ([], [newer, "[" * 5_000])
