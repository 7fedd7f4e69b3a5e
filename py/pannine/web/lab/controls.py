"""The setup of the table under study: one line that sums it up, and the fields behind it."""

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
from pannine.web.lab.navigation import SETUP, Lab
from pannine.web.lab.shoes import TRACKER
from pannine.web.lab.state import OWN_GAME
from pannine.web.lab.widgets import (
    FIELDS,
    cards_entry,
    choices,
    describe,
    entry,
    menu,
    strategy_names,
)

_JACKPOT_FIELDS = ("jackpot", "reset", "contribution")


def controls(lab: Lab) -> h.Node:
    """The line that describes the table and, once it has been pressed, the table's fields."""
    unfolded = SETUP in lab.unfolded
    summary = button(
        [h.span[describe(lab.study.scenario)], " ", h.b[tr("Done") if unfolded else tr("Change")]],
        "lab.fold",
        SETUP,
        id=f"lab-fold-{SETUP}",
        class_="lab-fold",
        aria_expanded=flag(unfolded),
        aria_controls="lab-table",
    )
    return [summary, h.div("#lab-table", hidden=not unfolded)[_fields(lab)]]


def _fields(lab: Lab) -> h.Node:
    """A part that has one of these fields on its own page is the only place for it."""
    form, scenario, part = lab.study.form, lab.study.scenario, lab.part
    game, problems = scenario.game, form.problems
    shuffles = {"cut": tr("At the cut"), "round": tr("Every round")}
    games = {key: _name(each, own=key == OWN_GAME) for key, each in lab.games().items()}
    elsewhere = part.setup_fields(form)
    stakes = [stake_field(bet) for bet in game.bets if stake_field(bet) not in elsewhere]
    return [
        FIELDS.menu("game", tr("Game"), games, lab.choice),
        h.div(".lab-entries")[
            (entry(form, name, problems) for name in ("decks", "cut", "limits")),
            menu(form, "shuffle", problems, shuffles, scenario.setup.shuffle),
            "fee" not in elsewhere and entry(form, "fee", problems, tr("none")),
            game.progressive and (entry(form, name, problems) for name in _JACKPOT_FIELDS),
        ],
        game.player.chooses and _strategy(scenario),
        stakes and _group(tr("Stakes, $"), [entry(form, name, problems) for name in stakes]),
        (_pays(form, bet) for bet in game.bets),
        part.key != TRACKER and _removed_cards(form),
        button(tr("Back to the standard table"), "lab.standard"),
        _edges(scenario),
    ]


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
    """The house edges, which stay in view while a phone's screen is all fields."""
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
        button(tr("Done"), "lab.fold", SETUP),
    ]
