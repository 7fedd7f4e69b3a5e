"""The Record dialog, and the shoe's fold in the odds panel."""

from collections.abc import Callable
from functools import cache, partial

import htpy as h

from pannine.rules.facts import Action
from pannine.rules.language import phrase, tr
from pannine.sheets.history import history_csv
from pannine.table.coach import Decision, Pick, pick_of
from pannine.table.links import hand_link
from pannine.table.rounds import Round
from pannine.table.scenes import Scene
from pannine.table.table import Table
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.history import accuracy
from pannine.web.dialogs.history.luck import luck_page
from pannine.web.dialogs.history.rounds import PAGE_SIZE, history_page
from pannine.web.dialogs.history.shoe import paint_shoe, shoe_skeleton
from pannine.web.kit.paint import flag
from pannine.web.shell.app import App

_TABS = {"history": phrase("History"), "luck": phrase("Luck"), "coach": phrase("Coach")}


class RecordDialog:
    """Which page is on view, and how far a drill has got."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._dialog = dom.by_id("record-dialog")
        self._body = dom.by_id("record-body")
        self._tab = "history"
        self._replayed_from: tuple[int, str] | None = None  # how far down, and which round
        self._shown = PAGE_SIZE
        self._drilling = False
        self._picked: set[int] = set()
        self._answer: Decision | None = None
        self._problem = ""
        dom.listen(self._body, "click", self._click)
        app.on_change_elsewhere.append(self._render_if_open)

    def open(self) -> None:
        """Show the dialog, at the page last seen."""
        self._app.stage.rest()
        place, self._replayed_from = self._replayed_from, None
        if place is None:
            self._turn_to(self._tab)
        dom.show_dialog("record")
        self._render()
        if place:
            self._dialog.scrollTop, number = place
            button = self._body.querySelector(f'[data-record=replay][data-value="{number}"]')
            if dom.or_none(button) is not None:
                button.focus()

    def _click(self, event: JsObject) -> None:
        button = dom.closest(event, "[data-record]")
        if button is None:
            return
        value = dom.or_none(button.getAttribute("data-value"))
        actions: dict[str, Callable[[], object]] = {
            "tab": lambda: self._turn_to(value),
            "more": self._show_more,
            "csv": lambda: dom.download(
                "pannine-history.csv", history_csv(self._app.table.history), "text/csv"
            ),
            "replay": lambda: self._replay(value),
            "share": lambda: dom.spawn(self._share(value)),
            "retry": self._next_question,
            "toggle": lambda: self._picked.symmetric_difference_update({int(value)}),
            "pick": lambda: self._mark(lambda mistake: pick_of(mistake.game, self._picked)),
            "answer": lambda: self._mark(lambda _mistake: Action(value)),
        }
        name = button.dataset.record
        actions[name]()
        self._render()
        if name in {"retry", "pick", "answer"} and self._drilling:
            dom.by_id("drill-first").focus()

    def _turn_to(self, tab: str) -> None:
        self._tab, self._shown, self._drilling, self._answer = tab, PAGE_SIZE, False, None

    def _show_more(self) -> None:
        self._shown += 2 * PAGE_SIZE

    def _round(self, number: str) -> Round | None:
        """None if another tab has just replaced the history."""
        return next((r for r in self._app.table.history if r.number == int(number)), None)

    def _replay(self, number: str) -> None:
        if played := self._round(number):
            self._replayed_from = self._dialog.scrollTop, number
            dom.close_dialogs()
            self._app.replay(played)

    async def _share(self, number: str) -> None:
        if (played := self._round(number)) and await self._app.load("share"):
            from pannine.web.dialogs.share.dialog import show_link

            title = tr("Round {number} of {game}", number=number, game=tr(played.game.name))
            show_link(title, hand_link(played))

    def _next_question(self) -> None:
        self._drilling = bool(self._app.table.accuracy.mistakes)
        self._picked, self._answer, self._problem = set(), None, ""

    def _mark(self, chosen: Callable[[Decision], Action | Pick]) -> None:
        def retry(table: Table) -> None:
            for mistake in table.accuracy.mistakes[:1]:
                self._answer = table.accuracy.retry(chosen(mistake))

        self._problem = self._app.attempt(retry) or ""

    def _page(self) -> h.Node:
        table = self._app.table
        if self._answer:
            return accuracy.answered(self._answer, len(table.accuracy.mistakes))
        if self._drilling and table.accuracy.mistakes:
            return accuracy.question(table.accuracy.mistakes[0], self._picked, self._problem)
        pages: dict[str, Callable[[], h.Node]] = {
            "history": lambda: history_page(table.history, self._shown),
            "luck": lambda: luck_page(table.totals),
            "coach": lambda: accuracy.accuracy_page(
                table.accuracy, {key: seat.game for key, seat in table.seats.items()}
            ),
        }
        return pages[self._tab]()

    def _render_if_open(self) -> None:
        if self._dialog.open:
            self._render()

    def _render(self) -> None:
        tabs = (
            h.button(data_record="tab", data_value=tab, aria_pressed=flag(tab == self._tab))[
                tr(name)
            ]
            for tab, name in _TABS.items()
        )
        markup = h.fragment[
            h.div(".segmented", role="group", aria_label=tr("Page"))[tabs],
            h.div(id=f"record-{self._tab}")[self._page()],
        ]
        morph(self._body, str(markup))


@cache
def record_dialog(app: App) -> RecordDialog:
    """The page's one Record dialog."""
    return RecordDialog(app)


def _paint_shoe(app: App, scene: Scene) -> None:
    app.screen.paint(paint_shoe(scene, app.table.seat.live.trail))


def watch_shoe(app: App, *, on: bool) -> None:
    """Keep the shoe's fold up to date with every card, or stop."""
    if on:
        app.stage.parts["shoe-body"] = shoe_skeleton
        app.stage.watchers["shoe"] = partial(_paint_shoe, app)
    else:
        app.stage.parts.pop("shoe-body", None)
        app.stage.watchers.pop("shoe", None)
    app.stage.refresh()
