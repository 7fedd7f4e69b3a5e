"""What a part of the Lab declares: its tab, its fields, its jobs, its actions and its views."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from pannine.rules.game import Game
from pannine.sheets.sheet import Sheet
from pannine.web.lab.fields import Field, Inputs, describes_table
from pannine.web.worker.jobs import JobStep

if TYPE_CHECKING:
    from pannine.web.lab.state import Lab
    from pannine.web.lab.study import GameStudy


class Work(NamedTuple):
    """A job for the worker."""

    steps: Callable[[Inputs], Iterator[JobStep]]  # a module-level generator
    fields: tuple[str, ...]  # that it depends on, beyond those that describe the table
    ignores: tuple[str, ...] = ()  # of those that do
    unasked: bool = False  # it is quick, so it follows the fields without a press
    # Raises a `FieldError` for what stops the job although every field makes sense by itself.
    check: Callable[[Inputs], object] = lambda _inputs: None
    implied: Callable[["GameStudy"], dict[str, str]] = lambda _study: {}  # words left open

    def depends_on(self, name: str) -> bool:
        """Of a field, or a link's key."""
        if describes_table(name):
            return name.partition(".")[0] not in self.ignores
        return name in self.fields


class Part(NamedTuple):
    """A module of `parts` has one, as `PART`. Its `tab` and `question` are phrases."""

    key: str  # as in `#lab=key`
    tab: str
    question: str
    view: Callable[["Lab"], h.Node]
    sheets: Callable[["Lab"], list[Sheet]]  # for CSV
    fields: Mapping[str, Field] = {}  # by their keys in a link
    jobs: Mapping[str, Work] = {}
    actions: Mapping[str, Callable[["Lab", str], object]] = {}  # `lab.ACTION`, with its value
    # The jobs that it starts by itself, in order. They may be another part's.
    starts: Callable[["Lab"], tuple[str, ...]] = lambda _lab: ()
    before_start: Callable[["Lab", str], object] = lambda _lab, _job: None  # by a press
    stakes: Callable[[Inputs], str] = lambda _inputs: ""  # for CSV, if not those of the panel
    suits: Callable[[Game], bool] = lambda _game: True  # whether a game has this tab
