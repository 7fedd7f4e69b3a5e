"""The markup of the standings, and the line that goes with a shared result."""

from collections.abc import Sequence
from fractions import Fraction

import htpy as h

from pannine.modes.challenge import Challenge
from pannine.modes.contest import Contest, Place, Result, rank
from pannine.modes.day import Day
from pannine.modes.match import Match
from pannine.odds.figures import nearest
from pannine.play.coach import Grade
from pannine.play.house import MICRO
from pannine.play.table import Table
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.web.dialogs.split import split_tiles
from pannine.web.kit.forms import FormFields
from pannine.web.kit.widgets import button, note

FIELDS = FormFields("standings")


def attempt_mark(attempt: int) -> str:
    """What marks a replay. A first attempt, the only one at unknown cards, has no mark."""
    return tr("attempt {number}", number=attempt) if attempt > 1 else ""


def contest_title(table: Table) -> str:
    """Which contest the table is, in a line."""
    game = tr(table.game.name)
    if day := table.mode(Day):
        return tr("{game}, the shoe of {day}", game=game, day=day.date)
    if match := table.mode(Match):
        return trn(
            "{game}, a match of {n} round", "{game}, a match of {n} rounds", match.rounds, game=game
        )
    return tr("{game}, the same shoe", game=game)


def result_message(table: Table, results: Sequence[Result]) -> str:
    """A line to paste into a chat. It tells nothing of any one round."""
    parts = [f"Pan Nine · {contest_title(table)}"]
    for result in results:
        score = f"{result.name} {signed_dollars(result.net)}".strip()
        parts += filter(None, [score, attempt_mark(result.attempt)])
    return " · ".join(parts)


def standings_page(table: Table, name: str, problem: str, *, sent: bool) -> h.Fragment:
    """The places, and how to pass the result on. `sent` if this device sent the shoe to beat."""
    contest = table.mode(Contest)
    assert contest
    played = not (sent and not contest.is_over(table))
    if isinstance(contest, Challenge) and not played:
        places = rank([Result("", contest.to_beat)], contest.rivals)
    else:
        places = contest.standings(table)
    known = {place.result.name.casefold() for place in places}
    awaited = [s.label for s in table.seats if s.absent and s.name.casefold() not in known]
    apart = not isinstance(contest, Match) or any(seat.absent for seat in table.seats)
    return h.fragment[
        h.p[contest_title(table)],
        h.ol(".standings", data_testid="standings")[[_row(place, table) for place in places]],
        awaited and note(tr("Still to come: {names}.", names=", ".join(awaited))),
        h.form("#standings-form.stacked")[
            played
            and not isinstance(contest, Match)
            and FIELDS.text("name", tr("Your name"), name, problem),
            h.div(".buttons")[
                played and h.button(".button.primary")[tr("Share my result")],
                button(tr("Back to my table"), "own-table"),
                played and button(tr("Play again"), "standings.again"),
                isinstance(contest, Day) and button(tr("Earlier days"), "open-kept", "day"),
            ],
        ],
        apart and note(tr("Open each friend's result link, in any order, to add it here.")),
        played
        and h.details(".fold-away")[
            h.summary[tr("How much was luck?")],
            h.p(data_testid="day-best")[_against_best_play(table)],
            split_tiles(table.seat.totals),
        ],
    ]


def _row(place: Place, table: Table) -> h.Element:
    result = place.result
    simulated = place.own and any(s.habit and s.label == result.name for s in table.seats)
    details = [tr("simulated") if simulated else "", attempt_mark(result.attempt)]
    if result.staked is not None:
        details.append(tr("{amount} staked", amount=dollars(result.staked)))
    if result.rebuys:
        details.append(tr("{amount} rebought", amount=dollars(result.rebuys * table.buy_in)))
    return h.li(data_own=place.own and not simulated, data_place=place.place)[
        h.span(".rank")[place.place],
        " ",
        h.span(".who")[
            h.bdi[result.name or (tr("You") if place.own else tr("Friend"))],
            " ",
            h.small[" · ".join(filter(None, details))],
        ],
        " ",
        h.b(data_won=result.net > 0)[signed_dollars(result.net)],
    ]


def _against_best_play(table: Table) -> str:
    counts, totals = table.seat.accuracy.grades.get(table.game_key), table.seat.totals
    if not (counts and table.game.player.chooses):
        return tr("The rules played these hands, so best play would have done just the same.")
    return tr(
        "You found the best play in {best} of {made} hands. Best play of the same hands would "
        "have made {amount} on average, against your {net}.",
        best=counts[Grade.BEST],
        made=sum(counts.values()),
        amount=signed_dollars(totals.net + nearest(Fraction(totals.regret, MICRO))),
        net=signed_dollars(totals.net),
    )
