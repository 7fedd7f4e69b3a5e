"""The Lab's frame: its tabs, and a part with its question and its tools."""

import htpy as h

from pannine.links.setups import write_pairs
from pannine.rules.language import in_english, tr
from pannine.sheets.spreadsheet import sheet_rows, to_csv
from pannine.web.kit.widgets import button, csv_buttons, rendered, segmented
from pannine.web.lab.state import Lab
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import describe, describe_stakes


def frame() -> h.Element:
    """Its regions, empty."""
    return h.div("#lab-frame.lab-frame")[
        h.nav("#lab-tabs", aria_label=tr("Parts of the Lab")),
        h.div("#lab-controls"),
        h.div("#lab-part"),
        h.div("#lab-tools"),
    ]


def tabs(lab: Lab) -> h.Node:
    """A part whose job is running says so."""
    busy = h.span(".lab-busy")[h.span(".visually-hidden")[" ", tr("(working)")]]
    labels: dict[str, h.Node] = {
        key: [name, any(map(lab.study.running, lab.parts[key].jobs)) and busy]
        for key, name in lab.tabs().items()
    }
    return segmented(
        tr("Part"), "lab.part", labels, lab.part.key, h.a(href="#lab=studio")[tr("Studio")]
    )


def part(lab: Lab) -> h.Node:
    """The part on view."""
    markup, problems = rendered(lab.part.view(lab)), lab.study.form.problems
    # A field that is on the part itself has its problem beside it.
    unseen = [text for name, text in problems.items() if f'id="lab-{name}"' not in markup]
    notices = dict.fromkeys([*lab.notices, *unseen])
    return [
        h.div("#lab-notices", role="alert")[(h.p(".problem")[text] for text in notices)],
        h.h2[tr(lab.part.question)],
        h.p(".lab-described")[describe(lab.study.scenario)],
        h.div(".lab-results", id=f"lab-part-{lab.part.key}")[markup],
    ]


def tools(lab: Lab, *, decimal_comma: bool = False) -> h.Node:
    """What can be done with the part on view, and what came of it."""
    link = table_under_study(lab.study.form.inputs)
    return [
        h.p("#lab-message", role="status")[lab.message],
        h.div(".buttons")[
            h.a(".button.primary", href=link)[tr("Play this table")],
            button(tr("Share link"), "lab.share"),
            csv_buttons("lab.export", decimal_comma=decimal_comma),
            button(tr("Print"), "lab.print", "part"),
        ],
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
    """The inputs that the figures are for. Those of a job named as its part may be earlier ones."""
    shown, form = lab.study.shown(lab.part.key), lab.study.form
    inputs, pairs = (shown.inputs, shown.pairs) if shown else (form.inputs, form.to_pairs())
    return [
        [lab.part.question],
        ["Table", describe(inputs.scenario)],
        ["Stakes", lab.part.stakes(inputs) or describe_stakes(inputs.scenario)],
        *([["Seed", inputs.seed]] if shown else []),
        ["Link", site + write_pairs({"lab": lab.part.key, **pairs})],
        ["Units", "Shares and chances are fractions of 1; money is dollars."],
    ]
