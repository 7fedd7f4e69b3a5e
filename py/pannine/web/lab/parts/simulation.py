"""The long run: seeded runs of dealt rounds, closing in on a bet's exact value."""

import re
import secrets

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr, translatable, trn
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet
from pannine.sheets.studies.simulation import cost_sheet, events_sheet, runs_sheet, simulation_sheet
from pannine.studies.luck import luck_band
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import MAX_ROUNDS, MOST_RUNS, SPAN, Runs, pooled, simulate_runs
from pannine.web.kit.widgets import note
from pannine.web.lab.fields import FieldError, Inputs, whole_field
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.parts.funnel import funnel
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.state import LabState
from pannine.web.lab.study import JobSpec
from pannine.web.lab.widgets import (
    answer,
    bet_names,
    charted_bet,
    choices,
    entry,
    held_jackpot,
    panel,
    rounds_of,
    sentences,
    side_by_side,
    withheld,
)
from pannine.web.worker.jobs import JobSteps

_USUAL_RUNS, _USUAL_TOTAL = 30, 3_000_000  # unless the runs are given, as many as fit
_PRESETS = (100, 10_000, 1_000_000)
_BEYOND_LUCK = 0.0001  # the chance, at each end
_DRAWN_SEED = re.compile("run-[0-9a-f]{6}")


