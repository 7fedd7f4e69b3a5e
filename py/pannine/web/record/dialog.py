"""The Record dialog, and the shoe's fold in the odds panel."""

from collections.abc import Callable
from functools import cache, partial

import htpy as h

from pannine.table.coach import Decision, spell_pick
from pannine.table.history import history_csv
from pannine.table.links import hand_link
from pannine.table.rounds import Round
from pannine.table.scenes import Scene
from pannine.table.table import Table
from pannine.web import dom
from pannine.web.app import App
from pannine.web.dom import JsObject
from pannine.web.record import marks
from pannine.web.record.luck import luck_page
from pannine.web.record.rounds import PAGE_SIZE, history_page
from pannine.web.record.scoreboards import roads_page
from pannine.web.record.shoe import paint_shoe, shoe_skeleton
from pannine.web.runtime import morph
from pannine.web.views.paint import flag

_TABS = ("History", "Roads", "Luck", "Coach")
_ROAD_LEAD = 60  # pixels kept clear after the latest mark


class RecordDialog:
    """Which page is on view, and how far a drill has got."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._body = dom.by_id("record-body")
        self._tab = _TABS[0]
        self._shown = PAGE_SIZE
        self._drilling = False
        self._picked: set[int] = set()
        self._answer: Decision | None = None
        self._problem = ""
        dom.listen(self._body, "click", self._click)

    def open(self) -> None:
        """Show the dialog, at the page last seen."""
        self._app.stage.rest()
        self._turn_to(self._tab)
        dom.show_dialog("record")
        self._draw()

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
            "replay": lambda: self._replay(self._round(value)),
            "share": lambda: dom.spawn(self._share(self._round(value))),
            "retry": self._next_question,
            "toggle": lambda: self._picked.symmetric_difference_update({int(value)}),
            "pick": lambda: self._mark(lambda: spell_pick(self._picked)),
            "answer": lambda: self._mark(lambda: str(value)),
        }
        name = button.dataset.record
        actions[name]()
        self._draw()
        if name in {"retry", "pick", "answer"} and self._drilling:
            dom.by_id("drill-first").focus()

    def _turn_to(self, tab: str) -> None:
        self._tab, self._shown, self._drilling, self._answer = tab, PAGE_SIZE, False, None

    def _show_more(self) -> None:
        self._shown += 2 * PAGE_SIZE

    def _round(self, number: str) -> Round:
        history = self._app.table.history
        return history[max(0, int(number) - history[0].number)]

    def _replay(self, played: Round) -> None:
        dom.close_dialogs()
        self._app.replay(played)

    async def _share(self, played: Round) -> None:
        if await self._app.load("share"):
            from pannine.web.share.dialog import show_link

            show_link(f"Round {played.number:,} of {played.game.name}", hand_link(played))

    def _next_question(self) -> None:
        self._drilling = bool(self._app.table.marks.mistakes)
        self._picked, self._answer, self._problem = set(), None, ""

    def _mark(self, chosen: Callable[[], str]) -> None:
        def retry(table: Table) -> None:
            self._answer = table.marks.retry(chosen())

        self._problem = self._app.attempt(retry) or ""

    def _page(self) -> h.Node:
        table = self._app.table
        if self._answer:
            return marks.answered(self._answer, len(table.marks.mistakes))
        if self._drilling and table.marks.mistakes:
            return marks.question(table.marks.mistakes[0], self._picked, self._problem)
        pages: dict[str, Callable[[], h.Node]] = {
            "History": lambda: history_page(table.history, self._shown),
            "Roads": lambda: roads_page(table.seat.run.road),
            "Luck": lambda: luck_page(table.totals),
            "Coach": lambda: marks.marks_page(table.marks),
        }
        return pages[self._tab]()

    def _draw(self) -> None:
        tabs = (
            h.button(data_record="tab", data_value=tab, aria_pressed=flag(tab == self._tab))[tab]
            for tab in _TABS
        )
        markup = h.fragment[
            h.div(".segmented", role="group", aria_label="Page")[tabs],
            h.div(id=f"record-{self._tab.lower()}")[self._page()],
        ]
        morph(self._body, str(markup))
        for road in self._body.querySelectorAll(".road"):
            if (latest := dom.or_none(road.querySelector("g:last-of-type"))) is not None:
                beyond = latest.getBoundingClientRect().right - road.getBoundingClientRect().right
                road.scrollLeft += beyond + _ROAD_LEAD


@cache
def record_dialog(app: App) -> RecordDialog:
    """The page's one Record dialog."""
    return RecordDialog(app)


def _paint_shoe(app: App, scene: Scene) -> None:
    app.screen.paint(paint_shoe(scene, app.table.seat.run.trail))


def watch_shoe(app: App, *, on: bool) -> None:
    """Keep the shoe's fold up to date with every card, or stop."""
    if on:
        app.stage.parts["shoe-body"] = shoe_skeleton
        app.stage.watchers["shoe"] = partial(_paint_shoe, app)
    else:
        app.stage.parts.pop("shoe-body", None)
        app.stage.watchers.pop("shoe", None)
    app.stage.refresh()
