"""Whatever any release stored or exported opens whole, and a backup always restores."""

import json

import pytest

from pannine.modes.contest import Result
from pannine.modes.match import Match
from pannine.play.preferences import Preferences
from pannine.play.rare_hands import read_rare_hands
from pannine.rules.errors import InputError
from pannine.storage.earlier import adopt_earlier
from pannine.storage.exports import read_export, write_export
from pannine.storage.person import Person
from pannine.storage.records import FIRST_TABLE, PERSON, SAVE, Kind
from pannine.storage.saves.saving import write_table
from pannine.storage.store import GUEST_PREFIX, Store
from pannine.storage.tables import named_tables, stored_table, table_in
from playing import FIXTURES, OWN_SAVE, FakeStorage, holds, play_round

RELEASED_STORAGE = json.loads((FIXTURES / "storage_v3.json").read_text())


class Browser:
    """A page that has just started on a storage with these texts."""

    def __init__(self, texts=()):
        self.storage = FakeStorage(**dict(texts))
        self.store = Store(self.storage)
        self.person = Person(self.store, Preferences())
        adopt_earlier(self.storage, self.store, self.person)

    def restore(self, content):
        export = read_export(content if isinstance(content, bytes) else content.encode())
        export.restore(self.store, self.person)
        return export

    def kept(self):
        records = Store(self.storage).all()
        return {
            r.id: (r.kind, r.name, r.body) for r in records if r.id not in {FIRST_TABLE, PERSON}
        }


def test_the_last_releases_storage_opens_whole():
    browser = Browser(RELEASED_STORAGE)
    assert browser.store.unreadable() == []
    assert browser.person.preferences[:2] == ("quick", False)
    assert browser.store.last_used(Kind.DESIGN).name == "Nine Lives"
    for key, text in RELEASED_STORAGE.items():
        if record_id := browser.store.id_at(key):
            old = json.loads(text)
            if save := old if record_id == FIRST_TABLE else json.loads(old["body"].get(SAVE, "0")):
                seat = stored_table(browser.store, record_id).seat
                assert (seat.bankroll, len(seat.history)) == (
                    save["bankroll"],
                    len(save["history"]),
                )
            else:
                assert browser.store.get(record_id).body == old["body"]
    assert len(browser.kept()) == 4


def test_settings_are_taken_from_an_earlier_save_only_once():
    browser = Browser({"pannine.save": OWN_SAVE})
    preferences = browser.person.preferences
    assert (preferences.coach, preferences.chip, preferences.taught) == (
        "quiz",
        2_500,
        ("ez9", "pan9"),
    )
    browser.person.prefer("coach", "off")
    assert Browser(browser.storage.texts).person.preferences.coach == "off"


def test_a_guest_table_survives_the_reload_that_an_update_brings():
    guests = Store(FakeStorage(**{GUEST_PREFIX + "a" * 16: OWN_SAVE}), GUEST_PREFIX)
    assert stored_table(guests, "a" * 16).seat.bankroll == 87_400


def test_the_released_draft_becomes_one_design_and_stays_until_that_is_stored():
    draft = (FIXTURES / "draft_v1.json").read_text()
    browser = Browser()
    browser.storage.texts["pannine.draft"], browser.storage.full = draft, True
    adopt_earlier(browser.storage, browser.store, browser.person)
    assert browser.storage.texts == {"pannine.draft": draft}
    again = Browser(Browser(browser.storage.texts).storage.texts)
    (design,) = again.store.all()
    assert design.body | {"version": 1} == json.loads(draft)
    assert "pannine.draft" not in again.storage.texts


def test_a_released_export_restores_its_table_its_settings_and_every_record():
    content = (FIXTURES / "export_v3.json").read_bytes()
    browser, old = Browser(), json.loads(content)
    export = browser.restore(content)
    assert export.first_table.seat.bankroll == old["bankroll"]
    assert browser.person.preferences.pace == old["preferences"]["pace"]
    assert len(browser.kept()) == len(old["records"])
    for record in old["records"]:
        kind, name, body = browser.kept()[record["id"]]
        assert (kind, name) == (record["shelf"], record["name"])
        if SAVE in body:
            table = stored_table(browser.store, record["id"])
            assert table.seat.bankroll == json.loads(record["body"][SAVE])["bankroll"]
        else:
            assert body == record["body"]


