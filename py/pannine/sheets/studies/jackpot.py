"""A progressive bet in figures."""

from collections.abc import Sequence
from fractions import Fraction

from pannine.odds.figures import nearest
from pannine.odds.formula import formula_return, has_formula
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.sheets.sheet import Figure, Sheet, SheetCell, chance, money, share
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.published import published_jackpot
from pannine.studies.scenario import Scenario
from pannine.studies.wording import listed


def required_bets(scenario: Scenario, life: JackpotLife) -> str:
    """The bets that must go with the progressive one, such as `$5 Main bet`, if any."""
    stakes = [
        f"{dollars(scenario.stakes[bet.key])} {tr(bet.name)}"
        for bet in scenario.game.required_bets
        if bet is not life.line.bet
    ]
    return trn("{bets} bet", "{bets} bets", len(stakes), bets=listed(stakes)) if stakes else ""


def jackpot_sheet(scenario: Scenario, life: JackpotLife) -> Sheet:
    """The jackpot's chance, its long run and its break-evens, beside any published figure."""
    published, hit, never = published_jackpot(scenario), life.line.probability, tr("never")

    def amount(jackpot: Fraction | None) -> SheetCell:
        return never if jackpot is None else money(jackpot)

    def reached(jackpot: Fraction | None) -> list[SheetCell]:
        cell = never if jackpot is None else chance(life.chance_to_reach(jackpot))
        return [tr("Jackpots that get that far"), cell, ""]

    odds = Figure(tr("1 in {n}", n=f"{nearest(1 / hit):,}"), (hit,)) if hit else never
    won = tr("Chance of the jackpot") if life.exact else tr("Chance of the jackpot or a share")
    rows: list[list[SheetCell]] = [
        [won, odds, ""],
        [tr("Return from fixed pays"), share(life.line.fixed_return, 4), ""],
        [tr("Return from each $1,000 in the jackpot"), share(life.line.per_thousand, 4), ""],
        [tr("Return from the jackpot’s reset"), share(life.from_seed, 4), ""],
        [tr("Return from contributions"), share(life.from_contributions, 4), ""],
        [tr("Long-run return"), share(life.long_run, 4), published.get("long_run", "")],
        [tr("Average win"), amount(life.average_win), published.get("average_win", "")],
        [tr("Break-even jackpot"), amount(life.break_even), published.get("break_even", "")],
        reached(life.break_even),
    ]
    if required := required_bets(scenario, life):
        together = life.break_even_with_main
        rows.append([tr("Break-even with the {bets}", bets=required), amount(together), ""])
        rows.append(reached(together))
    headings = [tr("Measure"), tr("Ours"), tr("Published")]
    return Sheet(tr("The jackpot in figures"), headings, rows)


def by_jackpot_sheet(scenario: Scenario, life: JackpotLife, amounts: Sequence[int]) -> Sheet:
    """The return with the jackpot at each of these amounts."""
    columns = {
        tr("Jackpot"): [money(jackpot, exact=False) for jackpot in amounts],
        tr("Exact"): [share(life.line.return_at(jackpot), 4) for jackpot in amounts],
    }
    if has_formula(scenario.game):
        columns[tr("Formula")] = [share(formula_return(jackpot)) for jackpot in amounts]
    if required := required_bets(scenario, life):
        columns[tr("After the {bets}", bets=required)] = [
            share(life.line.return_at(jackpot) - life.main_cost, 4) for jackpot in amounts
        ]
    return Sheet(tr("Return by jackpot"), list(columns), list(zip(*columns.values(), strict=True)))
