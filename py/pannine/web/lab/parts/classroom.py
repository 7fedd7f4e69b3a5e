"""Simulation for a class: one link for the students, and all their results on one chart."""

import secrets
from collections.abc import Iterator
from fractions import Fraction

import htpy as h

from pannine.links.setups import table_link
from pannine.modes.lesson import MOST_ROUNDS, Lesson
from pannine.odds.figures import percent
from pannine.odds.formula import FORMULA_TERMS, formula_return, has_formula_pays
from pannine.odds.jackpot import in_thousands
from pannine.odds.tally import BetOdds
from pannine.play.house import BUY_IN
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import DOLLAR, dollars, write_hundredths
from pannine.sheets.display import on_page
from pannine.sheets.returns import return_sheet
from pannine.sheets.sheet import Cell, Sheet, money, share, whole
from pannine.studies.classroom import (
    CARRIED_TO,
    ClassResults,
    class_results,
    list_entries,
    parse_students,
)
from pannine.studies.scenario import Scenario
from pannine.web.kit.widgets import button, note
from pannine.web.lab.fields import (
    Field,
    FieldError,
    Inputs,
    WordField,
    choice_field,
    seed_field,
    whole_field,
)
from pannine.web.lab.part import Work
from pannine.web.lab.parts.funnel import funnel
from pannine.web.lab.runner import dated, runner
from pannine.web.lab.state import Lab
from pannine.web.lab.study import DatedResult
from pannine.web.lab.widgets import (
    answer,
    describe,
    entry,
    list_entry,
    menu,
    panel,
    rounds_of,
    sentences,
)
from pannine.web.worker.jobs import JobStep

_USUAL_ROUNDS = 20
_USUAL_STUDENTS = "1-30"


def in_view(lab: Lab) -> bool:
    """Whether Simulation is showing a class."""
    return lab.study.form.inputs.words["simulate"] == "class"


def choose(lab: Lab, who: str) -> None:
    """A class keeps its code, so that a look at the runs changes no student's cards."""
    form = lab.study.form
    if not who:
        form.enter({"simulate": "runs"})
        return
    form.enter({"simulate": "class", "code": form.typed["code"] or secrets.token_hex(3)})
    # Its rare large pays make the best lesson, and it has a published formula.
    if not form.typed["bet"] and has_formula_pays(form.standard):
        form.enter({"bet": next(bet.key for bet in form.standard.bets if bet.progressive)})


def _lesson(inputs: Inputs) -> Lesson:
    return Lesson(
        inputs.words["bet"] or inputs.scenario.game.headline_bet.key, inputs.numbers["class"]
    )


def _code(inputs: Inputs) -> str:
    return inputs.words["code"] or inputs.seed


def _odds(inputs: Inputs) -> BetOdds:
    """Every student has a full shoe, and is taken to play basic strategy."""
    return Scenario.of(inputs.scenario.setup).odds[_lesson(inputs).bet]


def student_link(inputs: Inputs) -> str:
    """Its bankroll outlasts the lesson, however that goes."""
    setup, lesson = inputs.scenario.setup, _lesson(inputs)
    needed = (lesson.rounds + 1) * sum(lesson.stakes(setup.game).values())
    bankroll = write_hundredths(needed) if needed > BUY_IN else None
    return table_link(setup, (), seed=_code(inputs), bankroll=bankroll, **lesson.pairs())


def _require_students(inputs: Inputs) -> None:
    if not parse_students(inputs.words["students"]):
        raise FieldError(tr("List the students, as numbers or names."), ("students",))


def _work_out(inputs: Inputs) -> Iterator[JobStep]:
    students = parse_students(inputs.words["students"])
    for results in class_results(inputs.scenario.setup, _lesson(inputs), _code(inputs), students):
        yield JobStep(len(results["nets"]) / len(students), results)


