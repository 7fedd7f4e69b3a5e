"""Making a table one's own: its side bets, limits and bankroll, kept by name."""

import asyncio
from contextlib import suppress

from pannine.links.setups import linked_game, setup_pairs
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.storage.named_tables import TableOrder, usual_name
from pannine.storage.tables import record_link
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.dialogs.my_table_views import order_form, side_bet_list
from pannine.web.shell.app import App
from pannine.web.table.views.notices import Notice


class MyTableDialog:
    """The form holds what is typed until it is sent."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._setup: Setup = app.table.setup
        self._listing: asyncio.Task[None] | None = None
        dom.listen(dom.by_id("mine-body"), "submit", self._submit)
        dom.listen(dom.by_id("mine-body"), "input", lambda _event: self._suggest())

    def press(self, action: str, _value: str) -> None:
        """`open` the form, or `keep` the guest table on view as it stands."""
        if action == "keep":
            keep_guest_table(self._app)
            return
        self._setup = self._app.table.setup
        dom.close_dialogs()
        dom.by_id("mine-body").innerHTML = str(order_form(self._setup))
        dom.show_dialog("mine")
        self._suggest()
        if self._listing:
            self._listing.cancel()
        self._listing = dom.spawn(self._list_side_bets())

    async def _list_side_bets(self) -> None:
        if not await self._app.load("files"):
            return
        from pannine.odds.offers import offered, offering

        game, bar = linked_game(setup_pairs(self._setup)), dom.by_id("mine-progress")
        await dom.in_slices(offering(game), lambda done: setattr(bar, "value", done))
        listed = side_bet_list(offered(game), self._setup.game.added)
        dom.by_id("mine-bets").innerHTML = str(listed)

    def _order(self) -> TableOrder:
        boxes = dom.by_id("mine-bets").querySelectorAll("input")
        ticked = [box.value for box in boxes if box.checked]
        fields = (dom.by_id(f"mine-{name}").value for name in ("name", "least", "most", "bankroll"))
        return TableOrder(self._setup, ticked if boxes.length else self._setup.game.added, *fields)

    def _suggest(self) -> None:
        """The name and the bankroll follow the limits until they are typed."""
        dom.by_id("mine-problem").textContent = ""
        with suppress(InputError):
            link = self._order()._replace(bets=(), bankroll="").link()
            dom.by_id("mine-name").placeholder = usual_name(link.game)
            dom.by_id("mine-bankroll").placeholder = dollars(link.buy_in)

    def _submit(self, event: JsObject) -> None:
        event.preventDefault()
        try:
            record = self._order().keep(self._app.store)
        except InputError as fault:
            dom.by_id("mine-problem").textContent = str(fault)
        else:
            self._app.router.go(record_link(record))


def keep_guest_table(app: App) -> None:
    """With its shoe, money and record as they stand."""
    if app.session.record or not app.session.guest_link:
        return
    record = app.session.keep(usual_name(app.table.game))
    app.router.note_table(record_link(record))
    app.stage.refresh()
    if app.store.is_stored(record):
        said = tr("Kept as {name}, in the list of games.", name=quote(record.name))
        app.notify("done", Notice(said))
