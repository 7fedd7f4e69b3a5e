"""Drawing a table as the page would, with no browser."""

import re
from html import unescape

import htpy as h

from pannine.play.scenes import current_scene
from pannine.play.steps import replay_scenes, scenes_since
from pannine.sheets.history import history_csv
from pannine.web.dialogs import day, games, odds, result, rules
from pannine.web.dialogs.history import accuracy, luck, rounds, shoe
from pannine.web.dialogs.share import views as share
from pannine.web.table.views import controls, felt, notices, panel, signs, talk
from playing import play_round


def draw_scene(scene, table):
    """All that is painted for it."""
    live = current_scene(table) if scene.replay else scene
    talk.announcement(scene, talk.paint_talk(scene, table))
    return (
        felt.paint_felt(scene, ())
        | talk.paint_talk(scene, table)
        | controls.paint_controls(scene, table, turning=False)
        | panel.paint_panel(live, quiz=False, what_if=None, replaying=scene.replay)
        | {("sign", "html"): signs.sign(scene, table)}
    )


def draw_everything(table):
    """Every view that the page can show of this table."""
    scene, mistakes = current_scene(table), table.accuracy.mistakes
    seated = {key: seat.game for key, seat in table.seats.items()}
    draw_scene(scene, table)
    shoe.paint_shoe(scene, table.seat.live.trail)
    felt.printing(table.game)
    notices.guest_line(table)
    history_csv(table.history)
    for played in table.history[-1:]:
        draw_scene(replay_scenes(played, table)[-1], table)
    pages = [
        list(games.paint_games(table, None, []).values()),
        [result.result_page(played) for played in table.history[-1:]],
        table.day and day.day_page(table),
        rules.pay_tables(table.game),
        odds.edge_page(scene),
        odds.returns_page(scene, table.game.bets[-1].key),
        rounds.history_page(table.history, 2),
        luck.luck_page(table.totals),
        accuracy.accuracy_page(table.accuracy, seated),
        [accuracy.question(mistake, (), "") for mistake in mistakes],
        [accuracy.answered(mistake, 1) for mistake in mistakes],
        [share.hand_label(played) for played in table.history],
        [share.shoe_label(seated[retired.game], retired) for retired in table.retired],
    ]
    return str(h.fragment[pages])


def play_on_in_view(table):
    """A round of each game, drawn as the page would draw it."""
    draw_everything(table)
    for key in (table.game_key, *table.seats.keys() - {table.game_key}):
        if table.day_is_over or table.plan or (table.day and key != table.game_key):
            continue
        table.switch_game(key)
        before = current_scene(table)
        play_round(table, "draw")
        draw_scene(scenes_since(before, table)[-1], table)
        draw_scene(current_scene(table), table)


def painted(table):
    """The text of each element, with the table at rest."""
    paint = draw_scene(current_scene(table), table)
    return {element: value for (element, name), value in paint.items() if name == "text"}


def rows(markup):
    """The text of each cell of each table."""
    return [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[hd].*?>(.*?)</t[hd]>", row)]
        for row in re.findall("<tr.*?>(.*?)</tr>", str(markup))
    ]


def words(markup):
    return " ".join(unescape(re.sub("<.*?>", " ", str(markup))).split())
