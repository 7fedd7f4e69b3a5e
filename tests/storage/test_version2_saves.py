"""Saves of format version 2, as it was released. They must open and deal the same for ever."""

import json

import pytest

from drawing import play_on_in_view
from pannine.modes.training import Training
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import FIXTURES, holds, in_version3_shape, play_round

OWN, GUEST = ((FIXTURES / f"save_v2{kind}.json").read_text() for kind in ("", "_guest"))


@pytest.mark.parametrize("text", [OWN, GUEST], ids=["own", "guest"])
def test_a_save_opens_whole(text):
    old, new = json.loads(text), in_version3_shape(json.loads(dump(load(text))))
    del old["preferences"]  # they are the person's
    assert (old.pop("version"), new["version"]) == (2, 4)
    new["totals"]["curve"] = [point[:4] for point in new["totals"]["curve"]]
    if old.get("training"):  # the stake that it assumed is now written down
        assert new["training"]["usual_stake"] >= old["training"].pop("usual_stake")
    assert holds(new, old)
    play_on_in_view(load(text))


def test_a_hand_in_progress_and_a_burned_shoe_play_on():
    table = load(OWN)
    assert (table.deciding, bool(table.mode(Training))) == (True, True)
    assert play_round(table, "draw") == "4d Jc 5d 6d / Ah 5d Kh"
    table.switch_game("baccarat")
    assert table.live.burn
    assert (play_round(table), table.seat.bankroll) == ("7c Qs / As 8c", 99925)


def test_a_designers_game_plays_on_at_its_altered_pay():
    table = load(GUEST)
    assert str(table.game.bet["six"].row["six"].pay) == "7 to 1"
    assert (play_round(table), table.seat.bankroll) == ("9s Ks / Th 2d Qc", 100400)
