"""An evening beside the same evening of flat betting, and with or without a card room's fee."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypedDict

from pannine.odds.progress import Progress
from pannine.rules.systems import FLAT
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import Outlook, bin_width, forecast, summarise
from pannine.studies.evening.simulated import MOST_EVENINGS, sample_paths

_PATHS = 8


class Comparison(TypedDict):
    """An evening's figures beside flat betting's, in equally wide bins, and another fee's."""

    outlook: Outlook
    flat: Outlook | None  # None if the evening is flat itself
    # With no fee if the evening has one, and else with the card rooms' fee, if they deal the game.
    other_fee: Outlook | None
    exact_to_come: bool  # an estimate is standing in while an exact answer is worked out
    paths: list[list[tuple[int, int]]]  # a few evenings: rounds played, and the result by then


def compare(
    evening: Evening, seed: str, most_evenings: int = MOST_EVENINGS
) -> Iterator[Progress[Comparison]]:
    """Ever better comparisons, which end with the exact one where that is affordable."""
    play, paths = evening.play, sample_paths(evening, seed, _PATHS)
    evenings = {"outlook": evening}
    other = evening.with_fee(0 if evening.fee else evening.usual_fee)
    if other.fee != evening.fee and other.can_begin:
        evenings["other_fee"] = other
    if play and play.system is not FLAT:
        evenings["flat"] = replace(evening, play=play._replace(system=FLAT))
    forecasts = {name: forecast(each, seed, most_evenings) for name, each in evenings.items()}
    # Each gives its first answer before any is refined.
    latest = {name: next(found for _, found in steps if found) for name, steps in forecasts.items()}

    def comparison() -> Comparison:
        charted = latest.keys() - {"other_fee"}
        width = bin_width(evening, [latest[name].endings for name in charted])
        outlooks = {
            name: summarise(evenings[name], found.endings, width if name in charted else 0)
            for name, found in latest.items()
        }
        return {
            "outlook": outlooks["outlook"],
            "flat": outlooks.get("flat"),
            "other_fee": outlooks.get("other_fee"),
            "exact_to_come": any(found.exact_to_come for found in latest.values()),
            "paths": paths,
        }

    yield Progress(0, comparison())
    for place, (name, steps) in enumerate(forecasts.items()):
        for done, found in steps:
            latest[name] = found or latest[name]
            yield Progress((place + done) / len(forecasts), comparison() if found else None)
