"""The save format, and keeping it in a store that may fail."""

import json

import pytest

from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.table.house import HISTORY_CAP
from pannine.table.keeper import Keeper, StoreError
from pannine.table.loading import MAX_SAVE_BYTES, load, load_file
from pannine.table.preferences import Preferences
from pannine.table.saving import dump
from pannine.table.seat import Policy
from pannine.table.table import Challenge, Table
from sitting import GUEST_SAVE, OWN_SAVE, guest, play_round

NEWER = OWN_SAVE.replace('"version": 1', '"version": 2')


def test_a_version_1_save_resumes_its_hand_and_both_shoes():
    table = load(OWN_SAVE)
    assert (table.game_key, table.bankroll, table.jackpot) == ("pan9", 87_400, 200_035)
    assert table.seat.stakes == {"ante": 2_500, "tie": 100, "dragon": 500}
    assert table.preferences == Preferences("quick", False, "quiz", True, 2_500)
    assert [played.net for played in table.history[:3]] == [900, -1_100, -1_100]
    assert (len(table.history), table.totals.net) == (15, -9_500)
    assert [(shoe.game, shoe.net) for shoe in table.retired] == [("ez9", -500), ("pan9", 2_500)]
    assert (len(table.marks.mistakes), spell(table.marks.mistakes[-1].hand)) == (7, "Qs Qd")

    assert play_round(table, "draw") == "4s 3c 7s / 2d Jh 5c"
    table.switch_game("ez9")
    table.undo()
    assert table.seat.stakes == {"main": 1_000, "triple_match": 100}
    assert [play_round(table) for _ in range(2)] == ["3d 5c Kc / Qs 2c 2h", "6s Jd 3c / 5d 4c Ks"]


def test_a_version_1_guest_save_keeps_its_chosen_card_its_pays_and_its_challenge():
    table = load(GUEST_SAVE)
    assert play_round(table, "draw") == "4c Kd 5s / 9h Qs"
    assert table.bankroll == 100_000 + 8 * 200
    assert [play_round(table) for _ in range(2)] == ["Jd 9d / Jc 2d Td", "3h Qh / 2c 2s As"]
    assert table.challenge == Challenge("pan9", 3, to_beat=-1_250, result=1_600)


@pytest.mark.parametrize("text", [OWN_SAVE, GUEST_SAVE], ids=["own", "guest"])
def test_version_1_is_still_what_is_written(text):
    assert json.loads(dump(load(text))) == json.loads(text)


def test_a_jackpot_s_own_terms_are_saved():
    table = load(dump(guest("#reset=500&contribution=10&player=3d,3d,3d")))
    table.add_chip("main", 500)
    table.add_chip("triple_match", 100)
    table.deal()
    assert (table.history[-1].jackpot, table.jackpot) == (50_010, 50_000)


