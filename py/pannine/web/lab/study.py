"""All that the Lab holds for one game: its form, its jobs and their results."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from pannine.rules.game import Game
from pannine.studies.scenario import Scenario
from pannine.web.lab.fields import Field, FieldError, Inputs, describes_table
from pannine.web.lab.form import Form
from pannine.web.lab.long_work import request
from pannine.web.lab.part import Part
from pannine.web.worker.progress import Job


class DatedResult(NamedTuple):
    """A job's result, with inputs that agree with it even if the fields have since changed."""

    value: Any
    inputs: Inputs
    pairs: dict[str, str]  # the keys of a link that gives this very result
    changed: list[str]  # the keys that now differ


class GameStudy:
    """Each game has its own, so that a look at another game loses nothing."""

    def __init__(self, standard: Game, parts: Iterable[Part]) -> None:
        self._fields = tuple(field for part in parts for field in part.fields.items())
        self._work = {name: work for part in parts for name, work in part.jobs.items()}
        self.form = Form(standard, dict(self._fields))
        self.jobs: dict[str, Job] = {}

    @property
    def scenario(self) -> Scenario:
        """The table as it was last well described."""
        return self.form.inputs.scenario

    def problems(self, job: str = "") -> dict[str, str]:
        """What is wrong with the table's fields, or with those that a job needs."""
        bears = self._work[job].depends_on if job else describes_table
        problems = {name: text for name, text in self.form.problems.items() if bears(name)}
        return (self._obstacles(job) if job else {}) | problems

    def _obstacles(self, job: str) -> dict[str, str]:
        try:
            self._work[job].check(self.form.inputs)
        except FieldError as error:
            return {error.names[0]: str(error)}
        return {}

    def basis(self, job: str) -> dict[str, str]:
        """The link keys on which a job's result depends."""
        work = self._work[job]
        pairs = self.form.to_pairs() | work.implied(self)
        return {key: text for key, text in pairs.items() if work.depends_on(key)}

    def shown(self, job: str) -> DatedResult | None:
        """A job's latest result, which may be for earlier fields."""
        if not (result := self.jobs[job].result if job in self.jobs else None):
            return None
        work, now, pairs = self._work[job], self.basis(job), self.form.to_pairs()
        changed = [key for key in {**result.basis, **now} if result.basis.get(key) != now.get(key)]
        inputs = self.form.inputs
        if changed or work.implied(self):
            kept = {key: text for key, text in pairs.items() if not work.depends_on(key)}
            earlier = _form_at(self.form.standard, self._fields, *{**kept, **result.basis}.items())
            inputs, pairs = earlier.inputs, earlier.to_pairs()
        return DatedResult(result.value, inputs, {**pairs, **result.reached}, changed)

    def start(self, job: str) -> Job:
        """A new job in place of the last, from the values in force."""
        self.cancel(job)
        earlier = self.jobs[job].result if job in self.jobs else None
        work, inputs = self._work[job], self.form.inputs
        message = request(work, inputs._replace(words={**inputs.words, **work.implied(self)}))
        self.jobs[job] = Job(message, self.basis(job), earlier)
        return self.jobs[job]

    def cancel(self, job: str) -> None:
        """Stop a job, if there is one."""
        if job in self.jobs:
            self.jobs[job].cancel()

    def running(self, job: str) -> bool:
        """Whether such a job is under way."""
        return job in self.jobs and self.jobs[job].running

    def drop_outdated_jobs(self, *, on_view: bool) -> None:
        """Stop what began unasked, if the fields have moved on or another game is on view."""
        for name, job in self.jobs.items():
            unasked = job.running and self._work[name].unasked
            if unasked and (not on_view or job.basis != self.basis(name)):
                job.cancel("outdated")

    def due(self, names: Iterable[str]) -> str | None:
        """The next of these jobs to start unasked. Each waits for those before it to finish."""
        for name in names:
            job = self.jobs.get(name)
            if self._obstacles(name):
                return None
            if job is None or job.state == "outdated" or job.basis != self.basis(name):
                return name
            if job.state != "done":
                return None
        return None


@lru_cache(maxsize=4)
def _form_at(
    standard: Game, fields: tuple[tuple[str, Field], ...], *pairs: tuple[str, str]
) -> Form:
    form = Form(standard, dict(fields))
    form.enter_pairs(dict(pairs))
    return form
