"""An evening beside the same evening of flat betting."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypedDict

from pannine.rules.systems import FLAT
from pannine.studies.evening.outlook import Outlook, bin_width, forecast, summarise
from pannine.studies.evening.plan import Plan
from pannine.studies.evening.simulated import MOST_EVENINGS, sample_paths

_PATHS = 8


class Comparison(TypedDict):
    """The two outlooks' histograms have bins of one width."""

    outlook: Outlook
    flat: Outlook | None  # None if the evening is flat itself
    exact_to_come: bool  # an estimate is standing in while an exact answer is worked out
    paths: list[list[tuple[int, int]]]  # a few evenings: rounds played, and the result by then


def compare(
    plan: Plan, seed: str, most_evenings: int = MOST_EVENINGS
) -> Iterator[tuple[float, Comparison | None]]:
    """The share of the work that is done and, when there is a better one, the comparison."""
    play, paths = plan.play, sample_paths(plan, seed, _PATHS)
    plans = [plan]
    if play and play.system is not FLAT:
        plans.append(replace(plan, play=play._replace(system=FLAT)))
    forecasts = [forecast(each, seed, most_evenings) for each in plans]
    # Each gives its first answer before either is refined.
    latest = [next(step for step in steps if step.endings) for steps in forecasts]

    def comparison() -> Comparison:
        endings = [step.endings for step in latest if step.endings]
        width = bin_width(plan, endings)
        outlook, *flat = (summarise(plan, each, width) for each in endings)
        to_come = any(step.exact_to_come for step in latest)
        return {
            "outlook": outlook,
            "flat": next(iter(flat), None),
            "exact_to_come": to_come,
            "paths": paths,
        }

    yield 0, comparison()
    for place, steps in enumerate(forecasts):
        for step in steps:
            latest[place] = step if step.endings else latest[place]
            yield (place + step.done) / len(plans), comparison() if step.endings else None
