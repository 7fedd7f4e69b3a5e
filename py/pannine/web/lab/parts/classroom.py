"""A class: one link for the students, and all their results on one chart."""

from fractions import Fraction

import htpy as h

from pannine.links.setups import table_link
from pannine.modes.lesson import MOST_ROUNDS
from pannine.odds.figures import percent
from pannine.odds.progress import Progress
from pannine.play.house import BUY_IN
from pannine.rules.errors import InputError
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars, write_hundredths
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet, SheetCell, money, share, whole
from pannine.storage.records import Kind
from pannine.studies.classroom import CARRIED_TO, ClassResults, class_results
from pannine.studies.roster import RegisterError, Roster, read_roster
from pannine.web.kit.widgets import button, note
from pannine.web.lab.choosing import account, choice, chooser, left_out
from pannine.web.lab.classes import CLASS
from pannine.web.lab.fields import FieldError, Inputs, WordField, seed_field, whole_field
from pannine.web.lab.part import LabPart
from pannine.web.lab.parts.funnel import funnel
from pannine.web.lab.parts.lesson import code_of, handout, lesson_odds, lesson_of
from pannine.web.lab.runner import dated, progress
from pannine.web.lab.state import LabState
from pannine.web.lab.study import DatedResult, JobSpec
from pannine.web.lab.widgets import (
    answer,
    entry,
    kept_button,
    list_entry,
    menu,
    panel,
    rounds_of,
    sentences,
    table_button,
)
from pannine.web.worker.jobs import JobSteps

_USUAL_ROUNDS = 20
_USUAL_STUDENTS = "1-30"
_SAMPLE = 3  # students shown of each of a register's columns


def student_link(inputs: Inputs) -> str:
    """The link that students open. Its bankroll outlasts the lesson, however that goes."""
    setup, lesson = inputs.scenario.setup, lesson_of(inputs)
    needed = (lesson.rounds + 1) * (sum(lesson.stakes(setup.game).values()) + setup.fee)
    bankroll = write_hundredths(needed) if needed > BUY_IN else None
    return table_link(setup, (), seed=code_of(inputs), bankroll=bankroll, **lesson.pairs())


def _require_students(inputs: Inputs) -> None:
    if not read_roster(inputs.words["students"]).students:
        raise FieldError(tr("List the students, as numbers or names."), ("students",))


def _work_out(inputs: Inputs) -> JobSteps:
    students = read_roster(inputs.words["students"]).students
    for results in class_results(
        inputs.scenario.setup, lesson_of(inputs), code_of(inputs), students
    ):
        yield Progress(len(results["nets"]) / len(students), results)


def view(lab: LabState) -> h.Node:
    """The teacher's page: the link, the list of students and, once asked for, their results."""
    study, form, kept = lab.study, lab.study.form, lab.kept_class
    shown, problems = _shown(lab), study.problems(CLASS)
    bets = {bet.key: tr(bet.name) for bet in study.scenario.game.bets}
    link = student_link(form.inputs)
    steps = tr(
        "Show the link. Each student enters a number or name, and plays their own shoe. Once they "
        "have played, show the results: nothing is sent anywhere."
    )
    reveal = tr("Hide the results") if kept.revealed else tr("Show the results")
    return [
        dated(study, shown, _verdict(shown) if shown else answer(steps)),
        h.div(".buttons")[
            button(tr("Show the link and QR code"), "lab.share", link, primary=not kept.revealed),
            button(reveal, "lab.reveal", id="lab-reveal"),
        ],
        progress(study.jobs.get(CLASS)) if kept.revealed else None,
        shown and dated(study, shown, _findings(shown), explain=False),
        panel(
            h.div(".lab-entries")[
                menu(form, "bet", problems, bets, lesson_of(form.inputs).bet),
                entry(form, "class", problems),
            ],
            _students(lab, problems.get("students", "")),
        ),
        h.div(".buttons")[
            table_button(tr("Try it as a student"), link, primary=False, data_testid="class-link"),
            button(tr("Print the lesson"), "lab.print", "lesson"),
            button(tr("New class"), "lab.new-class"),
            kept_button(lab.store, kept.record, Kind.CLASS, tr("Kept classes")),
        ],
        handout(form.inputs),
    ]


def _shown(lab: LabState) -> DatedResult | None:
    return lab.study.shown(CLASS) if lab.kept_class.revealed else None


def _students(lab: LabState, problem: str) -> h.Node:
    """The box for the list, and then a question or the list as it was understood."""
    form, kept = lab.study.form, lab.kept_class
    box = list_entry(form, "students", tr("Students, one to a line"), _USUAL_STUDENTS, problem)
    if register := _waiting_register(lab):
        choices = {key: _column_label(key, roster) for key, roster in register.columns.items()}
        question = tr("Which column will each student type?")
        return [box, chooser(question, register.rows, "lab.choose-column", choices)]
    students, headings = read_roster(form.inputs.words["students"])
    read = trn(
        "{n} student, who must type their entry as it is here.",
        "{n} students, who must each type their entry as it is here.",
        len(students),
    )
    dropped = left_out([*(kept.left_out if kept.is_replaced else ()), *headings])
    entries = (
        h.li[button(name, "lab.drop-student", n, aria_label=tr("Remove {name}", name=name))]
        for n, name in enumerate(students)
    )
    return [
        box,
        account(sentences(read, dropped), "lab.take-back" if kept.can_take_back else None),
        h.ul(".lab-students", data_testid="students")[entries],
    ]


