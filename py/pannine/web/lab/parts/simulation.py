"""Does it really come out that way?"""

import htpy as h

from pannine.odds.figures import decimal, percent, plural
from pannine.odds.lab.intervals import Z95
from pannine.odds.lab.simulation import SPAN, Run, errors_off, standard_error
from pannine.odds.tally import BetOdds
from pannine.rules.money import dollars
from pannine.web.chart import Axis, Band, Line, Mark, chart
from pannine.web.lab.desk import Desk
from pannine.web.lab.fields import Settings
from pannine.web.lab.progress import Report
from pannine.web.lab.runner import runner
from pannine.web.lab.sheets import Cell, Figure, Sheet, count, share, sheet_table
from pannine.web.lab.widgets import (
    answer,
    bet_choices,
    brief,
    note,
    panel,
    percent_tick,
    side_by_side,
)

QUESTION = "Does it really come out that way?"

_BAND_POINTS = 48
_BEYOND_LUCK = 4  # standard errors


def view(desk: Desk) -> h.Node:
    """The band that luck allows and, once rounds are dealt, their average inside it."""
    report = desk.report("simulation")
    settings, run = (report.settings, report.result) if report else (desk.form.settings, None)
    odds = settings.scenario.odds[desk.bet]
    return [
        answer(_verdict(odds, run) if run else _forecast(odds, settings.numbers["rounds"])),
        runner(desk, "simulation", "Deal the rounds"),
        panel(
            h.div(".lab-panel-head")[h.h3["The average closes in"], bet_choices(desk)],
            _picture(odds, settings.numbers["rounds"], run),
        ),
        report
        and side_by_side(
            panel(sheet_table(_comparison(report))),
            panel(sheet_table(_events(odds, report.result))),
        ),
        note(_small_print(settings)),
    ]


def sheets(desk: Desk) -> list[Sheet]:
    """The comparison, and how often each row of each bet came up."""
    report = desk.report("simulation")
    if report is None:
        return []
    bets = report.settings.scenario.odds.values()
    return [_comparison(report), *(_events(odds, report.result) for odds in bets)]


def _forecast(odds: BetOdds, rounds: int) -> str:
    return (
        f"Deal and see. Over {plural(rounds, 'round')}, {odds.bet.name} should average within "
        f"{percent(Z95 * standard_error(odds, rounds))} of its exact "
        f"{percent(odds.ev, signed=True)}, about 19 times in 20."
    )


def _verdict(odds: BetOdds, run: Run) -> h.Node:
    mean = run["means"][odds.bet.key][-1]
    apart = abs(errors_off(odds, mean, run["rounds"]))
    if apart <= Z95:
        lead, verdict = "Yes. ", "inside the band that luck allows"
    elif apart < _BEYOND_LUCK:
        lead, verdict = "Nearly. ", "outside the band, as about one run in 20 is"
    else:
        lead, verdict = "Not this time. ", "far outside the band: see the note under the figures"
    return [
        f"{lead}Over {plural(run['rounds'], 'round')} {odds.bet.name} averaged ",
        h.strong[percent(mean, signed=True)],
        f" against an exact {percent(odds.ev, signed=True)}. That is {verdict}.",
    ]


def _picture(odds: BetOdds, rounds: int, run: Run | None) -> h.Element:
    last = max(rounds, 10)
    first, exact = max(last / SPAN, min(last / 10, 100)), float(odds.ev)
    along = [first * (last / first) ** (step / _BAND_POINTS) for step in range(_BAND_POINTS + 1)]
    margins = [(at, Z95 * standard_error(odds, 1) / at**0.5) for at in along]
    dealt = zip(run["checked_at"], run["means"][odds.bet.key], strict=True) if run else ()
    points = [(at, mean) for at, mean in dealt if at >= first]
    return chart(
        f"The average result of {odds.bet.name} as rounds are dealt, in a band that narrows "
        "around the exact value.",
        Axis("Rounds dealt", brief, limits=(first, last), log=True),
        Axis("Average result", percent_tick),
        lines=[
            Line("Exact", [(first, exact), (last, exact)], "ink", "dashed"),
            Line("Dealt", points),
        ],
        band=Band("95% band", [(at, exact - margin, exact + margin) for at, margin in margins]),
        marks=[Mark(percent(mean, signed=True), at, mean) for at, mean in points[-1:]],
    )


def _comparison(report: Report) -> Sheet:
    run: Run = report.result
    bets, rounds = list(report.settings.scenario.odds.values()), run["rounds"]
    means = [run["means"][odds.bet.key][-1] for odds in bets]
    apart = [errors_off(odds, mean, rounds) for odds, mean in zip(bets, means, strict=True)]
    rows: list[list[Cell]] = [
        ["Dealt", *(share(mean, 4, signed=True) for mean in means)],
        ["Exact", *(share(odds.ev, 4, signed=True) for odds in bets)],
        ["Standard error", *(share(standard_error(odds, rounds), 4) for odds in bets)],
        ["Errors apart", *(Figure(decimal(errors, 2, signed=True), (errors,)) for errors in apart)],
    ]
    return Sheet(
        f"Average result over {plural(rounds, 'round')} from {plural(run['shoes'], 'shoe')}",
        ["Measure", *(odds.bet.name for odds in bets)],
        rows,
    )


def _events(odds: BetOdds, run: Run) -> Sheet:
    rows: list[list[Cell]] = []
    for line in odds.outcomes:
        expected = line.probability * run["rounds"]
        dealt = run["ways"][odds.bet.key][line.key]
        rows.append([line.name, count(dealt), Figure(decimal(expected, 1), (expected,))])
    return Sheet(f"{odds.bet.name}, event by event", ["Event", "Dealt", "Expected"], rows)


def _small_print(settings: Settings) -> str:
    scenario = settings.scenario
    text = (
        "The exact value is for a shoe’s first round, and the band comes from its exact variance. "
        "A cut card can shift the true average a little."
    )
    if scenario.game.progressive:
        text += (
            f" The meter is held at {dollars(scenario.jackpot)}. A short run usually holds no "
            "jackpot, and one that does can land far above the band."
        )
    if scenario.plays_perfectly:
        text += " Perfect play keeps the decisions of the first round all through the shoe."
    return text
