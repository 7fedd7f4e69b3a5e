"""When is the jackpot worth it?"""

from fractions import Fraction

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.jackpot import FORMULA_TERMS, formula_caveat, formula_return
from pannine.odds.lab.meter import MeterStudy
from pannine.odds.lab.published import SOURCE, published_jackpot
from pannine.odds.lab.scenario import Scenario
from pannine.rules.ez9 import EZ9, JACKPOT_CARD, TRIPLE_MATCH
from pannine.rules.money import DOLLAR, dollars
from pannine.web.chart import Axis, Line, Mark, chart, round_step
from pannine.web.lab.desk import Desk
from pannine.web.lab.sheets import Cell, Figure, Sheet, chance, money, share, sheet_table
from pannine.web.lab.widgets import (
    answer,
    money_tick,
    note,
    panel,
    percent_tick,
    side_by_side,
    split_bar,
)

QUESTION = "When is the jackpot worth it?"


def view(desk: Desk) -> h.Node:
    """The break-even meters, the return as a line in the meter, and the long run."""
    scenario = desk.scenario
    study = MeterStudy.of(scenario)
    if study is None:
        return [
            answer(f"{scenario.game.name} has no jackpot. {EZ9.name} has: {TRIPLE_MATCH.name}."),
            h.p[
                h.button(".button.primary", type="button", data_lab="game", value=EZ9.key)[
                    f"Study {EZ9.name}"
                ]
            ],
        ]
    formula = f"{FORMULA_TERMS}the meter in thousands"
    caveat = formula_caveat(scenario.game, scenario.decks, scenario.cards_gone) or ""
    return [
        answer(_verdict(scenario, study)),
        panel(_picture(scenario, study), note(f"The published formula is {formula}. {caveat}")),
        panel(
            h.h3["In the long run"],
            h.p[f"Made at every meter, the bet returns {percent(study.long_run)}."],
            split_bar(_sources(study)),
        ),
        side_by_side(panel(sheet_table(sheet)) for sheet in sheets(desk)),
        note(f"Published figures: {SOURCE}. Every bet is taken to be dealt from this shoe."),
    ]


def sheets(desk: Desk) -> list[Sheet]:
    """Nothing, for a game without a jackpot."""
    study = MeterStudy.of(desk.scenario)
    if study is None:
        return []
    return [_summary(desk.scenario, study), _by_meter(study, desk.scenario.jackpot)]


def _main_bet(scenario: Scenario) -> str:
    main = scenario.game.main_bet
    return f"{dollars(scenario.stakes[main.key])} {main.name} bet"


def _verdict(scenario: Scenario, study: MeterStudy) -> h.Node:
    now = percent(study.line.return_at(scenario.jackpot))
    alone, together = study.break_even, study.break_even_with_main
    if alone is None or together is None:
        return (
            f"The meter makes no difference: this shoe does not hold three of the "
            f"{JACKPOT_CARD.symbol}, so the jackpot cannot be dealt. {TRIPLE_MATCH.name} "
            f"returns {now}."
        )
    return [
        f"{TRIPLE_MATCH.name} pays for itself ",
        _threshold(alone),
        f". With the {_main_bet(scenario)} that must go with it, the two pay for themselves ",
        _threshold(together),
        f". At {dollars(scenario.jackpot)} it returns {now}.",
    ]


def _threshold(meter: Fraction) -> h.Node:
    return ["from a meter of ", h.strong[money(meter).text]] if meter else "at any meter"


def _meters(study: MeterStudy, jackpot: int) -> list[int]:
    """Round amounts from nothing to past the meter and both break-evens."""
    furthest = max(jackpot, study.break_even or 0, study.break_even_with_main or 0, 1_000 * DOLLAR)
    step = round(round_step(float(furthest) / 6))
    return list(range(0, int(furthest) + step + 1, step))


def _picture(scenario: Scenario, study: MeterStudy) -> h.Element:
    ends = (0, _meters(study, scenario.jackpot)[-1])
    exact = [(meter, float(study.line.return_at(meter))) for meter in ends]
    net = [(meter, value - float(study.main_cost)) for meter, value in exact]
    marks = [Mark("Now", scenario.jackpot, float(study.line.return_at(scenario.jackpot)), True)]
    for meter, below in ((study.break_even, False), (study.break_even_with_main, True)):
        marks += [Mark(money(meter).text, float(meter), 1, below)] if meter else []
    return chart(
        "The return rises in a straight line with the meter. The table below has the figures.",
        Axis("Meter", money_tick),
        Axis("Return", percent_tick, include=[1], baseline=1),
        lines=[
            Line("Exact", exact),
            Line("Formula", [(at, float(formula_return(at))) for at in ends], "ink", "dashed"),
            Line(f"After the {_main_bet(scenario)}", net, "blue", "dotted"),
        ],
        marks=marks,
    )


def _sources(study: MeterStudy) -> list[tuple[str, Fraction]]:
    return [
        ("Fixed pays", study.line.fixed_return),
        ("The meter’s seed", study.from_seed),
        ("Contributions", study.from_contributions),
    ]


def _summary(scenario: Scenario, study: MeterStudy) -> Sheet:
    published, hit = published_jackpot(scenario), study.line.probability

    def amount(meter: Fraction | None) -> Cell:
        return "never" if meter is None else money(meter)

    def reached(meter: Fraction | None) -> Cell:
        return "never" if meter is None else chance(study.chance_to_reach(meter))

    together = study.break_even_with_main
    odds = Figure(f"1 in {round(1 / hit):,}", (hit,)) if hit else "never"
    sources: list[list[Cell]] = [
        [f"Return from {name.lower()}", share(part, 4), ""] for name, part in _sources(study)
    ]
    rows: list[list[Cell]] = [
        ["Chance of the jackpot", odds, ""],
        *sources,
        ["Long-run return", share(study.long_run, 4), published.get("long_run", "")],
        ["Average win", amount(study.average_win), published.get("average_win", "")],
        ["Break-even meter", amount(study.break_even), published.get("break_even", "")],
        ["Meters that get that far", reached(study.break_even), ""],
        [f"Break-even with the {_main_bet(scenario)}", amount(together), ""],
        ["Meters that get that far", reached(together), ""],
    ]
    return Sheet("The jackpot in figures", ["Measure", "Ours", "Published"], rows)


def _by_meter(study: MeterStudy, jackpot: int) -> Sheet:
    rows = [
        [
            money(meter, exact=False),
            share(study.line.return_at(meter), 4),
            share(formula_return(meter)),
            share(study.line.return_at(meter) - study.main_cost, 4),
        ]
        for meter in sorted({*_meters(study, jackpot), jackpot})
    ]
    return Sheet("Return by meter", ["Meter", "Exact", "Formula", "After the main bet"], rows)
