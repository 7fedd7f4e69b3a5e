"""Notices, and the banner of a guest table."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h

from pannine.links.tables import GuestLink
from pannine.modes.days import DAY_ROUNDS
from pannine.play.scenes import Scene
from pannine.play.table import Challenge, Table
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.storage.records import Record
from pannine.web.kit.paint import Paint, present
from pannine.web.kit.widgets import button


class Notice(NamedTuple):
    """Something the player should know, with a button that does something about it."""

    text: str
    action: str = ""
    label: str = ""
    dismissible: bool = True
    value: str = ""  # for the action


def notice_list(standing: Mapping[str, Notice], refusal: str) -> str:
    """Standing notices take a row each. A refusal floats, so that the table does not move."""
    rows = [
        h.div(".notice")[
            h.p[notice.text],
            notice.action and button(notice.label, notice.action, notice.value),
            notice.dismissible
            and h.button(
                ".close", data_action="dismiss", data_value=topic, aria_label=tr("Dismiss")
            ),
        ]
        for topic, notice in standing.items()
    ]
    return str(h.fragment[rows, refusal and h.p(".refusal")[refusal]])


def paint_guest_banner(
    scene: Scene, table: Table, link: GuestLink | None, record: Record | None
) -> Paint:
    """Hidden at the player's own table, and at a named one unless it has news."""
    named = record if record and not table.day else None
    paint: Paint = {
        ("guest", "hidden"): present(not link or (named and not table.challenge)),
        ("game-name", "text"): named.name if named and not scene.replay else tr(scene.game.name),
    }
    # The table knows a challenge's score before the cards have shown it.
    if link and scene.state != "dealing":
        again = (
            (link.fixes_cards or table.plan) and table.totals.rounds and not (table.day or record)
        )
        paint["guest-title", "text"] = _guest_title(table)
        paint["guest-line", "html"] = str(h.fragment[guest_line(table)])
        paint["start-again", "hidden"] = present(not again)
        paint["keep-table", "hidden"] = present(record or table.day or table.plan)
    return paint


def _guest_title(table: Table) -> str:
    if table.day:
        return (
            tr("Today's shoe.")
            if table.attempt == 1
            else tr("Attempt {number}.", number=table.attempt)
        )
    return "" if table.plan else tr("Guest table.")


def guest_line(table: Table) -> h.Node:
    """What sort of guest table this is, or how far its contest or its plan has got."""
    if table.day:
        played = {"day": table.day, "played": table.totals.rounds, "rounds": DAY_ROUNDS}
        waiting = table.rival and not table.day_is_over and tr("A friend's result is waiting.")
        return [
            tr("{day}: {played} of {rounds} rounds played.", **played),
            waiting and [" ", waiting],
        ]
    if table.plan:
        name, rounds, net = table.plan.standing(table.totals)
        line = tr(
            "{name}: {played} of {rounds} rounds.",
            name=name,
            played=table.totals.rounds,
            rounds=rounds,
        )
        return [line, " ", h.b(data_testid="class-result")[signed_dollars(net)]]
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
