"""Pieces of page that more than one part uses."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import htpy as h

from pannine.odds.enumeration import NEEDS_SUITS
from pannine.odds.figures import decimal
from pannine.rules.language import tr, trn
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.pay_lists import spell_pays
from pannine.sheets.display import interval_of
from pannine.sheets.sheet import Figure, money
from pannine.studies.scenario import Scenario, strategies, strategy_name
from pannine.studies.wording import listed
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import segmented
from pannine.web.lab.fields import Inputs
from pannine.web.lab.form import Form

_SHADES = 8


def describe(scenario: Scenario) -> str:
    """The table under study, in a line."""
    setup, game = scenario.setup, scenario.game
    facts = [tr(game.name), trn("{n} deck", "{n} decks", setup.decks)]
    facts.append(
        tr("shuffled every round") if setup.every_round else tr("cut {cut}", cut=setup.cut)
    )
    if scenario.cards_gone:
        facts.append(trn("{n} card removed", "{n} cards removed", scenario.cards_gone))
    facts.append(tr("changed pays") if spell_pays(game) else tr("standard pays"))
    if game.limits != game.standard.limits:
        least, most = map(dollars, game.limits)
        facts.append(tr("limits {least} to {most}", least=least, most=most))
    if game.progressive:
        facts.append(tr("jackpot {amount}", amount=dollars(setup.jackpot)))
    if game.player.chooses:
        facts.append(strategy_names(scenario)[scenario.strategy].lower())
    return " · ".join(facts)


def strategy_names(scenario: Scenario) -> dict[str, str]:
    """Those worth comparing, and any other that a link has asked for."""
    names, own = strategies(scenario.game), scenario.strategy
    return names if own in names else {**names, own: strategy_name(own)}


def describe_stakes(scenario: Scenario) -> str:
    """Such as `$5 on one bet and $1 on another`."""
    stakes = [
        tr("{amount} on {bet}", amount=dollars(cents), bet=tr(scenario.game.bet[key].name))
        for key, cents in scenario.stakes.items()
    ]
    return listed(stakes) or tr("nothing")


def rounds_of(rounds: int) -> str:
    """`100 rounds`."""
    return trn("{n} round", "{n} rounds", rounds)


def withheld(scenario: Scenario) -> h.Node:
    """Why a bet has no figures, for each that has none."""
    return [
        h.p(".plain-truth")[tr("{bet} is left out. {why}", bet=tr(bet.name), why=tr(NEEDS_SUITS))]
        for bet in scenario.game.bets
        if bet.key not in scenario.odds
    ]


def held_jackpot(scenario: Scenario) -> str:
    """A sentence for the small print, in a game that has one."""
    if not scenario.game.progressive:
        return ""
    return tr("The jackpot is held at {amount}.", amount=dollars(scenario.jackpot))


def sentences(*each: str) -> str:
    """Those that are not empty, as a paragraph."""
    return " ".join(filter(None, each))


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


def answer(text: str, *stressed: str) -> h.Element:
    """The plain answer with which a part leads. These pieces of it, in order, stand out."""
    pieces: list[h.Node] = []
    for piece in stressed:
        before, found, text = text.partition(piece)
        pieces += [before, found and h.strong[found]]
    return h.p(".lab-answer", data_testid="lab-answer")[pieces, text]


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


def choices(label: str, field: str, options: Mapping[str, h.Node], chosen: str) -> h.Element:
    """Buttons that set a field."""
    return segmented(label, f"lab.set-{field}", options, chosen, wrapping=True)


def bet_names(scenario: Scenario) -> dict[str, str]:
    """Of those that can be priced, by key."""
    return {key: tr(odds.bet.name) for key, odds in scenario.odds.items()}


def charted_bet(inputs: Inputs, wanted: str) -> str | None:
    """`wanted`, or else the game's chief bet, or else any that can be priced."""
    scenario = inputs.scenario
    keys = (wanted, scenario.game.headline_bet.key, *scenario.odds)
    return next((key for key in keys if key in scenario.odds), None)


def _labelled(name: str, label: str, problem: str | None, control: h.BaseElement) -> h.Element:
    """A control with its label. Its limits are told only once it is refused."""
    return h.div(class_=["lab-entry", {"refused": bool(problem)}], id=f"lab-{name}-entry")[
        h.label(".field")[h.span[label], control],
        h.small(".problem", id=f"lab-{name}-problem")[problem],
    ]


def _attributes(name: str, problem: str | None) -> dict[str, str]:
    return {
        "id": f"lab-{name}",
        "name": name,
        "autocomplete": "off",
        "aria-describedby": f"lab-{name}-problem",
        "aria-invalid": flag(problem),
    }


_AS_TYPED = {"autocapitalize": "off", "spellcheck": "false"}


def entry(form: Form, name: str, problems: Mapping[str, str], hint: str = "") -> h.Element:
    """A field of one line. The control is text, so that any spelling can be typed."""
    field, problem = form.fields[name], problems.get(name)
    control = h.input(
        _attributes(name, problem) | _AS_TYPED,
        inputmode=field.keyboard,
        placeholder=hint or None,
        value=form.typed[name],
    )
    return _labelled(name, tr(field.label), problem, control)


def menu(
    form: Form, name: str, problems: Mapping[str, str], options: Mapping[str, str], chosen: str
) -> h.Element:
    """A field with more choices than a row of buttons has room for."""
    listing = (h.option(value=key, selected=key == chosen)[text] for key, text in options.items())
    control = h.select(_attributes(name, problems.get(name)))[listing]
    return _labelled(name, tr(form.fields[name].label), problems.get(name), control)


def list_entry(form: Form, name: str, label: str, hint: str, problem: str = "") -> h.Element:
    """A field for a long list."""
    problem = form.problems.get(name, problem)
    listing = h.textarea(_attributes(name, problem) | _AS_TYPED, rows=2, placeholder=hint)
    return _labelled(name, label, problem, listing[form.typed[name]])


def cards_entry(form: Form, label: str) -> h.Element:
    """The list of the cards removed."""
    last, first = form.standard.ranks[-1], form.standard.ranks[0]
    hint = tr("{ranks} or {cards}", ranks=f"{last} {first}", cards=f"{last}s {first}d")
    return list_entry(form, "seen", label, hint)


def split_bar(parts: Sequence[tuple[str, Fraction]]) -> h.Element:
    """Where a stake goes: these parts of the return, and whatever the house keeps."""
    kept = Fraction(1) - sum(size for _, size in parts)
    slices = [
        (name, size, f"shade-{at % _SHADES}") for at, (name, size) in enumerate(parts) if size
    ]
    slices += [(tr("House keeps"), kept, "house")] if kept > 0 else []
    return h.div(".lab-split")[
        h.small[tr("Where every $100 staked goes")],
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
