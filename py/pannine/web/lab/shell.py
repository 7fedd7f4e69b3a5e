"""The Lab's frame: its tabs, and a part with its question and its tools."""

from typing import Protocol

import htpy as h

from pannine.sheets.spreadsheet import to_csv
from pannine.table.links import write_pairs
from pannine.web.lab.parts import counting, evening, jackpot, returns, simulation, tracker
from pannine.web.lab.sheets import Sheet, sheet_rows
from pannine.web.lab.state import TABS, Lab
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import button, choices, describe, describe_stakes, rendered


class LabPart(Protocol):
    """What each module of `parts` has."""

    QUESTION: str
    UNASKED: tuple[str, ...]  # the jobs that it starts by itself, in order

    def view(self, lab: Lab) -> h.Node:
        """The answer, the picture and the figures."""

    def sheets(self, lab: Lab) -> list[Sheet]:
        """The figures, for CSV."""


PARTS: dict[str, LabPart] = {
    "returns": returns,
    "jackpot": jackpot,
    "counting": counting,
    "tracker": tracker,
    "evening": evening,
    "simulation": simulation,
}

FRAME = str(
    h.div("#lab-frame.lab-frame", lang="en")[
        h.nav("#lab-tabs", aria_label="Parts of the Lab"),
        h.div("#lab-controls"),
        h.div("#lab-part"),
        h.div("#lab-tools"),
    ]
)


def tabs(lab: Lab) -> h.Node:
    """A part whose job is running says so."""
    busy = h.span(".lab-busy")[h.span(".visually-hidden")[" (working)"]]
    labels: dict[str, h.Node] = {
        key: [name, lab.study.running(key) and busy] for key, name in TABS.items()
    }
    return choices("Part", "part", labels, lab.part, h.a(href="#lab=studio")["Studio"])


def part(lab: Lab) -> h.Node:
    """The part on view."""
    shown, problems = PARTS[lab.part], lab.study.form.problems
    markup = rendered(shown.view(lab))
    # A field that is on the part itself has its problem beside it.
    unseen = [text for name, text in problems.items() if f'id="lab-{name}"' not in markup]
    notices = dict.fromkeys([*lab.notices, *unseen])
    return [
        h.div("#lab-notices", role="alert")[(h.p(".problem")[text] for text in notices)],
        h.h2[shown.QUESTION],
        h.p(".lab-described")[describe(lab.study.form.inputs)],
        h.div(".lab-results", id=f"lab-part-{lab.part}")[markup],
    ]


def tools(lab: Lab) -> h.Node:
    """What can be done with the part on view, and what came of it."""
    return [
        h.p("#lab-message", role="status")[lab.message],
        h.div(".buttons")[
            h.a(".button.primary", href=table_under_study(lab.study.form.inputs))[
                "Play this table"
            ],
            button("Share link", "share"),
            button("Export CSV", "export"),
            button("Print", "print"),
        ],
    ]


def export(lab: Lab, site: str) -> str | None:
    """The part's figures as CSV, under the inputs that they are for; None if it has none yet.

    `site` is the page's address without its fragment.
    """
    sheets = PARTS[lab.part].sheets(lab)
    if not sheets:
        return None
    shown, form = lab.study.shown(lab.part), lab.study.form
    inputs, pairs = (shown.inputs, shown.pairs) if shown else (form.inputs, form.to_pairs())
    rows = [
        [PARTS[lab.part].QUESTION],
        ["Table", describe(inputs)],
        ["Stakes", describe_stakes(inputs.scenario)],
        *([["Seed", inputs.words["seed"]]] if shown else []),
        ["Link", site + write_pairs({"lab": lab.part, **pairs})],
        ["Units", "Shares and chances are fractions of 1; money is dollars."],
    ]
    return to_csv(rows + [row for sheet in sheets for row in ([], *sheet_rows(sheet))])
