"""Counting's charts, and the exact effects of removing each card."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pannine.odds.card_count import signed
from pannine.odds.enumeration import is_slow
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet
from pannine.sheets.studies.removal import removal_sheets
from pannine.studies.counts.ratings import CountRating, Rating
from pannine.studies.removal import Effect, Effects, by_rank, effects_of_removal
from pannine.studies.scenario import Scenario
from pannine.studies.wording import listed
from pannine.web.kit.chart import Axis, Band, Bars, Line, Marker, chart
from pannine.web.kit.widgets import note, rendered
from pannine.web.lab.widgets import number_tick, panel, percent_tick, sentences, withheld


def true_count_chart(rating: CountRating) -> h.Element:
    """A chart of the player's edge by true count, with each point in the middle of its count."""
    edges = [(at + 0.5, edge) for at, _, edge in rating["by_true_count"]]
    trigger = rating["trigger"]
    charted = edges and edges[0][0] - 1 <= trigger <= edges[-1][0] + 1
    marker = Marker(tr("Bet from {count}", count=signed(trigger)), trigger, 0, below=True)
    return chart(
        tr("The player’s edge by true count. Export CSV has the figures."),
        Axis(tr("True count"), lambda at: signed(round(at)), smallest_step=1),
        Axis(tr("Player’s edge"), percent_tick, include=[0]),
        lines=[Line(tr("Player’s edge"), [(at, edge["value"]) for at, edge in edges])],
        band=Band(tr("95% interval"), [(at, max(-1, e["low"]), e["high"]) for at, e in edges]),
        marks=[marker] if charted else [],
    )


def cut_chart(perfect: Rating, rating: CountRating | None, cut: int) -> h.Element:
    """A chart of a counter's gain against the number of cards behind the cut."""

    def points(of: Rating) -> list[tuple[float, float]]:
        return [(left, gain["value"]) for left, gain in of["by_cut"]]

    chief = rating or perfect
    lines = [Line(tr("This count"), points(rating))] if rating else []
    return chart(
        tr("The gain by the depth of the cut card. Export CSV has the figures."),
        Axis(tr("Cards behind the cut"), include=[0], smallest_step=1),
        Axis(tr("Units per 100 rounds"), number_tick, include=[0, 0.01]),
        lines=[*lines, Line(tr("Perfect"), points(perfect), "ink", "dashed")],
        band=Band(tr("95% interval"), [(at, g["low"], g["high"]) for at, g in chief["by_cut"]]),
        marks=[Marker(tr("Now"), cut, chief["gain"]["value"], below=bool(rating))],
    )


@lru_cache(maxsize=2)  # a job's every message renders the part
def removal_panel(scenario: Scenario, bet: str) -> Markup:
    """A chart of one bet's effects, and tables of all."""
    effects = _effects(scenario)
    if scenario.unseen.size <= scenario.game.longest_round:
        return rendered(note(tr("No card can be removed: a round may need all that are left.")))
    meaning = tr("An effect is the change in a bet’s return when one such card leaves.")
    balance = tr(
        "Perfect play adapts to each removal, so the effects need not cancel out."
        if scenario.plays_perfectly
        else "Weighted by the cards in the shoe, a bet’s effects sum to exactly zero."
    )
    game = scenario.game
    name, slow = tr(game.bet[bet].name), [tr(b.name) for b in game.bets if too_slow(game, b)]
    left_out = tr("Left out, as too slow to price for every card: {bets}.", bets=listed(slow))
    return rendered(
        panel(
            h.h3[tr("Which cards matter")],
            _removal_chart(name, by_rank(effects[bet])) if bet in effects else None,
            withheld(scenario),
            map(on_page, effect_sheets(scenario)),
            note(sentences(meaning, balance, left_out if slow else "")),
        )
    )


def effect_sheets(scenario: Scenario) -> list[Sheet]:
    """The tables of the effects of removal; none for a shoe that has no card to spare."""
    return removal_sheets(scenario.game, _effects(scenario))


@lru_cache(maxsize=2)
def _effects(scenario: Scenario) -> dict[str, Effects]:
    roomy = scenario.unseen.size > scenario.game.longest_round
    game = scenario.game
    quick = [bet.key for bet in game.bets if not too_slow(game, bet)]
    return effects_of_removal(scenario, quick) if roomy else {}


def too_slow(game: Game, bet: Bet) -> bool:
    """Whether a bet takes too long to price once for every card, let alone for a count."""
    return is_slow(game, bet) and not game.by_points(bet)


def _removal_chart(name: str, effects: list[Effect]) -> h.Element:
    bars = [(at - 0.36, at + 0.36, float(effect.change)) for at, effect in enumerate(effects)]
    return chart(
        tr(
            "Effects of removal on {bet}: best for the player is {best}, worst {worst}.",
            bet=name,
            best=max(effects, key=lambda effect: effect.change).label,
            worst=min(effects, key=lambda effect: effect.change).label,
        ),
        Axis(
            tr("Card removed"),
            lambda place: effects[round(place)].label,
            limits=(-0.6, len(effects) - 0.4),
            ticks=range(len(effects)),
        ),
        Axis(tr("Change in {bet}’s return", bet=name), percent_tick),
        bars=[
            Bars(tr("Helps the player"), [bar for bar in bars if bar[2] > 0], "good"),
            Bars(tr("Helps the house"), [bar for bar in bars if bar[2] <= 0], "bad", hollow=True),
        ],
    )
