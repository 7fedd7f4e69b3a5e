"""The Lab's frame: its tabs, and a part with its question and its tools."""

from typing import Protocol

import htpy as h

from pannine.table.links import write_pairs
from pannine.table.spreadsheet import to_csv
from pannine.web.lab.desk import Desk
from pannine.web.lab.parts import counting, evening, jackpot, returns, simulation
from pannine.web.lab.sheets import Sheet, sheet_rows
from pannine.web.lab.state import TABS, Lab
from pannine.web.lab.widgets import button, choices, describe, describe_stakes


class Part(Protocol):
    """What each module of `parts` has."""

    QUESTION: str

    def view(self, desk: Desk) -> h.Node:
        """The answer, the picture and the figures."""

    def sheets(self, desk: Desk) -> list[Sheet]:
        """The figures, for CSV."""


_PARTS: dict[str, Part] = {
    "returns": returns,
    "jackpot": jackpot,
    "counting": counting,
    "evening": evening,
    "simulation": simulation,
}

FRAME = str(
    h.div(".lab-frame")[
        h.nav("#lab-tabs", aria_label="Parts of the Lab"),
        h.div("#lab-controls"),
        h.div("#lab-part"),
        h.div("#lab-tools.buttons"),
    ]
)


def tabs(lab: Lab) -> h.Node:
    """A part whose job is running says so."""
    busy = h.span(".lab-busy")[h.span(".visually-hidden")[" (working)"]]
    running = {kind for kind, job in lab.desk.jobs.items() if job.running}
    labels: dict[str, h.Node] = {key: [name, key in running and busy] for key, name in TABS.items()}
    return choices("Part", "part", labels, lab.part)


def part(lab: Lab) -> h.Node:
    """The part on view."""
    desk, shown = lab.desk, _PARTS[lab.part]
    problems = dict.fromkeys(desk.problems().values())
    notices = [*lab.notices, *(f"{text} The last good value is in use." for text in problems)]
    return [
        h.div("#lab-notices", role="alert")[(h.p(".problem")[text] for text in notices)],
        h.h2[shown.QUESTION],
        h.p(".lab-described")[describe(desk.scenario)],
        h.div(".lab-results", id=f"lab-part-{lab.part}")[shown.view(desk)],
    ]


def tools(lab: Lab) -> h.Node:
    """What can be done with the part on view."""
    return [
        h.a(".button.primary", href=lab.table_link)["Play this table"],
        button("Share link", "share"),
        button("Export CSV", "export"),
        button("Print", "print"),
    ]


def export(lab: Lab) -> str | None:
    """The part's figures as CSV, under the settings that they are for; None if it has none yet."""
    desk, shown = lab.desk, _PARTS[lab.part]
    sheets = shown.sheets(desk)
    if not sheets:
        return None
    report = desk.report(lab.part)
    scenario, _, seed, _ = report.settings if report else desk.form.settings
    link = write_pairs({"lab": lab.part, **report.inputs}) if report else lab.link
    rows = [
        [shown.QUESTION],
        ["Table", describe(scenario)],
        ["Stakes", describe_stakes(scenario)],
        *([["Seed", seed]] if report else []),
        ["Link", link],
        ["Units", "Shares and chances are fractions of 1; money is dollars."],
    ]
    return to_csv(rows + [row for sheet in sheets for row in ([], *sheet_rows(sheet))])
