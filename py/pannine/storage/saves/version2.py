"""Bringing a save of format version 2, whose tables all had the usual limits, up to version 3."""

from typing import Any

from pannine.play.house import BUY_IN
from pannine.rules.fields import Field

_MOST_POINTS = 1_000
_NO_BOUND = 10**30


def upgrade(saved: Field) -> Field:
    """The same table. What version 2 did not record is marked as absent."""
    seats = saved["seats"].members()
    preferences = saved["preferences"].copy() | {"all_roads": False, "squeeze_offered": False}
    return Field(
        saved.copy()
        | {
            "buy_in": BUY_IN,
            "attempt": 1,
            "rival": None,
            "plan": None,
            "preferences": preferences,
            "seats": {
                key: seat.copy() | {"limits": None, "bets": []} for key, seat in seats.items()
            },
            "totals": _totals(saved["totals"]),
        }
    )


def _totals(totals: Field) -> dict[str, Any]:
    staked, rounds = totals["staked"].whole(), max(1, totals["rounds"].whole())
    points = [[n.signed() for n in p.items(4)] for p in totals["curve"].items(_MOST_POINTS)]
    # The stakes at each point were not kept, so they are taken as spread evenly.
    curve = [[*point, staked * sum(point[:1]) // rounds, _NO_BOUND] for point in points]
    return totals.copy() | {"regret": 0, "best_case": _NO_BOUND, "curve": curve}
