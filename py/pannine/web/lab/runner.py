"""The strip of a job: its fields, its buttons and how the work is going."""

import re

import htpy as h

from pannine.rules.language import tr, translatable
from pannine.studies.wording import listed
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
    """`verb` names the button that starts the job."""
    job = study.jobs.get(name)
    failed = bool(job and job.state == "failed")
    return h.form(
        ".lab-panel.lab-runner",
        id=f"lab-runner-{name}",
        data_starts=name,
        data_job=job.state if job else "idle",
    )[
        lead,
        h.div(".lab-entries")[entries],
        h.div(".buttons")[
            h.button(".button.primary", id=f"lab-start-{name}")[tr("Restart") if failed else verb],
            button(tr("Cancel"), "lab.cancel", name, disabled=not study.running(name)),
        ],
        progress(job, name),
    ]


def progress(job: Job | None, name: str) -> h.Element:
    """In words, and as a bar while it runs."""
    done = None if job is None or job.progress is None else f"{job.progress:.3f}"
    return h.div(".lab-progress")[
        h.p(role="status", class_={"problem": bool(job and job.state == "failed")})[_status(job)],
        h.progress(aria_label=tr("Work done"), data_of=name, value=done)
        if job and job.running
        else None,
    ]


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
    """`Limits` of `Limits, $`. Chinese has a comma of its own."""
    return re.split("[,\N{FULLWIDTH COMMA}]", label)[0]
