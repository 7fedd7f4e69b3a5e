"""The scorecard: a shoe's results, their roads, and what they do and do not show."""

import htpy as h

from pannine.play.roads import DERIVED
from pannine.rules.facts import Winner
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import tr, translatable, trn
from pannine.sheets.sheet import Sheet, SheetCell, chance, money, whole
from pannine.studies.readings import certain_results
from pannine.studies.recorded import Recorded, spell_results
from pannine.studies.scorecard import longest_streak
from pannine.web.kit.paint import flag
from pannine.web.kit.roads import asked_label
from pannine.web.kit.widgets import button, note
from pannine.web.lab.fields import Inputs, WordField
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.parts import replay, result_entry, shoe_tools, systems
from pannine.web.lab.shoes import SCORECARD, TRACKED
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import answer, sentences

_UNUSUAL = 0.05


def _side_names(game: Game) -> dict[Winner, str]:
    names = game.player.name, game.dealer.name
    return {Winner.PLAYER: tr(names[0]), Winner.DEALER: tr(names[1]), Winner.TIE: tr("Tie")}


def view(lab: LabState) -> h.Node:
    """All that is under the roads and the `pad`: the longest streak, the list and a system."""
    form = lab.study.form
    caution = tr("None of this predicts anything: past results do not change the next round.")
    return [
        answer(sentences(_streak(form.inputs), caution)),
        result_entry.view(lab, _side_names(form.standard)),
        replay.view(lab) if lab.shoe.results else None,
        h.div(".lab-small-print")[
            note(
                tr(
                    "Keys: P, B and T; Backspace undoes. A list may be letters, words, Chinese or "
                    "Vietnamese, or a column of a spreadsheet, of at most 1,000 results. B(p) "
                    "marks a Player pair. Here T is a tie, and never a ten."
                )
            )
        ],
    ]


def pad(lab: LabState) -> h.Element:
    """The keys beside the roads, with the marks that each side's win would add."""
    game, roads = lab.study.form.standard, lab.shoe.roads
    names, problem = _side_names(game), lab.study.form.problems.get("results")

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
            game.opening_cards == 2 and map(pair, sides), shoe_tools.undo_and_new(lab, "results")
        ],
        h.div(".lab-winners")[map(key, (Winner.PLAYER, Winner.TIE, Winner.DEALER))],
        shoe_tools.kept_shoe(lab, "results"),
    ]


def _streak(inputs: Inputs) -> str:
    streak = longest_streak(replay.full_shoe(inputs), replay.winners_of(inputs))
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


def sheets(lab: LabState) -> list[Sheet]:
    """Each round, with the system's result so far, and the longest streak."""
    inputs, results = lab.study.form.inputs, lab.shoe.results
    nets = replay.nets_of(inputs)
    rows: list[list[SheetCell]] = [
        [whole(at), winner, pairs, money(nets[at]) if at < len(nets) else ""]
        for at, (winner, pairs) in enumerate(results, 1)
    ]
    found = [Sheet("Results", ["Round", "Winner", "Pairs", "System’s result so far"], rows)]
    if streak := longest_streak(replay.full_shoe(inputs), replay.winners_of(inputs)):
        row: list[SheetCell] = [
            streak.winner,
            whole(streak.length),
            whole(streak.decided),
            chance(streak.chance),
        ]
        found.append(Sheet("Longest streak", ["Side", "Length", "Decided rounds", "Chance"], [row]))
    return found if results else []


def _add_result(lab: LabState, winner: str) -> None:
    if result_entry.waiting_table(lab) and not lab.shoe.waiting:
        lab.shoe.undo("results")  # a press goes on with the shoe, and so puts the table aside
    pairs = "".join(mark for mark in "pb" if mark in lab.next_entry)
    lab.shoe.add_result(Recorded(Winner(winner), pairs))
    lab.next_entry = ""


def _toggle_pair(lab: LabState, mark: str) -> None:
    lab.next_entry = "".join((set(lab.next_entry) & set("pb")) ^ {mark})


def _move_results(lab: LabState, game: str) -> None:
    """Begin a shoe of another game with these results, and the same system if it fits there."""
    typed, results = lab.study.form.in_force, lab.study.form.inputs.words["results"]
    lab.open_game(GAMES[game])
    lab.shoe.begin_anew(*TRACKED)
    bet = typed["bet"] if typed["bet"] in GAMES[game].bet else ""
    system = {name: typed[name] for name in systems.FIELDS}
    lab.study.form.enter({**system, "results": results, "bet": bet})


PART = LabPart(
    SCORECARD,
    Tab.SCORECARD,
    translatable("Scorecard"),
    translatable("How has this shoe gone?"),
    view,
    sheets,
    fields={
        "results": WordField(
            translatable("Scorecard"), lambda text: spell_results(certain_results(text))
        )
    },
    jobs={"scorecard": replay.JOB},
    actions={
        "result": _add_result,
        "pair": _toggle_pair,
        "undo": lambda lab, _: lab.shoe.undo("results"),
        "new-shoe": shoe_tools.new_shoe,
        "open-results": result_entry.open_results,
        "choose-reading": result_entry.choose_reading,
        "take-back": lambda lab, _: lab.shoe.take_back(),
        "replay-bet": lambda lab, bet: lab.study.form.enter({"bet": bet, "follow": ""}),
        "move-results": _move_results,
    },
    starts=lambda _lab: ("scorecard",),
)
