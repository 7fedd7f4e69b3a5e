"""The trainer in the browser: it follows the table's scenes, and runs its own dialog."""

import asyncio
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random

import htpy as h
from pyscript import document

from pannine.links.setups import write_pairs
from pannine.modes.training import Training, can_train, take_up_training
from pannine.play.scenes import Scene
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.browser.runtime import morph
from pannine.web.kit.paint import present
from pannine.web.shell.app import App
from pannine.web.trainer import asking, views
from pannine.web.trainer.questions import (
    PACES,
    CountNow,
    Drill,
    hands_to_count,
    pressed,
    read_answer,
)

_BEFORE_THE_FIRST_FLASH = 0.6  # seconds


class Trainer:
    """The trainer's strip and dialog. One is made when a table first needs it, and kept."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._take_answer: Callable[[Fraction], None] | None = None
        self._drilling: asyncio.Task[None] | None = None
        self._flash_rounds, self._pace = False, PACES[1]
        self._summed_up: object = None
        self._rounds: int | None = None  # when the table was last at rest
        dom.by_id("trainer").innerHTML = views.skeleton()
        document.body.insertAdjacentHTML("beforeend", asking.frame())
        dialog = self._dialog = dom.by_id("trainer-dialog")
        app.scopes["trainer"] = self._press
        dom.listen(dialog, "submit", self._submit)
        dom.listen(dialog, "close", self._closed)

    def show(self, scene: Scene) -> None:
        """Follow the table. Without a training, this takes the trainer away."""
        app, table = self._app, self._app.table
        training, on_felt = Training.going_on(table), app.stage.scene or scene
        paint = views.paint_tags(on_felt, training)
        paint["trainer", "hidden"] = present(not training)
        paint["page", "data-training"] = present(bool(training))
        app.screen.paint(paint | (views.paint_strip(scene, table, training) if training else {}))
        if training is None:
            self._dialog.close()
            return
        summed_up = (
            training.counted,
            vars(training.totals) | {"rounds": 0},
            self._at_guest_table,
        )
        if summed_up != self._summed_up:
            self._summed_up = summed_up
            morph(dom.by_id("trainer-more"), str(h.fragment[self._results(training)]))
        just_dealt = self._rounds not in {None, training.totals.rounds}
        if on_felt.state == "betting":
            self._rounds = training.totals.rounds
        if just_dealt and training.question_due and self._good_time_to_ask(on_felt):
            self._ask(training)

    def _good_time_to_ask(self, scene: Scene) -> bool:
        between_rounds = scene.state == "betting" and scene.result and not scene.replay
        if not between_rounds or scene.last_round or self._app.session.elsewhere:
            return False
        covered = dom.or_none(document.querySelector("dialog[open],#room[hidden]")) is not None
        return self._app.table.live.rounds > 1 and not covered

    @property
    def _at_guest_table(self) -> bool:
        return bool(self._app.session.guest_link and not self._app.session.record)

    def _results(self, training: Training) -> h.Node:
        return views.results(self._app.table.game, training, guest=self._at_guest_table)

    def _open(self, title: str, page: h.Node, focus: str = "#trainer-next") -> None:
        dom.by_id("trainer-title").textContent = title
        dom.by_id("trainer-body").innerHTML = str(h.fragment[page])
        dom.show_dialog("trainer")
        if element := dom.or_none(self._dialog.querySelector(focus)):
            element.focus()

    def _press(self, action: str, value: str) -> None:
        training, change = Training.going_on(self._app.table), self._app.change
        if training is None:
            return
        pressed_again = f'[data-action="trainer.{action}"][data-value="{value}"]'
        actions: dict[str, Callable[[], object]] = {
            "tags": lambda: self._toggle_tags(training),
            "ask": lambda: self._ask_now(training),
            "results": lambda: self._open(tr("Count trainer"), self._results(training)),
            "key": lambda: self._press_key(value),
            "close": self._dialog.close,
            "drill": self._choose_drill,
            "flash": lambda: self._choose_drill(pressed_again, rounds=value == "rounds"),
            "pace": lambda: self._choose_drill(pressed_again, pace=float(value)),
            "start": lambda: self._start_drill(training),
            "stop": lambda: change(lambda _table: setattr(training, "active", False)),
            "own-table": lambda: dom.spawn(self._move_to_own_table(training)),
        }
        actions[action]()

    def _toggle_tags(self, training: Training) -> None:
        """Show or hide the tags, leaving the cards moving."""
        refusal = self._app.attempt(
            lambda _: setattr(training, "show_tags", not training.show_tags)
        )
        self._app.stage.refresh()
        self._app.refuse(refusal or "")

    async def _move_to_own_table(self, training: Training) -> None:
        """A count is right for one setup alone, and no shoe in play is ended for it.

        So unless the player's own table can take it as it is, this one is kept by name.
        """
        app, own = self._app, self._app.session.first_table()
        setup = app.table.games[training.game].setup
        if can_train(own or Table.new(""), setup):
            await app.router.visit(write_pairs({"game": training.game}))
            app.change(lambda table: take_up_training(table, training, setup))
        else:
            self._dialog.close()
            app.scopes["mine"]("keep", "")

    # Questions

    def _question(self, title: str, page: h.Node, then: Callable[[Fraction], None]) -> None:
        self._take_answer = then
        self._open(title, page, "#trainer-answer")

    def _press_key(self, key: str) -> None:
        field = dom.by_id("trainer-answer")
        field.value = pressed(field.value, key)
        if not document.activeElement.matches("button:focus-visible"):  # not from the keyboard
            field.focus()

    def _submit(self, event: JsObject) -> None:
        if event.target.id != "trainer-question" or not self._take_answer:
            return
        event.preventDefault()
        answer = read_answer(dom.by_id("trainer-answer").value)
        if answer is None:
            dom.by_id("trainer-problem").textContent = tr("Answer with a number, such as 4 or −2.")
        else:
            self._take_answer(answer)

    def _ask_now(self, training: Training) -> None:
        self._app.stage.skip()
        if not self._dialog.open:
            self._ask(training)

    def _ask(self, training: Training) -> None:
        """A question that is closed unanswered is not counted, and is not asked again at once."""
        app, title = self._app, tr("Count check")
        now, scene = CountNow.at(app.table, training.counted.system), app.stage.scene
        app.attempt(lambda _table: training.put_off_question())

        def take_true(running: Fraction, true: Fraction) -> None:
            right = {"running_right": running == now.running, "true_right": now.accepts_true(true)}
            app.change(lambda _table: training.note_answers(**right))
            self._open(title, asking.true_verdict(now, true))

        def take_running(running: Fraction) -> None:
            self._question(title, asking.true_question(now, running), partial(take_true, running))

        hands = hands_to_count(scene) if scene else []
        self._question(title, asking.running_question(hands), take_running)

    # The speed drill

    def _choose_drill(
        self, focus: str = "#trainer-next", *, rounds: bool | None = None, pace: float = 0
    ) -> None:
        self._stop_drill()
        self._flash_rounds = self._flash_rounds if rounds is None else rounds
        self._pace = pace or self._pace
        choices = asking.drill_choices(rounds=self._flash_rounds, pace=self._pace)
        self._open(tr("Speed drill"), choices, focus)

    def _start_drill(self, training: Training) -> None:
        self._stop_drill()
        self._open(tr("Speed drill"), asking.drill_stage())
        self._drilling = dom.spawn(self._drill(training))

    def _closed(self, _event: JsObject) -> None:
        if not self._dialog.open:  # the event comes late, and it may have been opened again
            self._stop_drill()

    def _stop_drill(self) -> None:
        if self._drilling:
            self._drilling.cancel()
            self._drilling = None

    async def _drill(self, training: Training) -> None:
        drill = Drill.deal(self._app.table.game, Random(), rounds=self._flash_rounds)
        count, title = training.counted.system, tr("Speed drill")
        await asyncio.sleep(_BEFORE_THE_FIRST_FLASH)
        for place, hands in enumerate(drill.flashes):
            dom.by_id("trainer-flash").innerHTML = asking.flash(drill, place)
            await asyncio.sleep(self._pace * sum(map(len, hands)))

        def take(answer: Fraction) -> None:
            self._app.change(lambda _: training.note_drill(right=answer == drill.running(count)))
            self._open(title, asking.drill_verdict(drill, count, answer))

        self._question(title, asking.drill_question(), take)
