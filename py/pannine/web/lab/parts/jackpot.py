"""When is the jackpot worth it?"""

from fractions import Fraction

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.formula import FORMULA_TERMS, formula_return, has_formula
from pannine.rules.games import GAMES
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.published import SOURCE, published_jackpot
from pannine.studies.scenario import Scenario
from pannine.studies.wording import listed
from pannine.web.kit.chart import Axis, Line, Marker, chart, round_step
from pannine.web.lab.sheets import Figure, Sheet, SheetCell, chance, money, share, sheet_table
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import (
    answer,
    button,
    money_tick,
    note,
    panel,
    percent_tick,
    side_by_side,
    split_bar,
    withheld,
)

QUESTION = "When is the jackpot worth it?"
UNASKED: tuple[str, ...] = ()


def view(lab: Lab) -> h.Node:
    """The break-even jackpots, the return as a line in the jackpot, and the long run."""
    scenario = lab.study.scenario
    game, life = scenario.game, JackpotLife.of(scenario)
    if life is None and game.progressive:
        return [answer("That cannot be told for this shoe."), withheld(scenario)]
    if life is None:
        others = [other for other in GAMES.values() if other.progressive]
        return [
            answer(f"{game.name} has no jackpot."),
            h.p[(button(f"Study {other.name}", "game", other.key) for other in others)],
        ]
    quoted = f"Published figures: {SOURCE}. " if published_jackpot(scenario) else ""
    return [
        answer(_verdict(scenario, life)),
        panel(_picture(scenario, life), note(_lines_in_words(scenario, life))),
        panel(
            h.h3["In the long run"],
            h.p[f"Made at every jackpot, the bet returns {percent(life.long_run)}."],
            split_bar(_sources(life)),
        ),
        side_by_side(panel(sheet_table(sheet)) for sheet in sheets(lab)),
        note(f"{quoted}Every bet is taken to be dealt from this shoe."),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """Nothing, for a game without a jackpot."""
    scenario = lab.study.scenario
    life = JackpotLife.of(scenario)
    return [_summary(scenario, life), _by_jackpot(scenario, life)] if life else []


def _required(scenario: Scenario, life: JackpotLife) -> str:
    """The bets that must go with the progressive one, with their stakes; empty for none."""
    bets = [bet for bet in scenario.game.required_bets if bet is not life.line.bet]
    stakes = listed([f"{dollars(scenario.stakes[bet.key])} {bet.name}" for bet in bets])
    return stakes and f"{stakes} bet{'s' * (len(bets) > 1)}"


def _lines_in_words(scenario: Scenario, life: JackpotLife) -> str:
    game, line = scenario.game, life.line
    exact = f"{percent(line.fixed_return, 4)} + {percent(line.per_thousand, 4)} × jackpot"
    text = f"This shoe: {exact}, with the jackpot in thousands of dollars."
    if not has_formula(game):
        return text
    return (
        f"{text} The published formula, {FORMULA_TERMS}jackpot, is for a full "
        f"{game.default_decks}-deck shoe at the standard pays."
    )


def _verdict(scenario: Scenario, life: JackpotLife) -> h.Node:
    name, now = life.line.bet.name, percent(life.line.return_at(scenario.jackpot))
    alone, together = life.break_even, life.break_even_with_main
    if alone is None or together is None:
        return (
            "The jackpot makes no difference: the hand that wins it cannot be dealt from this "
            f"shoe. {name} returns {now}."
        )
    required = _required(scenario, life)
    return [
        f"{name} pays for itself ",
        _threshold(alone),
        required and [f". To pay for the {required} too, it does so ", _threshold(together)],
        f". At {dollars(scenario.jackpot)} it returns {now}.",
    ]


def _threshold(jackpot: Fraction) -> h.Node:
    return ["from a jackpot of ", h.strong[money(jackpot).text]] if jackpot else "at any jackpot"


def _amounts(life: JackpotLife, jackpot: int) -> list[int]:
    """Round amounts from nothing to past the jackpot and both break-evens."""
    furthest = max(jackpot, life.break_even or 0, life.break_even_with_main or 0, 10 * DOLLAR)
    step = round(round_step(float(furthest) / 6))
    return list(range(0, int(furthest) + step + 1, step))


def _picture(scenario: Scenario, life: JackpotLife) -> h.Element:
    ends, required = (0, _amounts(life, scenario.jackpot)[-1]), _required(scenario, life)
    exact = [(jackpot, float(life.line.return_at(jackpot))) for jackpot in ends]
    lines = [Line("Exact", exact)]
    if has_formula(scenario.game):
        lines += [
            Line("Formula", [(at, float(formula_return(at))) for at in ends], "ink", "dashed")
        ]
    now = float(life.line.return_at(scenario.jackpot))
    marks = [Marker("Now", scenario.jackpot, now, below=True)]
    if alone := life.break_even:
        marks.append(Marker(money(alone).text, float(alone), 1))
    if required:
        net = [(jackpot, value - float(life.main_cost)) for jackpot, value in exact]
        lines.append(Line(f"After the {required}", net, "blue", "dotted"))
        if together := life.break_even_with_main:
            marks.append(Marker(money(together).text, float(together), 1, below=True))
    return chart(
        "The return rises in a straight line with the jackpot. The table below has the figures.",
        Axis("Jackpot", money_tick),
        Axis("Return", percent_tick, include=[1], baseline=1),
        lines=lines,
        marks=marks,
    )


def _sources(life: JackpotLife) -> list[tuple[str, Fraction]]:
    return [
        ("Fixed pays", life.line.fixed_return),
        ("The jackpot’s reset", life.from_seed),
        ("Contributions", life.from_contributions),
    ]


def _summary(scenario: Scenario, life: JackpotLife) -> Sheet:
    published, hit = published_jackpot(scenario), life.line.probability

    def amount(jackpot: Fraction | None) -> SheetCell:
        return "never" if jackpot is None else money(jackpot)

    def reached(jackpot: Fraction | None) -> list[SheetCell]:
        share = "never" if jackpot is None else chance(life.chance_to_reach(jackpot))
        return ["Jackpots that get that far", share, ""]

    odds = Figure(f"1 in {round(1 / hit):,}", (hit,)) if hit else "never"
    sources: list[list[SheetCell]] = [
        [f"Return from {name.lower()}", share(part, 4), ""] for name, part in _sources(life)
    ]
    rows: list[list[SheetCell]] = [
        ["Chance of the jackpot", odds, ""],
        *sources,
        ["Long-run return", share(life.long_run, 4), published.get("long_run", "")],
        ["Average win", amount(life.average_win), published.get("average_win", "")],
        ["Break-even jackpot", amount(life.break_even), published.get("break_even", "")],
        reached(life.break_even),
    ]
    if required := _required(scenario, life):
        together = life.break_even_with_main
        rows += [[f"Break-even with the {required}", amount(together), ""], reached(together)]
    return Sheet("The jackpot in figures", ["Measure", "Ours", "Published"], rows)


def _by_jackpot(scenario: Scenario, life: JackpotLife) -> Sheet:
    amounts = sorted({*_amounts(life, scenario.jackpot), scenario.jackpot})
    columns = {
        "Jackpot": [money(jackpot, exact=False) for jackpot in amounts],
        "Exact": [share(life.line.return_at(jackpot), 4) for jackpot in amounts],
    }
    if has_formula(scenario.game):
        columns["Formula"] = [share(formula_return(jackpot)) for jackpot in amounts]
    if required := _required(scenario, life):
        columns[f"After the {required}"] = [
            share(life.line.return_at(jackpot) - life.main_cost, 4) for jackpot in amounts
        ]
    return Sheet("Return by jackpot", list(columns), list(zip(*columns.values(), strict=True)))
