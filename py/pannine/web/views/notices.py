"""Notices, and the banner of a guest table."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h

from pannine.rules.money import dollars, signed_dollars
from pannine.table.table import Table


class Notice(NamedTuple):
    """Something the player should know, with a button that does something about it."""

    text: str
    action: str = ""
    label: str = ""
    dismissible: bool = True


def notice_list(standing: Mapping[str, Notice], refusal: str) -> str:
    """Standing notices take a row each. A refusal floats, so that the table does not move."""
    rows = [
        h.div(".notice")[
            h.p[notice.text],
            notice.action and h.button(".button", data_action=notice.action)[notice.label],
            notice.dismissible
            and h.button(".close", data_action="dismiss", data_value=topic, aria_label="Dismiss"),
        ]
        for topic, notice in standing.items()
    ]
    return str(h.fragment[rows, refusal and h.p(".refusal")[refusal]])


def guest_line(table: Table, *, arranged: bool) -> str:
    """What kind of guest table this is, or how its challenge stands."""
    challenge = table.challenge
    if challenge is None:
        if arranged and table.totals.rounds <= 1:
            return "Its first hand is arranged, so the odds do not bind it."
        return "Your own saved game is untouched."
    theirs = signed_dollars(challenge.to_beat)
    if challenge.result is None:
        run = table.seats[challenge.game].run
        progress = f"{signed_dollars(run.net)} after {run.rounds} of {challenge.rounds} rounds"
        return f"To beat: {theirs}. You: {progress}."
    margin = challenge.result - challenge.to_beat
    ending = (
        f"you {'won' if margin > 0 else 'lost'} by {dollars(abs(margin))}" if margin else "a draw"
    )
    return f"Your {signed_dollars(challenge.result)} against {theirs}: {ending}."
