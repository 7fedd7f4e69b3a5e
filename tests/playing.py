"""Playing at a table and drawing it, for the tests of saves and links."""

from pathlib import Path

import htpy as h

from pannine.rules.cards import spell
from pannine.table.history import history_csv
from pannine.table.invitation import read_link
from pannine.table.scenes import current_scene, replay_scenes, scenes_since
from pannine.web.record import luck, marks, rounds, scoreboards, shoe
from pannine.web.share import views as share
from pannine.web.views import controls, felt, notices, panel, returns

FIXTURES = Path(__file__).parent / "fixtures"
OWN_SAVE = (FIXTURES / "save_v1.json").read_text()
GUEST_SAVE = (FIXTURES / "save_v1_guest.json").read_text()


def guest(link, spare_seed="spare"):
    return read_link(link).open(spare_seed)


def finish_hand(table, action="stand"):
    if table.game.offers_draw:
        table.decide(action)
    else:
        table.pick({0, 1})


def play_round(table, action="stand"):
    """The hand in progress, or else a new one for $5. Returns its cards as `player / dealer`."""
    if not table.deciding:
        if table.broke:
            table.rebuy()
        table.clear()
        table.add_chip(table.game.main_bet.key, 500)
        table.deal()
    if table.deciding:
        finish_hand(table, action)
    played = table.history[-1]
    return f"{spell(played.player)} / {spell(played.dealer)}"


def draw_scene(scene, table):
    felt.paint_felt(scene, table.seat.policy.cut, ())
    controls.paint_controls(scene, table)
    controls.announcement(scene, table)
    if not scene.replay_of:
        panel.paint_panel(scene, quiz=False, what_if=None)
        shoe.paint_shoe(scene, table.seat.run.trail)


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
        scoreboards.roads_page(table.seat.run.road),
        luck.luck_page(table.totals),
        marks.marks_page(table.marks),
        [marks.question(mistake, (), "") for mistake in table.marks.mistakes],
        [marks.answered(mistake, 1) for mistake in table.marks.mistakes],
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