def test_a_long_game_saves_small():
    table = Table.new("long")
    table.set_policy(Policy(1))
    for _ in range(2 * HISTORY_CAP + 1):
        play_round(table)
    restored = load(dump(table))
    assert (restored.totals, restored.history) == (table.totals, table.history)
    assert len(dump(table)) < 20_000


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_that_passed_through_an_editor_imports(encoding):
    saved = json.loads(OWN_SAVE) | {"note": "é [[[ from my laptop", "bankroll": 8.74e4}
    text = json.dumps(saved, indent="\t", sort_keys=True, ensure_ascii=False)
    table = load_file(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert json.loads(dump(table)) == json.loads(OWN_SAVE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Pan Nine save"),
        (b"round,game\r\n1,EZ-9", "not a Pan Nine save"),
        (b'{"version": 1}', "not a Pan Nine save"),
        (b"\x89PNG\r\n\x1a\n\xff", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (OWN_SAVE[:-100].encode(), "cut short"),
        (NEWER.encode(), r"newer version of Pan Nine \(format 2"),
        (OWN_SAVE.ljust(MAX_SAVE_BYTES + 1).encode(), "limit is 1,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        load_file(content)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 0, "version"),
        ("bankroll", 87_500, "bankroll does not agree"),
        ("deciding", False, "bankroll does not agree"),
        ("jackpot", float("nan"), "jackpot"),
        ("jackpot", True, "jackpot"),
        ("totals.rounds", 16, "history does not agree"),
        ("result_on_view", True, "result_on_view"),
        ("history", ["15 ez9 1 500,0 9c9d9h AcAdAh 0 0"], "no 9♣ in EZ-9"),
        ("seats.ez9.stakes", {"main": 50_100}, "seats.ez9.stakes"),
        ("seats.ez9.shoe.dealt", 37, "seats.ez9.shoe.dealt"),
        ("seats.ez9.shoe.dealt", 31, "too short for a round"),
        ("seats.ez9.shoe.rounds", 3, "more rounds than its cards"),
        ("seats.pan9.shoe.rounds", 5, "more rounds than its cards"),
        ("mistakes.5.advice.best", "draw", r"mistakes\[5\].advice.reason"),
        ("mistakes.5.hand", "2s 2h", r"mistakes\[5\].advice.reason"),
        ("seats.pan9.shoe.retired", True, "deciding"),
        ("mistakes.0.hand", "Qd 6h four", r"mistakes\[0\].hand is not a list of cards"),
        ("preferences", {}, "preferences has no"),
    ],
)
def test_a_damaged_save_is_refused_by_the_field_at_fault(path, value, cause):
    saved = holder = json.loads(OWN_SAVE)
    *parents, name = path.split(".")
    for parent in parents:
        holder = holder[int(parent) if parent.isdigit() else parent]
    holder[name] = value
    with pytest.raises(InputError, match=f"^It is damaged: .*{cause}"):
        load(json.dumps(saved))


class Store:
    def __init__(self, **texts):
        self.texts = texts
        self.blocked = self.full = False

    def get(self, key):
        if self.blocked:
            raise StoreError
        return self.texts.get(key)

    def set(self, key, text):
        if self.blocked or self.full:
            raise StoreError
        self.texts[key] = text


def test_each_unreadable_save_is_set_aside_unchanged_and_only_once():
    store = Store()
    for text in ("{oops", NEWER, "{oops", ""):
        store.texts["save"] = text
        keeper = Keeper(store, "save")
        assert keeper.open() is None
        assert keeper.unreadable[0] == text
        keeper.save(Table.new("again"))
    keeper = Keeper(store, "save")
    assert keeper.open().seed == "again"
    assert keeper.set_aside() == ["{oops", NEWER, ""]


def test_with_no_room_for_a_copy_an_unreadable_save_stays_in_place():
    store = Store(save=NEWER)
    store.full = True
    keeper = Keeper(store, "save")
    assert keeper.open() is None
    keeper.save(Table.new("again"))
    assert (store.texts, keeper.saving, keeper.set_aside()) == ({"save": NEWER}, False, [NEWER])

    store.full = False
    keeper.save(Table.new("again"))
    assert keeper.saving
    assert (store.texts["save.aside.0"], load(store.texts["save"]).seed) == (NEWER, "again")


def test_memory_stands_in_for_a_full_store_until_there_is_room():
    store = Store(save=OWN_SAVE)
    keeper = Keeper(store, "save")
    table = keeper.open()
    store.full = True
    play_round(table)
    keeper.save(table)
    assert (keeper.saving, keeper.overtaken(), store.texts["save"]) == (False, False, OWN_SAVE)
    assert dump(keeper.open()) == dump(table)
    store.full = False
    keeper.save(table)
    assert (keeper.saving, store.texts["save"]) == (True, dump(table))


def test_a_save_that_could_not_be_looked_at_is_never_overwritten():
    store = Store(save=OWN_SAVE)
    store.blocked = True
    keeper = Keeper(store, "save")
    assert keeper.open() is None
    store.blocked = False
    keeper.save(Table.new("stand-in"))
    assert (keeper.saving, store.texts["save"]) == (False, OWN_SAVE)

    table = keeper.open()
    play_round(table)
    keeper.save(table)
    assert (keeper.saving, load(store.texts["save"]).totals.rounds) == (True, 16)


def test_a_keeper_knows_when_another_has_written():
    store = Store(save=OWN_SAVE)
    first, second = Keeper(store, "save"), Keeper(store, "save")
    first.open()
    table = second.open()
    assert not first.overtaken()
    play_round(table)
    second.save(table)
    assert (first.overtaken(), second.overtaken()) == (True, False)
    assert dump(first.open()) == dump(table)
    assert not first.overtaken()


def test_looking_on_writes_nothing():
    store = Store(save="{oops")
    assert Keeper(store, "save").peek() is None
    assert store.texts == {"save": "{oops"}
