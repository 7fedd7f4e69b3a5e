"""What the odds panel says on a press: the house edge in a sentence, and return tables."""

import htpy as h

from pannine.odds.enumeration import Combination, combination, priced
from pannine.odds.figures import percent, small_money
from pannine.play.scenes import Scene
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.sheets.display import on_page
from pannine.sheets.returns import return_sheet
from pannine.web.table.views.panel import plain_words

_IN_ALL = 100 * DOLLAR


def edge_page(scene: Scene) -> h.Fragment:
    """With the followed bet as its example."""
    odds = priced(scene.game, scene.next_cards, scene.jackpot)[scene.followed_bet.key]
    values = {
        "bet": tr(odds.bet.name),
        "edge": percent(odds.edge),
        "staked": dollars(_IN_ALL),
        "amount": small_money(abs(odds.ev) * _IN_ALL),
        "chance": percent(odds.chances.win),
    }
    if odds.ev > 0:
        example = tr("{bet} is at {edge}: each {staked} bet gains {amount} on average.", **values)
    else:
        example = tr("{bet} is at {edge}: each {staked} bet loses {amount} on average.", **values)
    return h.fragment[
        h.p(".strategy-rule")[
            tr("The house edge is the share of a bet that the casino keeps in the long run.")
        ],
        h.p[example],
        h.p[tr("It is not the chance of winning, which for this bet is {chance}.", **values)],
        h.p(".note")[
            tr(
                "It is counted exactly from the cards that you have not seen, so it moves as they "
                "are dealt. A negative edge is in your favour."
            )
        ],
    ]


def returns_page(scene: Scene, bet: str) -> h.Fragment:
    """A bet's return tables for the next round and for a full shoe."""
    game = scene.game
    shoes = {tr("Next round, from this shoe"): scene.next_cards, tr("From a full shoe"): scene.full}
    tables = []
    for title, cards in shoes.items():
        odds = priced(game, cards, scene.jackpot)[bet]
        summary = tr(
            "{cards} cards. House edge {edge} ({fares}).",
            cards=f"{cards.size:,}",
            edge=percent(odds.edge, 4),
            fares=plain_words(odds),
        )
        tables.append(
            [
                h.h3[title],
                h.p[summary],
                on_page(return_sheet(odds)._replace(caption=title), captioned=False),
            ]
        )
    notes = [tr("Return is the net result per unit staked, times its probability.")]
    if combination(game, game.bet[bet]) is not Combination.RUN:
        notes.append(tr("A combination is a set of cards for each side that the bet looks at."))
    else:
        notes.append(tr("A combination is an ordered run of {n} cards.", n=game.longest_round))
    if game.player.chooses:
        notes.append(tr("These edges assume basic strategy."))
    return h.fragment[tables, h.p(".note")[" ".join(notes)]]
