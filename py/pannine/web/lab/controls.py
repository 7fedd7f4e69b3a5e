"""The panel in which the table under study is described."""

import htpy as h

from pannine.odds.figures import percent, plural
from pannine.rules.bets import Bet
from pannine.studies.scenario import Scenario
from pannine.web.kit.paint import flag
from pannine.web.lab.fields import pay_field, stake_field
from pannine.web.lab.form import Form
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import button, cards_entry, choices, describe, entry, strategy_names

_JACKPOT_FIELDS = ("jackpot", "reset", "contribution")


def controls(lab: Lab) -> h.Node:
    """Always open on a wide screen; on a narrow one, folded behind a line that sums it up."""
    form, scenario = lab.study.form, lab.study.scenario
    game, problems = scenario.game, form.problems
    shoe = ("decks", "cut", *(_JACKPOT_FIELDS if game.progressive else ()))
    return [
        h.button(
            "#lab-fold.lab-fold",
            type="button",
            data_lab="fold",
            aria_expanded=flag(lab.table_open),
            aria_controls="lab-table",
        )[h.span[describe(form.inputs)], " ", h.b["Done" if lab.table_open else "Change"]],
        h.div("#lab-table", class_={"open": lab.table_open})[
            h.h2["The table under study"],
            _games(lab),
            h.div(".lab-entries")[(entry(form, name, problems) for name in shoe)],
            game.player.chooses and _strategy(scenario),
            _group("Stakes, $", [entry(form, stake_field(bet), problems) for bet in game.bets]),
            (_pays(form, bet) for bet in game.bets),
            lab.part != "tracker" and _removed_cards(form),
            button("Back to the standard table", "standard"),
            _edges(scenario),
        ],
    ]


def _games(lab: Lab) -> h.Element:
    options = (
        h.option(value=key, selected=key == lab.choice)[
            game.name if game.built_in else f"{game.name} (from a file)"
        ]
        for key, game in lab.games().items()
    )
    return h.label(".field")[h.span["Game"], h.select("#lab-game", name="game")[options]]


def _group(legend: str, entries: h.Node) -> h.Element:
    return h.fieldset[h.legend[legend], h.div(".lab-entries")[entries]]


def _strategy(scenario: Scenario) -> h.Element:
    return h.fieldset[
        h.legend["Strategy"],
        choices("How to play", "strategy", strategy_names(scenario), scenario.strategy),
        h.small(".lab-hint")[
            "Perfect play makes the most of the stakes below together, and may worsen a single bet."
        ],
    ]


def _pays(form: Form, bet: Bet) -> h.Node:
    groups = []
    for word, for_one in (("to", False), ("for", True)):
        rows = [row for row in bet.row.values() if row.editable and row.pay.for_one == for_one]
        entries = [entry(form, pay_field(bet, row), form.problems) for row in rows]
        groups += [_group(f"{bet.name} pays, {word} 1", entries)] if rows else []
    return groups


def _removed_cards(form: Form) -> h.Element:
    return h.fieldset[
        h.legend["Cards removed"],
        cards_entry(form, f"{plural(form.inputs.scenario.unseen.size, 'card')} left"),
        h.div(".buttons")[
            button("Put all back", "refill", off=not form.typed["seen"]),
            button("Take the shoe in play", "take-shoe"),
        ],
    ]


def _edges(scenario: Scenario) -> h.Element:
    """Stays in view while the panel covers the results."""
    return h.div(".lab-edges")[
        h.p(tabindex=0, role="group", aria_label="House edges")[
            h.span["House edge"],
            (
                h.span(class_={"favours": odds.ev > 0})[
                    f" {odds.bet.name} ", h.b[percent(odds.edge)]
                ]
                for odds in scenario.odds.values()
            ),
        ],
        button("Done", "fold"),
    ]
