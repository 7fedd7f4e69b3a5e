"""Opening each page."""

from functools import cache

from pannine.rules.language import tr
from pannine.table.scenes import current_scene
from pannine.web.browser import dom
from pannine.web.browser.runtime import morph
from pannine.web.dialogs import day, games, odds, rules
from pannine.web.dialogs.settings import SettingsDialog
from pannine.web.shell.app import App

settings_dialog = cache(SettingsDialog)


def open_page(app: App, name: str, value: str) -> None:
    """The page that a `data-dialog` names. `value` is a game for the rules, a bet for returns."""
    table = app.table
    on_view = app.stage.scene or current_scene(table)
    scene = current_scene(table) if on_view.replay else on_view
    match name:
        case "rules":
            seat = table.seats[value or table.game_key]
            page = rules.rules_page(
                (s.game for s in table.seats.values()), seat.game, seat.setup.decks
            )
            morph(dom.by_id("rules-body"), str(page))
            dom.show_dialog("rules")
        case "games":
            dom.show_sheet(
                tr("Choose a game"), games.games_page(table.seats.values(), table.game_key)
            )
        case "pays":
            title = tr("What {game} pays", game=tr(on_view.game.name))
            dom.show_sheet(title, rules.pay_tables(on_view.game))
        case "edge":
            dom.show_sheet(tr("House edge"), odds.edge_page(scene))
        case "returns":
            title = tr("{bet} return table", bet=tr(table.game.bet[value].name))
            dom.show_sheet(title, odds.returns_page(scene, value))
        case "day":
            dom.show_sheet(tr("Today's shoe"), day.day_page(table))
        case _:
            settings_dialog(app).open()
