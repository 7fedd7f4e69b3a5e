"""Pieces of page that more than one part uses."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

import htpy as h

from pannine.odds.enumeration import NEEDS_SUITS
from pannine.odds.figures import decimal
from pannine.rules.bets import Bet
from pannine.rules.language import tr, trn
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.pay_lists import spell_pays
from pannine.sheets.display import interval_of
from pannine.sheets.sheet import Figure, money
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.studies.scenario import Scenario, strategies, strategy_name
from pannine.web.kit.forms import FormFields
from pannine.web.kit.paint import flag
from pannine.web.kit.widgets import button, segmented
from pannine.web.lab.fields import Inputs, stake_field
from pannine.web.lab.form import Form

FIELDS = FormFields("lab")
_SHADES = 8


def describe(scenario: Scenario) -> str:
    """The table under study, in a line."""
    setup, game = scenario.setup, scenario.game
    facts = [tr(game.name), trn("{n} deck", "{n} decks", setup.decks)]
    facts.append(
        tr("shuffled every round") if setup.every_round else tr("cut {cut}", cut=setup.cut)
    )
    if (several := game.for_several_hands) and several.deal != game.deal:
        facts.append(tr("one seat"))  # with more, the dealer has another rule
    if scenario.cards_gone:
        facts.append(trn("{n} card removed", "{n} cards removed", scenario.cards_gone))
    facts.append(tr("changed pays") if spell_pays(game) else tr("standard pays"))
    if game.limits != game.standard.limits:
        least, most = map(dollars, game.limits)
        facts.append(tr("limits {least} to {most}", least=least, most=most))
    if setup.fee:
        facts.append(tr("{fee} a hand", fee=dollars(setup.fee)))
    if game.progressive:
        facts.append(tr("jackpot {amount}", amount=dollars(setup.jackpot)))
    if game.player.chooses:
        facts.append(strategy_names(scenario)[scenario.strategy].lower())
    return " · ".join(facts)


def strategy_names(scenario: Scenario) -> dict[str, str]:
    """The names of the strategies worth comparing, and of any other that a link asked for."""
    names, own = strategies(scenario.game), scenario.strategy
    return names if own in names else {**names, own: strategy_name(own)}


def rounds_of(rounds: int) -> str:
    """A number of rounds in words, such as `100 rounds`."""
    return trn("{n} round", "{n} rounds", rounds)


def withheld(scenario: Scenario) -> h.Node:
    """Why a bet has no figures, for each that has none."""
    return [
        h.p(".plain-truth")[tr("{bet} is left out. {why}", bet=tr(bet.name), why=tr(NEEDS_SUITS))]
        for bet in scenario.game.bets
        if bet.key not in scenario.odds
    ]


def held_jackpot(scenario: Scenario) -> str:
    """A sentence saying that the jackpot is held still; empty in a game without one."""
    if not scenario.game.progressive:
        return ""
    return tr("The jackpot is held at {amount}.", amount=dollars(scenario.jackpot))


def sentences(*each: str) -> str:
    """A paragraph of these sentences, leaving out any that are empty."""
    return " ".join(filter(None, each))


def percent_tick(value: float) -> str:
    """A share on an axis, without trailing zeros."""
    return number_tick(value * 100) + "%"


def number_tick(value: float) -> str:
    """A number on an axis, without trailing zeros."""
    return decimal(value, 6).rstrip("0").rstrip(".")


def money_tick(cents: float) -> str:
    """An amount on an axis."""
    return ("\u2212$" if cents < 0 else "$") + brief(abs(cents) / DOLLAR)


def brief(number: float) -> str:
    """A number made short enough for an axis, such as `500`, `2.5k` or `10M`."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"


def answer(text: str, *stressed: str) -> h.Element:
    """The plain answer with which a part leads, with the `stressed` pieces of it in bold."""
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
    """A row of buttons, each of which gives a field its own value."""
    return segmented(label, f"lab.set-{field}", options, chosen, wrapping=True)


def bet_names(scenario: Scenario) -> dict[str, str]:
    """The name of each bet that can be priced, by its key."""
    return {key: tr(odds.bet.name) for key, odds in scenario.odds.items()}


def charted_bet(inputs: Inputs, wanted: str) -> str | None:
    """The key of the first that can be priced of `wanted`, the game's chief bet and the rest."""
    scenario = inputs.scenario
    keys = (wanted, scenario.game.headline_bet.key, *scenario.odds)
    return next((key for key in keys if key in scenario.odds), None)


def entry(form: Form, name: str, problems: Mapping[str, str], hint: str = "") -> h.Element:
    """The form's field of this name, as one line of text."""
    field, problem = form.fields[name], problems.get(name, "")
    more = {"inputmode": field.keyboard, "placeholder": hint or None}
    return FIELDS.text(name, tr(field.label), form.typed[name], problem, **more)


def stake_entry(form: Form, bet: Bet, problems: Mapping[str, str]) -> h.Element:
    """A bet's stake, labelled so that it makes sense away from the other stakes."""
    name, label = stake_field(bet), tr("{bet}, $", bet=tr(bet.name))
    return FIELDS.text(name, label, form.typed[name], problems.get(name, ""), inputmode="decimal")


def menu(
    form: Form, name: str, problems: Mapping[str, str], options: Mapping[str, str], chosen: str
) -> h.Element:
    """The form's field of this name, as a menu."""
    return FIELDS.menu(name, tr(form.fields[name].label), options, chosen, problems.get(name, ""))


def list_entry(form: Form, name: str, label: str, hint: str, problem: str = "") -> h.Element:
    """The form's field of this name, as a box for a long list."""
    problem = form.problems.get(name, problem)
    return FIELDS.lines(name, label, form.typed[name], problem, rows=2, placeholder=hint)


def table_button(label: str, link: str, *, primary: bool = True, **more: str) -> h.Element:
    """A link that opens a guest table from its start, even if that table has been played before."""
    look = "button primary" if primary else "button"
    return h.a(class_=look, href=link, data_action="go-afresh", data_value=link, **more)[label]


def folding(unfolded: Collection[str], name: str, label: str, *content: h.Node) -> h.Node:
    """A section that stays out of sight until its heading is pressed. Paper always shows it."""
    heading = button(
        label,
        "lab.fold",
        name,
        id=f"lab-fold-{name}",
        class_="lab-more",
        aria_expanded=flag(name in unfolded),
    )
    return [heading, h.div(class_=["lab-folding", {"open": name in unfolded}])[content]]


def kept_button(store: Store, record: Record | None, kind: Kind, otherwise: str) -> h.Element:
    """A button to the list of records, which says whether this one would survive a reload."""
    label = otherwise
    if record and store.is_stored(record):
        label = tr("Kept as “{name}”", name=record.name)
    elif record:
        label = tr("Not kept: storage is blocked or full")
    return button(label, "open-kept", kind, class_="button lab-kept-as")


def cards_entry(form: Form, label: str) -> h.Element:
    """The box in which the cards removed from the shoe are listed."""
    last, first = form.standard.ranks[-1], form.standard.ranks[0]
    hint = tr("{ranks} or {cards}", ranks=f"{last} {first}", cards=f"{last}s {first}d")
    return list_entry(form, "seen", label, hint)


def split_bar(parts: Sequence[tuple[str, Fraction]]) -> h.Element:
    """A bar of where a stake goes: these parts of the return, and what the house keeps."""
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
