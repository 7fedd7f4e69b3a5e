"""The coach's marks, and the drill that retries mistakes."""

from collections.abc import Collection

import htpy as h

from pannine.odds.figures import percent
from pannine.rules.cards import total
from pannine.rules.games import GAMES
from pannine.rules.money import dollars
from pannine.rules.pan9 import PAN9
from pannine.table.calls import verdict
from pannine.table.coach import ACTIONS, Decision, Marks
from pannine.web.views.cards import card_face, hand_of_faces
from pannine.web.views.paint import flag

_HEADINGS = ("Game", "Best play", "Basic, not best", "Mistakes", "Accuracy")


def marks_page(marks: Marks) -> h.Node:
    """Accuracy so far."""
    if not marks.grades:
        return h.p[
            "No decisions yet. Each draw or stand in Pan N9ne is marked, and so is each pick in "
            "EZ-9 once you turn on practice in Settings."
        ]
    rows = (
        h.tr[
            h.th(scope="row")[GAMES[key].name],
            (h.td[f"{count:,}"] for count in counts.values()),
            h.td[h.b[percent(1 - counts["mistake"] / max(1, sum(counts.values())), 1)]],
        ]
        for key, counts in marks.grades.items()
    )
    waiting = len(marks.mistakes)
    return [
        h.table(".figures.marks")[
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in _HEADINGS)]], h.tbody[rows]
        ],
        h.p(".note")["Basic strategy always counts as right, even where another play was better."],
        h.button(".button.primary", data_record="retry")[f"Retry my mistakes ({waiting})"]
        if waiting
        else h.p["No mistakes are waiting to be retried."],
    ]


def question(mistake: Decision, picked: Collection[int], problem: str) -> h.Element:
    """A hand that was misplayed, asked again."""
    if mistake.advice is None:
        cards = (
            h.button(data_record="toggle", data_value=place, aria_pressed=flag(place in picked))[
                card_face(card)
            ]
            for place, card in enumerate(mistake.hand)
        )
        return h.div(".drill")[
            h.p["Pick the cards that make the best score."],
            h.div(".faces")[cards],
            h.button("#drill-first.button.primary", data_record="pick")["Check my pick"],
            h.p(".problem", role="alert")[problem],
        ]
    bets = ", ".join(f"{PAN9.bet[key].name} {dollars(c)}" for key, c in mistake.stakes.items())
    return h.div(".drill")[
        h.p[f"You have {total(mistake.hand)}, with {bets}."],
        hand_of_faces(mistake.hand),
        h.div(".drill-answers")[
            (
                h.button(
                    ".button.primary",
                    id="drill-first" if action == ACTIONS[0] else None,
                    data_record="answer",
                    data_value=action,
                )[action.capitalize()]
                for action in ACTIONS
            )
        ],
        h.p(".problem", role="alert")[problem],
    ]


def answered(answer: Decision, waiting: int) -> h.Element:
    """The mark for a retried hand."""
    return h.div(".drill")[
        h.p("#drill-verdict")[verdict(answer)],
        hand_of_faces(answer.hand),
        h.button(
            "#drill-first.button.primary", data_record="retry", aria_describedby="drill-verdict"
        )[f"Next ({waiting} left)" if waiting else "All done"],
    ]
