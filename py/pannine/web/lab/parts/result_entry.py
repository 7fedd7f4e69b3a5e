"""Results that are typed, pasted or opened from a file, and how they were read."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import htpy as h

from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Winner
from pannine.rules.language import tr, translatable, trn
from pannine.studies.readings import Layout, Reading, Readings, readings_of
from pannine.studies.recorded import spell_results
from pannine.web.lab.choosing import account, choice, chooser, left_out
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import FIELDS, list_entry, sentences

_SAMPLE = 12  # results shown of each choice
_PLACES = {
    Layout.LIST: translatable("A plain list"),
    Layout.COLUMN: translatable("Column {number}"),
    Layout.ROW: translatable("Line {number}"),
    Layout.COLUMN_PER_SIDE: translatable("A column for each side"),
    Layout.GRID_BY_ROWS: translatable("The whole grid, row by row"),
    Layout.GRID_BY_COLUMNS: translatable("The whole grid, column by column"),
    Layout.BIG_ROAD: translatable("The whole grid, as a big road"),
}


def view(lab: LabState, names: Mapping[Winner, str]) -> h.Node:
    """The box and the file's button, and then a question or an account of what was read."""
    label, table = tr("The results so far: type or paste them here"), waiting_table(lab)
    reading = lab.shoe.reading
    return [
        h.div(".lab-pasting")[
            list_entry(lab.study.form, "results", label, "BBPTP"),
            FIELDS.file("file", tr("Open a file"), accept=".csv,.tsv,.txt,.json,text/*"),
        ],
        table and _question(table),
        account(_read(reading, names), "lab.take-back") if reading else None,
    ]


def waiting_table(lab: LabState) -> Readings | None:
    """The table of a file or of the box, while the person has yet to say how it is to be read."""
    form = lab.study.form
    if form.typed["results"] != form.in_force["results"]:
        with suppress(InputError):
            return readings_of(form.typed["results"])
    return lab.shoe.waiting


def _question(table: Readings) -> h.Element:
    def label(reading: Reading) -> h.Node:
        sample, amount = spell_results(reading.results[:_SAMPLE]), len(reading.results)
        more = "…" if amount > _SAMPLE else ""
        return choice(_place(reading), trn("{n} result", "{n} results", amount), sample + more)

    question = tr(
        "Which part holds each round’s winner? A list of the sides that you bet on does not."
    )
    choices = {str(number): label(reading) for number, reading in enumerate(table.choices)}
    return chooser(question, table.rows, "lab.choose-reading", choices)


def _place(reading: Reading) -> str:
    place = tr(_PLACES[reading.layout], number=reading.place)
    return f"{place}, {quote(reading.heading)}" if reading.heading else place


def _read(reading: Reading, names: Mapping[Winner, str]) -> str:
    totals = Counter(result.winner for result in reading.results)
    pairs = sum(len(result.pairs) for result in reading.results)
    counts = [f"{names[winner]} {totals[winner]:,}" for winner in names]
    counts += [trn("{n} pair", "{n} pairs", pairs)] if pairs else []
    read = trn(
        "{place}: {n} result was read ({counts}).",
        "{place}: {n} results were read ({counts}).",
        len(reading.results),
        place=_place(reading),
        counts=", ".join(counts),
    )
    rest = left_out([*(row.text for row in reading.rows_left_out), *reading.cells_left_out])
    return sentences(read, rest or tr("Nothing was left out."))


def choose_reading(lab: LabState, number: str) -> None:
    """Read the waiting table in the way that was pressed."""
    if table := waiting_table(lab):
        lab.shoe.take_reading(table.choices[int(number)])


def open_results(lab: LabState, text: str) -> None:
    """Take the text of a file, or of a long paste, as another shoe. A refusal changes nothing."""
    form, shoe = lab.study.form, lab.shoe
    form.enter({"results": form.in_force["results"]})
    shoe.reading = shoe.waiting = None
    try:
        found = readings_of(text)
    except InputError as refusal:
        form.problems["results"] = str(refusal)
        return
    if found.certain is None:
        shoe.waiting = found
    elif found.certain.results:
        shoe.take_reading(found.certain)
    else:
        form.problems["results"] = tr("That file holds no results.")
