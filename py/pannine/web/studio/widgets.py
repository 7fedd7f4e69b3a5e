"""The Studio's fields. A field shows the draft's fault when it is the one to blame."""

import re
from collections.abc import Mapping
from functools import lru_cache

import htpy as h

from pannine.design.editing import spell_path
from pannine.web.kit.widgets import rendered
from pannine.web.studio.faults import plain_reason
from pannine.web.studio.state import Studio


def field_id(name: str) -> str:
    """Of the field with this name."""
    return "studio-" + re.sub(r"\W+", "-", name)


def problem_at(studio: Studio, name: str) -> str:
    """The reason, if the draft's fault is at the key that this field writes."""
    fault = studio.fault
    blamed = fault and fault.key == spell_path(studio.path_of(name))
    return plain_reason(fault) if fault and blamed else ""


def problem(name: str, reason: str) -> h.Node:
    """To stand beside a field."""
    return reason and h.small(".problem", id=f"{field_id(name)}-problem")[reason]


def entry(name: str, label: str, value: object, reason: str = "", **attributes: str) -> h.Element:
    """A line of text."""
    box = h.input(
        id=field_id(name),
        name=name,
        value=" ".join(str(value).split()),
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        aria_invalid="true" if reason else None,
        aria_describedby=f"{field_id(name)}-problem" if reason else None,
        **attributes,
    )
    return h.div(".studio-entry")[h.label(".field")[h.span[label], box], problem(name, reason)]


def text_field(
    studio: Studio, name: str, label: str, value: object, **attributes: str
) -> h.Element:
    """A line of text for a key of the file."""
    return entry(name, label, value, problem_at(studio, name), **attributes)


def menu(name: str, label: str, choices: Mapping[str, str], chosen: str) -> h.Element:
    """One of some choices."""
    options = _options(tuple(choices.items()), chosen)
    return h.div(".studio-entry")[
        h.div(".field")[
            h.span[h.label(for_=field_id(name))[label]],
            h.select(id=field_id(name), name=name)[options],
        ]
    ]


@lru_cache(maxsize=128)
def _options(choices: tuple[tuple[str, str], ...], chosen: str) -> h.Node:
    """Most of a bet's markup, and the same from one keystroke to the next."""
    return rendered([h.option(value=key, selected=key == chosen)[text] for key, text in choices])


def tick(name: str, label: str, on: object) -> h.Element:
    """A box to tick."""
    box = h.input(id=field_id(name), name=name, type="checkbox", checked=bool(on))
    return h.label(".studio-tick")[box, h.span[label]]
