"""What a part of the Lab declares: its tab, its fields, its jobs, its actions and its views."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

import htpy as h

from pannine.rules.game import Game
from pannine.rules.language import translatable
from pannine.sheets.sheet import Sheet
from pannine.web.lab.fields import Inputs, LabField
from pannine.web.lab.form import Form
from pannine.web.lab.state import LabState
from pannine.web.lab.study import JobSpec


class Tab(StrEnum):
    """The Lab's tabs, by their names. Each holds one part or two."""

    ODDS = translatable("Odds")
    EVENING = translatable("My evening")
    COUNTING = translatable("Counting")
    SCORECARD = translatable("Scorecard")


class LabPart(NamedTuple):
    """One page of the Lab, which a module of `parts` declares as `PART`.

    `name` and `question` are marked with `translatable`, and translated where they are shown.
    """

    key: str  # as in `#lab=key`
    tab: Tab | None  # None for a part that is reached from the list of games
    name: str  # beside the tab's other part
    question: str
    view: Callable[[LabState], h.Node]
    sheets: Callable[[LabState], list[Sheet]]  # for CSV
    fields: Mapping[str, LabField] = {}  # by their keys in a link
    jobs: Mapping[str, JobSpec] = {}
    actions: Mapping[str, Callable[[LabState, str], object]] = {}  # `lab.ACTION`, with its value
    # The jobs that it starts by itself, in order. They may be another part's.
    starts: Callable[[LabState], tuple[str, ...]] = lambda _lab: ()
    before_start: Callable[[LabState, str], object] = lambda _lab, _job: None  # by a press
    stakes: Callable[[Inputs], str] = lambda _inputs: ""  # for CSV, if not those of the setup
    # The names of the setup's fields that its view has, and that the setup then leaves out.
    setup_fields: Callable[[Form], Collection[str]] = lambda _form: ()
    # Keys that its links always have, and what it does once a link's keys have been entered.
    link_keys: Callable[[Inputs], dict[str, str]] = lambda _inputs: {}
    after_link: Callable[[LabState, Mapping[str, str]], object] = lambda _lab, _keys: None
    suits: Callable[[Game], bool] = lambda _game: True  # whether a game has this part
