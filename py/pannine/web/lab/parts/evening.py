"""How will my evening go?"""

from collections.abc import Iterator

import htpy as h

from pannine.rules.language import tr, translatable
from pannine.rules.money import dollars
from pannine.rules.systems import FLAT, MAX_ROUNDS, USUAL_ROUNDS, SystemPlay
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet, chance, estimated, money, result
from pannine.sheets.studies import evening as evening_sheets
from pannine.studies.evening.comparison import Comparison, compare
from pannine.studies.evening.model import Evening, require_playable
from pannine.studies.evening.outlook import PERCENTILES, Outlook
from pannine.studies.evening.simulated import MOST_EVENINGS
from pannine.web.kit.chart import Axis, Bars, Line, chart
from pannine.web.kit.widgets import note
from pannine.web.lab.fields import Inputs, blaming, whole_field
from pannine.web.lab.part import Part, Work
from pannine.web.lab.parts import systems
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.state import Lab
from pannine.web.lab.study import DatedResult, GameStudy
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import (
    answer,
    describe_stakes,
    entry,
    headline,
    held_jackpot,
    money_tick,
    panel,
    percent_tick,
    rounds_of,
    sentences,
    side_by_side,
)
from pannine.web.worker.jobs import JobStep


def _play(inputs: Inputs) -> SystemPlay | None:
    """None for the same stakes on any number of bets."""
    return systems.system_play(inputs) if inputs.words["system"] else None


def _require_playable(inputs: Inputs) -> None:
    play = _play(inputs)
    stakes = play.stakes(play.start, 0) if play else inputs.scenario.stakes
    with blaming("bankroll"):
        require_playable(inputs.scenario, stakes, inputs.numbers["bankroll"])