def _runs(inputs: Inputs) -> int:
    usual = min(_USUAL_RUNS, max(1, _USUAL_TOTAL // inputs.numbers["rounds"]))
    return inputs.numbers["runs"] or usual


def _require_affordable(inputs: Inputs) -> None:
    if _runs(inputs) * inputs.numbers["rounds"] > MAX_ROUNDS:
        message = tr(
            "The runs may have at most {most} rounds between them.", most=f"{MAX_ROUNDS:,}"
        )
        raise FieldError(message, ("runs",))


def _deal(inputs: Inputs) -> JobSteps:
    return simulate_runs(inputs.scenario, inputs.numbers["rounds"], _runs(inputs), inputs.seed)


def _reached(runs: Runs) -> dict[str, str]:
    return {"rounds": str(runs["first"]["rounds"]), "runs": str(len(runs["means"]))}


def _draw_seed(lab: LabState, job: str) -> None:
    """Draw a new seed unless one was typed, so that two people's runs differ."""
    seed = lab.study.form.inputs.words["seed"]
    if job == "simulation" and (not seed or _DRAWN_SEED.fullmatch(seed)):
        lab.study.form.enter({"seed": f"run-{secrets.token_hex(3)}"})
        lab.linked_part = ""


def _starts(lab: LabState) -> tuple[str, ...]:
    """A simulation starts by itself only when a link opens it, to show the run that was shared."""
    return (
        ("simulation",) if lab.linked_part == "simulation" and not lab.study.form.problems else ()
    )


def view(lab: LabState) -> h.Node:
    """The band that luck allows and, once rounds are dealt, each run's average inside it."""
    study, form = lab.study, lab.study.form
    shown, problems = study.shown("simulation"), study.problems("simulation")
    inputs, runs = (shown.inputs, shown.value) if shown else (form.inputs, None)
    scenario, rounds = inputs.scenario, inputs.numbers["rounds"]
    hints = {"rounds": "", "runs": str(_runs(form.inputs)), "seed": tr("a new one")}
    presets = {f"{number:,}": rounds_of(number) for number in _PRESETS}
    strip = runner(
        study,
        "simulation",
        tr("Deal the rounds"),
        [entry(form, name, problems, hint) for name, hint in hints.items()],
        choices(tr("Length of a run"), "rounds", presets, f"{form.inputs.numbers['rounds']:,}"),
    )
    if (bet := charted_bet(inputs, form.inputs.words["bet"])) is None:
        return [dated(study, shown, answer(tr("No bet can be priced.")), withheld(scenario)), strip]
    odds = scenario.odds[bet]
    return [
        dated(study, shown, _verdict(odds, runs) if runs else _forecast(odds, rounds)),
        strip,
        dated(
            study,
            shown,
            withheld(scenario),
            panel(
                h.div(".lab-panel-head")[
                    h.h3[tr("The average closes in")],
                    choices(tr("Bet on the chart"), "bet", bet_names(scenario), bet),
                ],
                _picture(odds, rounds, runs),
            ),
            runs
            and side_by_side(
                panel(on_page(simulation_sheet(scenario, runs["first"]))),
                panel(on_page(events_sheet(odds, runs["first"]))),
                (panel(on_page(sheet)) for sheet in _costs(scenario, runs)),
            ),
            note(_small_print(scenario, runs)),
            explain=False,
        ),
    ]


def sheets(lab: LabState) -> list[Sheet]:
    """The tables to export: the first run in full, and each run's averages."""
    shown = lab.study.shown("simulation")
    if shown is None or not shown.inputs.scenario.odds:
        return []
    scenario, runs = shown.inputs.scenario, shown.value
    events = [events_sheet(odds, runs["first"]) for odds in scenario.odds.values()]
    return [
        simulation_sheet(scenario, runs["first"]),
        *events,
        *_costs(scenario, runs),
        runs_sheet(scenario, runs),
    ]


def _costs(scenario: Scenario, runs: Runs) -> list[Sheet]:
    """What the first run's average round cost, at a table with a fee."""
    staked = scenario.stakes.keys() & scenario.odds.keys()
    return [cost_sheet(scenario, runs["first"])] if scenario.setup.fee and staked else []


def _band_in_words(odds: BetOdds, rounds: int) -> dict[str, str]:
    low, high = (percent(end, signed=True) for end in luck_band(odds, rounds))
    exact = percent(odds.ev, signed=True)
    return {
        "rounds": rounds_of(rounds),
        "bet": tr(odds.bet.name),
        "exact": exact,
        "low": low,
        "high": high,
    }


def _forecast(odds: BetOdds, rounds: int) -> h.Element:
    return answer(
        tr(
            "Deal and see. Over {rounds}, {bet} should average from {low} to {high} about 19 times "
            "in 20. Its exact value is {exact}.",
            **_band_in_words(odds, rounds),
        )
    )


def _verdict(odds: BetOdds, runs: Runs) -> h.Element:
    rounds, mean = runs["first"]["rounds"], runs["first"]["means"][odds.bet.key][-1]
    values = {**_band_in_words(odds, rounds), "mean": percent(mean, signed=True)}

    def within(tail: float) -> bool:
        low, high = luck_band(odds, rounds, tail)
        return low - 1e-9 <= mean <= high + 1e-9

    low, high = luck_band(odds, rounds)
    if not within(_BEYOND_LUCK):
        lead, luck = (
            tr("Not this time."),
            tr("That is far outside the band: see the note under the figures."),
        )
    elif low < 0 < high:  # luck could hide even which side has the edge
        lead = tr("Too few rounds to tell.")
        luck = tr("Luck alone allows anything from {low} to {high}, 19 times in 20.", **values)
    elif within(0.025):
        lead, luck = tr("Yes."), tr("That is inside the band that luck allows.")
    else:
        lead, luck = tr("Nearly."), tr("That is outside the band, as about one run in 20 is.")
    found = tr("Over {rounds} {bet} averaged {mean} against an exact {exact}.", **values)
    stressed, together = [values["mean"]], ""
    if len(runs["means"]) > 1:
        stressed.append(percent(pooled(runs, odds.bet.key)[-1], signed=True))
        together = trn(
            "{n} run averaged {mean}.",
            "All {n} runs together averaged {mean}.",
            len(runs["means"]),
            mean=stressed[1],
        )
    return answer(sentences(lead, found, luck, together), *stressed)


def _picture(odds: BetOdds, rounds: int, runs: Runs | None) -> h.Element:
    last, key = max(rounds, 10), odds.bet.key
    span = round(max(last / SPAN, min(last / 10, 100))), last
    if runs is None:
        return funnel(odds, span, [], [], ("", ""))
    at, many = runs["first"]["checked_at"], len(runs["means"]) > 1
    paths = [list(zip(at, means[key], strict=True)) for means in runs["means"]] if many else []
    names = tr("One run"), tr("All together") if many else tr("Dealt")
    return funnel(odds, span, paths, list(zip(at, pooled(runs, key), strict=True)), names)


def _small_print(scenario: Scenario, runs: Runs | None) -> str:
    return sentences(
        tr("The tables are of the first run.") if runs and len(runs["means"]) > 1 else "",
        tr(
            "The exact value is for a shoe’s first round, and the band is where one run’s average "
            "falls 19 times in 20. A cut card can shift the true average a little."
        ),
        held_jackpot(scenario),
        tr("A short run usually holds no jackpot, and one that does can land far above the band.")
        if scenario.game.progressive
        else "",
        tr("Perfect play keeps the decisions of the first round all through the shoe.")
        if scenario.plays_perfectly
        else "",
    )


PART = LabPart(
    "simulation",
    Tab.EVENING,
    translatable("The long run"),
    translatable("Does it really come out that way?"),
    view,
    sheets,
    fields={
        "rounds": whole_field(translatable("Rounds to deal"), 1, MAX_ROUNDS, _PRESETS[-1]),
        "runs": whole_field(translatable("Runs"), 1, MOST_RUNS, 0),
    },
    jobs={
        "simulation": JobSpec(
            _deal, ("rounds", "runs", "seed"), check=_require_affordable, reached=_reached
        ),
    },
    starts=_starts,
    before_start=_draw_seed,
)
