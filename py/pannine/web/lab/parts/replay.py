"""What a betting system would have done on the scorecard's results."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h

from pannine.odds.progress import Progress
from pannine.rules.errors import InputError
from pannine.rules.facts import Winner
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.rules.systems import FLAT, Ending, SystemPlay, bets_on_sides
from pannine.sheets.sheet import money
from pannine.sheets.studies.evening import described, rule_of
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import PERCENTILES, Outlook, forecast, summarise
from pannine.studies.recorded import read_results
from pannine.studies.scenario import Scenario
from pannine.studies.scorecard import Replay, Replayer, settled_by_results
from pannine.web.kit.chart import Axis, Line, Marker, chart
from pannine.web.kit.widgets import button, note
from pannine.web.lab.fields import FieldError, Inputs
from pannine.web.lab.parts import systems
from pannine.web.lab.runner import progress
from pannine.web.lab.state import LabState
from pannine.web.lab.study import JobSpec
from pannine.web.lab.widgets import money_tick, panel, rounds_of, sentences
from pannine.web.worker.jobs import JobSteps

# The spread follows every result, so it gets a small part of an evening's effort.
_MOST_EVENINGS, _BUDGET = 4_000, 10_000_000
_STRETCHES = 50  # a long shoe's line keeps the highest and lowest point of each of these

_scenario_of = lru_cache(maxsize=2)(Scenario.of)


def full_shoe(inputs: Inputs) -> Scenario:
    """The table with no card gone, since results do not say which cards went."""
    return _scenario_of(inputs.scenario.setup)


def winners_of(inputs: Inputs) -> list[Winner]:
    """The winner of each round on the scorecard."""
    return [result.winner for result in read_results(inputs.words["results"])]


def _wanted_bets(inputs: Inputs) -> list[str]:
    """The bet that was chosen, or else one that can be replayed; and both sides, if it moves."""
    game, settled = inputs.scenario.game, settled_by_results(full_shoe(inputs))
    usual = game.headline_bet.key
    chosen = inputs.words["bet"] or (usual if usual in settled else next(iter(settled), usual))
    sides = [bet.key for bet in bets_on_sides(game).values()] if inputs.words["follow"] else []
    return [chosen, *sides]


def _unsettled_bet(inputs: Inputs) -> str | None:
    settled = settled_by_results(full_shoe(inputs))
    return next((key for key in _wanted_bets(inputs) if key not in settled), None)


def _play(inputs: Inputs) -> SystemPlay:
    """The system that the fields describe, for as many rounds as there are results."""
    rounds = len(read_results(inputs.words["results"]))
    if _unsettled_bet(inputs) or not rounds:
        raise FieldError("", ("results",))
    words = {**inputs.words, "bet": _wanted_bets(inputs)[0]}
    return systems.system_play(inputs._replace(words=words), rounds)


def _spread(inputs: Inputs) -> JobSteps:
    evening = Evening.of_system(full_shoe(inputs), _play(inputs))
    for done, found in forecast(evening, inputs.seed, _MOST_EVENINGS, _BUDGET):
        yield Progress(done, found and summarise(evening, found.endings))


@lru_cache(maxsize=4)
def _replayer(play: SystemPlay, scenario: Scenario) -> Replayer:
    return Replayer(play, settled_by_results(scenario))


def _replay(inputs: Inputs, play: SystemPlay) -> Replay:
    return _replayer(play._replace(rounds=0), full_shoe(inputs)).on(winners_of(inputs))


def nets_of(inputs: Inputs) -> Sequence[int]:
    """The system's result before the first round and after each; empty if it cannot be replayed."""
    try:
        return _replay(inputs, _play(inputs)).nets
    except InputError:
        return ()


def view(lab: LabState) -> h.Element:
    """The system's result beside the range that luck allows, with the system's fields."""
    study, inputs = lab.study, lab.study.form.inputs
    title = h.h3[tr("What a system would have done")]
    settled = settled_by_results(full_shoe(inputs))
    names = {key: tr(inputs.scenario.game.bet[key].name) for key in settled}
    if unsettled := _unsettled_bet(inputs):
        return panel(title, _why_not(inputs, unsettled, names))
    problems = study.problems("scorecard")
    fields = systems.entries(study.form, problems, names, _wanted_bets(inputs)[0])
    try:
        play = _play(inputs)
    except InputError:
        return panel(title, h.div(".lab-entries")[fields])
    shown = study.shown("scorecard")
    outlook = shown.value if shown and not shown.changed else None
    done, job = _replay(inputs, play), study.jobs.get("scorecard")
    return panel(
        title,
        h.p(data_testid="scorecard-system")[sentences(_outcome(play, done), _luck(outlook, done))],
        _picture(inputs, play, done, outlook),
        h.div(".lab-entries")[fields],
        note(rule_of(play)),
        progress(job) if job and job.state == "failed" else None,
    )