def view(lab: Lab) -> h.Node:
    """The teacher's page."""
    study, form = lab.study, lab.study.form
    shown, problems, game = study.shown("class"), study.problems("class"), study.scenario.game
    bets = {bet.key: tr(bet.name) for bet in game.bets}
    link = student_link(form.inputs)
    entries = [
        menu(form, "bet", problems, bets, _lesson(form.inputs).bet),
        entry(form, "class", problems),
        entry(form, "code", problems, _code(form.inputs)),
        list_entry(form, "students", tr("Students"), _USUAL_STUDENTS, problems.get("students", "")),
    ]
    steps = tr(
        "Show the link. Each student enters a number or name, and plays their own shoe. List the "
        "same numbers or names here, and their results appear below: nothing is sent anywhere."
    )
    handouts = h.div(".buttons")[
        button(tr("Show the link and QR code"), "lab.share", link, primary=True),
        h.a(".button", href=link, data_testid="class-link")[tr("Try it as a student")],
        button(tr("Print the lesson"), "lab.print", "lesson"),
    ]
    return [
        dated(study, shown, _verdict(shown) if shown else answer(steps)),
        panel(shown and h.p[steps], handouts),
        runner(study, "class", tr("Work it out"), entries),
        shown and dated(study, shown, _findings(shown), explain=False),
        _handout(form.inputs),
    ]


def _stages(shown: DatedResult) -> dict[int, int]:
    """The lesson's rounds and those that it is carried on to, with their places in the results."""
    results: ClassResults = shown.value
    stages = sorted({_lesson(shown.inputs).rounds, *CARRIED_TO})
    return {rounds: results["checked_at"].index(rounds) for rounds in stages}


def _pooled(shown: DatedResult, place: int) -> Fraction:
    """The class's average result per unit staked."""
    results: ClassResults = shown.value
    staked = _odds(shown.inputs).bet.minimum * results["checked_at"][place] * len(results["nets"])
    return Fraction(sum(nets[place] for nets in results["nets"].values()), staked)


def _verdict(shown: DatedResult) -> h.Element:
    nets, odds = shown.value["nets"].values(), _odds(shown.inputs)
    (rounds, first), *_, (far, last) = _stages(shown).items()
    means = [percent(_pooled(shown, place), signed=True) for place in (first, last)]
    text = tr(
        "After {rounds} of {bet}, the class averages {mean}, with {ahead} of {students} ahead. "
        "Carried on to {far}, it averages {far_mean}, with {still} ahead. The exact value is "
        "{exact}.",
        rounds=rounds_of(rounds),
        bet=tr(odds.bet.name),
        ahead=sum(each[first] > 0 for each in nets),
        students=trn("{n} student", "{n} students", len(nets)),
        mean=means[0],
        far=rounds_of(far),
        still=sum(each[last] > 0 for each in nets),
        far_mean=means[1],
        exact=percent(odds.ev, signed=True),
    )
    return answer(text, *means)


