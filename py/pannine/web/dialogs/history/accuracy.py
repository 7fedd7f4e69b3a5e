"""The coach's grades, and the drill that retries mistakes."""

from collections.abc import Collection, Mapping

import htpy as h

from pannine.odds.figures import percent
from pannine.play.calls import verdict
from pannine.play.coach import Accuracy, Decision, Grade
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet
from pannine.web.kit.cards import card_face, hand_of_faces
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button
from pannine.web.table.views.panel import ACTION_NAMES


def accuracy_page(accuracy: Accuracy, games: Mapping[str, Game]) -> h.Node:
    """How many decisions had each grade in each game, and the way to retry the mistakes."""
    if not accuracy.grades:
        return h.p[
            tr(
                "No decisions yet. Each draw or stand is marked, and so is each pick of the best "
                "cards once you turn on Pick, on the felt."
            )
        ]
    rows = [
        [
            tr(games[key].name),
            *(f"{counts[grade]:,}" for grade in Grade),
            percent(1 - counts[Grade.MISTAKE] / max(1, sum(counts.values())), 1),
        ]
        for key, counts in accuracy.grades.items()
    ]
    headings = (tr("Game"), tr("Best play"), tr("Basic, not best"), tr("Mistakes"), tr("Accuracy"))
    waiting = len(accuracy.mistakes)
    return [
        on_page(Sheet(tr("Accuracy"), headings, rows), captioned=False),
        h.p(".note")[
            tr("Basic strategy always counts as right, even where another play was better.")
        ],
        button(tr("Retry my mistakes ({count})", count=waiting), "history.retry", primary=True)
        if waiting
        else h.p[tr("No mistakes are waiting to be retried.")],
    ]


def question(mistake: Decision, picked: Collection[int], problem: str) -> h.Element:
    """A hand that was misplayed, asked again."""
    game = mistake.game
    if mistake.advice is None:
        cards = (
            button(
                card_face(card),
                "history.toggle",
                place,
                class_=None,
                data_repeat=True,
                aria_pressed=flag(place in picked),
            )
            for place, card in enumerate(mistake.hand)
        )
        return h.div(".drill")[
            h.p[tr("Pick the cards that make the best score.")],
            h.div(".faces")[cards],
            button(tr("Check my pick"), "history.pick", primary=True, id="drill-first"),
            h.p(".problem", role="alert")[problem],
        ]
    bets = ", ".join(f"{tr(game.bet[k].name)} {dollars(c)}" for k, c in mistake.stakes.items())
    held = {"game": tr(game.name), "score": game.score(mistake.hand), "bets": bets}
    return h.div(".drill")[
        h.p[tr("{game}: you have {score}, with {bets}.", **held)],
        hand_of_faces(mistake.hand),
        h.div(".drill-answers")[
            (
                button(
                    tr(name),
                    "history.answer",
                    action,
                    primary=True,
                    id="drill-first" if action is Action.DRAW else None,
                )
                for action, name in ACTION_NAMES.items()
            )
        ],
        h.p(".problem", role="alert")[problem],
    ]


def answered(answer: Decision, waiting: int) -> h.Element:
    """The grade for a retried hand."""
    return h.div(".drill")[
        h.p("#drill-verdict")[verdict(answer)],
        hand_of_faces(answer.hand),
        button(
            tr("Next ({count} left)", count=waiting) if waiting else tr("All done"),
            "history.retry",
            primary=True,
            id="drill-first",
            aria_describedby="drill-verdict",
        ),
    ]
