"""The store: conflicts, full storage, deletion, and what cannot be read."""

import json

import pytest

from pannine.play.preferences import Preferences
from pannine.rules.errors import InputError
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, PERSON, Kind
from pannine.storage.store import FIRST_TABLE_KEY, PREFIX, Store
from playing import OWN_SAVE, FakeStorage


@pytest.fixture
def storage():
    return FakeStorage()


def contents(storage):
    return sorted((record.name, *record.body.values()) for record in Store(storage).all())


def test_a_record_outlives_its_tab_and_the_last_used_is_remembered(storage):
    store = Store(storage)
    first = store.create(Kind.DESIGN, " Lucky\n 6 ", {"text": "a"})
    second = store.create(Kind.DESIGN, "Lucky 6", {"text": "b"})
    assert (first.name, second.name) == ("Lucky 6", "Lucky 6 (2)")
    store.mark_used(first)
    assert Store(storage).last_used(Kind.DESIGN) == first
    assert Store(storage).last_used(Kind.SHOE) is None
    assert store.all() == [second, first]


def test_a_conflict_keeps_both_sides_but_a_new_name_is_no_conflict(storage):
    here, there = Store(storage), Store(storage)
    base = here.create(Kind.SHOE, "Friday", {"seen": ""})
    there.rename(base.id, "Saturday")
    assert not here.changed_since(base)
    mine = here.update(base, {"seen": "K"})
    assert (mine.id, mine.name) == (base.id, "Saturday")
    assert (here.changed_since(mine), there.changed_since(base)) == (False, True)
    assert there.update(base, {"seen": "K"}).id == base.id
    assert there.update(base, {"seen": "5"}).id != base.id
    assert contents(storage) == [("Saturday", "K"), ("Saturday (2)", "5")]


def test_memory_stands_in_for_full_storage_until_there_is_room(storage):
    store = Store(storage)
    base = store.create(Kind.DESIGN, "A", {"text": "0"})
    storage.full = True
    mine, new = store.update(base, {"text": "1"}), store.create(Kind.SHOE, "B", {"seen": "K"})
    assert (store.saving, store.is_stored(mine), store.is_stored(new)) == (False, False, False)
    assert (store.get(base.id).body, contents(storage)) == ({"text": "1"}, [("A", "0")])
    storage.full = False
    store.update(mine, {"text": "2"})
    assert (store.saving, store.is_stored(new)) == (True, True)
    assert contents(storage) == [("A", "2"), ("B", "K")]


@pytest.mark.parametrize("next_write", ["the same record", "another record"])
def test_a_tab_whose_storage_recovers_never_overwrites_anothers_edit(storage, next_write):
    here, there = Store(storage), Store(storage)
    base = here.create(Kind.DESIGN, "A", {"text": "0"})
    storage.full = True
    mine = here.update(base, {"text": "1"})
    storage.full = False
    there.update(base, {"text": "theirs"})
    if next_write == "another record":
        here.delete(here.create(Kind.SHOE, "B", {}).id)
        assert contents(storage) == [("A", "theirs"), ("A (2)", "1")]
    here.update(mine, {"text": "2"})
    assert here.saving
    assert contents(storage) == [("A", "theirs"), ("A (2)", "2")]


def test_a_save_that_could_not_be_looked_at_is_never_overwritten():
    storage = FakeStorage(**{FIRST_TABLE_KEY: OWN_SAVE})
    store, storage.blocked = Store(storage), True
    assert store.get(FIRST_TABLE) is None
    stand_in = store.create(Kind.TABLE, "T", {"n": 1}, FIRST_TABLE)
    storage.blocked = False
    assert store.update(stand_in, {"n": 2}).id != FIRST_TABLE
    assert (storage.texts[FIRST_TABLE_KEY], store.saving) == (OWN_SAVE, True)


def test_a_deletion_can_be_undone_and_restoring_twice_adds_nothing(storage):
    store, told = Store(storage), []
    record = store.create(Kind.DAY, "Monday", {"n": "x"})
    store.watchers.append(told.append)
    gone = store.delete(record.id)
    assert contents(storage) == []
    assert (store.restore([gone]), store.restore([gone])) == ([record], [])
    assert (store.all(), told) == ([record], [record.id] * 2)
    for _ in range(2):
        store.restore([gone._replace(body={"n": "y"})])
    assert contents(storage) == [("Monday", "x"), ("Monday (2)", "y")]


