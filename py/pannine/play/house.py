"""The house rules, and the limits on what a table remembers."""

from pannine.rules.money import DOLLAR

BUY_IN = 1_000 * DOLLAR  # unless a link gives another
FREE_ROUNDS = 10  # dealt at one press
MOST_SEATS = 7
HISTORY_CAP = 200
MISTAKES_CAP = 30
RETIRED_SHOES_CAP = 5
UNDO_CAP = 20

# Expected amounts are fractions of a cent; totals keep them as whole millionths of one.
MICRO = 1_000_000


class NotAllowedError(Exception):
    """An action that the rules do not allow just now. Nothing changed; the message says why."""


def refuse(reason: str | None) -> None:
    """Raise `NotAllowedError` if there is a reason to."""
    if reason:
        raise NotAllowedError(reason)
