"""How will my evening go?"""

import htpy as h

from pannine.odds.figures import plural
from pannine.rules.money import dollars
from pannine.studies.evening import PERCENTILES, Outlook
from pannine.studies.scenario import Scenario
from pannine.web.kit.chart import Axis, Bars, chart
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.sheets import (
    Figure,
    Sheet,
    SheetCell,
    chance,
    estimated,
    money,
    number,
    result,
    share,
    sheet_table,
)
from pannine.web.lab.state import Lab
from pannine.web.lab.study import DatedResult
from pannine.web.lab.widgets import (
    answer,
    describe_stakes,
    headline,
    money_tick,
    note,
    panel,
    percent_tick,
    side_by_side,
)

QUESTION = "How will my evening go?"
UNASKED: tuple[str, ...] = ("evening",)


def view(lab: Lab) -> h.Node:
    """The chances of an evening, its distribution and its percentiles."""
    study = lab.study
    shown, stakes = study.shown("evening"), describe_stakes(study.scenario)
    waiting = f"That depends on your bankroll and on how long you stake {stakes}."
    fields = dict.fromkeys(("bankroll", "evening", "evenings", "seed"), "")
    return [
        dated(shown, answer(_verdict(shown) if shown else waiting)),
        runner(study, "evening", "Work it out", fields),
        shown
        and dated(
            shown,
            panel(_headline(shown.value), _picture(shown.value)),
            side_by_side(panel(sheet_table(sheet)) for sheet in _figures(shown.value)),
            note(_small_print(shown.inputs.scenario)),
            explain=False,
        ),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """The figures, and the bars of the chart."""
    shown = lab.study.shown("evening")
    if shown is None:
        return []
    outlook: Outlook = shown.value
    bins = [[money(above), money(up_to), share(size)] for above, up_to, size in outlook["bins"]]
    return [*_figures(outlook), Sheet("Distribution", ["Above", "Up to", "Chance"], bins)]


def _verdict(shown: DatedResult) -> h.Node:
    outlook: Outlook = shown.value
    scenario, numbers, _ = shown.inputs
    about = "about " if outlook["evenings"] else ""
    return [
        (
            f"Bring {dollars(numbers['bankroll'])} and stake {describe_stakes(scenario)} for "
            f"{plural(numbers['evening'], 'round')}: you finish ahead on {about}"
        ),
        h.strong[chance(outlook["ahead"]["value"]).text],
        f" of evenings, and on average {about}{_up_or_down(outlook['mean']['value'])}.",
    ]


def _up_or_down(cents: float) -> str:
    return f"{money(abs(cents)).text} {'up' if cents > 0 else 'down'}"


def _headline(outlook: Outlook) -> h.Element:
    figures = {
        "Finish ahead": estimated(outlook["ahead"], chance),
        "Go broke": estimated(outlook["broke"], chance),
        "Median result": estimated(outlook["percentiles"][PERCENTILES.index(50)], _amount),
    }
    return headline(figures, "simulated" if outlook["evenings"] else "exact")


def _amount(cents: float) -> Figure:
    return money(cents, signed=True, exact=False)


def _picture(outlook: Outlook) -> h.Element:
    bins = outlook["bins"]
    width = bins[0][1] - bins[0][0]
    bars = [(above + 0.12 * width, up_to - 0.12 * width, size) for above, up_to, size in bins]
    return chart(
        "The chance of each result of the evening. The table below has the percentiles.",
        Axis("Result of the evening", money_tick, include=[bins[0][0], bins[-1][1]]),
        Axis(f"Chance, in steps of {dollars(width)}", percent_tick),
        bars=[
            Bars("Behind or level", [bar for bar in bars if bar[0] < 0], "bad", hollow=True),
            Bars("Ahead", [bar for bar in bars if bar[0] > 0], "good"),
        ],
    )


def _figures(outlook: Outlook) -> list[Sheet]:
    rows: list[list[SheetCell]] = [
        ["Finish ahead", estimated(outlook["ahead"], chance)],
        ["Finish level", estimated(outlook["level"], chance)],
        ["Finish behind", estimated(outlook["behind"], chance)],
        ["Go broke", estimated(outlook["broke"], chance)],
        ["Average result", estimated(outlook["mean"], result)],
        ["Average rounds played", estimated(outlook["rounds_played"], lambda n: number(n, 1))],
    ]
    percentiles: list[list[SheetCell]] = [
        [f"{rank}% of evenings", estimated(percentile, _amount)]
        for rank, percentile in zip(PERCENTILES, outlook["percentiles"], strict=True)
    ]
    caption = "The evening, worked out exactly"
    if outlook["evenings"]:
        caption = f"{plural(outlook['evenings'], 'simulated evening')}, with 95% intervals"
    return [
        Sheet(caption, ["Measure", "Value"], rows),
        Sheet("From bad luck to good", ["At least", "End at or below"], percentiles),
    ]


def _small_print(scenario: Scenario) -> str:
    held = f", with the jackpot held at {dollars(scenario.jackpot)}"
    jackpot = held if scenario.game.progressive else ""
    sides = {scenario.game.bet[key].card_side for key in scenario.stakes} - {None}
    loosely = " (the two hands’ ranks and suits only through their points)" * (len(sides) > 1)
    return (
        f"Broke is having less than one round’s {dollars(sum(scenario.stakes.values()))}, which "
        f"ends the evening. Every round is dealt from the shoe as it is set{jackpot}, and the bets "
        f"win and lose together as their shared cards dictate{loosely}. The chart leaves out the "
        "rarest 0.1% at each end; the figures do not."
    )
