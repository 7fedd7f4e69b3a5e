"""The standings of a contest."""

from fractions import Fraction

import htpy as h

from pannine.modes.contest import Contest
from pannine.odds.figures import nearest
from pannine.play.coach import Grade
from pannine.play.house import MICRO
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.rules.money import signed_dollars
from pannine.web.dialogs.split import split_tiles
from pannine.web.kit.widgets import button


def attempt_mark(attempt: int) -> str:
    """Empty for a first attempt, the only one at which the cards were unknown."""
    return tr("attempt {number}", number=attempt) if attempt > 1 else ""


def day_summary(table: Table) -> str:
    """One line to paste into a chat."""
    return " · ".join(["Pan Nine", tr(table.game.name), signed_dollars(table.seat.totals.net)])


def standings_page(table: Table) -> h.Fragment:
    """Everyone's place, and how much of the result was the player's doing."""
    contest = table.mode(Contest)
    return h.fragment[
        h.ol(data_testid="standings")[
            (
                h.li(value=place)[
                    result.name or (tr("You") if own else tr("Friend")),
                    " ",
                    signed_dollars(result.net),
                ]
                for place, result, own in (contest.standings(table) if contest else [])
            )
        ],
        h.p(data_testid="day-best")[_against_best_play(table)],
        h.div(".buttons")[
            button(tr("Share my result"), "share-day", primary=True),
            button(tr("Back to my table"), "own-table"),
            button(tr("Earlier days"), "open-kept", "day"),
        ],
        h.details(".fold-away")[
            h.summary[tr("How much was luck?")], split_tiles(table.seat.totals)
        ],
    ]


def _against_best_play(table: Table) -> str:
    counts, totals = table.seat.accuracy.grades.get(table.game_key), table.seat.totals
    if not (counts and table.game.player.chooses):
        return tr("The rules played these hands, so best play would have done just the same.")
    made = sum(counts.values())
    return tr(
        "You found the best play in {best} of {made} hands. Best play of the same hands would "
        "have made {amount} on average, against your {net}.",
        best=counts[Grade.BEST],
        made=made,
        amount=signed_dollars(totals.net + nearest(Fraction(totals.regret, MICRO))),
        net=signed_dollars(totals.net),
    )
