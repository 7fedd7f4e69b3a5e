"""The page's side of a job: how far it has come, and the last result that it gave."""

import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pannine.web.lab.fields import Settings, Texts

# A worker that the browser shuts down sends no error, so a long silence counts as one.
LONGEST_SILENCE = 45  # seconds


class Report(NamedTuple):
    """A result, whole or partial, with the settings that it is for."""

    settings: Settings
    inputs: Texts
    result: Any


@dataclass
class Job:
    """`report` may at first be an earlier job's, so that the page never goes blank."""

    request: str
    settings: Settings
    inputs: Texts  # the link keys on which the result depends
    report: Report | None = None
    state: Literal["running", "done", "cancelled", "failed"] = "running"
    progress: float | None = None  # None until the worker answers
    failure: str = ""
    _silence: float = 0

    @property
    def running(self) -> bool:
        """Whether a worker should be at it."""
        return self.state == "running"

    def hear(self, message: str) -> None:
        """Take in one of `jobs.run`'s reports."""
        if not self.running:
            return
        heard = json.loads(message)
        self.progress, self._silence = heard["progress"], 0
        if heard["result"]:
            self.report = Report(self.settings, self.inputs, heard["result"])
        if heard["done"]:
            self.state = "done"

    def hear_nothing(self, seconds: float) -> None:
        """Note time that passed without a report."""
        self._silence += seconds
        if self._silence >= LONGEST_SILENCE:
            self.fail(f"It gave no sign of life for {LONGEST_SILENCE} seconds.")

    def fail(self, cause: str) -> None:
        """The worker died."""
        if self.running:
            self.state, self.failure = "failed", cause

    def cancel(self) -> None:
        """Stop, keeping what has been reported."""
        if self.running:
            self.state = "cancelled"
