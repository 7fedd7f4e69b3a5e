"""A file's fault as the forms say it: by the names on the page, and with no syntax."""

import re

from pannine.design.editing import look_up, read_path
from pannine.rules.files import FileError
from pannine.rules.files.syntax import Members
from pannine.rules.game import MAX_STAKE

_FIELDS = {
    "when": "condition",
    "pays": "pay",
    "otherwise": "name of a loss",
    "draws": "draw rule",
    "reset": "start",
    "contribution": "share",
    "rows": "row",
    "pay_tables": "other pay table",
}
_PLAINER = {
    r",? (without|in) quotes": "",
    r"has one stake, such as .*": "has one stake, so make the least and the most the same.",
    r", and bets\.\S+ does": ", and another does",
    r"With chooses = true": "When the player chooses,",
    r"It must be the least and the most in whole dollars.*": (
        f"The least and the most must be whole dollars from 1 to {MAX_STAKE:,}, in that order."
    ),
    r'has pays = "jackpot"': "pays it",
    r"It is missing, and bets\..*": "It has no terms. Type the pay of the row that wins it again.",
}


def plain_reason(fault: FileError) -> str:
    """The fault's reason, to be shown at the field that is to blame."""
    reason = fault.reason
    for pattern, words in _PLAINER.items():
        reason = re.sub(pattern, words, reason)
    return reason


def plain_fault(fault: FileError, members: Members) -> str:
    """The fault's reason after its place, such as `Lucky 6, row 2, pay`."""
    path, words = read_path(fault.key), []
    if len(path) > 1 and path[0] == "bets":
        words.append(str(look_up(members, (*path[:2], "name")) or "").strip() or "This bet")
        path = path[2:]
    for step in path:
        if isinstance(step, int):
            words[-1] += f" {step + 1}"
        else:
            words.append(_FIELDS.get(step, step.replace("_", " ")))
    place = ", ".join(words)
    return (
        f"{place[:1].upper()}{place[1:]}: {plain_reason(fault)}" if place else plain_reason(fault)
    )
