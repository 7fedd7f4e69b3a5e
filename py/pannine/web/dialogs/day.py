"""The result of Today's shoe, beside a friend's."""

from fractions import Fraction

import htpy as h

from pannine.modes.days import LEVEL, LOST, WON, DayResult
from pannine.odds.figures import nearest
from pannine.play.coach import Grade
from pannine.play.house import MICRO
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.web.dialogs.split import split_tiles
from pannine.web.kit.widgets import button

_SQUARES = {WON: "🟩", LOST: "🟥", LEVEL: "⬜"}
_SIGNS = {WON: "+", LOST: "\u2212", LEVEL: "="}
_IN_A_ROW = 10


def _title(table: Table) -> str:
    return tr("{game}, the shoe of {day}", game=tr(table.game.name), day=table.day)


def attempt_mark(attempt: int) -> str:
    """Empty for a first attempt, the only one at which the cards were unknown."""
    return tr("attempt {number}", number=attempt) if attempt > 1 else ""


def day_summary(table: Table) -> str:
    """A small grid and one line, to paste into a chat. They give no card away."""
    result = table.day_result
    squares = "".join(_SQUARES[mark] for mark in result.marks)
    rows = [squares[start : start + _IN_A_ROW] for start in range(0, len(squares), _IN_A_ROW)]
    score = tr("{net} on {staked}", net=signed_dollars(result.net), staked=dollars(result.staked))
    line = ["Pan Nine", tr(table.game.name), table.day, score, attempt_mark(result.attempt)]
    return "\n".join([*rows, " · ".join(filter(None, line))])


def day_page(table: Table) -> h.Fragment:
    """What happened, and how much of it was the player's doing."""
    results = {tr("You"): table.day_result} | ({tr("Friend"): table.rival} if table.rival else {})
    return h.fragment[
        h.p[_title(table)],
        h.div(".day-results")[(_card(who, r, table.buy_in) for who, r in results.items())],
        h.p(data_testid="day-best")[_against_best_play(table)],
        h.div(".buttons")[
            button(tr("Share my result"), "share-day", primary=True),
            button(tr("Back to my table"), "own-table"),
            button(tr("Earlier days"), "open-kept", "day"),
        ],
        h.details(".fold-away")[h.summary[tr("How much was luck?")], split_tiles(table.totals)],
    ]


def _card(who: str, result: DayResult, buy_in: int) -> h.Element:
    counts = {"won": result.marks.count(WON), "lost": result.marks.count(LOST)}
    label = tr("{won} rounds won, {lost} lost", **counts)
    return h.div(".day-result", data_testid="day-result")[
        h.h3[" · ".join(filter(None, [who, attempt_mark(result.attempt)]))],
        h.b(data_won=result.net > 0)[signed_dollars(result.net)],
        h.div(".day-grid", role="img", aria_label=label)[
            (h.i(data_fate=mark)[_SIGNS[mark]] for mark in result.marks)
        ],
        h.p(".note")[
            tr(
                "Staked {staked}. Rebought {rebought}.",
                staked=dollars(result.staked),
                rebought=dollars(result.rebuys * buy_in),
            )
        ],
    ]


def _against_best_play(table: Table) -> str:
    counts, totals = table.accuracy.grades.get(table.game_key), table.totals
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
