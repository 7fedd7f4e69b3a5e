"""When a jackpot bet is worth making: its return at each jackpot, and its break-even."""

from fractions import Fraction

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.formula import FORMULA_TERMS, formula_return, has_formula
from pannine.rules.games import GAMES
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet, money
from pannine.sheets.studies.jackpot import by_jackpot_sheet, jackpot_sheet, required_bets
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.published import ANALYSTS, published_jackpot
from pannine.studies.scenario import Scenario
from pannine.studies.wording import listed
from pannine.web.kit.chart import Axis, Line, Marker, chart, round_step
from pannine.web.kit.widgets import button, note
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import (
    answer,
    money_tick,
    panel,
    percent_tick,
    sentences,
    side_by_side,
    split_bar,
    withheld,
)


def view(lab: LabState) -> h.Node:
    """The break-even jackpots, the return as a line in the jackpot, and the long run."""
    scenario = lab.study.scenario
    game, life = scenario.game, JackpotLife.of(scenario)
    if life is None and game.progressive:
        return [answer(tr("That cannot be told for this shoe.")), withheld(scenario)]
    if life is None:
        others = [other for other in GAMES.values() if other.progressive]
        return [
            answer(tr("{game} has no jackpot.", game=tr(game.name))),
            h.p[(button(tr("Study {game}", game=tr(g.name)), "lab.game", g.key) for g in others)],
        ]
    quoted = tr("Published figures: {source}.", source=listed(ANALYSTS))
    figures, by_jackpot = sheets(lab)
    if not published_jackpot(scenario):  # that column is blank, and only CSV keeps it
        figures = figures._replace(
            headings=figures.headings[:-1], rows=[row[:-1] for row in figures.rows]
        )
    return [
        _verdict(scenario, life),
        panel(_picture(scenario, life), note(_lines_in_words(scenario, life))),
        panel(
            h.h3[tr("In the long run")],
            h.p[
                tr("Made at every jackpot, the bet returns {share}.", share=percent(life.long_run))
            ],
            split_bar(
                [
                    (tr("Fixed pays"), life.line.fixed_return),
                    (tr("The jackpot’s reset"), life.from_seed),
                    (tr("Contributions"), life.from_contributions),
                ]
            ),
        ),
        side_by_side(panel(on_page(sheet)) for sheet in (figures, by_jackpot)),
        note(
            sentences(
                quoted if published_jackpot(scenario) else "",
                life.assumption,
                tr("Every bet is taken to be dealt from this shoe."),
            )
        ),
    ]


def sheets(lab: LabState) -> list[Sheet]:
    """The jackpot's figures, and the return at several amounts; none for a game without one."""
    scenario = lab.study.scenario
    if not (life := JackpotLife.of(scenario)):
        return []
    amounts = sorted({*_amounts(life, scenario.jackpot), scenario.jackpot})
    return [jackpot_sheet(scenario, life), by_jackpot_sheet(scenario, life, amounts)]


def _lines_in_words(scenario: Scenario, life: JackpotLife) -> str:
    game, line = scenario.game, life.line
    exact = tr(
        "This shoe: {base} + {slope} × jackpot, with the jackpot in thousands of dollars.",
        base=percent(line.fixed_return, 4),
        slope=percent(line.per_thousand, 4),
    )
    formula = tr(
        "The published formula, {terms}jackpot, is for a full {decks}-deck shoe at the standard "
        "pays. Its two terms are rounded, so even there it can differ from the exact return in "
        "the last digit.",
        terms=FORMULA_TERMS,
        decks=game.default_decks,
    )
    return sentences(exact, formula if has_formula(game) else "")


def _verdict(scenario: Scenario, life: JackpotLife) -> h.Element:
    name, now = tr(life.line.bet.name), percent(life.line.return_at(scenario.jackpot))
    alone, together = life.break_even, life.break_even_with_main
    if alone is None or together is None:
        return answer(
            tr(
                "The jackpot makes no difference: the hand that wins it cannot be dealt from this "
                "shoe. {bet} returns {share}.",
                bet=name,
                share=now,
            )
        )
    required = required_bets(scenario, life)
    amounts = [money(jackpot).text for jackpot in (alone, together)]
    first = tr(
        "{bet} pays for itself from a jackpot of {amount}."
        if alone
        else "{bet} pays for itself at any jackpot.",
        bet=name,
        amount=amounts[0],
    )
    second = required and tr(
        "To pay for the {bets} too, it does so from a jackpot of {amount}."
        if together
        else "At any jackpot, it pays for the {bets} too.",
        bets=required,
        amount=amounts[1],
    )
    last = tr("At {amount} it returns {share}.", amount=dollars(scenario.jackpot), share=now)
    stressed = [
        money(jackpot).text
        for jackpot in (alone, required and together)
        if isinstance(jackpot, Fraction) and jackpot
    ]
    return answer(sentences(first, second, last), *stressed)


def _amounts(life: JackpotLife, jackpot: int) -> list[int]:
    """Round amounts from nothing to past the jackpot and both break-evens."""
    furthest = max(jackpot, life.break_even or 0, life.break_even_with_main or 0, 10 * DOLLAR)
    step = round(round_step(float(furthest) / 6))
    return list(range(0, int(furthest) + step + 1, step))


def _picture(scenario: Scenario, life: JackpotLife) -> h.Element:
    ends, required = (0, _amounts(life, scenario.jackpot)[-1]), required_bets(scenario, life)
    exact = [(jackpot, float(life.line.return_at(jackpot))) for jackpot in ends]
    lines = [Line(tr("Exact"), exact)]
    if has_formula(scenario.game):
        formula = [(jackpot, float(formula_return(jackpot))) for jackpot in ends]
        lines.append(Line(tr("Formula"), formula, "ink", "dashed"))
    now = float(life.line.return_at(scenario.jackpot))
    marks = [Marker(tr("Now"), scenario.jackpot, now, below=True)]
    if alone := life.break_even:
        marks.append(Marker(money(alone).text, float(alone), 1))
    if required:
        net = [(jackpot, value - float(life.main_cost)) for jackpot, value in exact]
        lines.append(Line(tr("After the {bets}", bets=required), net, "blue", "dotted"))
        if together := life.break_even_with_main:
            marks.append(Marker(money(together).text, float(together), 1, below=True))
    return chart(
        tr(
            "The return rises in a straight line with the jackpot. The table below has the figures."
        ),
        Axis(tr("Jackpot"), money_tick),
        Axis(tr("Return"), percent_tick, include=[1], baseline=1),
        lines=lines,
        marks=marks,
    )


PART = LabPart(
    "jackpot",
    Tab.ODDS,
    translatable("The jackpot"),
    translatable("When is the jackpot worth it?"),
    view,
    sheets,
    suits=lambda game: game.progressive is not None,
)
