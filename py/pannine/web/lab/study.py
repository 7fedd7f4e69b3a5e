"""All that the Lab holds for one game: its form, its jobs and their results."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pannine.rules.game import Game
from pannine.studies.scenario import Scenario
from pannine.web.lab.fields import FieldError, Inputs, LabField, LabFields, describes_table
from pannine.web.lab.form import Form
from pannine.web.lab.long_work import request
from pannine.web.worker.jobs import JobSteps
from pannine.web.worker.progress import Job


class JobSpec(NamedTuple):
    """Long work that a part can give to the worker, and the fields on which it depends."""

    steps: Callable[[Inputs], JobSteps]  # a module-level function
    fields: tuple[str, ...]  # beyond those that describe the table
    ignores: tuple[str, ...] = ()  # the table's fields that make no difference to it
    unasked: bool = False  # it is quick, so it follows the fields without a press
    # Raises a `FieldError` for what stops the job although every field makes sense by itself.
    check: Callable[[Inputs], object] = lambda _inputs: None
    # The values to use for fields that were left empty, such as the bet to count.
    implied: Callable[["GameStudy"], dict[str, str]] = lambda _study: {}
    # Given a partial result, the fields that would make a whole job end just there.
    reached: Callable[[Any], dict[str, str]] = lambda _result: {}

    def depends_on(self, name: str) -> bool:
        """Whether a change to this field, or to this key of a link, outdates the job's result."""
        if describes_table(name):
            return name.partition(".")[0] not in self.ignores
        return name in self.fields


class DatedResult(NamedTuple):
    """A job's result, with inputs that agree with it even if the fields have since changed."""

    value: Any
    inputs: Inputs
    pairs: dict[str, str]  # the keys of a link that gives this very result
    changed: list[str]  # the keys that now differ


class GameStudy:
    """One game's form and jobs. Each game has its own, so a look at another loses nothing."""

    def __init__(self, standard: Game, fields: LabFields, specs: Mapping[str, JobSpec]) -> None:
        self._fields = tuple(fields.items())
        self._specs = specs
        self.form = Form(standard, fields)
        self.jobs: dict[str, Job] = {}

    @property
    def scenario(self) -> Scenario:
        """The table under study, from the last entries that were accepted."""
        return self.form.inputs.scenario

    def problems(self, job: str = "") -> dict[str, str]:
        """What is wrong with the table's fields, or with those that a job needs."""
        bears = self._specs[job].depends_on if job else describes_table
        problems = {name: text for name, text in self.form.problems.items() if bears(name)}
        return (self._obstacles(job) if job else {}) | problems

    def _obstacles(self, job: str) -> dict[str, str]:
        try:
            self._specs[job].check(self.form.inputs)
        except FieldError as error:
            return {error.names[0]: str(error)}
        return {}

    def basis(self, job: str) -> dict[str, str]:
        """The link keys on which a job's result depends."""
        spec = self._specs[job]
        pairs = self.form.to_pairs() | spec.implied(self)
        return {key: text for key, text in pairs.items() if spec.depends_on(key)}

    def shown(self, job: str) -> DatedResult | None:
        """A job's latest result, which may be for earlier fields."""
        if not (result := self.jobs[job].result if job in self.jobs else None):
            return None
        spec, now, pairs = self._specs[job], self.basis(job), self.form.to_pairs()
        changed = [key for key in {**result.basis, **now} if result.basis.get(key) != now.get(key)]
        inputs = self.form.inputs
        if changed or spec.implied(self):
            kept = {key: text for key, text in pairs.items() if not spec.depends_on(key)}
            earlier = _form_at(self.form.standard, self._fields, *{**kept, **result.basis}.items())
            inputs, pairs = earlier.inputs, earlier.to_pairs()
        reached = spec.reached(result.value) if result.partial else {}
        return DatedResult(result.value, inputs, pairs | reached, changed)

    def start(self, job: str) -> Job:
        """Make a job from the values in force, in place of the last one of its name."""
        self.cancel(job)
        earlier = self.jobs[job].result if job in self.jobs else None
        spec, inputs = self._specs[job], self.form.inputs
        message = request(spec.steps, inputs._replace(words={**inputs.words, **spec.implied(self)}))
        self.jobs[job] = Job(job, message, self.basis(job), earlier)
        return self.jobs[job]

    def cancel(self, job: str) -> None:
        """Stop a job, if there is one."""
        if job in self.jobs:
            self.jobs[job].cancel()

    def running(self, job: str) -> bool:
        """Whether the job with this name is under way."""
        return job in self.jobs and self.jobs[job].running

    def drop_outdated_jobs(self, *, on_view: bool) -> None:
        """Stop jobs that began by themselves, if their fields or the game on view have changed."""
        for name, job in self.jobs.items():
            unasked = job.running and self._specs[name].unasked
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
    standard: Game, fields: tuple[tuple[str, LabField], ...], *pairs: tuple[str, str]
) -> Form:
    form = Form(standard, dict(fields))
    form.enter_pairs(dict(pairs))
    return form
