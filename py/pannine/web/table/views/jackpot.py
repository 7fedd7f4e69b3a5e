"""The panel's jackpot section: the return as a line in the jackpot, published and for this shoe."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

import htpy as h

from pannine.odds.enumeration import tally_round
from pannine.odds.figures import nearest, percent, small_money
from pannine.odds.formula import (
    FORMULA_BASE,
    FORMULA_PER_THOUSAND,
    formula_return,
    has_formula,
    has_formula_pays,
)
from pannine.odds.jackpot import JackpotOdds
from pannine.odds.tally import BetOdds
from pannine.play.pending_odds import ready_odds
from pannine.play.scenes import Scene
from pannine.rules.game import Game
from pannine.rules.language import tr, trn
from pannine.rules.money import DOLLAR, MAX_AMOUNT, dollars
from pannine.web.kit.paint import PENDING, Paint, present

_SLIDER_UNIT = 10_000 * DOLLAR
_SLIDER_STEPS = 200  # to each unit


def jackpot_section(game: Game) -> h.Node:
    """The jackpot section's markup, with its figures still to be painted."""
    bet = next((bet for bet in game.bets if bet.progressive), None)
    quoted = has_formula(game)
    if bet is None:
        return None
    return h.div(".jackpot-odds")[
        h.h3[tr("{bet} return", bet=tr(bet.name)), " ", h.span[tr("(jackpot in $1,000s)")]],
        h.dl(".lines")[
            h.div(".full-line")[
                h.dt("#full-label")[tr("Full shoe")],
                h.dd[
                    h.span("#full-line")[quoted and _line(FORMULA_BASE, FORMULA_PER_THOUSAND, 2)],
                    h.b("#full-return", data_testid="triple-formula" if quoted else None),
                ],
            ],
            h.div[
                h.dt[tr("This shoe")],
                h.dd[
                    h.span("#shoe-line", data_testid="triple-line"),
                    h.b("#shoe-return", data_testid="triple-exact"),
                ],
            ],
        ],
        h.p("#jackpot-news.jackpot-news", data_testid="jackpot-news"),
        h.p("#formula-note.note"),
        h.div(".break-even")[
            h.p[tr("Break-even jackpot"), h.b("#break-even", data_testid="break-even")],
            h.button("#play-break-even.button", data_action="break-even")[tr("Play at break-even")],
        ],
        h.details(".fold-away")[
            h.summary[tr("Try another jackpot")],
            h.div(".what-if")[
                h.input("#what-if", type="range", min=0, aria_label=tr("Try another jackpot")),
                h.p("#what-if-return", data_testid="what-if-return"),
                h.button("#live-jackpot.button", data_action="live-jackpot", hidden=True)[
                    tr("Back to the live jackpot")
                ],
            ],
        ],
    ]


def _line(base: Fraction, per_thousand: Fraction, places: int = 4) -> str:
    """A return as base + slope × jackpot. Four places tell the exact one from the published."""
    terms = {"base": percent(base, places), "slope": percent(per_thousand, places)}
    return tr("{base} + {slope} × jackpot", **terms) + " =\u00a0"


def paint_jackpot(
    scene: Scene, now: Mapping[str, BetOdds], fresh: Mapping[str, BetOdds], what_if: int | None
) -> Paint:
    """The section's figures. The slider follows the jackpot until moved to `what_if` cents."""
    line, full = JackpotOdds.of(now), JackpotOdds.of(fresh)
    paint = _paint_formula(scene) if has_formula(scene.game) else _paint_full(full, scene.jackpot)
    if line is None:  # the bet is still being priced
        figures = ("shoe-line", "shoe-return", "break-even", "what-if-return")
        pending: Paint = {(figure, "text"): PENDING for figure in figures}
        return paint | pending | {("jackpot-news", "text"): "", ("play-break-even", "hidden"): ""}
    break_even = line.break_even()
    paint |= {
        ("jackpot-news", "text"): jackpot_news(scene),
        ("shoe-line", "text"): _line(line.fixed_return, line.per_thousand),
        ("shoe-return", "text"): percent(line.return_at(scene.jackpot)),
        ("break-even", "text"): (
            tr("none: it cannot be dealt")
            if break_even is None
            else dollars(nearest(break_even), exact=True)
        ),
        ("play-break-even", "hidden"): present(break_even is None or break_even > MAX_AMOUNT),
    }
    return paint | _paint_what_if(line, scene.jackpot, what_if)


