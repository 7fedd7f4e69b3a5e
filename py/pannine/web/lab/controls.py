"""The panel in which the table under study is described."""

import htpy as h

from pannine.odds.figures import percent
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.language import tr, trn
from pannine.studies.scenario import Scenario
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button
from pannine.web.lab.fields import pay_field, stake_field
from pannine.web.lab.form import Form
from pannine.web.lab.state import OWN_GAME, TRACKER, Lab
from pannine.web.lab.widgets import cards_entry, choices, describe, entry, menu, strategy_names

_JACKPOT_FIELDS = ("jackpot", "reset", "contribution")


def controls(lab: Lab) -> h.Node:
    """Always open on a wide screen; on a narrow one, folded behind a line that sums it up."""
    form, scenario = lab.study.form, lab.study.scenario
    game, problems = scenario.game, form.problems
    shuffles = {"cut": tr("At the cut"), "round": tr("Every round")}
    return [
        button(
            [h.span[describe(scenario)], " ", h.b[tr("Done") if lab.table_open else tr("Change")]],
            "lab.fold",
            id="lab-fold",
            class_="lab-fold",
            aria_expanded=flag(lab.table_open),
            aria_controls="lab-table",
        ),
        h.div("#lab-table", class_={"open": lab.table_open})[
            h.h2[tr("The table under study")],
            _games(lab),
            h.div(".lab-entries")[
                (entry(form, name, problems) for name in ("decks", "cut", "limits")),
                menu(form, "shuffle", problems, shuffles, scenario.setup.shuffle),
                game.progressive and (entry(form, name, problems) for name in _JACKPOT_FIELDS),
            ],
            game.player.chooses and _strategy(scenario),
            _group(tr("Stakes, $"), [entry(form, stake_field(bet), problems) for bet in game.bets]),
            (_pays(form, bet) for bet in game.bets),
            lab.part.key != TRACKER and _removed_cards(form),
            button(tr("Back to the standard table"), "lab.standard"),
            _edges(scenario),
        ],
    ]


def _games(lab: Lab) -> h.Element:
    options = (
        h.option(value=key, selected=key == lab.choice)[_name(game, own=key == OWN_GAME)]
        for key, game in lab.games().items()
    )
    return h.label(".field")[h.span[tr("Game")], h.select("#lab-game", name="game")[options]]


def _name(game: Game, *, own: bool) -> str:
    if not own:
        return tr(game.name)
    return tr(
        "{game} (with side bets)" if game.added else "{game} (from a file)", game=tr(game.name)
    )


def _group(legend: str, entries: h.Node) -> h.Element:
    return h.fieldset[h.legend[legend], h.div(".lab-entries")[entries]]


def _strategy(scenario: Scenario) -> h.Element:
    return h.fieldset[
        h.legend[tr("Strategy")],
        choices(tr("How to play"), "strategy", strategy_names(scenario), scenario.strategy),
        h.small(".lab-hint")[
            tr(
                "Perfect play makes the most of the stakes below together, and may worsen a "
                "single bet."
            )
        ],
    ]


def _pays(form: Form, bet: Bet) -> h.Node:
    groups = []
    for for_one in (False, True):
        rows = [row for row in bet.row.values() if row.editable and row.pay.for_one == for_one]
        entries = [entry(form, pay_field(bet, row), form.problems) for row in rows]
        legend = tr("{bet} pays, for 1" if for_one else "{bet} pays, to 1", bet=tr(bet.name))
        groups += [_group(legend, entries)] if rows else []
    return groups


def _removed_cards(form: Form) -> h.Element:
    return h.fieldset[
        h.legend[tr("Cards removed")],
        cards_entry(form, trn("{n} card left", "{n} cards left", form.inputs.scenario.unseen.size)),
        h.div(".buttons")[
            button(tr("Put all back"), "lab.refill", disabled=not form.typed["seen"]),
            button(tr("Take the shoe in play"), "lab.take-shoe"),
        ],
    ]


def _edges(scenario: Scenario) -> h.Element:
    """Stays in view while the panel covers the results."""
    return h.div(".lab-edges")[
        h.p(tabindex=0, role="group", aria_label=tr("House edges"))[
            h.span[tr("House edge")],
            (
                h.span(class_={"favours": odds.ev > 0})[
                    f" {tr(odds.bet.name)} ", h.b[percent(odds.edge)]
                ]
                for odds in scenario.odds.values()
            ),
        ],
        button(tr("Done"), "lab.fold"),
    ]
