"""Making a table one's own: its game, limits, fee and side bets, kept by name."""

import asyncio
from contextlib import suppress

from pannine.links.setups import linked_game, setup_pairs
from pannine.play.house import NotAllowedError
from pannine.rules.errors import InputError, quote
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.money import dollars, write_hundredths
from pannine.rules.setup import Setup
from pannine.storage.named_tables import TableOrder, usual_name
from pannine.storage.records import Record
from pannine.storage.tables import record_link, table_in
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.dialogs.my_table_views import (
    FIELDS,
    Offer,
    chosen_count,
    offers_for,
    order_form,
    pricing_bar,
    side_bet_list,
)
from pannine.web.shell.app import App
from pannine.web.table.views.notices import Notice


class MyTableDialog:
    """The dialog that sets up a named table, or edits one."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._setup = self._opened_with = app.table.setup
        self._editing: Record | None = None
        self._ticked: list[str] = []
        self._offers: list[Offer] | None = None  # once they have been priced
        self._pricing: asyncio.Task[None] | None = None
        dom.listen(dom.by_id("mine-body"), "submit", self._submit)
        dom.listen(dom.by_id("mine-body"), "input", self._entered)
        dom.listen(dom.by_id("mine-body"), "keydown", self._key)

    def press(self, action: str, value: str) -> None:
        """`open` the form, `edit` the table with this id, or `keep` the guest table on view."""
        if action == "keep":
            keep_guest_table(self._app)
        else:
            dom.spawn(self._open(self._app.store.get(value) if action == "edit" else None))

    async def _open(self, editing: Record | None) -> None:
        app = self._app
        dom.close_dialogs()
        if editing and not await app.load("files"):
            return
        try:
            setup = table_in(editing).setup if editing else app.table.setup
        except InputError as fault:
            app.refuse(str(fault))
            return
        self._editing, self._opened_with = editing, setup
        dom.by_id("mine-body").innerHTML = str(order_form(setup, editing))
        dom.show_dialog("mine")
        self._choose(setup)

    def _choose(self, setup: Setup) -> None:
        self._setup, self._ticked, self._offers = setup, list(setup.game.added), None
        dom.by_id("mine-bets").innerHTML = str(pricing_bar())
        self._suggest()
        if self._pricing:
            self._pricing.cancel()
        self._pricing = dom.spawn(self._price_side_bets())

    async def _price_side_bets(self) -> None:
        if not await self._app.load("files"):
            return
        from pannine.odds.offers import offered, offering

        game, bar = linked_game(setup_pairs(self._setup)), dom.by_id("mine-progress")
        await dom.in_slices(offering(game), lambda done: setattr(bar, "value", done))
        self._offers = offers_for(game, offered(game))
        self._list_side_bets()

    def _list_side_bets(self) -> None:
        if self._offers is not None:
            game, search = linked_game(setup_pairs(self._setup)), _field("search").value
            listed = side_bet_list(game, self._offers, self._ticked, search)
            dom.by_id("mine-bets").innerHTML = str(listed)

    def _entered(self, event: JsObject) -> None:
        field = event.target
        if field.name == "game":
            self._change_game(field.value)
        elif field.name == "search":
            self._list_side_bets()
        elif field.name == "bet":
            self._ticked = [key for key in self._ticked if key != field.value]
            if field.checked:
                self._ticked.append(field.value)
            group = field.closest("details")
            group.querySelector("summary small").textContent = chosen_count(
                group.querySelectorAll(":checked").length, group.querySelectorAll("input").length
            )
        elif field.name == "bank-fee":
            _field("rotates").checked = bool(field.value.strip())
        self._suggest()

    def _key(self, event: JsObject) -> None:
        if event.target.id == FIELDS.id_of("search") and event.key == "Enter":
            event.preventDefault()  # or it would open the table

    def _change_game(self, key: str) -> None:
        """Switch the form to another game. Limits that have not been typed over follow it."""
        first = self._opened_with
        is_first = key not in GAMES or (first.game.built_in and first.game.key == key)
        setup = first if is_first else Setup.usual(GAMES[key])
        limits = zip(("least", "most"), self._setup.game.limits, setup.game.limits, strict=True)
        for name, old, new in limits:
            if _field(name).value == write_hundredths(old):
                _field(name).value = write_hundredths(new)
        self._choose(setup)

    def _order(self) -> TableOrder:
        return TableOrder(
            setup=self._setup,
            bets=self._ticked,
            name=_field("name").value,
            least=_field("least").value,
            most=_field("most").value,
            bankroll="" if self._editing else _field("bankroll").value,
            fee=_field("fee").value,
            bank_fee=_field("bank-fee").value if _field("rotates").checked else None,
        )

    def _suggest(self) -> None:
        """Offer a name and a bankroll that suit the limits, as their fields' placeholders."""
        dom.by_id("mine-problem").textContent = ""
        with suppress(InputError):
            link = self._order()._replace(bets=(), bankroll="").link()
            _field("name").placeholder = usual_name(link.game)
            if not self._editing:
                _field("bankroll").placeholder = dollars(link.buy_in)

    def _submit(self, event: JsObject) -> None:
        event.preventDefault()
        order, store, editing = self._order(), self._app.store, self._editing
        try:
            record = (
                order.edit(store, store.get(editing.id) or editing)
                if editing
                else order.keep(store)
            )
        except (InputError, NotAllowedError) as fault:
            dom.by_id("mine-problem").textContent = str(fault)
        else:
            self._app.router.go(record_link(record))


def _field(name: str) -> JsObject:
    return dom.by_id(FIELDS.id_of(name))


def keep_guest_table(app: App) -> None:
    """Keep the guest table on view by name, with its shoe, money and history as they stand."""
    if app.session.on_device:
        return
    record = app.session.keep(usual_name(app.table.game))
    app.router.note_record()
    app.stage.refresh()
    app.notify("link", None)
    if app.store.is_stored(record):
        said = tr("Kept as {name}, in the list of games.", name=quote(record.name))
        app.notify("done", Notice(said))
