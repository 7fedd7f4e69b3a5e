"""Does it really come out that way?"""

import htpy as h

from pannine.odds.figures import percent, plural
from pannine.odds.tally import BetOdds
from pannine.rules.money import dollars
from pannine.studies.intervals import Z95
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import SPAN, Simulation, errors_off, standard_error
from pannine.web.kit.chart import Axis, Band, Line, Marker, chart
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.sheets import Sheet, SheetCell, number, share, sheet_table, whole
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import (
    answer,
    bet_choices,
    brief,
    charted_bet,
    note,
    panel,
    percent_tick,
    side_by_side,
    withheld,
)

QUESTION = "Does it really come out that way?"
UNASKED: tuple[str, ...] = ()

_BAND_POINTS = 48
_BEYOND_LUCK = 4  # standard errors


def view(lab: Lab) -> h.Node:
    """The band that luck allows and, once rounds are dealt, their average inside it."""
    study = lab.study
    shown = study.shown("simulation")
    inputs, run = (shown.inputs, shown.value) if shown else (study.form.inputs, None)
    scenario, rounds = inputs.scenario, inputs.numbers["rounds"]
    bet = charted_bet(inputs, study.form.inputs.words["bet"])
    strip = runner(study, "simulation", "Deal the rounds", {"rounds": "", "seed": ""})
    if bet is None:
        return [dated(shown, answer("No bet can be priced."), withheld(scenario)), strip]
    odds = scenario.odds[bet]
    return [
        dated(shown, answer(_verdict(odds, run) if run else _forecast(odds, rounds))),
        strip,
        dated(
            shown,
            withheld(scenario),
            panel(
                h.div(".lab-panel-head")[h.h3["The average closes in"], bet_choices(scenario, bet)],
                _picture(odds, rounds, run),
            ),
            run
            and side_by_side(
                panel(sheet_table(_comparison(scenario, run))),
                panel(sheet_table(_events(odds, run))),
            ),
            note(_small_print(scenario)),
            explain=False,
        ),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """The comparison, and how often each row of each bet came up."""
    shown = lab.study.shown("simulation")
    if shown is None or not shown.inputs.scenario.odds:
        return []
    scenario, run = shown.inputs.scenario, shown.value
    return [_comparison(scenario, run), *(_events(odds, run) for odds in scenario.odds.values())]


def _forecast(odds: BetOdds, rounds: int) -> str:
    return (
        f"Deal and see. Over {plural(rounds, 'round')}, {odds.bet.name} should average within "
        f"{percent(Z95 * standard_error(odds, rounds))} of its exact "
        f"{percent(odds.ev, signed=True)}, about 19 times in 20."
    )


def _verdict(odds: BetOdds, run: Simulation) -> h.Node:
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


def _picture(odds: BetOdds, rounds: int, run: Simulation | None) -> h.Element:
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
        marks=[Marker(percent(mean, signed=True), at, mean) for at, mean in points[-1:]],
    )


def _comparison(scenario: Scenario, run: Simulation) -> Sheet:
    rounds = run["rounds"]
    rows: list[list[SheetCell]] = [
        [
            odds.bet.name,
            share(run["means"][key][-1], 4, signed=True),
            share(odds.ev, 4, signed=True),
            share(standard_error(odds, rounds), 4),
            number(errors_off(odds, run["means"][key][-1], rounds), 2, signed=True),
        ]
        for key, odds in scenario.odds.items()
    ]
    return Sheet(
        f"Average result over {plural(rounds, 'round')} from {plural(run['shoes'], 'shoe')}",
        ["Bet", "Dealt", "Exact", "Standard error", "Errors apart"],
        rows,
        stacks=True,
    )


def _events(odds: BetOdds, run: Simulation) -> Sheet:
    rows: list[list[SheetCell]] = []
    for line in odds.outcomes:
        expected = line.probability * run["rounds"]
        dealt = run["ways"][odds.bet.key][line.key]
        rows.append([line.name, whole(dealt), number(expected, 1)])
    return Sheet(f"{odds.bet.name}, event by event", ["Event", "Dealt", "Expected"], rows)


def _small_print(scenario: Scenario) -> str:
    text = (
        "The exact value is for a shoe’s first round, and the band comes from its exact variance. "
        "A cut card can shift the true average a little."
    )
    if scenario.game.progressive:
        text += (
            f" The jackpot is held at {dollars(scenario.jackpot)}. A short run usually holds no "
            "jackpot, and one that does can land far above the band."
        )
    if scenario.plays_perfectly:
        text += " Perfect play keeps the decisions of the first round all through the shoe."
    return text