def _why_not(inputs: Inputs, key: str, settled: dict[str, str]) -> h.Node:
    """Says that a bet cannot be replayed, and offers those that can."""
    game = inputs.scenario.game
    why = tr(
        "A system is replayed only on a Player or Banker bet that depends on nothing but the "
        "winner. {bet} in {game} is not one.",
        bet=tr(game.bet[key].name),
        game=tr(game.name),
    )
    offers = [
        button(tr("Replay {bet} instead", bet=name), "lab.replay-bet", other)
        for other, name in settled.items()
    ]
    if len(settled) < 2:
        plain = next(g for g in GAMES.values() if len(settled_by_results(_fresh(g))) > 1)
        label = tr("Take these results to {game}", game=tr(plain.name))
        offers.append(button(label, "lab.move-results", plain.key))
    return [h.p(data_testid="scorecard-unsettled")[why], h.div(".buttons")[offers]]


_fresh = lru_cache(maxsize=8)(Scenario.fresh)


def _outcome(play: SystemPlay, done: Replay) -> str:
    outcome = tr(
        "{system} would have staked {staked} in {rounds}, for a result of {result}.",
        system=described(play),
        staked=dollars(done.staked),
        rounds=rounds_of(len(done.nets) - 1),
        result=signed_dollars(done.nets[-1]),
    )
    endings = {
        Ending.REACHED: tr("It reached its goal."),
        Ending.BROKE: tr("It went broke."),
        Ending.STOPPED: tr("It stopped at its loss limit."),
    }
    return sentences(outcome, endings[done.ending] if done.ending else "")


def _likely(outlook: Outlook) -> list[int]:
    return [round(outlook["percentiles"][PERCENTILES.index(rank)]["value"]) for rank in (5, 95)]


def _luck(outlook: Outlook | None, done: Replay) -> str:
    if outlook is None:
        return tr("Working out the spread that luck allows…")
    low, high = _likely(outlook)
    spread = tr(
        "Over as many rounds, about 9 shoes in 10 end from {low} to {high}, and the average is "
        "{mean}.",
        low=signed_dollars(low),
        high=signed_dollars(high),
        mean=money(outlook["mean"]["value"], signed=True).text,
    )
    inside = low <= done.nets[-1] <= high
    return sentences(
        spread,
        tr("This one is inside that." if inside else "This one is outside that, as one in ten is."),
    )


def _picture(inputs: Inputs, play: SystemPlay, done: Replay, outlook: Outlook | None) -> h.Element:
    lines = [Line(tr(play.system.name), _points(done.nets))]
    if play.system is not FLAT:
        flat = _replay(inputs, play._replace(system=FLAT))
        lines.append(Line(tr(FLAT.name), _points(flat.nets), "blue", "dotted"))
    marks = []
    if outlook:
        low, high = _likely(outlook)
        lines.append(
            Line(tr("9 shoes in 10"), [(play.rounds, low), (play.rounds, high)], "ink", "dashed")
        )
        marks = [
            Marker(signed_dollars(low), play.rounds, low),
            Marker(signed_dollars(high), play.rounds, high),
        ]
    return chart(
        tr("The system’s result after each round. Export CSV has the figures."),
        Axis(tr("Rounds"), "{:,.0f}".format, include=[play.rounds], smallest_step=1),
        Axis(tr("Result"), money_tick, smallest_step=100),
        lines=lines,
        marks=marks,
    )


def _points(nets: Sequence[int]) -> list[tuple[float, float]]:
    """Every round of a short shoe, and of a long one enough to show each peak and trough."""
    length = -(-len(nets) // _STRETCHES)
    rounds = {0, len(nets) - 1}
    for start in range(0, len(nets), length):
        stretch = nets[start : start + length]
        rounds |= {start + stretch.index(extreme(stretch)) for extreme in (min, max)}
    return [(played, nets[played]) for played in sorted(rounds)]


JOB = JobSpec(
    _spread,
    (*systems.FIELDS, "bet", "results", "seed"),
    ("seen", "stake", "cut"),
    unasked=True,
    check=_play,
)
