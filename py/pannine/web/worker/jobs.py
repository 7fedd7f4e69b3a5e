"""The worker's side: any generator of `JobStep`s, run with its progress posted as it goes."""

import json
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from time import monotonic
from typing import NamedTuple

_SECONDS_BETWEEN_MESSAGES = 0.25


class JobStep(NamedTuple):
    """How far a job has come. Without a `result`, the last one stands."""

    progress: float  # from 0 to 1
    result: object = None  # plain JSON
    reached: Mapping[str, str] | None = None  # the fields that would make a job end just here


def request(work: Callable[..., Iterator[JobStep]], /, **arguments: object) -> str:
    """The message that starts a module-level generator, which must not need the page."""
    return json.dumps([work.__module__, work.__name__, arguments])


def run(message: str, post: Callable[[str], None]) -> None:
    """Do one job. Each message has a step's fields, and `done`."""
    module, name, arguments = json.loads(message)
    latest, unsent, posted = None, JobStep(0), monotonic()
    for step in getattr(import_module(module), name)(**arguments):
        if step.result is None:
            unsent = unsent._replace(progress=step.progress)
        else:
            latest, unsent = step.result, step
        if monotonic() - posted >= _SECONDS_BETWEEN_MESSAGES:
            post(json.dumps({**unsent._asdict(), "done": False}))
            unsent, posted = JobStep(step.progress), monotonic()
    post(json.dumps({**JobStep(1, latest)._asdict(), "done": True}))
