"""The strip of a job: its fields, its buttons and how the work is going."""

from collections.abc import Mapping

import htpy as h

from pannine.studies.wording import listed
from pannine.web.lab.study import DatedResult, GameStudy
from pannine.web.lab.widgets import button, describe, entry
from pannine.web.worker.progress import Job


def runner(
    study: GameStudy, kind: str, verb: str, fields: Mapping[str, str], *lead: h.Node
) -> h.Element:
    """`verb` names the button that starts the job. `fields` has each one's hint, if any."""
    job, problems = study.jobs.get(kind), study.problems(kind)
    failed = bool(job and job.state == "failed")
    return h.form(
        ".lab-panel.lab-runner",
        id=f"lab-runner-{kind}",
        data_kind=kind,
        data_job=job.state if job else "idle",
    )[
        lead,
        h.div(".lab-entries")[
            (entry(study.form, name, problems, hint) for name, hint in fields.items())
        ],
        h.div(".buttons")[
            h.button(".button.primary", id=f"lab-start-{kind}")["Restart" if failed else verb],
            button("Cancel", "cancel", kind, off=not study.running(kind)),
        ],
        progress(job, kind),
    ]


def progress(job: Job | None, kind: str) -> h.Element:
    """In words, and as a bar while it runs."""
    done = None if job is None or job.progress is None else f"{job.progress:.3f}"
    return h.div(".lab-progress")[
        h.p(role="status", class_={"problem": bool(job and job.state == "failed")})[_status(job)],
        h.progress(aria_label="Work done", data_of=kind, value=done)
        if job and job.running
        else None,
    ]


def _status(job: Job | None) -> str:
    if job is None or job.state == "outdated":
        return ""
    if job.state == "failed":
        return f"The worker stopped. {job.failure}"
    if job.running:
        return "Working. You can play at the table meanwhile."
    if job.state == "cancelled":
        kept = job.result and job.result.basis is job.basis
        return "Cancelled. What was found so far is kept." if kept else "Cancelled."
    return "Done."


def dated(shown: DatedResult | None, *content: h.Node, explain: bool = True) -> h.Node:
    """Results, plainly marked if the fields have changed since they were worked out."""
    if not (shown and shown.changed):
        return h.div(".lab-current")[content]
    changes = listed(sorted({_CHANGES.get(key, key.partition(".")[0]) for key in shown.changed}))
    return h.div(".lab-stale")[
        h.p(".lab-stale-mark", data_testid="lab-stale" if explain else None)[
            h.b["Out of date."],
            explain
            and f" These results are for earlier settings ({describe(shown.inputs)}). "
            f"Changed since: {changes}.",
        ],
        content,
    ]


_CHANGES = {"seen": "cards removed", "evening": "rounds", "file": "game"}
