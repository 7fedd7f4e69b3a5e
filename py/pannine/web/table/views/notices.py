"""Notices, and the banner of a guest table."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h

from pannine.links.tables import GuestLink
from pannine.play.scenes import Scene
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.rules.money import signed_dollars
from pannine.storage.records import Kind, Record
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
    """The notices' markup: a row for each, and a refusal that floats so the table stays put."""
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
    """The banner, which is hidden at the first table, and at a named one unless a mode has news."""
    named, status = record if record and record.kind is Kind.TABLE else None, table.status
    paint: Paint = {
        ("guest", "hidden"): present(not link or (named and not status)),
        ("game-name", "text"): named.name if named and not scene.replay else tr(scene.game.name),
    }
    # The table knows a contest's score before the cards have shown it.
    if link and scene.state != "dealing":
        repeatable = (link.fixes_cards or link.plan) and not link.is_contest
        paint["guest-title", "text"] = status.title if status else tr("Guest table.")
        paint["guest-line", "html"] = str(h.fragment[guest_line(table)])
        paint["start-again", "hidden"] = present(record or not (repeatable and table.rounds))
        paint["keep-table", "hidden"] = present(
            record or link.is_contest or table.refusal(Act.CHANGE_GAME)
        )
    return paint


def guest_line(table: Table) -> h.Node:
    """What sort of guest table this is, or how far its mode has got."""
    if status := table.status:
        if status.amount is None:
            return status.line
        return [status.line, " ", h.b(data_testid="class-result")[signed_dollars(status.amount)]]
    if table.live.chosen:
        return tr("This hand's cards were chosen by its link.")
    return tr("Your own saved game is untouched.")
