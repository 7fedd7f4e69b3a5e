"""The dialog behind the History button: past rounds, luck and the coach's grades."""

from collections.abc import Callable

import htpy as h

from pannine.links.setups import hand_link
from pannine.play.coach import Decision, Pick, pick_of
from pannine.play.rounds import Round
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.facts import Action
from pannine.rules.language import tr, translatable
from pannine.sheets.history import history_csv
from pannine.web.browser import dom
from pannine.web.browser.runtime import morph
from pannine.web.dialogs.history import accuracy
from pannine.web.dialogs.history.luck import luck_page
from pannine.web.dialogs.history.rounds import PAGE_SIZE, history_page
from pannine.web.kit.widgets import segmented
from pannine.web.shell.app import App

_TABS = {
    "rounds": translatable("Rounds"),
    "luck": translatable("Luck"),
    "coach": translatable("Coach"),
}


class HistoryDialog:
    """The played seat's past rounds, luck and grades. It remembers the page last on view."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._dialog = dom.by_id("history-dialog")
        self._body = dom.by_id("history-body")
        self._tab = "rounds"
        self._replayed_from: tuple[int, str] | None = None  # how far down, and which round
        self._shown = PAGE_SIZE
        self._drilling = False
        self._picked: set[int] = set()
        self._answer: Decision | None = None
        self._problem = ""
        app.on_change_elsewhere.append(self._render_if_open)

    def _open(self) -> None:
        """Show the dialog, at the page last seen."""
        self._app.stage.rest()
        place, self._replayed_from = self._replayed_from, None
        if place is None:
            self._turn_to(self._tab)
        dom.show_dialog("history")
        self._render()
        if place:
            self._dialog.scrollTop, number = place
            button = self._body.querySelector(
                f'[data-action="history.replay"][data-value="{number}"]'
            )
            if dom.or_none(button) is not None:
                button.focus()

    def press(self, name: str, value: str) -> None:
        """Take one of the dialog's actions."""
        if name == "open":
            self._open()
            return
        actions: dict[str, Callable[[], object]] = {
            "tab": lambda: self._turn_to(value),
            "more": self._show_more,
            "csv": lambda: self._export(decimal_comma=value == "local"),
            "replay": lambda: self._replay(value),
            "share": lambda: self._share(value),
            "retry": self._next_question,
            "toggle": lambda: self._picked.symmetric_difference_update({int(value)}),
            "pick": lambda: self._mark(lambda mistake: pick_of(mistake.game, self._picked)),
            "answer": lambda: self._mark(lambda _mistake: Action(value)),
        }
        actions[name]()
        self._render()
        if name in {"retry", "pick", "answer"} and self._drilling:
            dom.by_id("drill-first").focus()

    def _turn_to(self, tab: str) -> None:
        self._tab, self._shown, self._drilling, self._answer = tab, PAGE_SIZE, False, None

    def _show_more(self) -> None:
        self._shown += 2 * PAGE_SIZE

    def _round(self, number: str) -> Round | None:
        """The round with this number; None if another tab has just replaced the history."""
        return next((r for r in self._app.table.seat.history if r.number == int(number)), None)

    def _replay(self, number: str) -> None:
        if played := self._round(number):
            self._replayed_from = self._dialog.scrollTop, number
            dom.close_dialogs()
            self._app.replay(played)

    def _export(self, *, decimal_comma: bool) -> None:
        table = self._app.table
        text = history_csv(table.seat.history, table.buy_in, decimal_comma=decimal_comma)
        dom.download("pannine-history.csv", text, "text/csv")

    def _share(self, number: str) -> None:
        if played := self._round(number):
            title = tr("Round {number} of {game}", number=number, game=tr(played.game.name))
            self._app.share(title, hand_link(played))

    def _next_question(self) -> None:
        self._drilling = bool(self._app.table.seat.accuracy.mistakes)
        self._picked, self._answer, self._problem = set(), None, ""

    def _mark(self, chosen: Callable[[Decision], Action | Pick]) -> None:
        def retry(table: Table) -> None:
            for mistake in table.seat.accuracy.mistakes[:1]:
                self._answer = table.seat.accuracy.retry(chosen(mistake))

        self._problem = self._app.attempt(retry) or ""

    def _page(self) -> h.Node:
        table = self._app.table
        silence = table.refusal(Act.COACH)
        if self._tab == "coach" and silence and not table.refusal(Act.DEAL):
            return h.p[silence]
        if self._answer:
            return accuracy.answered(self._answer, len(table.seat.accuracy.mistakes))
        if self._drilling and table.seat.accuracy.mistakes:
            return accuracy.question(table.seat.accuracy.mistakes[0], self._picked, self._problem)
        pages: dict[str, Callable[[], h.Node]] = {
            "rounds": lambda: history_page(
                table.seat.history, self._shown, decimal_comma=dom.has_decimal_comma()
            ),
            "luck": lambda: luck_page(table.seat.totals),
            "coach": lambda: accuracy.accuracy_page(
                table.seat.accuracy, {key: state.game for key, state in table.games.items()}
            ),
        }
        return pages[self._tab]()

    def _render_if_open(self) -> None:
        if self._dialog.open:
            self._render()

    def _render(self) -> None:
        tabs = {tab: tr(name) for tab, name in _TABS.items()}
        markup = h.fragment[
            segmented(tr("Page"), "history.tab", tabs, self._tab),
            h.div(".stacked", id=f"history-{self._tab}")[self._page()],
        ]
        morph(self._body, str(markup))
