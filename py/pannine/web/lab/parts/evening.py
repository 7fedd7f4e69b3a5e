"""How an evening ends, for flat stakes or a betting system, with and without a fee."""

from collections.abc import Mapping

import htpy as h

from pannine.rules.bets import Bet
from pannine.rules.language import tr, translatable
from pannine.rules.money import dollars, write_hundredths
from pannine.rules.systems import FLAT, MAX_ROUNDS, USUAL_ROUNDS, SystemPlay
from pannine.rules.visit import MOST_PACE, USUAL_PACE, parse_hours, rounds_in
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet, chance, estimated, money, result
from pannine.sheets.studies import evening as evening_sheets
from pannine.studies.evening.comparison import Comparison, compare
from pannine.studies.evening.model import Evening, require_playable
from pannine.studies.evening.outlook import PERCENTILES, Outlook
from pannine.studies.evening.simulated import MOST_EVENINGS
from pannine.studies.scenario import Scenario
from pannine.studies.wording import describe_stakes
from pannine.web.kit.chart import Axis, Bars, Line, chart
from pannine.web.kit.widgets import note
from pannine.web.lab.fields import Inputs, NumberField, blaming, stake_field, whole_field
from pannine.web.lab.form import Form
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.parts import systems
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.state import LabState
from pannine.web.lab.study import DatedResult, GameStudy, JobSpec
from pannine.web.lab.table_links import table_under_study
from pannine.web.lab.widgets import (
    answer,
    entry,
    headline,
    held_jackpot,
    money_tick,
    panel,
    percent_tick,
    rounds_of,
    sentences,
    side_by_side,
    stake_entry,
    table_button,
)
from pannine.web.worker.jobs import JobSteps


def _lone_bet(scenario: Scenario) -> Bet | None:
    """The one bet that is staked, leaving aside any other required bet at its minimum."""
    bets = [scenario.game.bet[key] for key in scenario.stakes]
    chosen = [bet for bet in bets if not bet.required or scenario.stakes[bet.key] > bet.minimum]
    lone = chosen or bets
    return lone[0] if len(lone) == 1 else None


def _play(inputs: Inputs) -> SystemPlay | None:
    """The system to follow; None for flat stakes on several bets, which are never cut."""
    (scenario, numbers, words), rounds = inputs, _rounds(inputs)
    if words["system"]:
        return systems.system_play(inputs, rounds)
    bet = _lone_bet(scenario)
    if bet is None:
        return None
    numbers, words = {**numbers, "unit": scenario.stakes[bet.key]}, {**words, "bet": bet.key}
    return systems.system_play(Inputs(scenario, numbers, words), rounds)


def _flat_bets(form: Form) -> list[Bet]:
    """The bets whose flat stakes are on the page. Those of a long list stay in the setup."""
    game = form.setup.game
    return list(game.bets if game.required_bets else game.main_bets)


def _setup_fields(form: Form) -> list[str]:
    """A system has a bet and a unit of its own, so the setup then shows no stakes."""
    bets = form.standard.bets if form.inputs.words["system"] else _flat_bets(form)
    return ["fee", *map(stake_field, bets)]


def _require_playable(inputs: Inputs) -> None:
    play = _play(inputs)
    stakes = play.stakes(play.start, 0) if play else inputs.scenario.stakes
    with blaming("bankroll"):
        require_playable(inputs.scenario, stakes, inputs.numbers["bankroll"])


def _rounds(inputs: Inputs) -> int:
    """The evening's length, from its hours if those are given. Raises a `FieldError`."""
    numbers = inputs.numbers
    if not numbers["hours"]:
        return numbers["evening"]
    with blaming("hours"):
        return rounds_in(numbers["hours"], numbers["pace"], MAX_ROUNDS)


def _work_out(inputs: Inputs) -> JobSteps:
    scenario, numbers, _ = inputs
    if play := _play(inputs):
        evening = Evening.of_system(scenario, play)
    else:
        evening = Evening.of_stakes(scenario, numbers["bankroll"], _rounds(inputs))
    return compare(evening, inputs.seed, numbers["evenings"])


def _reached(found: Comparison) -> dict[str, str]:
    evenings = not found["exact_to_come"] and found["outlook"]["evenings"]
    return {"evenings": str(evenings)} if evenings else {}


def view(lab: LabState) -> h.Node:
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
    # An estimate that only stands in for the exact answer would make these come and go.
    simulated = shown and _is_simulated(shown.value) and not shown.value["exact_to_come"]
    pace = form.inputs.numbers["pace"]
    sampling = {"evenings": "", "seed": form.inputs.seed}
    entries = [
        _betting(form, problems),
        entry(form, "hours", problems, f"{form.inputs.numbers['evening'] / pace:.1f}"),
        entry(form, "pace" if form.typed["hours"].strip() else "evening", problems),
        entry(form, "fee", problems, tr("none")),
        (
            entry(form, n, problems, hint)
            for n, hint in sampling.items()
            if simulated or n in problems
        ),
    ]
    return runner(study, "evening", "", entries)


