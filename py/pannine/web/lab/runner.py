"""A job's panel, with its fields, its button and its progress, and results that are out of date."""

import re

import htpy as h

from pannine.rules.language import tr, translatable
from pannine.studies.wording import listed
from pannine.web.kit.forms import progress_bar
from pannine.web.kit.widgets import button
from pannine.web.lab.study import DatedResult, GameStudy
from pannine.web.lab.widgets import describe
from pannine.web.worker.progress import Job

# What to call a link's key that no one field stands for.
_CHANGES = {
    "pays": translatable("Pays"),
    "stake": translatable("Stakes"),
    "file": translatable("Game"),
    "bets": translatable("Game"),
}


def runner(study: GameStudy, name: str, verb: str, entries: h.Node, *lead: h.Node) -> h.Element:
    """A job's fields, with one button that starts it and then cancels it.

    A job that follows its fields by itself needs no `verb`, and has a button only while it runs
    or once it has been stopped.
    """
    job, button_id = study.jobs.get(name), f"lab-start-{name}"
    action: h.Node = None
    if job and job.running:
        action = button(tr("Cancel"), "lab.cancel", name, id=button_id)
    elif job and (job.state == "failed" or (job.state == "cancelled" and not verb)):
        action = h.button(".button.primary", id=button_id)[tr("Restart")]
    elif verb:
        action = h.button(".button.primary", id=button_id)[verb]
    return h.form(
        ".lab-panel.lab-runner",
        id=f"lab-runner-{name}",
        data_starts=name,
        data_job=job.state if job else "idle",
    )[lead, h.div(".lab-entries")[entries, action], progress(job)]


def progress(job: Job | None) -> h.Element:
    """How a job is going: a bar while it runs, and words if it was stopped."""
    stopped = bool(job and job.state in {"failed", "cancelled"})
    look = {"problem": bool(job and job.state == "failed"), "visually-hidden": not stopped}
    bar = None
    if job and job.running:
        bar = progress_bar(tr("Work done"), job.progress, data_of=job.name)
    return h.div(".lab-progress")[h.p(role="status", class_=look)[_status(job)], bar]


def _status(job: Job | None) -> str:
    if job is None or job.state == "outdated":
        return ""
    if job.state == "failed":
        return tr("The worker stopped. {cause}", cause=job.failure)
    if job.running:
        return tr("Working. You can play at the table meanwhile.")
    if job.state == "cancelled":
        kept = job.result and job.result.basis is job.basis
        return tr("Cancelled. What was found so far is kept.") if kept else tr("Cancelled.")
    return tr("Done.")


def dated(
    study: GameStudy, shown: DatedResult | None, *content: h.Node, explain: bool = True
) -> h.Node:
    """Results, plainly marked if the fields have changed since they were worked out."""
    if not (shown and shown.changed):
        return h.div(".lab-current")[content]
    labels = {name: field.label for name, field in study.form.fields.items()} | _CHANGES
    changes = {_without_unit(tr(labels[key.partition(".")[0]])).lower() for key in shown.changed}
    why = tr(
        "These results are for earlier settings ({table}). Changed since: {changes}.",
        table=describe(shown.inputs.scenario),
        changes=listed(sorted(changes)),
    )
    return h.div(".lab-stale")[
        h.p(".lab-stale-mark", data_testid="lab-stale" if explain else None)[
            h.b[tr("Out of date.")], explain and f" {why}"
        ],
        content,
    ]


def _without_unit(label: str) -> str:
    """A label without the unit that follows its comma, which in Chinese is a full-width one."""
    return re.split("[,\N{FULLWIDTH COMMA}]", label)[0]
