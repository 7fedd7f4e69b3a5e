"""The tracker's other half: a shoe's results, their roads, and what a system would have done."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

import htpy as h

from pannine.play.roads import DERIVED, Roads
from pannine.play.rounds import DEALER_PAIR, PLAYER_PAIR
from pannine.rules.errors import InputError
from pannine.rules.facts import Winner
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.rules.systems import FLAT, Ending, SystemPlay
from pannine.sheets.sheet import Cell, Sheet, chance, money, whole
from pannine.sheets.studies.evening import described, rule_of
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import PERCENTILES, Outlook, forecast, summarise
from pannine.studies.recorded import Recorded, read_results, spell_results
from pannine.studies.scenario import Scenario
from pannine.studies.scorecard import Replay, longest_streak, replay, settled_by_results
from pannine.web.kit.chart import Axis, Line, Marker, chart
from pannine.web.kit.paint import flag
from pannine.web.kit.roads import asked_label, boards
from pannine.web.kit.widgets import button, note
from pannine.web.lab.fields import FieldError, Inputs, WordField
from pannine.web.lab.part import Work
from pannine.web.lab.parts import systems
from pannine.web.lab.runner import progress
from pannine.web.lab.shoes import TRACKED
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import answer, list_entry, money_tick, panel, rounds_of, sentences
from pannine.web.worker.jobs import JobStep

_UNUSUAL = 0.05
# The spread follows every result, so it gets a small part of an evening's effort.
_MOST_EVENINGS, _BUDGET = 4_000, 10_000_000


def _side_names(game: Game) -> dict[Winner, str]:
    names = game.player.name, game.dealer.name
    return {Winner.PLAYER: tr(names[0]), Winner.DEALER: tr(names[1]), Winner.TIE: tr("Tie")}


def _winners(inputs: Inputs) -> list[Winner]:
    return [result.winner for result in read_results(inputs.words["results"])]


def _full_shoe(inputs: Inputs) -> Scenario:
    """Results do not say which cards went, so each round is taken to come from a full shoe."""
    return _scenario_of(inputs.scenario.setup)


_scenario_of = lru_cache(maxsize=2)(Scenario.of)


def _play(inputs: Inputs) -> SystemPlay:
    """The system of Evening's fields, on a bet that results settle, for as many rounds."""
    settled, rounds = settled_by_results(_full_shoe(inputs)), len(_winners(inputs))
    if not (settled and rounds):
        raise FieldError("", ("results",))
    wanted = (inputs.words["bet"], inputs.scenario.game.headline_bet.key, *settled)
    words = {**inputs.words, "bet": next(key for key in wanted if key in settled)}
    words["follow"] = words["follow"] if len(settled) > 1 else ""
    return systems.system_play(inputs._replace(words=words))._replace(rounds=rounds)


def _spread(inputs: Inputs) -> Iterator[JobStep]:
    plan = Evening.of_system(_full_shoe(inputs), _play(inputs))
    for done, found in forecast(plan, inputs.seed, _MOST_EVENINGS, _BUDGET):
        yield JobStep(done, found and summarise(plan, found.endings))


# The page


def view(lab: Lab) -> h.Node:
    """The roads and the keys, and under them what the results do and do not show."""
    form, results = lab.study.form, lab.shoe.results
    roads = Roads()
    for result in results:
        roads.add(result.winner)
    beads = "".join(
        f"{winner} {PLAYER_PAIR * ('p' in pairs) + DEALER_PAIR * ('b' in pairs)}"
        for winner, pairs in results
    )
    return [
        h.div(".lab-scorecard")[boards(roads, beads), _pad(lab, roads)],
        answer(sentences(_streak(form.inputs), _predicts_nothing())),
        _system_panel(lab) if results else None,
        list_entry(form, "results", tr("The results so far: type or paste them here"), "BBPTP"),
        h.label(".field")[
            h.span[tr("Or open a file of results")],
            h.input("#lab-file", type="file", accept=".csv,.tsv,.txt,text/*"),
        ],
        note(
            tr(
                "Keys: P, B and T; Backspace undoes. A list may be letters, words, Chinese or "
                "Vietnamese, or a column of a spreadsheet, of at most 1,000 results. B(p) marks "
                "a Player pair. Here T is a tie, and never a ten."
            )
        ),
    ]


