"""Drawing a table as the page would, with no browser."""

import re
from html import unescape

import htpy as h

from pannine.modes.contest import Contest
from pannine.play.preferences import Preferences
from pannine.play.scenes import current_scene
from pannine.play.state import Act
from pannine.play.steps import replay_scenes, scenes_since
from pannine.sheets.history import history_csv
from pannine.web.dialogs import games, odds, result, rules
from pannine.web.dialogs.history import accuracy, luck, rounds, shoe
from pannine.web.dialogs.seats import recap
from pannine.web.dialogs.seats import views as seat_views
from pannine.web.dialogs.share import views as share
from pannine.web.dialogs.standings_views import standings_page
from pannine.web.table.views import bank, controls, felt, notices, panel, seats, signs, talk
from playing import play_round

NEWCOMER = Preferences()


def draw_scene(scene, table, preferences=NEWCOMER):
    """All that is painted for it."""
    live = current_scene(table) if scene.replay else scene
    said = talk.paint_talk(scene, table, preferences)
    talk.announcement(scene, said)
    return (
        felt.paint_felt(scene, ())
        | said
        | controls.paint_controls(scene, table, preferences, turning=False)
        | panel.paint_panel(live, quiz=False, what_if=None, replaying=scene.replay)
        | seats.paint_seats(scene, table)
        | bank.paint_bank(live, table)
        | {("sign", "html"): signs.sign(scene, table, guided=preferences.needs_guide(table))}
    )


def draw_everything(table):
    """Every view that the page can show of this table."""
    scene, mistakes = current_scene(table), table.seat.accuracy.mistakes
    seated = {key: state.game for key, state in table.games.items()}
    draw_scene(scene, table)
    shoe.paint_shoe(scene, table.live.trail)
    felt.printing(table.game)
    notices.guest_line(table)
    history_csv(table.seat.history)
    for played in table.seat.history[-1:]:
        draw_scene(replay_scenes(played, table)[-1], table)
    pages = [
        list(games.paint_games(table, None, []).values()),
        [result.result_page(played) for played in table.seat.history[-1:]],
        table.mode(Contest) and standings_page(table, "", "", sent=False),
        recap.recap_page(table),
        seat_views.empty_seat_page(table),
        [seat_views.seat_page(table, number) for number in range(len(table.seats))],
        rules.pay_tables(table.game),
        odds.edge_page(scene),
        odds.returns_page(scene, table.game.bets[-1].key),
        rounds.history_page(table.seat.history, 2),
        luck.luck_page(table.seat.totals),
        accuracy.accuracy_page(table.seat.accuracy, seated),
        [accuracy.question(mistake, (), "") for mistake in mistakes],
        [accuracy.answered(mistake, 1) for mistake in mistakes],
        [share.hand_label(played) for played in table.seat.history],
        [share.shoe_label(seated[retired.game], retired) for retired in table.retired],
    ]
    return str(h.fragment[pages])


def play_on_in_view(table):
    """A round of each game, drawn as the page would draw it."""
    draw_everything(table)
    for key in (table.game_key, *table.games.keys() - {table.game_key}):
        moved = key != table.game_key and table.refusal(Act.CHANGE_GAME)
        if moved or table.refusal(Act.DEAL) or table.refusal(Act.STAKE):
            continue
        table.switch_game(key)
        before = current_scene(table)
        play_round(table, "draw")
        draw_scene(scenes_since(before, table)[-1], table)
        draw_scene(current_scene(table), table)


def painted(table, preferences=NEWCOMER):
    """The text of each element, with the table at rest."""
    paint = draw_scene(current_scene(table), table, preferences)
    return {element: value for (element, name), value in paint.items() if name == "text"}


def rows(markup):
    """The text of each cell of each table."""
    return [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[hd].*?>(.*?)</t[hd]>", row)]
        for row in re.findall("<tr.*?>(.*?)</tr>", str(markup))
    ]


def words(markup):
    return " ".join(
        unescape(
            re.sub("<.*?>", " ", str(h.fragment[markup] if isinstance(markup, list) else markup))
        ).split()
    )
