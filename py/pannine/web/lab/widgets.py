"""Pieces of page that more than one part uses."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import htpy as h
from markupsafe import Markup

from pannine.odds.enumeration import NEEDS_SUITS
from pannine.odds.figures import decimal, plural
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.pay_lists import spell_pays
from pannine.studies.scenario import Scenario, strategies
from pannine.studies.wording import listed
from pannine.web.kit.paint import flag
from pannine.web.lab.fields import Inputs, number_fields
from pannine.web.lab.form import Form
from pannine.web.lab.sheets import Figure, interval_of, money

_SHADES = 8
_WORD_LABELS = {"seed": "Seed", "tags": "Tags, ace to ten", "trigger": "Trigger"}


def describe(inputs: Inputs) -> str:
    """The table under study, in a line."""
    scenario = inputs.scenario
    game = scenario.game
    facts = [game.name, plural(scenario.decks, "deck"), f"cut {inputs.numbers['cut']:,}"]
    if scenario.cards_gone:
        facts.append(f"{plural(scenario.cards_gone, 'card')} removed")
    facts.append("changed pays" if spell_pays(game) else "standard pays")
    if game.progressive:
        facts.append(f"jackpot {dollars(scenario.jackpot)}")
    if game.player.chooses:
        facts.append(strategy_names(scenario)[scenario.strategy].lower())
    return " · ".join(facts)


def strategy_names(scenario: Scenario) -> dict[str, str]:
    """Those worth comparing, and any other that a link has asked for."""
    names = strategies(scenario.game)
    return names | {scenario.strategy: names.get(scenario.strategy, f"Draw to {scenario.strategy}")}


def describe_stakes(scenario: Scenario) -> str:
    """Such as `$5 on one bet and $1 on another`."""
    bets = scenario.game.bet
    stakes = [f"{dollars(cents)} on {bets[key].name}" for key, cents in scenario.stakes.items()]
    return listed(stakes) or "nothing"


def withheld(scenario: Scenario) -> h.Node:
    """Why a bet has no figures, for each that has none."""
    return [
        h.p(".plain-truth")[f"{bet.name} is left out. {NEEDS_SUITS}"]
        for bet in scenario.game.bets
        if bet.key not in scenario.odds
    ]


def percent_tick(value: float) -> str:
    """A share on an axis, with no idle zeros."""
    return number_tick(value * 100) + "%"


def number_tick(value: float) -> str:
    """A number on an axis, with no idle zeros."""
    return decimal(value, 6).rstrip("0").rstrip(".")


def money_tick(cents: float) -> str:
    """An amount on an axis."""
    return ("\u2212$" if cents < 0 else "$") + brief(abs(cents) / DOLLAR)


def brief(number: float) -> str:
    """`500`, `2.5k` or `10M`."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"


def rendered(node: h.Node) -> Markup:
    """As text that can be kept, searched, and put in a page again."""
    return Markup(h.fragment[node])  # noqa: S704 - htpy has escaped it


def answer(*sentences: h.Node) -> h.Element:
    """The plain answer with which a part leads."""
    return h.p(".lab-answer", data_testid="lab-answer")[sentences]


def note(text: h.Node) -> h.Element:
    """Small print."""
    return h.p(".note")[text]


def panel(*children: h.Node) -> h.Element:
    """A raised box for a picture or a table."""
    return h.div(".lab-panel")[children]


def side_by_side(*panels: h.Node) -> h.Element:
    """Panels that share a row where there is room."""
    return h.div(".lab-columns")[panels]


def headline(figures: Mapping[str, Figure], basis: str = "") -> h.Element:
    """A row of large figures under their labels, each above its `basis` and interval."""
    return h.dl(".lab-headline")[
        (
            h.div[
                h.dt[label],
                h.dd[h.strong[figure.text], " ", h.small[basis, " ", interval_of(figure)]],
            ]
            for label, figure in figures.items()
        )
    ]


def button(label: h.Node, action: str, value: str = "", *, off: bool = False) -> h.Element:
    """A button for one of `page`'s actions."""
    return h.button(".button", type="button", data_lab=action, value=value, disabled=off)[label]


def choices(
    label: str, action: str, options: Mapping[str, h.Node], chosen: str, link: h.Node = None
) -> h.Element:
    """A row of buttons of which one is pressed."""
    return h.div(".lab-choices", role="group", aria_label=label)[
        (
            h.button(type="button", data_lab=action, value=key, aria_pressed=flag(key == chosen))[
                text
            ]
            for key, text in options.items()
        ),
        link,
    ]


def bet_choices(scenario: Scenario, chosen: str) -> h.Element:
    """Which of the bets that can be priced is on a chart."""
    names = {key: odds.bet.name for key, odds in scenario.odds.items()}
    return choices("Bet on the chart", "bet", names, chosen)


def charted_bet(inputs: Inputs, wanted: str) -> str | None:
    """`wanted`, or else the game's chief bet, or else any that can be priced."""
    scenario = inputs.scenario
    keys = (wanted, scenario.game.headline_bet.key, *scenario.odds)
    return next((key for key in keys if key in scenario.odds), None)


def labelled(name: str, label: str, problem: str | None, control: h.BaseElement) -> h.Element:
    """A control with its label. Its limits are told only once it is refused."""
    return h.div(class_=["lab-entry", {"refused": bool(problem)}])[
        h.label(".field")[h.span[label], control],
        h.small(".problem", id=f"lab-{name}-problem")[problem],
    ]


def control_attributes(name: str, problem: str | None) -> dict[str, str]:
    """What every field's control has."""
    return {
        "id": f"lab-{name}",
        "name": name,
        "autocomplete": "off",
        "autocapitalize": "off",
        "spellcheck": "false",
        "aria-describedby": f"lab-{name}-problem",
        "aria-invalid": flag(problem),
    }


def entry(form: Form, name: str, problems: Mapping[str, str], hint: str = "") -> h.Element:
    """A field of one line. The control is text, so that any spelling can be typed."""
    field, problem = number_fields(form.standard).get(name), problems.get(name)
    control = h.input(
        control_attributes(name, problem),
        inputmode=field.keyboard if field else "text",
        placeholder=hint or None,
        value=form.typed[name],
    )
    return labelled(name, field.label if field else _WORD_LABELS[name], problem, control)


def cards_entry(form: Form, label: str) -> h.Element:
    """The list of the cards removed."""
    problem = form.problems.get("seen")
    ranks = form.standard.ranks
    hint = f"{ranks[-1]} {ranks[0]} or {ranks[-1]}s {ranks[0]}d"
    listing = h.textarea(control_attributes("seen", problem), rows=2, placeholder=hint)
    return labelled("seen", label, problem, listing[form.typed["seen"]])


def split_bar(parts: Sequence[tuple[str, Fraction]]) -> h.Element:
    """Where a stake goes: these parts of the return, and whatever the house keeps."""
    kept = Fraction(1) - sum(size for _, size in parts)
    slices = [
        (name, size, f"shade-{at % _SHADES}") for at, (name, size) in enumerate(parts) if size
    ]
    slices += [("House keeps", kept, "house")] if kept > 0 else []
    return h.div(".lab-split")[
        h.small["Where every $100 staked goes"],
        h.div(".lab-split-bar", aria_hidden="true")[
            (h.i(class_=look, style=f"flex:{float(size) * 100:.3f}") for _, size, look in slices)
        ],
        h.ul[
            (
                h.li[h.i(class_=look), h.span[name], " ", h.b[money(size * 100 * DOLLAR).text]]
                for name, size, look in slices
            )
        ],
    ]