def _predicts_nothing() -> str:
    return tr("None of this predicts anything: past results do not change the next round.")


def _pad(lab: Lab, roads: Roads) -> h.Element:
    game, problem = lab.study.form.standard, lab.study.form.problems.get("results")
    names = _side_names(game)

    def key(winner: Winner) -> h.Element:
        label: h.Node = [h.b[names[winner]], " ", h.small[f"{roads.totals[winner]:,}"]]
        return button(
            label,
            "lab.result",
            winner,
            class_=None,
            data_winner=winner,
            aria_label=names[winner],
            data_repeat=True,
        )

    def asked(winner: Winner) -> h.Element:
        marks = roads.ask(winner)
        return h.span[
            f"{names[winner]} ",
            h.span(
                ".asked", role="img", aria_label=asked_label(marks), data_testid=f"ask-{winner}"
            )[(h.i(class_=["mark", road], data_colour=marks[road]) for road in DERIVED)],
        ]

    def pair(winner: Winner) -> h.Element:
        mark, label = winner.lower(), tr("{side} pair", side=names[winner])
        return button(
            label, "lab.pair", mark, class_="tool", aria_pressed=flag(mark in lab.next_entry)
        )

    sides = (Winner.PLAYER, Winner.DEALER)
    return h.div(".lab-pad")[
        h.p(".lab-last.problem")[problem]
        if problem
        else h.p(".lab-last")[h.span[tr("Ask the road")], map(asked, sides)],
        h.div(".lab-ranks.lab-tools")[
            game.opening_cards == 2 and map(pair, sides), shoe_tools(lab, "results")
        ],
        h.div(".lab-winners")[map(key, (Winner.PLAYER, Winner.TIE, Winner.DEALER))],
    ]


def shoe_tools(lab: Lab, field: str) -> h.Node:
    """Undo and New shoe. They are never disabled, which would drop the focus."""
    empty = not any(lab.study.form.typed[name] for name in TRACKED)
    stuck = flag(not lab.shoe.can_undo(field))
    return [
        button(tr("Undo"), "lab.undo", class_="tool", aria_disabled=stuck, data_repeat=True),
        button(tr("New shoe"), "lab.new-shoe", class_="tool", aria_disabled=flag(empty)),
    ]


def _streak(inputs: Inputs) -> str:
    streak = longest_streak(_full_shoe(inputs), _winners(inputs))
    if streak is None:
        return tr("Press the winner of each round, and the roads are drawn.")
    facts = trn(
        "The longest streak is {length}, by {side}. In {n} decided round, one at least that long "
        "has a chance of {chance}.",
        "The longest streak is {length}, by {side}. In {n} decided rounds, one at least that long "
        "has a chance of {chance}.",
        streak.decided,
        length=f"{streak.length:,}",
        side=_side_names(inputs.scenario.game)[streak.winner],
        chance=chance(streak.chance if streak.length > 1 else 1).text,
    )
    unusual = streak.chance < _UNUSUAL
    return sentences(facts, tr("That is unusual." if unusual else "That is not unusual."))


def _replay(inputs: Inputs, play: SystemPlay) -> Replay:
    return replay(play, settled_by_results(_full_shoe(inputs)), _winners(inputs))


