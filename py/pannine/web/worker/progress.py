"""The page's side of a job: how far it has come, and the last result that it gave."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pannine.rules.language import tr

# A worker that the browser shuts down sends no error, so a long silence counts as one.
LONGEST_SILENCE = 45  # seconds


class JobResult(NamedTuple):
    """A result, whole or partial, with what it was worked out from."""

    value: Any
    basis: Mapping[str, str]
    partial: bool


@dataclass
class Job:
    """One piece of long work, as the page sees it.

    Its `result` may at first be an earlier job's, so that the page never goes blank.
    """

    name: str  # a word, by which its progress bars are found
    request: str
    basis: Mapping[str, str] = field(default_factory=dict)  # the link keys that it depends on
    result: JobResult | None = None
    state: Literal["running", "done", "cancelled", "outdated", "failed"] = "running"
    progress: float | None = None  # None until the worker answers
    failure: str = ""
    _silence: float = 0

    @property
    def running(self) -> bool:
        """Whether the job has yet to end."""
        return self.state == "running"

    def hear(self, message: str) -> None:
        """Take in one of `jobs.run`'s messages."""
        if not self.running:
            return
        heard = json.loads(message)
        self.progress, self._silence = heard["progress"], 0
        if heard["result"] is not None:
            self.result = JobResult(heard["result"], self.basis, not heard["done"])
        if heard["done"]:
            self.state = "done"

    def hear_nothing(self, seconds: float) -> None:
        """Note time that passed without a message."""
        self._silence += seconds
        if self._silence >= LONGEST_SILENCE:
            self.fail(tr("It gave no sign of life for {seconds} seconds.", seconds=LONGEST_SILENCE))

    def fail(self, cause: str) -> None:
        """End the job because its worker has died."""
        if self.running:
            self.state, self.failure = "failed", cause

    def cancel(self, why: Literal["cancelled", "outdated"] = "cancelled") -> None:
        """End the job early, keeping what it has found."""
        if self.running:
            self.state = why
