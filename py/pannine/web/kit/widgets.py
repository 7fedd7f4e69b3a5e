"""The controls that every part shares. Each names its action for `shell/presses.py`."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from pannine.rules.language import tr
from pannine.web.kit.paint import flag

Attribute = str | int | bool | None


def button(
    label: h.Node, action: str, value: object = "", *, primary: bool = False, **more: Attribute
) -> h.Element:
    """A button for an action, with `more` attributes. A `class_` replaces the usual look."""
    attributes = {"class_": "button primary" if primary else "button", **more}
    return h.button(type="button", data_action=action, data_value=str(value) or None, **attributes)[
        label
    ]


def segmented(
    label: str,
    action: str,
    options: Mapping[str, h.Node],
    chosen: str,
    *links: h.Node,
    wrapping: bool = False,
) -> h.Element:
    """A row of buttons of which one is pressed, by value, and then any `links`."""
    return h.div(class_=["segmented", {"wrapping": wrapping}], role="group", aria_label=label)[
        (
            button(text, action, value, class_=None, aria_pressed=flag(value == chosen))
            for value, text in options.items()
        ),
        links,
    ]


def csv_buttons(action: str, *, decimal_comma: bool) -> h.Node:
    """Export CSV and, where decimals have a comma, a button for Excel with the value `local`."""
    return [
        button(tr("Export CSV"), action),
        decimal_comma and button(tr("CSV for Excel (4,75)"), action, "local"),
    ]


def note(text: h.Node) -> h.Element:
    """A paragraph of small print."""
    return h.p(".note")[text]


def rendered(node: h.Node) -> Markup:
    """A node's markup as text, which can be cached, searched and put in a page again."""
    return Markup(h.fragment[node])  # noqa: S704 - htpy has escaped it