def _system_panel(lab: Lab) -> h.Element:
    study, inputs = lab.study, lab.study.form.inputs
    title, settled = (
        h.h3[tr("What a system would have done")],
        settled_by_results(_full_shoe(inputs)),
    )
    if not settled:
        other = next(
            game for game in GAMES.values() if len(settled_by_results(Scenario.fresh(game))) > 1
        )
        return panel(
            title,
            h.p[
                tr(
                    "Results alone do not say what a bet of {game} paid.",
                    game=tr(inputs.scenario.game.name),
                )
            ],
            h.p[
                button(
                    tr("Take these results to {game}", game=tr(other.name)),
                    "lab.move-results",
                    other.key,
                )
            ],
        )
    names = {key: tr(inputs.scenario.game.bet[key].name) for key in settled}
    problems = study.problems("scorecard")
    try:
        play = _play(inputs)
    except InputError:
        return panel(title, h.div(".lab-entries")[systems.entries(study.form, problems, names)])
    shown = study.shown("scorecard")
    outlook = shown.value if shown and not shown.changed else None
    done, job = _replay(inputs, play), study.jobs.get("scorecard")
    return panel(
        title,
        h.p(data_testid="scorecard-system")[sentences(_outcome(play, done), _luck(outlook, done))],
        _picture(inputs, play, done, outlook),
        h.div(".lab-entries")[systems.entries(study.form, problems, names, play.bet)],
        note(rule_of(play)),
        progress(job, "scorecard") if job and job.state == "failed" else None,
    )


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
    lines = [Line(tr(play.system.name), list(enumerate(done.nets)))]
    if play.system is not FLAT:
        flat = _replay(inputs, play._replace(system=FLAT))
        lines.append(Line(tr(FLAT.name), list(enumerate(flat.nets)), "blue", "dotted"))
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


def sheets(lab: Lab) -> list[Sheet]:
    """Each round, with the system's result so far, and the longest streak."""
    inputs, results = lab.study.form.inputs, lab.shoe.results
    nets: Sequence[int] = ()
    if results and not lab.study.problems("scorecard"):
        nets = _replay(inputs, _play(inputs)).nets
    rows: list[list[Cell]] = [
        [whole(at), winner, pairs, money(nets[at]) if at < len(nets) else ""]
        for at, (winner, pairs) in enumerate(results, 1)
    ]
    found = [Sheet("Results", ["Round", "Winner", "Pairs", "System’s result so far"], rows)]
    if streak := longest_streak(_full_shoe(inputs), _winners(inputs)):
        row: list[Cell] = [
            streak.winner,
            whole(streak.length),
            whole(streak.decided),
            chance(streak.chance),
        ]
        found.append(Sheet("Longest streak", ["Side", "Length", "Decided rounds", "Chance"], [row]))
    return found if results else []


# What can be done


def _add_result(lab: Lab, winner: str) -> None:
    pairs = "".join(mark for mark in "pb" if mark in lab.next_entry)
    lab.shoe.add_result(Recorded(Winner(winner), pairs))
    lab.next_entry = ""


def _toggle_pair(lab: Lab, mark: str) -> None:
    lab.next_entry = "".join((set(lab.next_entry) & set("pb")) ^ {mark})


def _open_results(lab: Lab, text: str) -> None:
    """A file is another shoe. One that cannot be read changes nothing."""
    results = spell_results(read_results(text))
    if not results:
        raise InputError(tr("That file holds no results."))
    lab.shoe.begin_anew(*TRACKED)
    lab.study.form.enter({"results": results, "track": "results"})


def _move_results(lab: Lab, game: str) -> None:
    results = lab.study.form.inputs.words["results"]
    lab.open_game(GAMES[game])
    _open_results(lab, results)


FIELDS = {
    "results": WordField(translatable("Scorecard"), lambda text: spell_results(read_results(text)))
}
JOBS = {
    "scorecard": Work(
        _spread, (*systems.FIELDS, "bet", "results", "seed"), ("seen", "stake", "cut"), True, _play
    )
}
ACTIONS: Mapping[str, Callable[[Lab, str], None]] = {
    "result": _add_result,
    "pair": _toggle_pair,
    "open-results": _open_results,
    "move-results": _move_results,
}
