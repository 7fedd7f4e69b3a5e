"""The worker's side: long work, with reports posted as it goes."""

import json
from collections.abc import Callable, Iterator
from time import monotonic

from pannine.odds.lab.counter import study_counting
from pannine.odds.lab.evening import Plan, evenings_to_simulate, forecast
from pannine.odds.lab.simulation import simulate
from pannine.rules.games import GAMES
from pannine.web.lab.fields import Settings, Texts, read_settings

_SECONDS_BETWEEN_REPORTS = 0.2

# The share that is done and the result so far; None says only that work goes on.
Step = tuple[float, object] | None


def request(kind: str, game_key: str, texts: Texts) -> str:
    """The message that starts a job."""
    return json.dumps({"kind": kind, "game": game_key, "texts": texts})


def run(message: str, post: Callable[[str], None]) -> None:
    """Do one job. Each report has `progress`, `result` (null at first) and `done`."""
    job = json.loads(message)
    latest: tuple[float, object] = (0, None)
    reported = monotonic()
    for step in _STEPS[job["kind"]](read_settings(GAMES[job["game"]], job["texts"])):
        latest = step or latest
        if monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            post(json.dumps({"progress": latest[0], "result": latest[1], "done": False}))
            reported = monotonic()
    post(json.dumps({"progress": 1, "result": latest[1], "done": True}))


def _counting(settings: Settings) -> Iterator[Step]:
    scenario, _, seed, numbers = settings
    for findings in study_counting(scenario, numbers["shoes"], numbers["cut"], seed):
        yield findings and (findings["shoes"] / numbers["shoes"], findings)


def _evening(settings: Settings) -> Iterator[Step]:
    scenario, _, seed, numbers = settings
    plan = Plan.of(scenario, numbers["bankroll"], numbers["evening"])
    for outlook in forecast(plan, seed):
        yield outlook["evenings"] / evenings_to_simulate(plan), outlook


def _simulation(settings: Settings) -> Iterator[Step]:
    scenario, _, seed, numbers = settings
    for dealt in simulate(scenario, numbers["rounds"], numbers["cut"], seed):
        yield dealt["rounds"] / numbers["rounds"], dealt


_STEPS = {"counting": _counting, "evening": _evening, "simulation": _simulation}
