"""The strip of a part that runs long: its fields, its buttons and how the work is going."""

import htpy as h

from pannine.table.invitation import MAX_SEED
from pannine.web.lab.desk import JOB_FIELDS, Desk
from pannine.web.lab.progress import Job
from pannine.web.lab.widgets import button, control_attributes, describe, entry, number_entry

_UNITS = {"cut": "cards left"}


def runner(desk: Desk, kind: str, verb: str) -> h.Element:
    """`verb` is the name of the button that starts the job."""
    job, problems = desk.jobs.get(kind), desk.problems(kind)
    running, failed = bool(job and job.running), bool(job and job.state == "failed")
    seed = h.input(control_attributes("seed", problems.get("seed")), value=desk.form.typed["seed"])
    return h.form("#lab-runner.lab-panel.lab-runner", data_job=job.state if job else "idle")[
        h.div(".lab-entries")[
            (
                entry(name, "Seed", f"Text, up to {MAX_SEED} characters", problems.get(name), seed)
                if name == "seed"
                else number_entry(desk, name, problems, _UNITS.get(name, ""))
                for name in JOB_FIELDS[kind]
            )
        ],
        h.div(".buttons")[
            h.button("#lab-start.button.primary")["Restart" if failed else verb],
            button("Cancel", "cancel", off=not running),
        ],
        h.div(".lab-progress")[
            h.p(role="status", class_={"problem": failed})[_status(desk, kind, job)],
            _progress(job) if job and running else None,
        ],
    ]


def _progress(job: Job) -> h.Element:
    done = None if job.progress is None else f"{job.progress:.3f}"
    return h.progress(aria_label="Work done", value=done)


def _status(desk: Desk, kind: str, job: Job | None) -> str:
    if job is None:
        return ""
    if job.state == "failed":
        return f"The worker stopped. {job.failure}"
    if job.report and job.report.inputs != desk.inputs(kind):
        doing = "Working. " if job.running else ""
        table = describe(job.report.settings.scenario)
        return f"{doing}The results shown are for earlier settings ({table})."
    if job.running:
        return "Working. You can play at the table meanwhile."
    if job.state == "cancelled":
        return "Cancelled. What was found so far is kept." if job.report else "Cancelled."
    return "Done."
