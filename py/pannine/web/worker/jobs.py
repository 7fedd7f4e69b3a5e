"""The worker's side: a generator of `Progress`, run with each report posted to the page."""

import json
from collections.abc import Callable, Iterator
from importlib import import_module
from time import monotonic
from typing import Any

from pannine.odds.progress import Progress

JobSteps = Iterator[Progress[Any]]  # whose results are plain JSON

_SECONDS_BETWEEN_MESSAGES = 0.25


def request(work: Callable[..., JobSteps], /, **arguments: object) -> str:
    """The message that starts a module-level generator, which must not need the page."""
    return json.dumps([work.__module__, work.__name__, arguments])


def run(message: str, post: Callable[[str], None]) -> None:
    """Do the job that `message` asks for. Each message has `progress`, `result` and `done`."""
    module, name, arguments = json.loads(message)
    latest, unsent, posted = None, None, monotonic()
    for done, result in getattr(import_module(module), name)(**arguments):
        if result is not None:
            latest = unsent = result
        if monotonic() - posted >= _SECONDS_BETWEEN_MESSAGES:
            post(json.dumps({"progress": done, "result": unsent, "done": False}))
            unsent, posted = None, monotonic()
    post(json.dumps({"progress": 1, "result": latest, "done": True}))
