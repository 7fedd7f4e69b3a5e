"""All that the Lab holds for one game: its form and its jobs."""

from pannine.odds.lab.evening import Plan
from pannine.odds.lab.scenario import Scenario
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.web.lab import jobs
from pannine.web.lab.fields import default_texts
from pannine.web.lab.form import Form
from pannine.web.lab.progress import Job, Report

# The fields that belong to a job. All the others describe the table.
JOB_FIELDS = {
    "counting": ("shoes", "cut", "seed"),
    "evening": ("bankroll", "evening", "seed"),
    "simulation": ("rounds", "cut", "seed"),
}
_NOT_OF_THE_TABLE = frozenset(name for names in JOB_FIELDS.values() for name in names)


class Desk:
    """Each game has its own, so that a look at the other game loses nothing."""

    def __init__(self, standard: Game) -> None:
        self.form = Form(standard)
        self.jobs: dict[str, Job] = {}
        self.bet = standard.main_bet.key  # whose chart is on view

    @property
    def scenario(self) -> Scenario:
        """The table as it was last well described."""
        return self.form.settings.scenario

    def problems(self, kind: str = "") -> dict[str, str]:
        """What is wrong with the table's fields, and with those of the job `kind`."""
        problems = {n: text for n, text in self.form.problems.items() if _bears_on(n, kind)}
        if kind == "evening":
            try:
                Plan.of(self.scenario, self.form.settings.numbers["bankroll"], 1)
            except InputError as error:
                problems.setdefault("bankroll", str(error))
        return problems

    def reset_table(self) -> None:
        """Put the table's fields back as they first appear."""
        texts = default_texts(self.form.standard)
        self.form.enter({name: text for name, text in texts.items() if _bears_on(name, "")})

    def inputs(self, kind: str) -> dict[str, str]:
        """The link keys on which a job's result depends."""
        return {key: text for key, text in self.form.to_pairs().items() if _bears_on(key, kind)}

    def report(self, kind: str) -> Report | None:
        """A job's latest result, which may be for earlier settings."""
        return self.jobs[kind].report if kind in self.jobs else None

    def start(self, kind: str) -> Job | None:
        """A new job in place of the last, unless a field that it needs is wrong."""
        if self.problems(kind):
            return None
        self.cancel(kind)
        request = jobs.request(kind, self.form.standard.key, self.form.good)
        self.jobs[kind] = Job(request, self.form.settings, self.inputs(kind), self.report(kind))
        return self.jobs[kind]

    def cancel(self, kind: str) -> None:
        """Stop a job, if there is one."""
        if kind in self.jobs:
            self.jobs[kind].cancel()

    def evening_is_due(self) -> bool:
        """An evening is quick, so it follows the settings unasked, one job at a time."""
        job = self.jobs.get("evening")
        return job is None or (not job.running and job.inputs != self.inputs("evening"))


def _bears_on(name: str, kind: str) -> bool:
    return name not in _NOT_OF_THE_TABLE or name in JOB_FIELDS.get(kind, ())
