"""The Share dialog."""

import secrets
from functools import cache

import htpy as h
from pyodide.ffi import JsException
from pyscript import document, window

from pannine.links.setups import hand_link, shoe_link
from pannine.links.tables import GuestLink, link_to_share
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.share import views
from pannine.web.shell.app import App

_SHOES_REMEMBERED = 50


class _ShareDialog:
    def __init__(self, app: App) -> None:
        self._app = app
        self._body = dom.by_id("share-body")
        self._choosing = False  # or else one given link is on view
        self._fragment = self._subject = self._chosen = self._status = self._problem = ""
        self._message = ""  # passed on with the link
        self._seed = ""  # while everyone is to have the same cards
        app.scopes["share"] = self._press
        dom.listen(self._body, "change", self._choose)

    def open(self, title: str, fragment: str = "", message: str = "") -> None:
        self._message = message
        self._choosing, self._fragment, self._subject = not fragment, fragment, "table"
        self._chosen = self._status = self._problem = ""
        dom.by_id("share-title").textContent = title
        self._render()
        dom.show_dialog("share")

    def _url(self) -> str:
        return str(window.location.href).partition("#")[0].partition("?")[0] + self._fragment

    @property
    def _embedding(self) -> bool:
        return self._choosing and self._subject == "embed"

    def _text(self) -> str:
        """What the dialog's field holds: the link, or the markup that embeds it."""
        if self._embedding:
            return views.iframe(self._url(), tr(self._app.table.game.name))
        return self._url()

    def _press(self, action: str, value: str) -> None:
        if action in {"copy", "send"}:
            dom.spawn(self._copy() if action == "copy" else self._send())
            return
        self._chosen = self._status = self._problem = ""
        if action == "subject":
            self._subject = value
        else:
            self._problem = self._app.attempt(Table.end_shoe) or ""
            self._app.rerender()
        self._render()

    def _choose(self, event: JsObject) -> None:
        field, self._status = event.target, ""
        if field.type == "checkbox":
            self._seed = secrets.token_hex(4) if field.checked else ""
        else:
            self._chosen = field.value
        self._render()

    async def _copy(self) -> None:
        try:
            await window.navigator.clipboard.writeText(f"{self._message}\n{self._text()}".strip())
            copied = True
        except (JsException, AttributeError):  # a plain HTTP page has no clipboard object
            dom.by_id("share-link").select()
            copied = not self._message and document.execCommand("copy")
        done = tr("Result copied.") if self._message else tr("Link copied.")
        done = tr("Code copied.") if self._embedding else done
        self._status = done if copied else tr("The link is selected: copy it from there.")
        self._render()

    async def _send(self) -> None:
        try:
            shared = dom.options(title=document.title, text=self._message, url=self._url())
            await window.navigator.share(shared)
        except JsException as error:
            if error.name != "AbortError":
                await self._copy()

    def _render(self) -> None:
        app = self._app
        choices = (
            [
                views.subjects(self._subject),
                self._choices(app.table, app.session.guest_link),
            ]
            if self._choosing
            else None
        )
        box = self._fragment and views.link_box(
            self._url(),
            has_share_sheet=hasattr(window.navigator, "share"),
            status=self._status,
            message=self._message,
        )
        if self._embedding:
            box = views.embed_box(self._url(), self._text(), self._status)
        morph(self._body, str(h.fragment[h.div(".stacked")[choices], box]))
        if self._fragment:
            dom.by_id("share-link").value = self._text()

    def _choices(self, table: Table, link: GuestLink | None) -> h.Node:
        """The chooser for the subject on view. It also sets the fragment to the link chosen."""
        if self._subject == "table":
            return self._tables(table, link)
        if self._embedding:
            return self._embeds(table, link)
        if self._subject == "hand":
            hands = {str(played.number): played for played in reversed(table.seat.history)}
            played = hands.get(self._chosen) or next(iter(hands.values()), None)
            self._fragment = hand_link(played) if played else ""
            labels = {number: views.hand_label(hand) for number, hand in hands.items()}
            return views.hand_choices(labels, self._chosen)
        shoes = {shoe.key: (table.games[shoe.game].game, shoe) for shoe in reversed(table.retired)}
        shoe = shoes.get(self._chosen) or next(iter(shoes.values()), None)
        self._fragment = shoe_link(*shoe, table.games[shoe[1].game].setup.fee) if shoe else ""
        if shoe and shoe[1].key not in (sent := self._app.person.shoes_sent):
            self._app.person.note(shoes_sent=[*sent[1 - _SHOES_REMEMBERED :], shoe[1].key])
        live = table.live
        return views.shoe_choices(
            {key: views.shoe_label(*shoe) for key, shoe in shoes.items()},
            self._chosen,
            can_end=live.rounds > 0
            and not (live.retired or live.arranged or table.refusal(Act.END_SHOE))
            and live.shareable,
            problem=self._problem,
        )

    def _embeds(self, table: Table, link: GuestLink | None) -> h.Node:
        shared = link_to_share(table, link, "")
        if shared.is_contest:  # whose results an embed could neither keep nor send
            shared = GuestLink(shared.setup, buy_in=shared.buy_in)
        self._fragment = f"{shared.fragment}&embed=1"
        return h.p[
            tr("This table, for a blog post or a course page. Paste the code into its HTML.")
        ]

    def _tables(self, table: Table, link: GuestLink | None) -> h.Node:
        shared = link_to_share(table, link, self._seed)
        self._fragment = shared.fragment
        if link and (link.seed or link.shoe) and shared.fixes_cards:
            return h.p[
                tr("The guest table that you opened, from its start: the same for everyone.")
            ]
        return views.table_choices(same_cards=bool(self._seed))


_dialog = cache(_ShareDialog)


def show_choices(app: App) -> None:
    """Offer this table, a hand from its history, or one of its shoes."""
    app.stage.rest()
    _dialog(app).open(tr("Share"))


def show_link(app: App, title: str, fragment: str, message: str = "") -> None:
    """Offer one link, with any message to pass on beside it."""
    _dialog(app).open(tr("Share: {title}", title=title), fragment, message)
