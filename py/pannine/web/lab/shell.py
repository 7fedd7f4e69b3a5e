"""The Lab's frame: its tabs, the part on view under its question, and its tools."""

import htpy as h

from pannine.links.setups import write_pairs
from pannine.rules.language import in_english, tr
from pannine.sheets.spreadsheet import sheet_rows, to_csv
from pannine.studies.wording import describe_stakes
from pannine.web.kit.forms import toolbar
from pannine.web.kit.widgets import button, csv_buttons, rendered, segmented
from pannine.web.lab.form import without_roster
from pannine.web.lab.navigation import SETUP, Lab
from pannine.web.lab.part import Tab
from pannine.web.lab.parts import scorecard
from pannine.web.lab.shoes import SCORECARD
from pannine.web.lab.state import OWN_GAME
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import FIELDS, describe, table_button


def frame() -> h.Element:
    """The Lab's regions, empty. The roads are one of their own, so that a press only adds marks."""
    return h.div("#lab-frame.lab-frame")[
        h.nav("#lab-tabs", aria_label=tr("Parts of the Lab")),
        h.div("#lab-controls"),
        h.div("#lab-page")[
            h.div("#lab-heading"),
            h.div(".lab-scorecard")[h.div("#lab-roads"), h.div("#lab-pad")],
            h.div("#lab-part"),
        ],
        h.div("#lab-tools"),
    ]


def results(lab: Lab) -> dict[str, h.Node]:
    """The regions that a job's progress can change, by their ids."""
    markup, problems = rendered(lab.part.view(lab)), lab.study.form.problems
    # A field that is on view has its problem beside it.
    unseen = [
        text
        for name, text in problems.items()
        if f'id="{FIELDS.id_of(name)}"' not in markup and SETUP not in lab.unfolded
    ]
    return {
        "lab-tabs": _tabs(lab),
        "lab-heading": _heading(lab, [*lab.notices, *unseen]),
        "lab-pad": scorecard.pad(lab) if lab.part.key == SCORECARD else None,
        "lab-part": h.div(".lab-results", id=f"lab-part-{lab.part.key}")[markup],
    }


def tools(lab: Lab, *, decimal_comma: bool = False) -> h.Node:
    """What can be done with the part on view, and what came of it."""
    buttons = toolbar(
        table_button(tr("Play this table"), table_under_study(lab.study.form.inputs)),
        button(tr("Share link"), "lab.share"),
        csv_buttons("lab.export", decimal_comma=decimal_comma),
        button(tr("Print"), "lab.print", "part"),
    )
    message = h.p("#lab-message", role="status")[lab.message]
    return [message, buttons]


def _tabs(lab: Lab) -> h.Element:
    """Each tab opens its first part, or one whose job is running. A design has a way back."""
    labels: dict[str, h.Node] = {}
    for tab in Tab:
        parts = [part for part in lab.parts.values() if part.tab is tab]
        busy = [part for part in parts if any(map(lab.study.running, part.jobs))]
        opens = lab.part if lab.part.tab is tab else (busy or parts)[0]
        working = h.span(".lab-busy")[h.span(".visually-hidden")[" ", tr("(working)")]]
        labels[opens.key] = [tr(tab), working if busy else None]
    designed = lab.choice == OWN_GAME and not lab.study.form.standard.built_in
    studio = h.a(href="#lab=studio")[tr("Studio")] if designed else None
    return segmented(tr("Part"), "lab.part", labels, lab.part.key, studio)


def _heading(lab: Lab, notices: list[str]) -> h.Node:
    names = {part.key: tr(part.name) for part in lab.neighbours()}
    problems = (h.p(".problem")[text] for text in dict.fromkeys(notices))
    return [
        h.div("#lab-notices", role="alert")[problems],
        len(names) > 1 and segmented(tr("Question"), "lab.part", names, lab.part.key),
        h.h2[tr(lab.part.question)],
        h.p(".lab-described")[describe(lab.study.scenario)],
    ]


def export(lab: Lab, site: str, *, decimal_comma: bool = False) -> str | None:
    """The part's figures as CSV; None if it has none yet. `site` is the address with no fragment.

    It is in English whatever the page's language, so that programs find the same columns.
    """
    with in_english():
        sheets = lab.part.sheets(lab)
        if not sheets:
            return None
        # A lone sheet with no caption is tidy data, which nothing may stand above.
        if not sheets[0].caption:
            return to_csv(sheet_rows(sheets[0]), decimal_comma=decimal_comma)
        rows = _preface(lab, site)
        rows += [row for sheet in sheets for row in ([], [sheet.caption], *sheet_rows(sheet))]
    return to_csv(rows, decimal_comma=decimal_comma)


def _preface(lab: Lab, site: str) -> list[list[str]]:
    """The rows that say what the figures are for, which may be earlier settings than the page's."""
    shown, form = lab.study.shown(lab.part.key), lab.study.form
    inputs, pairs = (shown.inputs, shown.pairs) if shown else (form.inputs, form.to_pairs())
    scenario, pairs = inputs.scenario, pairs | lab.part.link_keys(inputs)
    return [
        [lab.part.question],
        ["Table", describe(scenario)],
        ["Stakes", lab.part.stakes(inputs) or describe_stakes(scenario.game, scenario.stakes)],
        *([["Seed", inputs.seed]] if shown else []),
        ["Link", site + write_pairs({"lab": lab.part.key, **without_roster(pairs)})],
        ["Units", "Shares and chances are fractions of 1; money is dollars."],
    ]
