"""The Share dialog."""

from functools import cache

import htpy as h
import js
from pyodide.ffi import JsException

from pannine.table.invitation import Invitation
from pannine.table.links import hand_link, shoe_link, table_link
from pannine.table.table import Table
from pannine.web import dom
from pannine.web.app import App
from pannine.web.dom import JsObject
from pannine.web.runtime import morph
from pannine.web.share import views


class _ShareDialog:
    def __init__(self) -> None:
        self._body = dom.by_id("share-body")
        self._app: App | None = None  # None while one given link is on view
        self._fragment = self._kind = self._chosen = self._status = self._problem = ""
        dom.listen(self._body, "click", self._click)
        dom.listen(self._body, "change", self._choose)

    def open(self, title: str, app: App | None, fragment: str) -> None:
        self._app, self._fragment, self._kind = app, fragment, "table"
        self._chosen = self._status = self._problem = ""
        dom.by_id("share-title").textContent = title
        self._draw()
        dom.show_dialog("share")

    def _url(self) -> str:
        return str(js.location.href).partition("#")[0].partition("?")[0] + self._fragment

    def _click(self, event: JsObject) -> None:
        button = dom.closest(event, "[data-share]")
        if button is None:
            return
        action = button.dataset.share
        if action in {"copy", "send"}:
            dom.spawn(self._copy() if action == "copy" else self._send())
            return
        self._chosen = self._status = self._problem = ""
        if action == "kind":
            self._kind = button.dataset.value
        elif self._app:
            self._problem = self._app.attempt(Table.end_shoe) or ""
            self._app.redraw()
        self._draw()

    def _choose(self, event: JsObject) -> None:
        self._chosen, self._status = event.target.value, ""
        self._draw()

    async def _copy(self) -> None:
        try:
            await js.navigator.clipboard.writeText(self._url())
            copied = True
        except (JsException, AttributeError):  # a plain HTTP page has no clipboard object
            dom.by_id("share-link").select()
            copied = js.document.execCommand("copy")
        self._status = "Link copied." if copied else "The link is selected: copy it from there."
        self._draw()

    async def _send(self) -> None:
        try:
            await js.navigator.share(dom.options(title=js.document.title, url=self._url()))
        except JsException as error:
            if error.name != "AbortError":
                await self._copy()

    def _draw(self) -> None:
        choices = (
            self._choices(self._app.table, self._app.session.invitation) if self._app else None
        )
        box = self._fragment and views.link_box(
            self._url(), has_share_sheet=hasattr(js.navigator, "share"), status=self._status
        )
        morph(self._body, str(h.fragment[h.div[choices], box]))
        if self._fragment:
            dom.by_id("share-link").value = self._url()

    def _choices(self, table: Table, invitation: Invitation | None) -> h.Node:
        """The chooser for the kind on view. It also sets the fragment to the link chosen."""
        seat = table.seat
        if self._kind == "table" and invitation and invitation.fixes_cards:
            self._fragment = invitation.link
            return views.chooser(self._kind, (), "", same_cards=True)
        if self._kind == "table":
            decks, cut, every_round = seat.policy
            self._fragment = table_link(
                seat.game, decks=decks, jackpot=table.jackpot, cut=cut, every_round=every_round
            )
            return views.chooser(self._kind, (), "")
        if self._kind == "hand":
            hands = {str(played.number): played for played in reversed(table.history)}
            played = hands.get(self._chosen) or next(iter(hands.values()), None)
            self._fragment = hand_link(played) if played else ""
            labels = ((number, views.hand_label(hand)) for number, hand in hands.items())
            return views.chooser(self._kind, labels, self._chosen)
        shoes = {shoe.key: shoe for shoe in reversed(table.retired)}
        shoe = shoes.get(self._chosen) or next(iter(shoes.values()), None)
        self._fragment = shoe_link(table.seats[shoe.game].game, shoe) if shoe else ""
        can_end = seat.run.rounds > 0 and not (seat.run.retired or seat.run.arranged)
        return [
            views.chooser(
                self._kind, ((k, views.shoe_label(s)) for k, s in shoes.items()), self._chosen
            ),
            can_end and h.button(".button", data_share="end-shoe")["End this shoe and share it"],
            h.p(".problem", role="alert")[self._problem],
        ]


_dialog = cache(_ShareDialog)


def show_choices(app: App) -> None:
    """Offer this table, a hand from its history, or one of its shoes."""
    app.stage.rest()
    _dialog().open("Share", app, "")


def show_link(title: str, fragment: str) -> None:
    """Offer one link."""
    _dialog().open(f"Share: {title}", None, fragment)
