"""Can it be beaten?"""

from collections.abc import Callable

import htpy as h

from pannine.odds.figures import plural
from pannine.odds.lab.counter import BetFindings, Findings
from pannine.odds.lab.intervals import proportion
from pannine.odds.lab.scenario import Scenario
from pannine.rules.money import dollars
from pannine.web.chart import Axis, Line, Stroke, Tone, chart
from pannine.web.lab.desk import Desk
from pannine.web.lab.parts import removal
from pannine.web.lab.progress import Report
from pannine.web.lab.runner import runner
from pannine.web.lab.sheets import (
    Cell,
    Figure,
    Sheet,
    chance,
    count,
    estimated,
    money,
    result,
    share,
    sheet_table,
)
from pannine.web.lab.widgets import answer, note, panel, percent_tick

QUESTION = "Can it be beaten?"

_LOOKS: tuple[tuple[Tone, Stroke], ...] = (("ink", "dashed"), ("blue", "dotted"), ("gold", "solid"))
# With fewer shoes than this behind it, an interval from the normal curve is only a rough guide.
_ENOUGH_SHOES = 30


def view(desk: Desk) -> h.Node:
    """The counting study, once there is one, and the effects of removal."""
    report = desk.report("counting")
    return [
        answer(_verdict(report) if report else removal.strongest_lead(desk)),
        runner(desk, "counting", "Deal the shoes"),
        report and panel(h.h3["When the chances come"], _picture(report)),
        report and panel(sheet_table(_findings(report)), map(note, _small_print(report))),
        removal.view(desk),
    ]


def sheets(desk: Desk) -> list[Sheet]:
    """The study's findings and the effects of removal."""
    report = desk.report("counting")
    return ([_findings(report)] if report else []) + removal.sheets(desk)


def _verdict(report: Report) -> h.Node:
    findings: Findings = report.result
    game, bets = report.settings.scenario.game, findings["bets"]
    shoes = plural(findings["shoes"], "shoe")
    key = max(bets, key=lambda key: bets[key]["profit_after_main"]["value"])
    best, net = bets[key], bets[key]["profit_after_main"]
    if not any(found["shoes_with_a_chance"] for found in bets.values()):
        return f"Not in these {shoes}: no round favoured the player on any bet."
    if net["low"] > 0:
        verdict = f"Yes, going by {shoes}."
    elif all(found["profit_after_main"]["high"] < 0 for found in bets.values()):
        verdict = f"No, going by {shoes}."
    else:
        verdict = f"Too close to call from {shoes}."
    return [
        (
            f"{verdict} A perfect counter does best on {game.bet[key].name}, which favours the "
            f"player in {chance(best['frequency']['value']).text} of rounds. Staking "
            f"{dollars(game.bet[key].maximum)} on those comes to "
        ),
        h.strong[result(net["value"]).text],
        (
            f" per 100 rounds, after the {dollars(game.main_bet.minimum)} {game.main_bet.name} bet "
            "that every round needs."
        ),
    ]


def _picture(report: Report) -> h.Element:
    findings: Findings = report.result
    scenario = report.settings.scenario
    size, bets = scenario.unseen.size, scenario.game.bets
    lines = [
        Line(
            bet.name,
            [(size - left, often) for left, often in findings["bets"][bet.key]["by_depth"]],
            *look,
        )
        for bet, look in zip(bets, _LOOKS[-len(bets) :], strict=True)
    ]
    return chart(
        "How often each bet favours the player, from the top of the shoe to the cut card.",
        Axis("Cards dealt", include=[0, size], smallest_step=1),
        Axis("Rounds that favour the player", percent_tick, include=[0, 0.01]),
        lines=lines,
    )


def _findings(report: Report) -> Sheet:
    findings: Findings = report.result
    bets = report.settings.scenario.game.bets

    def row(heading: str, cell: Callable[[BetFindings], Cell]) -> list[Cell]:
        return [heading, *(cell(findings["bets"][bet.key]) for bet in bets)]

    def frequency(found: BetFindings) -> Cell:
        # A round that was never met is at most as common as the shoes that might hold one.
        never = proportion(0, findings["shoes"])
        return estimated(found["frequency"] if found["shoes_with_a_chance"] else never, _share)

    def advantage(found: BetFindings) -> Cell:
        return estimated(found["advantage"], share) if found["advantage"] else "none seen"

    rows: list[list[Cell]] = [
        row("Rounds that favour the player", frequency),
        row("Average advantage in them", advantage),
        ["Stake in them", *(money(bet.maximum, exact=False) for bet in bets)],
        row("Profit per 100 rounds", lambda found: estimated(found["profit"], result)),
        row("After the main bet", lambda found: estimated(found["profit_after_main"], result)),
        row("Shoes with such a round", lambda found: count(found["shoes_with_a_chance"])),
    ]
    return Sheet(
        f"A perfect counter over {plural(findings['shoes'], 'shoe')} and "
        f"{plural(findings['rounds'], 'round')}, with 95% intervals",
        ["Measure", *(bet.name for bet in bets)],
        rows,
    )


def _share(value: float) -> Figure:
    return share(value, 3)


def _small_print(report: Report) -> list[str]:
    findings: Findings = report.result
    scenario: Scenario = report.settings.scenario
    game = scenario.game
    lines = [
        (
            "Every round is priced exactly from the cards left. The counter follows one bet, "
            "stakes the table’s maximum when it favours the player, and pays for every round "
            f"with the minimum {game.main_bet.name} bet. No person counts this well."
        )
    ]
    if game.progressive:
        lines.append(f"The meter is held at {dollars(scenario.jackpot)}.")
    if scenario.plays_perfectly:
        lines.append(
            "Each round is priced for perfect play of the counter’s own stakes. Cards leave the "
            "shoe by the perfect play of its first round."
        )
    if not all(found["shoes_with_a_chance"] for found in findings["bets"].values()):
        lines.append("Where no such round was seen, the interval is that of the share of shoes.")
    lines += [
        f"{game.bet[key].name} had a favourable round in {plural(seen, 'shoe')}, too few to "
        "trust its intervals."
        for key, found in findings["bets"].items()
        if 0 < (seen := found["shoes_with_a_chance"]) < _ENOUGH_SHOES
    ]
    return lines
