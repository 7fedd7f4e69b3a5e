"""Notices, and the banner of a guest table."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h

from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.table.days import DAY_ROUNDS
from pannine.table.guest_links import GuestLink
from pannine.table.scenes import Scene
from pannine.table.table import Challenge, Table
from pannine.web.kit.paint import Paint, present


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
            and h.button(
                ".close", data_action="dismiss", data_value=topic, aria_label=tr("Dismiss")
            ),
        ]
        for topic, notice in standing.items()
    ]
    return str(h.fragment[rows, refusal and h.p(".refusal")[refusal]])


def paint_guest_banner(scene: Scene, table: Table, link: GuestLink | None) -> Paint:
    """Hidden at the player's own table."""
    paint: Paint = {("guest", "hidden"): present(not link)}
    # The table knows a challenge's score before the cards have shown it.
    if link and scene.state != "dealing":
        again = link.fixes_cards and table.totals.rounds and not table.day
        paint["guest-title", "text"] = tr("Today's shoe.") if table.day else tr("Guest table.")
        paint["guest-line", "text"] = guest_line(table)
        paint["start-again", "hidden"] = present(not again)
    return paint


def guest_line(table: Table) -> str:
    """What kind of guest table this is, or how far its challenge has got."""
    if table.day:
        played = {"day": table.day, "played": table.totals.rounds, "rounds": DAY_ROUNDS}
        return tr("{day}: {played} of {rounds} rounds played.", **played)
    if table.challenge:
        return _challenge_line(table, table.challenge)
    if table.seat.live.chosen:
        return tr("This hand's cards were chosen by its link.")
    return tr("Your own saved game is untouched.")


def _challenge_line(table: Table, challenge: Challenge) -> str:
    theirs = signed_dollars(challenge.to_beat)
    if challenge.result is None:
        live = table.seats[challenge.game].live
        return tr(
            "To beat: {theirs}. You: {yours} after {played} of {rounds} rounds.",
            theirs=theirs,
            yours=signed_dollars(live.net),
            played=live.rounds,
            rounds=challenge.rounds,
        )
    margin = challenge.result - challenge.to_beat
    values = {
        "yours": signed_dollars(challenge.result),
        "theirs": theirs,
        "margin": dollars(abs(margin)),
    }
    if margin > 0:
        return tr("Your {yours} against {theirs}: you won by {margin}.", **values)
    if margin < 0:
        return tr("Your {yours} against {theirs}: you lost by {margin}.", **values)
    return tr("Your {yours} against {theirs}: a draw.", **values)
