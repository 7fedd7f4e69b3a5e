"""The Studio's fields. A field shows the draft's fault when it is the one to blame."""

import htpy as h

from pannine.design.editing import spell_path
from pannine.web.kit.forms import FormFields
from pannine.web.studio.faults import plain_reason
from pannine.web.studio.state import Studio

FIELDS = FormFields("studio")


def problem_at(studio: Studio, name: str) -> str:
    """The reason for the draft's fault, if it is at the key that this field writes."""
    fault = studio.fault
    blamed = fault and fault.key == spell_path(studio.path_of(name))
    return plain_reason(fault) if fault and blamed else ""


def group_problem(studio: Studio, name: str) -> h.Node:
    """The draft's fault, if it is at a key that no one field writes."""
    reason = problem_at(studio, name)
    return reason and FIELDS.problem(name, reason)


def key_field(studio: Studio, name: str, label: str, value: object, **more: str) -> h.Element:
    """A line of text for one key of the file."""
    text = " ".join(str(value).split())
    return FIELDS.text(name, label, text, problem_at(studio, name), **more)
