"""The half of "Can it be beaten?" that needs no dealing: which cards matter."""

from functools import lru_cache

import htpy as h

from pannine.odds.figures import percent
from pannine.odds.lab.removal import Effect, Effects, by_rank, effects_of_removal
from pannine.odds.lab.scenario import Scenario
from pannine.rules.cards import CARDS, SUIT_SYMBOLS, SUITS, rank_label
from pannine.rules.game import LONGEST_ROUND
from pannine.web.chart import Axis, Bars, chart
from pannine.web.lab.desk import Desk
from pannine.web.lab.sheets import Cell, Sheet, share, sheet_table
from pannine.web.lab.widgets import bet_choices, note, panel, percent_tick, side_by_side

_PLACES = 4


def strongest_lead(desk: Desk) -> str:
    """The card whose going does most, for the size of the edge that it has to overcome."""
    scenario = desk.scenario
    if ahead := [odds for odds in scenario.odds.values() if odds.ev > 0]:
        return (
            f"Yes: {ahead[0].bet.name} favours the player by {percent(ahead[0].ev)} as the shoe "
            "stands. Deal some shoes to see what counting adds."
        )
    leads = [
        (-scenario.odds[key].ev / effect.change, effect, scenario.odds[key])
        for key, effects in _effects(desk.scenario).items()
        for effect in by_rank(effects)
        if effect.change > 0
    ]
    if not leads:
        return "Taking one more card from this shoe helps no bet."
    _, effect, odds = min(leads, key=lambda lead: lead[0])
    return (
        f"Only when enough of the right cards have gone. For the size of its edge, one card does "
        f"most for {odds.bet.name}: each {effect.label} removed takes about "
        f"{percent(effect.change, 3)} off its {percent(odds.edge)}. Deal some shoes to see "
        "how often that adds up."
    )


def view(desk: Desk) -> h.Node:
    """A chart of one bet's effects, and tables of all."""
    effects = _effects(desk.scenario)
    if not effects:
        return note(f"No card can be removed: a round may need all {LONGEST_ROUND} that are left.")
    balance = (
        "Perfect play adapts to each removal, so the effects need not cancel out."
        if desk.scenario.plays_perfectly
        else "Weighted by the cards in the shoe, a bet’s effects sum to exactly zero."
    )
    return [
        panel(
            h.div(".lab-panel-head")[h.h3["Which cards matter"], bet_choices(desk)],
            _picture(desk.scenario.game.bet[desk.bet].name, by_rank(effects[desk.bet])),
        ),
        side_by_side(panel(sheet_table(sheet)) for sheet in sheets(desk)),
        note(f"An effect is the change in a bet’s return when one such card leaves. {balance}"),
    ]


def sheets(desk: Desk) -> list[Sheet]:
    """One sheet for the bets that see only ranks, and one for each that sees suits."""
    scenario, effects = desk.scenario, _effects(desk.scenario)
    ranks = [rank for rank in scenario.game.ranks if scenario.unseen.by_rank[rank]]
    ranked, suited = {}, []
    for key, changes in effects.items():
        name, groups = scenario.game.bet[key].name, by_rank(changes)
        if len(groups) == len(ranks):
            ranked[name] = [share(effect.change, _PLACES, signed=True) for effect in groups]
        else:
            suited.append(_by_suit(name, ranks, changes))
    rows = list(zip(map(rank_label, ranks), *ranked.values(), strict=True))
    return [Sheet("Effects of removal", ["Card", *ranked], rows), *suited] if effects else []


@lru_cache(maxsize=1)  # a job's every report redraws the part
def _effects(scenario: Scenario) -> dict[str, Effects]:
    return effects_of_removal(scenario) if scenario.unseen.size > LONGEST_ROUND else {}


def _by_suit(name: str, ranks: list[str], changes: Effects) -> Sheet:
    def cell(spelling: str) -> Cell:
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