def _betting(form: Form, problems: Mapping[str, str]) -> h.Node:
    scenario = form.inputs.scenario
    bets = {bet.key: tr(bet.name) for bet in scenario.game.bets}
    if form.inputs.words["system"]:
        return systems.entries(form, problems, bets)
    lone = _lone_bet(scenario)
    return [
        systems.system_menu(form, problems),
        (stake_entry(form, bet, problems) for bet in _flat_bets(form)),
        entry(form, "bankroll", problems),
        systems.side_and_stops(form, problems, bets, lone) if lone else None,
    ]


def _is_simulated(found: Comparison) -> bool:
    return any(
        outlook and outlook["evenings"]
        for outlook in (found["outlook"], found["flat"], found["other_fee"])
    )


def _findings(shown: DatedResult) -> h.Node:
    found: Comparison = shown.value
    play = _play(shown.inputs)
    watch = play and table_under_study(shown.inputs, **play.pairs())
    return [
        panel(
            _headline(found["outlook"], play),
            _distribution(found),
            watch and h.p[table_button(tr("Watch it play"), watch)],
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


def sheets(lab: LabState) -> list[Sheet]:
    """The tables to export: the evening's figures, and the bars of its chart."""
    shown = lab.study.shown("evening")
    return [*_figures(shown), *evening_sheets.distribution_sheets(shown.value)] if shown else []


def _has_tactics(play: SystemPlay) -> bool:
    """Whether the player does anything but make one flat stake until the evening ends."""
    return bool(play.system is not FLAT or play.follow or play.stop_win or play.stop_loss)


def _verdict(shown: DatedResult) -> h.Element:
    outlook: Outlook = shown.value["outlook"]
    scenario, numbers, _ = shown.inputs
    play, caveat = _play(shown.inputs), evening_sheets.caveat(shown.value)
    told = play if play and _has_tactics(play) else None
    fee, with_fee = evening_sheets.fee_verdict(shown.value, told)
    if play and told:
        text, figures = evening_sheets.verdict(play, outlook)
        return answer(sentences(text, fee, caveat), *figures, *with_fee)
    ahead, broke = (chance(outlook[key]["value"]).text for key in ("ahead", "broke"))
    mean = outlook["mean"]["value"]
    text = tr(
        "Bring {bankroll} and stake {stakes} for {rounds}: you finish ahead on {ahead} of "
        "evenings and broke on {broke}, and on average {mean} up."
        if mean > 0
        else "Bring {bankroll} and stake {stakes} for {rounds}: you finish ahead on {ahead} of "
        "evenings and broke on {broke}, and on average {mean} down.",
        bankroll=dollars(numbers["bankroll"]),
        stakes=describe_stakes(
            scenario.game, play.stakes(play.start, 0) if play else scenario.stakes
        ),
        rounds=rounds_of(_rounds(shown.inputs)),
        ahead=ahead,
        broke=broke,
        mean=money(abs(mean)).text,
    )
    return answer(sentences(text, fee, caveat), ahead, broke, *with_fee[:2])


def _headline(outlook: Outlook, play: SystemPlay | None) -> h.Element:
    figures = {tr("Finish ahead"): estimated(outlook["ahead"], chance)}
    figures[tr("Go broke")] = estimated(outlook["broke"], chance)
    if play and _has_tactics(play):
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
            stakes=dollars(sum(scenario.stakes.values()) + scenario.setup.fee),
        ),
        tr("Every round is dealt from the shoe as it is set."),
        held_jackpot(scenario),
        tr("The first chart leaves out the rarest 0.1% at each end; the figures do not."),
    )


PART = LabPart(
    "evening",
    Tab.EVENING,
    translatable("One evening"),
    translatable("How will my evening go?"),
    view,
    sheets,
    fields={
        **systems.FIELDS,
        "evening": whole_field(translatable("Rounds to play"), 1, MAX_ROUNDS, USUAL_ROUNDS),
        "hours": NumberField(
            translatable("Hours"),
            0,
            lambda text: parse_hours(text) if text.strip() else 0,
            lambda hundredths: write_hundredths(hundredths) if hundredths else "",
        ),
        "pace": whole_field(translatable("Rounds an hour"), 1, MOST_PACE, USUAL_PACE),
        "evenings": whole_field(
            translatable("Most evenings to simulate"), 2, MOST_EVENINGS, MOST_EVENINGS
        ),
    },
    jobs={
        "evening": JobSpec(
            _work_out,
            (*systems.FIELDS, "bet", "evening", "hours", "pace", "evenings", "seed"),
            ("cut", "shuffle"),
            unasked=True,
            check=_require_playable,
            reached=_reached,
        )
    },
    setup_fields=_setup_fields,
    starts=lambda _lab: ("evening",),
    stakes=lambda inputs: evening_sheets.described(play) if (play := _play(inputs)) else "",
)
