"""The one result screen of a match, a day's shoe and a shoe to beat."""

from pannine.links.results import spell_results
from pannine.links.setups import read_pairs, write_pairs
from pannine.modes.contest import Contest
from pannine.modes.match import Match
from pannine.play.names import parse_name
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.standings_views import FIELDS, result_message, standings_page
from pannine.web.shell.app import App


class StandingsDialog:
    """A contest's standings, which follow the results that arrive in other tabs."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._problem = ""
        app.on_change_elsewhere.append(self._refresh)
        dom.listen(dom.by_id("page-body"), "submit", self._share)

    def press(self, action: str, _value: str) -> None:
        """`open` the standings, or play `again` as a marked attempt."""
        app = self._app
        if action == "again":
            dom.close_dialogs()
            app.session.reset()
            app.router.note_record()
            app.rerender()
        elif app.table.mode(Contest):
            self._problem = ""
            dom.show_page(tr("Standings"), self._page(next(iter(app.person.names), "")))

    def _page(self, name: str) -> str:
        app = self._app
        return str(standings_page(app.table, name, self._problem, sent=app.session.sent_this_shoe))

    def _refresh(self) -> None:
        if dom.or_none(dom.by_id("standings-form")) and self._app.table.mode(Contest):
            field = dom.or_none(dom.by_id(FIELDS.id_of("name")))
            morph(dom.by_id("page-body"), self._page(field.value if field else ""))

    def _share(self, event: JsObject) -> None:
        app, table = self._app, self._app.table
        link, contest = app.session.guest_link, table.mode(Contest)
        if event.target.id != "standings-form" or not (link and contest):
            return
        event.preventDefault()
        results = contest.own_results(table)
        if isinstance(contest, Match):
            simulated = {seat.label for seat in table.seats if seat.habit}
            results = [result for result in results if result.name not in simulated]
        else:
            try:
                results = [results[0]._replace(name=self._typed_name())]
            except InputError as fault:
                self._problem = str(fault)
                self._refresh()
                return
        keys = read_pairs(link.fragment) | {"result": spell_results(results)}
        keys.pop("seat", None)
        dom.close_dialogs()
        app.share(tr("My result"), write_pairs(keys), result_message(table, results))

    def _typed_name(self) -> str:
        typed, person = dom.by_id(FIELDS.id_of("name")).value, self._app.person
        name = parse_name(typed) if typed.strip() else ""
        if name:
            person.note(names=[name, *(other for other in person.names if other != name)])
        return name