def _findings(shown: DatedResult) -> h.Node:
    results: ClassResults = shown.value
    odds, at, game = _odds(shown.inputs), results["checked_at"], shown.inputs.scenario.game
    stake, stages = odds.bet.minimum, _stages(shown)
    paths = [
        [(rounds, net / (stake * rounds)) for rounds, net in zip(at, nets, strict=True)]
        for nets in results["nets"].values()
    ]
    together = [(rounds, float(_pooled(shown, place))) for place, rounds in enumerate(at)]
    rows: list[list[Cell]] = [
        [name, *(money(nets[place], signed=True, exact=False) for place in stages.values())]
        for name, nets in results["nets"].items()
    ]
    sheet = Sheet(
        tr(
            "Each student’s result, at {stake} on {bet}",
            stake=dollars(stake),
            bet=tr(odds.bet.name),
        ),
        [tr("Student"), *map(rounds_of, stages)],
        rows,
        [tr("Average result"), *(share(_pooled(shown, p), signed=True) for p in stages.values())],
    )
    small_print = sentences(
        tr("This assumes that every student plays basic strategy.") if game.player.chooses else "",
        tr(
            "The first 100 rounds are the cards of each student’s own table; the rest are "
            "simulated."
        ),
        tr("After the lesson’s rounds, the jackpot is held at its start.")
        if odds.bet.progressive
        else "",
    )
    span, names = (min(*stages, 100), at[-1]), (tr("One student"), tr("The class"))
    return [
        panel(h.h3[tr("The average closes in")], funnel(odds, span, paths, together, names)),
        panel(h.div(data_testid="class-results")[on_page(sheet)], note(small_print)),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """Tidy data: a row for each student at each stage."""
    if not (shown := lab.study.shown("class")):
        return []
    odds, game = _odds(shown.inputs), shown.inputs.scenario.game
    rows: list[list[Cell]] = []
    for name, nets in shown.value["nets"].items():
        for rounds, place in _stages(shown).items():
            staked = rounds * odds.bet.minimum
            figures = money(staked), money(nets[place]), share(nets[place] / staked), share(odds.ev)
            rows.append([name, game.key, odds.bet.key, whole(rounds), *figures])
    return [Sheet("", ["student", "game", "bet", "rounds", "staked", "net", "mean", "exact"], rows)]


def _handout(inputs: Inputs) -> h.Element:
    """One page on expected value, which only paper shows."""
    scenario, odds, rounds = (
        Scenario.of(inputs.scenario.setup),
        _odds(inputs),
        _lesson(inputs).rounds,
    )
    values = {
        "bet": tr(odds.bet.name),
        "stake": dollars(odds.bet.minimum),
        "rounds": rounds_of(rounds),
        "exact": percent(odds.ev, signed=True),
        "back": money((1 + odds.ev) * 100 * DOLLAR).text,
    }
    tasks = [
        tr(
            "Open the class’s link, enter your number or name, and play {rounds} of {stake} on "
            "{bet}. What is your result? What is it as a share of all that you staked?",
            **values,
        ),
        tr(
            "Check one line of the table: multiply its net pay by its probability. Then add up "
            "the last column. What result does that lead you to expect from {rounds}?",
            **values,
        ),
        tr(
            "Look at the class’s chart. How many are ahead after {rounds}, and how many after "
            "10,000? Why does the band narrow?",
            **values,
        ),
        tr(
            "A friend is ahead after {rounds}, and says that the bet is a good one. What do you "
            "answer?",
            **values,
        ),
    ]
    formula = None
    if odds.bet.progressive and has_formula_pays(scenario.game):
        formula = tr(
            "The jackpot moves, so the published return is a formula: {terms}jackpot, in thousands "
            "of dollars, for a full {decks}-deck shoe. Here that is {terms}{thousands} = {result}.",
            terms=FORMULA_TERMS,
            decks=scenario.game.default_decks,
            thousands=in_thousands(scenario.jackpot),
            result=percent(formula_return(scenario.jackpot)),
        )
        tasks.insert(
            2,
            tr(
                "By the formula, how large must the jackpot be for a return of 100%? Would you "
                "then expect to be ahead after {rounds}?",
                **values,
            ),
        )
    return h.section(".lab-lesson", data_testid="lesson")[
        h.h3[tr("Expected value: what is {bet} worth?", **values)],
        h.p[describe(scenario), " · ", tr("Class code: {code}", code=_code(inputs))],
        h.p[
            tr(
                "A bet’s expected value is each result times its probability, all added up. It is "
                "what the bet averages in the long run. For {bet} it is {exact} of the stake: of "
                "every $100 staked, {back} comes back.",
                **values,
            )
        ],
        # Enough places for a student's product to agree with the last column, even for a jackpot.
        on_page(return_sheet(odds, with_net=True, places=10)._replace(layout="")),
        formula and h.p[formula],
        h.ol[(h.li[task] for task in tasks)],
    ]


def _read_students(text: str) -> str:
    """Kept as it was typed, so that `1-30` stays short."""
    parse_students(text)
    return ",".join(list_entries(text))


FIELDS: dict[str, Field] = {
    "simulate": choice_field(translatable("Who deals"), ("runs", "class")),
    "class": whole_field(translatable("Rounds each"), 1, MOST_ROUNDS, _USUAL_ROUNDS),
    "code": seed_field(translatable("Class code")),
    "students": WordField(translatable("Students"), _read_students, _USUAL_STUDENTS),
}
JOBS = {
    "class": Work(
        _work_out,
        ("bet", "class", "code", "students", "seed"),
        ("seen", "stake", "strategy"),
        unasked=True,
        check=_require_students,
    )
}
