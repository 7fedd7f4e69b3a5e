"""The save format, and keeping it in a store that may fail."""

import json
import re

import pytest

from pannine.links.setups import shoe_link
from pannine.modes.challenge import Challenge
from pannine.play.house import HISTORY_CAP
from pannine.play.table import Table
from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.storage.exports import MAX_EXPORT_BYTES
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import (
    GUEST_SAVE,
    OWN_SAVE,
    guest,
    holds,
    in_version3_shape,
    load_file,
    play_round,
    stake,
)

NEWER = OWN_SAVE.replace('"version": 1', '"version": 5')


def test_a_version_1_save_resumes_its_hand_and_both_shoes():
    table = load(OWN_SAVE)
    assert (table.game_key, table.seat.bankroll, table.games["ez9"].jackpot) == (
        "pan9",
        87_400,
        200_035,
    )
    assert table.seat.stakes == {"ante": 2_500, "tie": 100, "dragon": 500}
    assert table.seat.other_chips["ez9"].undo
    assert [played.net for played in table.seat.history[:3]] == [900, -1_100, -1_100]
    assert (len(table.seat.history), table.seat.totals.net) == (15, -9_500)
    assert [(shoe.game, shoe.net) for shoe in table.retired] == [("ez9", -500), ("pan9", 2_500)]
    assert (len(table.seat.accuracy.mistakes), spell(table.seat.accuracy.mistakes[-1].hand)) == (
        7,
        "Qs Qd",
    )

    assert play_round(table, "draw") == "4s 3c 7s / 2d Jh 5c"
    table.switch_game("ez9")
    table.undo()
    assert table.seat.stakes == {"main": 1_000, "triple_match": 100}
    assert [play_round(table) for _ in range(2)] == ["3d 5c Kc / Qs 2c 2h", "6s Jd 3c / 5d 4c Ks"]


def test_a_version_1_guest_save_keeps_its_chosen_card_its_pays_and_its_challenge():
    table = load(GUEST_SAVE)
    assert play_round(table, "draw") == "4c Kd 5s / 9h Qs"
    assert table.seat.bankroll == 100_000 + 8 * 200
    assert [play_round(table) for _ in range(2)] == ["Jd 9d / Jc 2d Td", "3h Qh / 2c 2s As"]
    assert table.mode(Challenge) == Challenge("pan9", 3, to_beat=-1_250, result=1_600)


@pytest.mark.parametrize("text", [OWN_SAVE, GUEST_SAVE], ids=["own", "guest"])
def test_nothing_in_a_version_1_save_is_lost(text):
    old, new = json.loads(text), in_version3_shape(json.loads(dump(load(text))))
    del old["preferences"]  # they are the person's
    assert (old.pop("version"), new["version"]) == (1, 4)
    new["totals"]["curve"] = [point[:4] for point in new["totals"]["curve"]]
    assert new["seats"]["ez9"]["jackpot"] == old.pop("jackpot")
    for key, seat in old["seats"].items():
        road = re.sub("(..).", r"\1", new["seats"][key]["shoe"]["road"])
        assert road == seat["shoe"].pop("road").replace("D", "B")
    assert holds(new, old)


def test_a_version_1_save_has_fresh_seats_at_the_newer_games_and_pairs_on_its_road():
    table = load(OWN_SAVE)
    played = [played.bead for played in table.seat.history if played.game.key == "pan9"]
    assert table.live.road == "".join(played[-table.live.rounds :])
    play_round(table)
    table.switch_game("baccarat")
    assert play_round(table) == play_round(Table.new(table.seed, "baccarat"))


def test_a_jackpot_s_own_terms_are_saved():
    table = load(dump(guest("#reset=500&contribution=10&player=3d,3d,3d")))
    table.add_chip("main", 500)
    table.add_chip("triple_match", 100)
    table.deal()
    assert (table.seat.history[-1].jackpot, table.jackpot) == (50_010, 50_000)


def test_a_long_game_saves_small():
    table = Table.new("long")
    table.set_shoe(1, 26)
    for _ in range(2 * HISTORY_CAP + 1):
        play_round(table)
    restored = load(dump(table))
    assert (restored.seat.totals, restored.seat.history) == (table.seat.totals, table.seat.history)
    assert len(dump(table)) < 20_000


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_that_passed_through_an_editor_imports(encoding):
    saved = json.loads(OWN_SAVE) | {"note": "é [[[ from my laptop", "bankroll": 8.74e4}
    text = json.dumps(saved, indent="\t", sort_keys=True, ensure_ascii=False)
    table = load_file(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert json.loads(dump(table)) == json.loads(dump(load(OWN_SAVE)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Pan Nine save"),
        (b"round,game\r\n1,EZ-9", "not a Pan Nine save"),
        (b'{"version": 1}', "not a Pan Nine save"),
        (b"\x89PNG\r\n\x1a\n\xff", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (OWN_SAVE[:-100].encode(), "cut short"),
        (NEWER.encode(), r"newer version of Pan Nine \(format 5"),
        (OWN_SAVE.ljust(MAX_EXPORT_BYTES + 1).encode(), "limit is 12,000,000 bytes"),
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
        ("bankroll", 87_500, "bankroll: It does not agree"),
        ("deciding", False, "bankroll: It does not agree"),
        ("jackpot", float("nan"), "jackpot"),
        ("jackpot", True, "jackpot"),
        ("totals.rounds", 16, "history: It does not agree"),
        ("result_on_view", True, "open_round"),
        ("history", ["15 ez9 1 500,0 9c9d9h AcAdAh 0 0"], "no 9♣ in EZ-9"),
        ("seats.ez9.stakes", {"main": 50_100}, "other_chips.ez9.stakes"),
        ("seats.ez9.shoe.dealt", 37, "games.ez9.shoe.dealt"),
        ("seats.ez9.shoe.dealt", 31, "too short for a round"),
        ("seats.ez9.shoe.rounds", 3, "more rounds than its cards"),
        ("seats.pan9.shoe.rounds", 5, "more rounds than its cards"),
        ("mistakes.5.advice.best", "draw", r"mistakes\[6\].advice.reason"),
        ("mistakes.5.hand", "2s 2h", r"mistakes\[6\].advice.reason"),
        ("seats.pan9.shoe.retired", True, "open_round"),
        ("mistakes.0.hand", "Qd 6h four", r"mistakes\[1\].hand: It is not a list of cards"),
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


def test_a_bankroll_of_any_size_opens_again():
    link = "#game=baccarat&limits=100000,100000&pays=player.win:1000000&seed=rich"
    table = stake(guest(link), player=100_000)
    while table.seat.bankroll < 10**15:
        table.deal()
    table.end_shoe()
    assert dump(load(dump(table))) == dump(table)
    shoe = table.retired[-1]._replace(net=table.seat.totals.net)
    assert guest(shoe_link(table.game, shoe)).mode(Challenge).to_beat == table.seat.totals.net