def test_undo_brings_back_a_record_whose_body_equals_anothers(storage):
    store = Store(storage)
    twins = [store.create(Kind.DESIGN, name, {"text": "same"}) for name in "AB"]
    store.restore([store.delete(twins[0].id)])
    assert contents(storage) == [("A", "same"), ("B", "same")]


def test_two_records_of_a_kind_never_share_a_name(storage):
    store = Store(storage)
    first, second = (store.create(Kind.DESIGN, name, {}) for name in "AB")
    assert [store.rename(second.id, "A").name for _ in range(2)] == ["A (2)"] * 2
    assert store.rename(first.id, "A").name == "A"


@pytest.mark.parametrize("name", ["", "  ", "x" * 61])
def test_a_bad_name_is_refused(storage, name):
    store = Store(storage)
    record = store.create(Kind.SHOE, "Friday", {})
    with pytest.raises(InputError, match="1 to 60 characters"):
        store.rename(record.id, name)


def test_what_cannot_be_read_is_left_alone_and_spoils_nothing_else(storage):
    sound = Store(storage).create(Kind.DESIGN, "A", {"text": "😀"})
    damaged = [
        json.dumps(sound.written() | {"version": 99}),
        "[" * 5_000,
        json.dumps(sound.written() | {"body": {"text": "\ud83d"}}),
    ]
    storage.texts |= {PREFIX + str(n) * 12: text for n, text in enumerate(damaged)}
    assert (Store(storage).all(), Store(storage).unreadable()) == ([sound], damaged)


def test_half_a_pasted_character_does_not_cost_the_record(storage):
    Store(storage).create(Kind.DESIGN, "A", {"text": "é\ud83d"})
    assert contents(storage) == [("A", "é?")]


def test_each_unreadable_save_is_set_aside_unchanged_and_only_once(storage):
    for text in ("{oops", "[]", "{oops", ""):
        storage.texts[FIRST_TABLE_KEY], store = text, Store(storage)
        with pytest.raises(InputError):
            store.read(FIRST_TABLE)
        assert store.set_aside(FIRST_TABLE) == text
        store.create(Kind.TABLE, "T", {"n": 1}, FIRST_TABLE)
    assert (contents(storage), Store(storage).unreadable()) == ([("T", 1)], ["{oops", "[]", ""])


def test_with_no_room_for_a_copy_an_unreadable_save_stays_in_place():
    storage = FakeStorage(**{FIRST_TABLE_KEY: "{oops"})
    store, storage.full = Store(storage), True
    store.set_aside(FIRST_TABLE)
    record = store.create(Kind.TABLE, "T", {"n": 1}, FIRST_TABLE)
    assert (storage.texts, store.saving) == ({FIRST_TABLE_KEY: "{oops"}, False)
    assert store.unreadable() == ["{oops"]
    storage.full = False
    store.update(record, {"n": 2})
    assert (storage.texts["pannine.save.aside.0"], contents(storage)) == ("{oops", [("T", 2)])


def test_settings_chosen_in_two_tabs_are_all_kept(storage):
    stores = Store(storage), Store(storage)
    here, there = (Person(store, Preferences()) for store in stores)
    here.prefer("sound", value=False)
    there.prefer("pace", "quick")
    there.prefer("taught", ("ez9",))
    stores[0].tell(PERSON)
    assert here.preferences == Preferences(sound=False, pace="quick", taught=("ez9",))
    assert there.preferences == here.preferences


def test_a_damaged_setting_falls_back_by_itself(storage):
    chosen = {"pace": "warp", "sound": False, "chip": "five", "taught": [[]]}
    Store(storage).create(Kind.PERSON, "P", {"preferences": chosen, "place": 7}, PERSON)
    person = Person(Store(storage), Preferences(pace="instant"))
    assert (person.preferences, person.place) == (Preferences(pace="instant", sound=False), "")
