"""The half of "Can it be beaten?" that is exact: which cards matter."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pannine.rules.cards import CARDS, SUIT_SYMBOLS, SUITS, rank_label
from pannine.studies.removal import Effect, Effects, by_rank, effects_of_removal
from pannine.studies.scenario import Scenario
from pannine.web.kit.chart import Axis, Bars, chart
from pannine.web.lab.sheets import Sheet, SheetCell, share, sheet_table
from pannine.web.lab.widgets import note, panel, percent_tick, rendered, withheld

_PLACES = 4


@lru_cache(maxsize=2)  # a job's every message renders the part
def view(scenario: Scenario, bet: str) -> Markup:
    """A chart of one bet's effects, and tables of all."""
    effects = _effects(scenario)
    if scenario.unseen.size <= scenario.game.longest_round:
        return rendered(note("No card can be removed: a round may need all that are left."))
    balance = (
        "Perfect play adapts to each removal, so the effects need not cancel out."
        if scenario.plays_perfectly
        else "Weighted by the cards in the shoe, a bet’s effects sum to exactly zero."
    )
    name = scenario.game.bet[bet].name
    return rendered(
        panel(
            h.h3["Which cards matter"],
            _picture(name, by_rank(effects[bet])) if bet in effects else None,
            withheld(scenario),
            map(sheet_table, sheets(scenario)),
            note(f"An effect is the change in a bet’s return when one such card leaves. {balance}"),
        )
    )


def sheets(scenario: Scenario) -> list[Sheet]:
    """One sheet for the bets that see only ranks, and one for each that sees suits."""
    effects = _effects(scenario)
    ranks = list(dict.fromkeys(card.rank for changes in effects.values() for card in changes))
    names, columns, suited = [], [], []
    for key, changes in effects.items():
        name, groups = scenario.game.bet[key].name, by_rank(changes)
        if len(groups) == len(ranks):
            names.append(name)
            columns.append([share(effect.change, _PLACES, signed=True) for effect in groups])
        else:
            suited.append(_by_suit(name, ranks, changes))
    rows = list(zip(map(rank_label, ranks), *columns, strict=True))
    return [Sheet("Effects of removal", ["Card", *names], rows), *suited] if names else suited


@lru_cache(maxsize=2)
def _effects(scenario: Scenario) -> dict[str, Effects]:
    roomy = scenario.unseen.size > scenario.game.longest_round
    return effects_of_removal(scenario) if roomy else {}


def _by_suit(name: str, ranks: list[str], changes: Effects) -> Sheet:
    def cell(spelling: str) -> SheetCell:
        change = changes.get(CARDS[spelling])
        return "none left" if change is None else share(change, _PLACES, signed=True)

    rows = [[rank_label(rank), *(cell(rank + suit) for suit in SUITS)] for rank in ranks]
    return Sheet(f"Effects of removal on {name}, by suit", ["Card", *SUIT_SYMBOLS.values()], rows)


def _picture(name: str, effects: list[Effect]) -> h.Element:
    bars = [(at - 0.36, at + 0.36, float(effect.change)) for at, effect in enumerate(effects)]
    best = max(effects, key=lambda effect: effect.change)
    worst = min(effects, key=lambda effect: effect.change)
    return chart(
        f"Effects of removal on {name}: best for the player is {best.label}, worst {worst.label}.",
        Axis(
            "Card removed",
            lambda place: effects[round(place)].label,
            limits=(-0.6, len(effects) - 0.4),
            ticks=range(len(effects)),
        ),
        Axis(f"Change in {name}’s return", percent_tick),
        bars=[
            Bars("Helps the player", [bar for bar in bars if bar[2] > 0], "good"),
            Bars("Helps the house", [bar for bar in bars if bar[2] <= 0], "bad", hollow=True),
        ],
    )