def test_an_export_with_seats_a_match_and_a_class_opens_whole_and_plays_on():
    content = (FIXTURES / "export_v4.json").read_bytes()
    browser, old = Browser(), {record["id"]: record for record in json.loads(content)["records"]}
    first = browser.restore(content).first_table
    assert holds(write_table(first), old[FIRST_TABLE]["body"][SAVE])
    assert [(seat.name, seat.bankroll) for seat in first.seats] == [("", 101_000), ("Ana", 100_000)]
    for record in browser.store.all(Kind.TABLE) + browser.store.all(Kind.MATCH):
        if record.id != FIRST_TABLE:
            assert holds(write_table(table_in(record)), old[record.id]["body"][SAVE])
    (room,) = [table_in(record) for record in named_tables(browser.store)]
    assert (room.seat.name, room.deciding, room.seats[0].totals.bank_rounds) == ("Bo", True, 1)
    room.decide("stand")
    assert (room.rounds, len(room.results(3))) == (3, 7)
    (match,) = browser.store.all(Kind.MATCH)
    assert table_in(match).mode(Match).rivals == [Result("Bo", 2_500)]
    (lesson,) = browser.store.all(Kind.CLASS)
    assert lesson.body["students"] == "Okafor, Ada\nLi, Bo"
    (rare,) = read_rare_hands(browser.person.rare_hands)
    assert (rare.hand.one_in, browser.person.preferences.pace) == (60_653, "quick")


@pytest.mark.parametrize("sort", ["design", "bets", "system", "lesson", "pays"])
def test_an_export_made_at_a_guest_table_restores_its_records_and_keeps_that_table(sort):
    content = (FIXTURES / f"export_v3_guest_{sort}.json").read_bytes()
    browser = Browser()
    for _ in range(2):
        export = browser.restore(content)
    assert (export.first_table, export.unreadable) == (None, [])
    assert sorted(kind for kind, _, _ in browser.kept().values()) == ["design", "shoe", "table"]
    table = table_in(browser.store.all(Kind.TABLE)[0])
    assert table.seat.bankroll == json.loads(content)["bankroll"]
    if sort not in {"system", "lesson"}:
        play_round(table)


@pytest.mark.parametrize("already_kept", [0, 120])
def test_an_export_restores_everything_however_much_is_kept_already(already_kept):
    here, there = Browser(RELEASED_STORAGE), Browser()
    here.store.create(Kind.CLASS, "Period 3", {"roster": ["A", "B"]})
    here.store.keep_unreadable("{oops")
    here.person.note(rare_hands=[["3d3d3d", 1]], attempts={"day": 1}, lab_part="evening")
    there.person.note(rare_hands=[["KsKsKs", 2]], attempts={"day": 3})
    for number in range(already_kept):
        there.store.create([Kind.DESIGN, Kind.SHOE][number % 2], str(number), {"n": number})
    before = there.kept()
    for _ in range(2):
        export = there.restore(write_export(here.store))
    assert there.kept() == before | here.kept()
    assert write_table(export.first_table) == write_table(stored_table(here.store, FIRST_TABLE))
    person = Browser(there.storage.texts).person
    assert (person.preferences, person.lab_part) == (here.person.preferences, "evening")
    assert (person.rare_hands, person.attempts) == ([["KsKsKs", 2], ["3d3d3d", 1]], {"day": 3})
    assert there.store.unreadable() == ["{oops"]


@pytest.mark.parametrize(
    "damage", [{"shelf": "attic"}, {"body": {"text": "\ud83d"}}, {"version": 99}, {"id": "../x"}]
)
def test_a_damaged_record_is_set_aside_and_the_others_arrive(damage):
    here, there = Browser(RELEASED_STORAGE), Browser()
    saved = json.loads(write_export(here.store))
    (design,) = (record for record in saved["records"] if record["shelf"] == "design")
    design |= damage
    there.restore(json.dumps(saved))
    assert len(there.kept()) == len(here.kept()) - 1
    assert [json.loads(text) for text in there.store.unreadable()] == [design]


def test_an_import_into_full_storage_is_not_said_to_be_stored():
    there = Browser()
    there.storage.full = True
    export = there.restore(write_export(Browser(RELEASED_STORAGE).store))
    assert (there.store.saving, there.kept()) == (False, {})
    assert not any(map(there.store.is_stored, export.records))


def test_an_export_of_a_newer_release_is_refused():
    with pytest.raises(InputError, match="newer version"):
        read_export(b'{"format": "pannine-export", "version": 99}')
