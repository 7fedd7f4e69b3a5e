"""Asking a student who they are, which decides the shoes that they are dealt."""

import htpy as h

from pannine.links.setups import read_pairs, write_pairs
from pannine.rules.errors import InputError
from pannine.rules.language import tr
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.kit.widgets import note
from pannine.web.shell.app import App


class StudentDialog:
    """It is shown in the dialog for pages."""

    def __init__(self, app: App) -> None:
        self._app = app
        dom.listen(dom.by_id("page-body"), "submit", self._submit)

    def press(self, _action: str, _value: str) -> None:
        """Ask."""
        by_the_book = tr("Your teacher's chart assumes basic strategy, so follow it.")
        form = h.form("#student-form.stacked")[
            h.label(".field")[
                h.span[tr("Your number or name")], h.input("#student", autocomplete="off")
            ],
            h.p("#student-problem.problem", role="alert"),
            note(tr("It decides your cards, so use the one on your teacher's list.")),
            self._app.table.game.player.chooses and note(by_the_book),
            h.button(".button.primary")[tr("Start")],
        ]
        dom.show_page(tr("Join the class"), form)
        dom.by_id("student").focus()

    def _submit(self, event: JsObject) -> None:
        event.preventDefault()
        if event.target.id != "student-form" or not (link := self._app.session.guest_link):
            return
        from pannine.modes.lesson import student_key  # it came with the class's link

        try:
            student = student_key(dom.by_id("student").value)
        except InputError as fault:
            dom.by_id("student-problem").textContent = str(fault)
        else:
            self._app.router.go(write_pairs(read_pairs(link.fragment) | {"student": student}))