def jackpot_news(scene: Scene) -> str:
    """What it means that the jackpot bet returns more than 100%; empty while it does not."""
    game = scene.game
    if not game.progressive:
        return ""
    priced = ready_odds(game, tally_round(game, scene.next_cards), scene.jackpot)
    odds = next((odds for odds in priced.values() if odds.bet.progressive), None)
    if odds is None or not priced.keys() >= game.least_stakes.keys():
        return ""
    name = tr(odds.bet.name)
    if odds.ev <= 0:
        by_formula = (
            has_formula(game) and has_formula_pays(game) and formula_return(scene.jackpot) > 1
        )
        return (
            tr("The formula is past 100%, but from these cards {bet} is not.", bet=name)
            if by_formula
            else ""
        )
    required = {key: cents for key, cents in game.least_stakes.items() if key != odds.bet.key}
    gain = odds.ev * odds.bet.minimum
    cost = sum((priced[key].edge * cents for key, cents in required.items()), Fraction(scene.fee))
    amounts = {"bet": name, "gain": small_money(gain), "cost": small_money(abs(cost))}
    if cost <= 0:
        return tr("{bet} is past 100%: it gains {gain} a round.", **amounts)
    if cost > gain:
        return tr(
            "{bet} is past 100% and gains {gain}, but the required bet still costs more: {cost}.",
            **amounts,
        )
    return tr(
        "{bet} is past 100% and gains {gain}, more than the {cost} that the required bet costs.",
        **amounts,
    )


def _paint_full(full: JackpotOdds | None, jackpot: int) -> Paint:
    return {
        ("full-line", "text"): _line(full.fixed_return, full.per_thousand) if full else "",
        ("full-return", "text"): percent(full.return_at(jackpot)) if full else PENDING,
    }


def _paint_formula(scene: Scene) -> Paint:
    game = scene.game
    decks = game.default_decks
    label, note = (
        tr("Full shoe"),
        tr("The first line is the published formula, whose terms are rounded."),
    )
    if not has_formula_pays(game) or scene.decks != decks:
        label = trn("{n} deck", "{n} decks", decks) if has_formula_pays(game) else tr("Usual pays")
        note = tr("The published line is for {decks} full decks at the usual pays.", decks=decks)
    return {
        ("full-label", "text"): label,
        ("full-label", "data-caveat"): present(label != tr("Full shoe")),
        ("full-return", "text"): percent(formula_return(scene.jackpot)),
        ("formula-note", "text"): note,
    }


def _paint_what_if(line: JackpotOdds, jackpot: int, what_if: int | None) -> Paint:
    supposed = jackpot if what_if is None else what_if
    furthest = max(jackpot, ceil((line.break_even() or 0) * 5 / 4), 3 * _SLIDER_UNIT, supposed)
    reach = ceil(furthest / _SLIDER_UNIT) * _SLIDER_UNIT // DOLLAR
    return {
        ("what-if", "max"): str(reach),
        ("what-if", "step"): str(_SLIDER_UNIT // _SLIDER_STEPS // DOLLAR),
        ("what-if", ".value"): str(supposed // DOLLAR),
        ("what-if", "aria-valuetext"): dollars(supposed),
        ("live-jackpot", "hidden"): present(what_if is None),
        ("what-if-return", "text"): (
            tr("Move the slider to see this shoe's return.")
            if what_if is None
            else tr(
                "At {jackpot}, this shoe would return {percent}.",
                jackpot=dollars(what_if),
                percent=percent(line.return_at(what_if)),
            )
        ),
    }
