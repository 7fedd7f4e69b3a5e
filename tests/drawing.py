"""Drawing every view of a table, as the page would."""

import htpy as h

from pannine.table.history import history_csv
from pannine.table.scenes import current_scene, replay_scenes, scenes_since
from pannine.web.record import luck, marks, rounds, scoreboards, shoe
from pannine.web.share import views as share
from pannine.web.views import controls, felt, notices, panel, returns
from playing import play_round


def draw_scene(scene, table):
    felt.paint_felt(scene, table.seat.shoe_rules.cut, ())
    controls.paint_controls(scene, table)
    controls.announcement(scene, table)
    if not scene.replay_of:
        panel.paint_panel(scene, quiz=False, what_if=None)
        shoe.paint_shoe(scene, table.seat.live.trail)


def draw_everything(table):
    """Every view that the page can show of this table."""
    scene = current_scene(table)
    draw_scene(scene, table)
    felt.printing(table.game)
    notices.guest_line(table, arranged=False)
    history_csv(table.history)
    returns.returns_page(scene, table.game.bets[-1].key)
    for played in table.history[-1:]:
        draw_scene(replay_scenes(played, table)[-1], table)
    pages = [
        rounds.history_page(table.history, 2),
        scoreboards.roads_page(table.seat.live.road),
        luck.luck_page(table.totals),
        marks.marks_page(table.accuracy),
        [marks.question(mistake, (), "") for mistake in table.accuracy.mistakes],
        [marks.answered(mistake, 1) for mistake in table.accuracy.mistakes],
        [share.hand_label(played) for played in table.history],
        [share.shoe_label(retired) for retired in table.retired],
    ]
    return str(h.fragment[pages])


def play_on_in_view(table):
    """A round of each game, drawn as the page would draw it."""
    draw_everything(table)
    for key in (table.game_key, *table.seats.keys() - {table.game_key}):
        table.switch_game(key)
        before = current_scene(table)
        play_round(table, "draw")
        draw_scene(scenes_since(before, table)[-1], table)
        draw_scene(current_scene(table), table)
