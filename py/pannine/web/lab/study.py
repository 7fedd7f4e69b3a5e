"""All that the Lab holds for one game: its form, its jobs and their results."""

from functools import lru_cache
from typing import Any, NamedTuple

from pannine.odds.card_count import Count, spell_tags
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.studies.counts.finder import Findings
from pannine.studies.counts.ratings import count_of
from pannine.studies.counts.subject import most_promising_bet, require_countable
from pannine.studies.evening import require_playable
from pannine.studies.scenario import Scenario
from pannine.web.lab.fields import Inputs, default_texts
from pannine.web.lab.form import Form
from pannine.web.lab.long_work import WORK, bears_on, describes_table, request
from pannine.web.worker.progress import Job


class DatedResult(NamedTuple):
    """A job's result, with inputs that agree with it even if the fields have since changed."""

    value: Any
    inputs: Inputs
    pairs: dict[str, str]  # the keys of a link that gives this very result
    changed: list[str]  # the keys that now differ


class GameStudy:
    """Each game has its own, so that a look at another game loses nothing."""

    def __init__(self, standard: Game) -> None:
        self.form = Form(standard)
        self.jobs: dict[str, Job] = {}

    @property
    def scenario(self) -> Scenario:
        """The table as it was last well described."""
        return self.form.inputs.scenario

    @property
    def counted_bet(self) -> str:
        """The key of the bet that was chosen, or else of the likeliest to be worth counting."""
        return self.form.inputs.words["bet"] or most_promising_bet(self.form.standard)

    def count_in_view(self) -> Count | None:
        """The count that Counting shows for the present fields, once it is known."""
        search, shown = self.form.inputs.search, self.shown("counting")
        if self.scenario.game.bet[self.counted_bet].card_side:
            return None
        if search.tags and search.trigger is not None:
            return Count(search.tags, search.trigger)
        if shown and not shown.changed and shown.value["counts"]:
            return count_of(shown.value["counts"][place_in_view(shown.value, shown.inputs)])
        return None

    def problems(self, kind: str = "") -> dict[str, str]:
        """What is wrong with the table's fields, or with those that a kind of job needs."""
        problems = self.form.problems.items()
        if not kind:
            return {name: text for name, text in problems if describes_table(name)}
        return self._obstacles(kind) | {n: text for n, text in problems if bears_on(n, kind)}

    def _obstacles(self, kind: str) -> dict[str, str]:
        """What stops a job although every field makes sense by itself."""
        try:
            if kind == "evening":
                require_playable(self.scenario, self.form.inputs.numbers["bankroll"])
            elif kind != "simulation":
                require_countable(self.scenario)
        except InputError as error:
            return {"bankroll" if kind == "evening" else "samples": str(error)}
        return {}

    def reset_table(self) -> None:
        """Put the table's fields back as they first appear."""
        texts = default_texts(self.form.standard)
        self.form.enter({name: text for name, text in texts.items() if describes_table(name)})

    def _implied(self, kind: str) -> dict[str, str]:
        """What a job is told that the fields leave open."""
        implied = {"bet": self.counted_bet} if "bet" in WORK[kind].fields else {}
        if kind == "dealing" and (count := self.count_in_view()):
            implied |= {"tags": spell_tags(count.tags), "trigger": str(count.trigger)}
        return implied

    def basis(self, kind: str) -> dict[str, str]:
        """The link keys on which a job's result depends."""
        pairs = self.form.to_pairs() | self._implied(kind)
        return {key: text for key, text in pairs.items() if bears_on(key, kind)}

    def shown(self, kind: str) -> DatedResult | None:
        """A job's latest result, which may be for earlier fields."""
        if not (result := self.jobs[kind].result if kind in self.jobs else None):
            return None
        now, pairs = self.basis(kind), self.form.to_pairs()
        changed = [key for key in {**result.basis, **now} if result.basis.get(key) != now.get(key)]
        inputs = self.form.inputs
        if changed or self._implied(kind):
            kept = {key: text for key, text in pairs.items() if not bears_on(key, kind)}
            earlier = _form_at(self.form.standard, tuple({**kept, **result.basis}.items()))
            inputs, pairs = earlier.inputs, earlier.to_pairs()
        return DatedResult(result.value, inputs, {**pairs, **result.reached}, changed)

    def start(self, kind: str) -> Job:
        """A new job in place of the last, from the values in force."""
        self.cancel(kind)
        earlier = self.jobs[kind].result if kind in self.jobs else None
        message = request(kind, self.form.standard, self.form.in_force | self._implied(kind))
        self.jobs[kind] = Job(message, self.basis(kind), earlier)
        return self.jobs[kind]

    def cancel(self, kind: str) -> None:
        """Stop a job, if there is one."""
        if kind in self.jobs:
            self.jobs[kind].cancel()

    def running(self, kind: str) -> bool:
        """Whether such a job is under way."""
        return kind in self.jobs and self.jobs[kind].running

    def drop_outdated_jobs(self, *, on_view: bool) -> None:
        """Stop what began unasked, if the fields have moved on or another game is on view."""
        for kind, job in self.jobs.items():
            if (
                job.running
                and WORK[kind].unasked
                and (not on_view or job.basis != self.basis(kind))
            ):
                job.cancel("outdated")

    def due(self, kinds: tuple[str, ...]) -> str | None:
        """The next of these jobs to start unasked. Each waits for those before it to finish."""
        for kind in kinds:
            job = self.jobs.get(kind)
            if self._obstacles(kind):
                return None
            if job is None or job.state == "outdated" or job.basis != self.basis(kind):
                return kind
            if job.state != "done":
                return None
        return None


def place_in_view(findings: Findings, inputs: Inputs) -> int:
    """Among the counts found: that of the level asked for, or else the one to learn."""
    levels, level = findings["levels"], inputs.numbers["level"]
    return levels.index(level) if level in levels else findings["chosen"]


@lru_cache(maxsize=4)
def _form_at(standard: Game, pairs: tuple[tuple[str, str], ...]) -> Form:
    form = Form(standard)
    form.enter_pairs(dict(pairs))
    return form
