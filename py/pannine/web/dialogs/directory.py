"""Every dialog of the table by name, and how it opens."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from pannine.play.scenes import Scene, current_scene
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.storage.tables import named_tables
from pannine.web.browser import dom
from pannine.web.browser.runtime import morph
from pannine.web.dialogs import games, odds, result, rules
from pannine.web.dialogs.history.dialog import HistoryDialog
from pannine.web.dialogs.kept import KeptDialog
from pannine.web.dialogs.match import MatchDialog
from pannine.web.dialogs.my_table import MyTableDialog
from pannine.web.dialogs.seats.dialog import SeatDialog
from pannine.web.dialogs.settings import SettingsDialog
from pannine.web.dialogs.standings import StandingsDialog
from pannine.web.dialogs.student import StudentDialog
from pannine.web.shell.app import App


class Dialog(Protocol):
    """A dialog that has state and actions of its own."""

    def press(self, action: str, value: str) -> None:
        """Take the action `NAME.ACTION`. The action `open` shows the dialog."""


_DIALOGS: dict[str, Callable[[App], Dialog]] = {
    "history": HistoryDialog,
    "settings": SettingsDialog,
    "kept": KeptDialog,
    "match": MatchDialog,
    "standings": StandingsDialog,
    "mine": MyTableDialog,
    "seat": SeatDialog,
    "student": StudentDialog,
}


@cache
def _dialog(app: App, name: str) -> Dialog:
    dialog = _DIALOGS[name](app)
    app.scopes[name] = dialog.press
    return dialog


def press_in(app: App, name: str, action: str, value: str) -> None:
    """Pass an action to the dialog with this name, or open the page that has it."""
    if name in _DIALOGS:
        _dialog(app, name).press(action, value)
    else:
        _PAGES[name](app, value)


def _on_view(app: App) -> Scene:
    return app.stage.scene or current_scene(app.table)


def _live(app: App) -> Scene:
    return current_scene(app.table) if _on_view(app).replay else _on_view(app)


def _rules(app: App, key: str) -> None:
    async def show() -> None:
        table = app.table
        setup = table.games[key or table.game_key].setup
        was_open = dom.by_id("rules-dialog").open
        try:
            await app.ready(setup.game)
        except InputError:
            return
        if was_open and not dom.by_id("rules-dialog").open:
            return  # it was closed during the wait
        every_game, own = (s.game for s in table.games.values()), app.session.guest_link is None
        page = rules.rules_page(every_game, setup, table.buy_in, shared=own)
        morph(dom.by_id("rules-body"), str(page))
        dom.show_dialog("rules")

    dom.spawn(show())


def _games(app: App, _value: str) -> None:
    session, table = app.session, app.table
    app.screen.paint(games.paint_games(table, session.record, named_tables(app.store)))
    dom.show_dialog("games")


def _pays(app: App, _value: str) -> None:
    game = _on_view(app).game
    dom.show_page(tr("What {game} pays", game=tr(game.name)), rules.pay_tables(game))


def _returns(app: App, bet: str) -> None:
    title = tr("{bet} return table", bet=tr(app.table.game.bet[bet].name))
    dom.show_page(title, odds.returns_page(_live(app), bet))


def _result(app: App, _value: str) -> None:
    if played := _on_view(app).result:
        title = tr("Round {number}", number=f"{played.number:,}")
        dom.show_page(title, result.result_page(played))


_PAGES: dict[str, Callable[[App, str], None]] = {
    "rules": _rules,
    "games": _games,
    "pays": _pays,
    "returns": _returns,
    "result": _result,
    "edge": lambda app, _: dom.show_page(tr("House edge"), odds.edge_page(_live(app))),
}