def _work_out(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, _ = inputs
    if play := _play(inputs):
        plan = Evening.of_system(scenario, play)
    else:
        plan = Evening.of_stakes(scenario, numbers["bankroll"], numbers["evening"])
    for done, found in compare(plan, inputs.seed, numbers["evenings"]):
        evenings = found and not found["exact_to_come"] and found["outlook"]["evenings"]
        yield JobStep(done, found, {"evenings": str(evenings)} if evenings else None)


def view(lab: Lab) -> h.Node:
    """The chances of an evening, its distribution and its percentiles."""
    study = lab.study
    shown = study.shown("evening")
    waiting = tr("That depends on your bankroll, on what you stake and on how long you play.")
    return [
        dated(study, shown, _verdict(shown) if shown else answer(waiting)),
        _runner(study, shown),
        shown and dated(study, shown, _findings(shown), explain=False),
    ]


def _runner(study: GameStudy, shown: DatedResult | None) -> h.Element:
    form, problems = study.form, study.problems("evening")
    bets = {bet.key: tr(bet.name) for bet in study.scenario.game.bets}
    # An estimate that only stands in for the exact answer would make these come and go.
    simulated = shown and _is_simulated(shown.value) and not shown.value["exact_to_come"]
    sampling = {"evenings": "", "seed": form.inputs.seed}
    entries = [
        systems.entries(form, problems, bets, optional=True),
        entry(form, "evening", problems),
        (
            entry(form, n, problems, hint)
            for n, hint in sampling.items()
            if simulated or n in problems
        ),
    ]
    return runner(study, "evening", tr("Work it out"), entries)


def _is_simulated(found: Comparison) -> bool:
    return any(outlook and outlook["evenings"] for outlook in (found["outlook"], found["flat"]))


def _findings(shown: DatedResult) -> h.Node:
    found: Comparison = shown.value
    play = _play(shown.inputs)
    watch = play and table_under_study(shown.inputs, **play.pairs())
    return [
        panel(
            _headline(found["outlook"], play),
            _distribution(found),
            watch and h.p[h.a(".button.primary", href=watch)[tr("Watch it play")]],
        ),
        side_by_side(panel(on_page(sheet)) for sheet in _figures(shown)),
        panel(h.h3[tr("A few evenings, from unlucky to lucky")], _paths(found)),
        note(_small_print(shown.inputs, play)),
    ]


def _figures(shown: DatedResult) -> list[Sheet]:
    play = _play(shown.inputs)
    return [
        evening_sheets.evening_sheet(shown.value, play),
        evening_sheets.percentiles_sheet(shown.value, play),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """The figures, and the bars of the chart."""
    shown = lab.study.shown("evening")
    return [*_figures(shown), *evening_sheets.distribution_sheets(shown.value)] if shown else []


def _verdict(shown: DatedResult) -> h.Element:
    outlook: Outlook = shown.value["outlook"]
    scenario, numbers, _ = shown.inputs
    caveat = evening_sheets.caveat(shown.value)
    if play := _play(shown.inputs):
        text, figures = evening_sheets.verdict(play, outlook)
        return answer(sentences(text, caveat), *figures)
    ahead, broke = (chance(outlook[key]["value"]).text for key in ("ahead", "broke"))
    mean = outlook["mean"]["value"]
    text = tr(
        "Bring {bankroll} and stake {stakes} for {rounds}: you finish ahead on {ahead} of "
        "evenings and broke on {broke}, and on average {mean} up."
        if mean > 0
        else "Bring {bankroll} and stake {stakes} for {rounds}: you finish ahead on {ahead} of "
        "evenings and broke on {broke}, and on average {mean} down.",
        bankroll=dollars(numbers["bankroll"]),
        stakes=describe_stakes(scenario),
        rounds=rounds_of(numbers["evening"]),
        ahead=ahead,
        broke=broke,
        mean=money(abs(mean)).text,
    )
    return answer(sentences(text, caveat), ahead, broke)


def _headline(outlook: Outlook, play: SystemPlay | None) -> h.Element:
    figures = {tr("Finish ahead"): estimated(outlook["ahead"], chance)}
    figures[tr("Go broke")] = estimated(outlook["broke"], chance)
    if play:
        figures[tr("Average result")] = estimated(outlook["mean"], result)
    else:
        median = outlook["percentiles"][PERCENTILES.index(50)]
        figures[tr("Median result")] = estimated(median, evening_sheets.amount)
    return headline(figures, tr("simulated") if outlook["evenings"] else tr("exact"))


def _distribution(found: Comparison) -> h.Element:
    bins = found["outlook"]["bins"]
    width = bins[0][1] - bins[0][0]
    bars = [(above + 0.12 * width, up_to - 0.12 * width, size) for above, up_to, size in bins]
    flat = found["flat"]["bins"] if found["flat"] else []
    outline = [(edge, size) for above, up_to, size in flat for edge in (above, up_to)]
    return chart(
        tr("The chance of each result of the evening. The table below has the percentiles."),
        Axis(tr("Result of the evening"), money_tick, include=[bins[0][0], bins[-1][1]]),
        Axis(tr("Chance, in steps of {amount}", amount=dollars(width)), percent_tick),
        bars=[
            Bars(tr("Behind or level"), [bar for bar in bars if bar[0] < 0], "bad", hollow=True),
            Bars(tr("Ahead"), [bar for bar in bars if bar[0] > 0], "good"),
        ],
        lines=[Line(tr(FLAT.name), outline, "blue")] if outline else [],
    )


def _paths(found: Comparison) -> h.Element:
    return chart(
        tr("The result after each round, on a few evenings dealt at random."),
        Axis(tr("Rounds"), "{:,.0f}".format, smallest_step=1),
        Axis(tr("Result"), money_tick, smallest_step=100),
        lines=[
            Line("", path, "gold" if path[-1][1] > 0 else "bad", "fine") for path in found["paths"]
        ],
    )


def _small_print(inputs: Inputs, play: SystemPlay | None) -> str:
    scenario = inputs.scenario
    return sentences(
        evening_sheets.rule_of(play)
        if play
        else tr(
            "Broke is having less than one round’s {stakes}, which ends the evening. The bets "
            "win and lose together as their shared cards dictate.",
            stakes=dollars(sum(scenario.stakes.values())),
        ),
        tr("Every round is dealt from the shoe as it is set."),
        held_jackpot(scenario),
        tr("The first chart leaves out the rarest 0.1% at each end; the figures do not."),
    )


PART = Part(
    "evening",
    translatable("Evening"),
    translatable("How will my evening go?"),
    view,
    sheets,
    fields={
        **systems.FIELDS,
        "evening": whole_field(translatable("Rounds to play"), 1, MAX_ROUNDS, USUAL_ROUNDS),
        "evenings": whole_field(
            translatable("Most evenings to simulate"), 2, MOST_EVENINGS, MOST_EVENINGS
        ),
    },
    jobs={
        "evening": Work(
            _work_out,
            (*systems.FIELDS, "bet", "evening", "evenings", "seed"),
            ("cut", "shuffle"),
            unasked=True,
            check=_require_playable,
        )
    },
    starts=lambda _lab: ("evening",),
    stakes=lambda inputs: evening_sheets.described(play) if (play := _play(inputs)) else "",
)
