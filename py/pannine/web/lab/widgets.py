"""Pieces of page that more than one part uses."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import htpy as h

from pannine.odds.figures import decimal, plural
from pannine.odds.lab.scenario import STRATEGIES, Scenario
from pannine.rules.money import DOLLAR, dollars
from pannine.table.links import spell_pays
from pannine.web.lab.desk import Desk
from pannine.web.lab.fields import number_fields
from pannine.web.lab.sheets import money
from pannine.web.views.paint import flag


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def describe(scenario: Scenario) -> str:
    """The table under study, in a line."""
    game = scenario.game
    facts = [game.name, plural(scenario.decks, "deck")]
    if scenario.cards_gone:
        facts.append(f"{plural(scenario.cards_gone, 'card')} removed")
    facts.append("changed pays" if spell_pays(game) else "standard pays")
    if game.progressive:
        facts.append(f"meter {dollars(scenario.jackpot)}")
    if game.offers_draw:
        facts.append(STRATEGIES[scenario.strategy].lower())
    return " · ".join(facts)


def describe_stakes(scenario: Scenario) -> str:
    """`$5 on Ante and $1 on Tie`."""
    bets = scenario.game.bet
    return listed(
        [f"{dollars(cents)} on {bets[key].name}" for key, cents in scenario.stakes.items()]
    )


def percent_tick(value: float) -> str:
    """A share on an axis, with no idle zeros."""
    return decimal(value * 100, 5).rstrip("0").rstrip(".") + "%"


def money_tick(cents: float) -> str:
    """An amount on an axis."""
    return ("\u2212$" if cents < 0 else "$") + brief(abs(cents) / DOLLAR)


def brief(number: float) -> str:
    """`500`, `2.5k` or `10M`."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"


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


def headline(figures: Sequence[tuple[str, str, h.Node]]) -> h.Element:
    """A row of large figures, each as its label, its value and a line below."""
    return h.dl(".lab-headline")[
        (
            h.div[h.dt[label], h.dd[h.strong[value], " ", h.small[below]]]
            for label, value, below in figures
        )
    ]


def button(label: h.Node, action: str, *, off: bool = False) -> h.Element:
    """A button for one of `page`'s actions."""
    return h.button(".button", type="button", data_lab=action, disabled=off)[label]


def choices(label: str, action: str, options: Mapping[str, h.Node], chosen: str) -> h.Element:
    """A row of buttons of which one is pressed."""
    return h.div(".segmented", role="group", aria_label=label)[
        (
            h.button(type="button", data_lab=action, value=key, aria_pressed=flag(key == chosen))[
                text
            ]
            for key, text in options.items()
        )
    ]


def bet_choices(desk: Desk) -> h.Element:
    """Which bet a chart shows."""
    names = {bet.key: bet.name for bet in desk.scenario.game.bets}
    return choices("Bet on the chart", "bet", names, desk.bet)


def entry(
    name: str, label: str, limits: str, problem: str | None, control: h.BaseElement
) -> h.Element:
    """A control with its label and limits, and the cause when it is refused."""
    return h.div(class_=["lab-entry", {"refused": bool(problem)}])[
        h.label(".field")[h.span[label], control],
        h.small(id=f"lab-{name}-help", class_="problem" if problem else "lab-limits")[
            problem or limits
        ],
    ]


def control_attributes(name: str, problem: str | None) -> dict[str, str]:
    """What every field's control has."""
    return {
        "id": f"lab-{name}",
        "name": name,
        "autocomplete": "off",
        "autocapitalize": "off",
        "spellcheck": "false",
        "aria-describedby": f"lab-{name}-help",
        "aria-invalid": flag(problem),
    }


def number_entry(desk: Desk, name: str, problems: Mapping[str, str], unit: str = "") -> h.Element:
    """One of `number_fields`. The control is text, so that any spelling can be typed."""
    field, problem = number_fields(desk.form.standard)[name], problems.get(name)
    control = h.input(
        control_attributes(name, problem), inputmode="decimal", value=desk.form.typed[name]
    )
    return entry(name, field.label, f"{field.limits} {unit}".strip(), problem, control)


def split_bar(parts: Sequence[tuple[str, Fraction]]) -> h.Element:
    """Where a stake goes: these parts of the return, and whatever the house keeps."""
    kept = Fraction(1) - sum(size for _, size in parts)
    slices = [(name, size, f"shade-{place}") for place, (name, size) in enumerate(parts) if size]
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
