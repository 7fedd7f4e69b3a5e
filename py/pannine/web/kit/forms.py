"""The fields, toolbar and progress bar that the Lab, the Studio and the dialogs share.

A first round needs none of them, so they travel with the bundles that are loaded on demand.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import Attribute, rendered

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class FormFields(NamedTuple):
    """Makes the labelled fields of one page or dialog, with ids that begin with its `scope`.

    A `problem` says why a field's value was refused, and is shown under it. Any other keyword
    becomes an attribute of the control.

    >>> FormFields("studio").id_of("jackpot.reset")
    'studio-jackpot-reset'
    """

    scope: str

    def id_of(self, name: str) -> str:
        """The id of the control with this name."""
        return f"{self.scope}-" + re.sub(r"\W+", "-", name)

    def text(
        self, name: str, label: str, value: str = "", problem: str = "", **more: Attribute
    ) -> h.Element:
        """A field of one line. Even a number's field is text, so that any spelling can be typed."""
        control = h.input(self._attributes(name, problem), _AS_TYPED, value=value, **more)
        return self._labelled(name, label, problem, control)

    def lines(
        self, name: str, label: str, value: str = "", problem: str = "", **more: Attribute
    ) -> h.Element:
        """A field of several lines."""
        control = h.textarea(self._attributes(name, problem), _AS_TYPED, **more)
        # HTML drops a textarea's first line break, which must not be one of the value's.
        return self._labelled(name, label, problem, control["\n" + value])

    def menu(
        self, name: str, label: str, options: Mapping[str, str], chosen: str, problem: str = ""
    ) -> h.Element:
        """A drop-down menu. `options` has each choice's text by its value."""
        control = h.select(self._attributes(name, problem))
        listed = _options(tuple(options.items()), chosen)
        return self._labelled(name, label, problem, control[listed])

    def tick(self, name: str, label: h.Node, on: object, **more: Attribute) -> h.Element:
        """A checkbox, ticked if `on` is true."""
        box = h.input(id=self.id_of(name), name=name, type="checkbox", checked=bool(on), **more)
        return h.label(".tick")[box, h.span[label]]

    def file(self, name: str, label: str, **more: Attribute) -> h.Element:
        """A button that asks for a file."""
        chooser = h.input(".visually-hidden", id=self.id_of(name), name=name, type="file", **more)
        return h.label(".button")[label, chooser]

    def problem(self, name: str, problem: str) -> h.Element:
        """The line under a field that says why it was refused. It is empty while all is well."""
        return h.small(".problem", id=f"{self.id_of(name)}-problem")[problem]

    def _attributes(self, name: str, problem: str) -> dict[str, str]:
        return {
            "id": self.id_of(name),
            "name": name,
            "aria-describedby": f"{self.id_of(name)}-problem",
            "aria-invalid": flag(problem),
        }

    def _labelled(self, name: str, label: str, problem: str, control: h.Node) -> h.Element:
        return h.div(".field", id=f"{self.id_of(name)}-field")[
            h.span[h.label(for_=self.id_of(name))[label]], control, self.problem(name, problem)
        ]


@lru_cache(maxsize=128)  # options are most of a form's markup, and seldom change
def _options(options: tuple[tuple[str, str], ...], chosen: str) -> h.Node:
    return rendered([h.option(value=key, selected=key == chosen)[text] for key, text in options])


def toolbar(*tools: h.Node) -> h.Element:
    """A page's main buttons, in one row that never wraps."""
    return h.div(".buttons.toolbar")[tools]


def progress_bar(label: str, done: float | None = None, **more: Attribute) -> h.Element:
    """A bar for long work. `done` is from 0 to 1, or None while that is unknown."""
    value = None if done is None else f"{done:.3f}"
    return h.progress(".progress-bar", aria_label=label, value=value, **more)
