"""The buttons that the card tracker and the scorecard share."""

import htpy as h

from pannine.rules.language import tr
from pannine.storage.records import Kind
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button
from pannine.web.lab.shoes import TRACKED, last_shoe
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import kept_button


def undo_and_new(lab: LabState, field: str) -> h.Node:
    """Undo and New shoe. They are never disabled, which would drop the focus."""
    empty = not any(lab.study.form.typed[name] for name in TRACKED)
    stuck = flag(not lab.shoe.can_undo(field))
    return [
        button(tr("Undo"), "lab.undo", class_="tool", aria_disabled=stuck, data_repeat=True),
        button(tr("New shoe"), "lab.new-shoe", class_="tool", aria_disabled=flag(empty)),
    ]


def kept_shoe(lab: LabState, field: str) -> h.Element:
    """Says where the shoe is kept or, with nothing entered, offers the last one worked on."""
    if not lab.shoe.tracked and (last := last_shoe(lab.store, field)):
        label = tr("Reopen “{name}”", name=last.name)
        return button(label, "lab.reopen", last.id, class_="button lab-kept-as")
    record = lab.shoe.record if lab.shoe.is_recorded else None
    return kept_button(lab.store, record, Kind.SHOE, tr("Kept shoes"))


def new_shoe(lab: LabState, _value: str) -> None:
    """Empty both the cards and the results. Their record stays."""
    lab.shoe.begin_anew(*TRACKED)
