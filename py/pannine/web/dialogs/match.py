"""Starting a match, and asking which of its seats is played on this device."""

import secrets
from dataclasses import replace

import htpy as h

from pannine.links.matches import match_link
from pannine.modes.match import ALL_SEATS, why_no_match
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.dialogs.standings_views import contest_title
from pannine.web.kit.forms import FormFields
from pannine.web.kit.widgets import button, note
from pannine.web.shell.app import App

FIELDS = FormFields("match")
_USUAL_ROUNDS = 10
_THIS_TABLE = "this"  # the menu's value for the table on view, with its own limits and bets


class MatchDialog:
    """The form that starts a match, and the choice of a seat in one."""

    def __init__(self, app: App) -> None:
        self._app = app
        dom.listen(dom.by_id("page-body"), "submit", self._start)

    def press(self, action: str, value: str) -> None:
        """Set up a `new` match, `open` the choice of seats, take a `seat`, or `invite` friends."""
        app, link = self._app, self._app.session.guest_link
        if action == "new":
            dom.close_dialogs()
            dom.show_page(tr("Start a match"), _match_form(app.table, app.person.names))
        elif not (link and link.match):
            return
        elif action == "open":
            dom.show_page(tr("Choose your seat"), _seat_choice(app.table))
        elif action == "seat":
            app.router.go(replace(link, seat=value).fragment)
        else:
            app.share(tr("Match"), replace(link, seat="").fragment, "")

    def _start(self, event: JsObject) -> None:
        if event.target.id != "match-form":
            return
        event.preventDefault()
        game, names, rounds, fill = (
            dom.by_id(FIELDS.id_of(name)) for name in ("game", "names", "rounds", "fill")
        )
        setup = Setup.usual(GAMES[game.value]) if game.value in GAMES else self._app.table.setup
        try:
            link = match_link(
                setup, names.value, rounds.value, secrets.token_hex(5), fill=fill.checked
            )
        except InputError as fault:
            dom.by_id("match-problem").textContent = str(fault)
        else:
            self._app.router.go(link.fragment)


def _match_form(table: Table, own_names: list[str]) -> h.Element:
    game = table.game
    games = {
        _THIS_TABLE if game.built_in and key == game.key else key: tr(other.name)
        for key, other in GAMES.items()
        if not why_no_match(other)
    }
    if not game.built_in:
        games = {_THIS_TABLE: game.name, **games}
    people = [seat.name for seat in table.seats if seat.name] or own_names[:1]
    return h.form("#match-form.stacked")[
        h.p[
            tr("Everyone gets the same dealer and the same bankroll. The largest at the end wins.")
        ],
        FIELDS.text("names", tr("Players' names, with commas between"), ", ".join(people)),
        h.div(".fields")[
            FIELDS.menu("game", tr("Game"), games, _THIS_TABLE),
            FIELDS.text("rounds", tr("Rounds"), str(_USUAL_ROUNDS), inputmode="numeric"),
        ],
        FIELDS.tick("fill", tr("Simulated players take the other seats"), on=False),
        h.p("#match-problem.problem", role="alert"),
        h.button(".button.primary")[tr("Start the match")],
    ]


def _seat_choice(table: Table) -> h.Fragment:
    seats = [
        button(h.bdi[seat.label], "match.seat", number, primary=True)
        for number, seat in enumerate(table.seats, 1)
        if not seat.habit
    ]
    return h.fragment[
        h.p[contest_title(table)],
        h.div(".buttons.seat-choice")[seats],
        h.div(".buttons")[
            button(tr("Everyone, on this device"), "match.seat", ALL_SEATS),
            button(tr("Send the link to the others"), "match.invite"),
        ],
        note(
            tr(
                "Each starts with {amount}, with no rebuy and no coach. The link holds the "
                "cards' seed, so a match is on trust.",
                amount=dollars(table.buy_in),
            )
        ),
    ]