def _waiting_register(lab: LabState) -> RegisterError | None:
    """The table in the box, while it is waiting for the teacher to choose a column."""
    try:
        read_roster(lab.study.form.typed["students"])
    except InputError as error:
        return error if isinstance(error, RegisterError) and error.columns else None
    return None


def _column_label(key: str, roster: Roster) -> h.Node:
    students = roster.students
    sample = ", ".join(students[:_SAMPLE]) + ("…" if len(students) > _SAMPLE else "")
    amount = trn("{n} student", "{n} students", len(students))
    return choice(tr("Column {number}", number=key), amount, sample)


def _stages(shown: DatedResult) -> dict[int, int]:
    """The lesson's rounds and those that it is carried on to, with their places in the results."""
    results: ClassResults = shown.value
    stages = sorted({lesson_of(shown.inputs).rounds, *CARRIED_TO})
    return {rounds: results["checked_at"].index(rounds) for rounds in stages}


def _pooled(shown: DatedResult, place: int) -> Fraction:
    """The class's average result per unit staked."""
    results: ClassResults = shown.value
    staked = (
        lesson_odds(shown.inputs).bet.minimum * results["checked_at"][place] * len(results["nets"])
    )
    return Fraction(sum(nets[place] for nets in results["nets"].values()), staked)


def _verdict(shown: DatedResult) -> h.Element:
    nets, odds = shown.value["nets"].values(), lesson_odds(shown.inputs)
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
    odds, at, game = lesson_odds(shown.inputs), results["checked_at"], shown.inputs.scenario.game
    stake, stages = odds.bet.minimum, _stages(shown)
    paths = [
        [(rounds, net / (stake * rounds)) for rounds, net in zip(at, nets, strict=True)]
        for nets in results["nets"].values()
    ]
    together = [(rounds, float(_pooled(shown, place))) for place, rounds in enumerate(at)]
    rows: list[list[SheetCell]] = [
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


def sheets(lab: LabState) -> list[Sheet]:
    """Tidy data: a row for each student at each stage."""
    if not (shown := _shown(lab)):
        return []
    odds, game = lesson_odds(shown.inputs), shown.inputs.scenario.game
    rows: list[list[SheetCell]] = []
    for name, nets in shown.value["nets"].items():
        for rounds, place in _stages(shown).items():
            staked = rounds * odds.bet.minimum
            figures = money(staked), money(nets[place]), share(nets[place] / staked), share(odds.ev)
            rows.append([name, game.key, odds.bet.key, whole(rounds), *figures])
    return [Sheet("", ["student", "game", "bet", "rounds", "staked", "net", "mean", "exact"], rows)]


def _read_students(text: str) -> str:
    """The list stays as it was typed, so that `1-30` stays short."""
    read_roster(text)
    return text


def _choose_column(lab: LabState, key: str) -> None:
    if register := _waiting_register(lab):
        lab.kept_class.replace_list(register.columns[key])


def _drop_student(lab: LabState, place: str) -> None:
    students = list(read_roster(lab.study.form.inputs.words["students"]).students)
    dropped = students.pop(int(place))
    lab.kept_class.replace_list(Roster(tuple(students), (dropped,)))


def _reveal(lab: LabState, _value: str) -> None:
    lab.kept_class.revealed = not lab.kept_class.revealed
    if (job := lab.study.jobs.get(CLASS)) and job.state == "failed":
        del lab.study.jobs[CLASS]  # so that it starts again


PART = LabPart(
    CLASS,
    None,
    translatable("A class"),
    translatable("How will a whole class do?"),
    view,
    sheets,
    fields={
        "class": whole_field(translatable("Rounds each"), 1, MOST_ROUNDS, _USUAL_ROUNDS),
        "code": seed_field(translatable("Class code")),
        "students": WordField(translatable("Students"), _read_students, _USUAL_STUDENTS),
    },
    jobs={
        CLASS: JobSpec(
            _work_out,
            ("bet", "class", "code", "students", "seed"),
            ("seen", "stake", "strategy"),
            unasked=True,
            check=_require_students,
        )
    },
    actions={
        "reveal": _reveal,
        "new-class": lambda lab, _: lab.kept_class.begin_anew(),
        "choose-column": _choose_column,
        "drop-student": _drop_student,
        "take-back": lambda lab, _: lab.kept_class.take_back(),
    },
    starts=lambda lab: (CLASS,) if lab.kept_class.revealed else (),
)
