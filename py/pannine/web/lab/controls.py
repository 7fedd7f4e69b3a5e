"""The panel in which the table under study is described."""

import htpy as h

from pannine.odds.figures import percent, plural
from pannine.odds.lab.scenario import STRATEGIES
from pannine.rules.cards import SUIT_NAMES, SUIT_SYMBOLS, rank_label
from pannine.rules.game import LONGEST_ROUND, Bet
from pannine.rules.games import GAMES
from pannine.web.lab.desk import Desk
from pannine.web.lab.fields import pay_field, stake_field
from pannine.web.lab.state import Lab
from pannine.web.lab.widgets import (
    button,
    choices,
    control_attributes,
    describe,
    entry,
    number_entry,
)
from pannine.web.views.paint import flag


def controls(lab: Lab) -> h.Node:
    """Always open on a wide screen; on a narrow one, folded behind a line that sums it up."""
    desk = lab.desk
    game, problems = desk.scenario.game, desk.problems()
    return [
        h.button(
            "#lab-fold.lab-fold",
            type="button",
            data_lab="fold",
            aria_expanded=flag(lab.settings_open),
            aria_controls="lab-settings",
        )[h.span[describe(desk.scenario)], " ", h.b["Done" if lab.settings_open else "Change"]],
        h.div("#lab-settings", class_={"open": lab.settings_open})[
            h.h2["The table under study"],
            choices("Game", "game", {key: game.name for key, game in GAMES.items()}, lab.game_key),
            h.div(".lab-entries")[
                number_entry(desk, "decks", problems),
                game.progressive and number_entry(desk, "jackpot", problems),
                game.progressive and number_entry(desk, "reset", problems),
                game.progressive and number_entry(desk, "contribution", problems),
            ],
            game.offers_draw and _strategy(desk),
            _group("Stakes", [number_entry(desk, stake_field(bet), problems) for bet in game.bets]),
            (_pays(desk, bet) for bet in game.bets),
            _removed_cards(lab),
            button("Back to the standard table", "standard"),
            _edges(desk),
        ],
    ]


def _group(legend: str, entries: h.Node, hint: str = "") -> h.Element:
    return h.fieldset[
        h.legend[legend], h.div(".lab-entries")[entries], hint and h.small(".lab-limits")[hint]
    ]


def _strategy(desk: Desk) -> h.Element:
    return h.fieldset[
        h.legend["Strategy"],
        choices("How to play", "strategy", STRATEGIES, desk.scenario.strategy),
        h.small(".lab-limits")[
            "Drawing to 5 is basic strategy. Perfect play makes the most of the stakes below "
            "together, and may worsen a single bet."
        ],
    ]


def _pays(desk: Desk, bet: Bet) -> h.Element:
    names = [pay_field(bet, row) for row in bet.rows if row.editable]
    entries = [number_entry(desk, name, desk.form.problems) for name in names]
    hint = "A pay of 0 is a push." if bet is desk.scenario.game.main_bet else ""
    return _group(f"{bet.name} pays, {'for' if bet.quoted_for_one else 'to'} 1", entries, hint)


def _removed_cards(lab: Lab) -> h.Element:
    form, scenario = lab.desk.form, lab.desk.scenario
    problem, unseen = form.problems.get("seen"), scenario.unseen
    suits: dict[str, h.Node] = {"": "Any"}
    for suit, symbol in SUIT_SYMBOLS.items():
        suits[suit] = h.span(role="img", aria_label=SUIT_NAMES[suit])[symbol]
    left = dict.fromkeys(scenario.game.ranks, 0)
    for card in scenario.game.deck:
        left[card.rank] += unseen[card] if lab.suit in ("", card.suit) else 0
    listing = h.textarea(control_attributes("seen", problem), rows=2, placeholder="3d 10♠ Kh")
    limits = f"{plural(unseen.size, 'card')} left; at least {LONGEST_ROUND} must stay."
    untouched = not form.typed["seen"]
    return h.fieldset[
        h.legend["Cards removed"],
        choices("Suit to remove", "suit", suits, lab.suit),
        h.div(".lab-ranks")[(_rank(rank, number) for rank, number in left.items())],
        h.small(".lab-limits")["Press a rank to take one out. Each shows how many are left."],
        entry("seen", "Or list them", limits, problem, listing[form.typed["seen"]]),
        h.div(".buttons")[
            button("Put one back", "put-back", off=untouched),
            button("Put all back", "refill", off=untouched),
            button("Take the shoe in play", "take-shoe"),
        ],
    ]


def _rank(rank: str, left: int) -> h.Element:
    return h.button(type="button", data_lab="remove", value=rank, class_={"spent": not left})[
        h.span(".visually-hidden")["Remove "],
        h.b[rank_label(rank)],
        " ",
        h.small[f"{left:,}", h.span(".visually-hidden")[" left"]],
    ]


def _edges(desk: Desk) -> h.Element:
    """Stays in view while the panel covers the results."""
    return h.p(".lab-edges")[
        h.span["House edge"],
        (
            h.span(class_={"favours": odds.ev > 0})[f" {odds.bet.name} ", h.b[percent(odds.edge)]]
            for odds in desk.scenario.odds.values()
        ),
        button("Done", "fold"),
    ]
