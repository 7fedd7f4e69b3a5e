"""What a press on a seat opens, and what can be done from there."""

import secrets
from collections.abc import Callable

import htpy as h

from pannine.links.tables import GuestLink
from pannine.play import seating
from pannine.play.names import SIMULATED
from pannine.play.rare_hands import read_rare_hands
from pannine.play.table import Table
from pannine.rules.language import tr, trn
from pannine.storage.records import LONGEST_NAME
from pannine.storage.tables import keep_table, record_link
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.dialogs.seats import recap, views
from pannine.web.shell.app import App, TableAction


class SeatDialog:
    """Shows one seat's page, or the recap of a sitting, in the dialog for pages."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._number = 0  # of the seat on view, from 0
        dom.listen(dom.by_id("page-body"), "submit", self._submit)

    def press(self, action: str, value: str) -> None:
        """Take one of the dialog's actions. `open` shows a numbered seat, or the played one."""
        actions: dict[str, Callable[[], object]] = {
            "open": lambda: self._open(int(value) if value else self._app.table.playing),
            "back": lambda: self._open(self._number),
            "empty": lambda: self._open(len(self._app.table.seats)),
            "simulate": lambda: self._change(lambda table: seating.add_seats(table, [SIMULATED])),
            "fill": self._fill,
            "ask-to-remove": self._ask_to_remove,
            "remove": lambda: self._change(lambda table: seating.remove_seat(table, self._number)),
            "leave": self._leave,
            "rare": lambda: self._show(
                tr("Rare hands"), recap.rare_hands_page(read_rare_hands(self._app.rare_hands))
            ),
        }
        actions[action]()

    def _open(self, number: int) -> None:
        table = self._app.table
        self._app.stage.rest()
        self._number = number = min(number, len(table.seats))
        if number == len(table.seats):
            self._show(tr("Seat {number}", number=number + 1), views.empty_seat_page(table))
        else:
            title = tr("Seat {number}: {name}", number=number + 1, name=table.seats[number].label)
            self._show(title, views.seat_page(table, number))

    def _show(self, title: str, page: h.Node) -> None:
        dom.show_page(title, h.fragment[page])

    def _change(self, action: TableAction) -> None:
        """Act and close the dialog, or else say there why not."""
        app = self._app
        refusal = app.attempt(action)
        problem = dom.or_none(dom.by_id("seat-name-problem"))
        if refusal and problem and dom.dialog_is_open():
            problem.textContent = refusal
            return
        dom.close_dialogs()
        app.rerender()
        app.refuse(refusal or "")

    def _submit(self, event: JsObject) -> None:
        if event.target.id != "seat-form":
            return
        event.preventDefault()
        name, number = dom.by_id("seat-name").value, self._number
        if number < len(self._app.table.seats):
            self._change(lambda table: seating.rename(table, number, name))
        else:
            self._change(lambda table: seating.seat_friend(table, name))

    def _ask_to_remove(self) -> None:
        seat = self._app.table.seats[self._number]
        self._show(tr("Are you sure?"), views.removal_page(seat))

    def _fill(self) -> None:
        """A table at which rounds have been played is left as it is, and a new one is filled."""
        app, table = self._app, self._app.table
        if not table.rounds or seating.why_seats_are_fixed(table) or not seating.empty_seats(table):
            self._change(seating.fill)
            return
        seats = (*seating.seat_names(table), *[SIMULATED] * seating.empty_seats(table))
        setup = table.setup._replace(jackpot=table.game.starting_jackpot)
        link = GuestLink(setup, buy_in=table.buy_in, seats=seats)
        name = trn("{game}, {n} seat", "{game}, {n} seats", len(seats), game=tr(table.game.name))
        record = keep_table(app.store, link, link.open(secrets.token_hex(16)), name[:LONGEST_NAME])
        app.router.go(record_link(record))

    def _leave(self) -> None:
        app = self._app
        if app.change(Table.end_sitting):
            self._show(tr("Your sitting"), recap.recap_page(app.table))
        else:
            dom.close_dialogs()
