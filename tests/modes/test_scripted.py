"""Tables whose link places the bets: a system being watched, and a student's lesson."""

import pytest

from drawing import painted, words
from pannine.links.tables import read_link
from pannine.play.house import NotAllowedError
from pannine.rules.games import GAMES
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from pannine.web.table.views.notices import guest_line
from playing import guest, play_round

LESSON = "#game=ez9&seed=class&bet=triple_match&class=3"


def play_out(table):
    """With a reload between rounds."""
    while not table.why_not_deal():
        table.play_by_the_book()
        while table.deciding:
            table.play_by_the_book()
        table = load(dump(table))
    return table


@pytest.mark.parametrize("game", ["baccarat", "pan9"])
def test_a_martingale_doubles_at_the_table_until_it_stops(game):
    table = play_out(guest(f"#game={game}&system=martingale&bankroll=500&stop_win=40&seed=m"))
    wanted, bankroll = 500, 50_000
    for played in table.seat.history:
        assert sum(played.stakes.values()) == min(wanted, bankroll // 100 * 100)
        wanted = 500 if played.net > 0 else 2 * wanted if played.net else wanted
        bankroll = played.bankroll
    assert max(sum(played.stakes.values()) for played in table.seat.history) > 500
    assert table.seat.totals.net >= 4_000 or table.seat.bankroll < 500
    assert table.why_not_deal().startswith("The evening is over")


def test_a_student_plays_fixed_bets_from_shoes_of_their_own():
    assert "number or name" in guest(LESSON).why_not_deal()
    table = guest(f"{LESSON}&student=Zoë")
    for refused in (table.clear, lambda: table.switch_game("pan9"), lambda: table.set_shoe(6, 26)):
        with pytest.raises(NotAllowedError, match="link sets"):
            refused()
    table, alone = play_out(table), guest("#game=ez9&seed=class/zoe")
    for played in table.seat.history:
        play_round(alone)
        assert (played.player, played.stakes) == (
            alone.seat.history[-1].player,
            {"main": 500, "triple_match": 100},
        )
    assert words("".join(map(str, guest_line(table)))) == "zoe · Triple Match: 3 of 3 rounds. −$3"


def test_a_plans_other_keys_mean_nothing_alone():
    assert read_link("#game=pan9&bet=tie&student=7") is GAMES["pan9"]


def test_a_lesson_is_played_as_the_teachers_chart_assumes():
    table = guest("#game=pan9&seed=class&bet=ante&class=3&student=1&player=2h,3h")
    table.deal()
    assert painted(table)["advice"] == "The lesson is played by basic strategy: draw."
    with pytest.raises(NotAllowedError, match="assumes basic strategy"):
        table.decide("stand")  # which is the best play of this hand
    table.decide("draw")
