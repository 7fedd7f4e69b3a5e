"""Dealt rounds beside the exact odds."""

from fractions import Fraction

from pannine.odds.card_room import RoundCost
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.sheets.sheet import Sheet, SheetCell, money, number, share, whole
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import Runs, Simulation, errors_off, pooled, standard_error


def simulation_sheet(scenario: Scenario, run: Simulation) -> Sheet:
    """Each bet's mean net result per unit staked. Standard errors come from the exact variance."""
    rounds = run["rounds"]
    rows: list[list[SheetCell]] = [
        [
            tr(odds.bet.name),
            share(run["means"][key][-1], 4, signed=True),
            share(odds.ev, 4, signed=True),
            share(standard_error(odds, rounds), 4),
            number(errors_off(odds, run["means"][key][-1], rounds), 2, signed=True),
        ]
        for key, odds in scenario.odds.items()
    ]
    caption = tr(
        "Average result over {rounds} from {shoes}",
        rounds=trn("{n} round", "{n} rounds", rounds),
        shoes=trn("{n} shoe", "{n} shoes", run["shoes"]),
    )
    headings = [tr("Bet"), tr("Dealt"), tr("Exact"), tr("Standard error"), tr("Errors apart")]
    return Sheet(caption, headings, rows, layout="stacks")


def cost_sheet(scenario: Scenario, run: Simulation) -> Sheet:
    """The average cost of a round at the scenario's stakes, with the fee as a part of its own."""
    stakes = {key: cents for key, cents in scenario.stakes.items() if key in scenario.odds}
    exact = RoundCost.of(scenario.odds, stakes, scenario.setup.fee)
    dealt = -sum(Fraction(run["means"][key][-1]) * cents for key, cents in stakes.items())
    costs = exact._replace(on_stakes=Fraction(dealt)), exact
    rows: list[list[SheetCell]] = [
        [tr("Lost on the stakes"), *(money(cost.on_stakes) for cost in costs)],
        [tr("Fee"), *(money(cost.fee) for cost in costs)],
        [tr("Cost of a round"), *(money(cost.total) for cost in costs)],
        [tr("As a share of the stakes"), *(share(cost.share) for cost in costs)],
    ]
    caption = tr("The average round, with {stakes} staked", stakes=dollars(exact.staked))
    return Sheet(caption, [tr("Measure"), tr("Dealt"), tr("Exact")], rows)


def events_sheet(odds: BetOdds, run: Simulation) -> Sheet:
    """How often each row of a bet came up."""
    dealt = run["ways"][odds.bet.key]
    rows: list[list[SheetCell]] = [
        [tr(line.name), whole(dealt[line.key]), number(line.probability * run["rounds"], 1)]
        for line in odds.outcomes
    ]
    caption = tr("{bet}, event by event", bet=tr(odds.bet.name))
    return Sheet(caption, [tr("Event"), tr("Dealt"), tr("Expected")], rows)


def runs_sheet(scenario: Scenario, runs: Runs) -> Sheet:
    """Each run's mean net result per unit staked, and theirs together."""
    rows: list[list[SheetCell]] = [
        [whole(place), *(share(means[key][-1], 4, signed=True) for key in scenario.odds)]
        for place, means in enumerate(runs["means"], 1)
    ]
    together = [share(pooled(runs, key)[-1], 4, signed=True) for key in scenario.odds]
    names = [tr(odds.bet.name) for odds in scenario.odds.values()]
    return Sheet(tr("Run by run"), [tr("Run"), *names], rows, [tr("All together"), *together])
