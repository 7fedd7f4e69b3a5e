"""The rules page. Its pays, worked hands and figures all come from the game."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import htpy as h

from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import priced
from pannine.odds.figures import percent
from pannine.odds.jackpot import JackpotOdds
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand, rank_label
from pannine.rules.composition import Composition
from pannine.rules.draw_rules import basic_strategy
from pannine.rules.facts import Action, Side
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.table.calls import dealer_call
from pannine.table.rounds import Round
from pannine.table.sums import score_sum
from pannine.web.dialogs import rules_text
from pannine.web.kit.cards import hand_of_faces
from pannine.web.kit.paint import flag
from pannine.web.table.views.panel import ACTION_NAMES
from pannine.web.table.views.spots import limits


def rules_page(games: Iterable[Game], game: Game, decks: int) -> h.Fragment:
    """One game's rules, with a way to each of the others'."""
    tabs = (
        h.button(data_dialog="rules", data_value=other.key, aria_pressed=flag(other is game))[
            tr(other.name)
        ]
        for other in games
    )
    return h.fragment[
        h.div(".segmented.wrapping", role="group", aria_label=tr("Game"))[tabs],
        _plain_truth(),
        h.div(".rules-page")[
            _how_to_play(game, decks),
            _worked_hands(game, decks),
            _strategy_card(game, decks),
            h.button(".button", data_action="print")[tr("Print the strategy card")],
            h.h3[tr("House rules")],
            h.p[tr("The sources are silent on these. They are ours, and a casino's may differ.")],
            h.ul[(h.li[rule] for rule in rules_text.house_rules(game))],
            h.h3[tr("Credits")],
            h.p[tr(game.about.credit)],
            h.p[tr("The court cards are Adrian Kennard's. We are affiliated with none of these.")],
        ],
    ]


def rules_without_python(games: Sequence[Game]) -> h.Fragment:
    """Every game in short, for a page that is still loading or has no JavaScript."""
    return h.fragment[
        _plain_truth(),
        (
            h.details(".fold-away.rules-page", open=game is games[0])[
                h.summary[tr(game.name)], _how_to_play(game, game.default_decks)
            ]
            for game in games
        ),
    ]


def _plain_truth() -> h.Element:
    return h.p(".plain-truth")[
        tr(
            "This is play money: nothing can be bought or won. In a casino the money is real, and "
            "the house wins in the long run. No betting system changes that."
        )
    ]


def _how_to_play(game: Game, decks: int) -> h.Node:
    headline = _full_odds(game, decks)[game.headline_bet.key]
    return [
        h.h3[tr("How to play {game}", game=tr(game.name))],
        h.ol[(h.li[step] for step in rules_text.how_to_play(game, decks))],
        [h.p(".note")[note] for note in rules_text.game_notes(game, headline)],
        h.h3[tr("What it pays")],
        pay_tables(game),
    ]


def pay_tables(game: Game) -> h.Fragment:
    """Every bet's limits and rows, in the order of settling."""
    return h.fragment[
        h.p[tr("The first row that applies settles a bet.")],
        h.div(".pay-tables")[(_pay_table(game, bet) for bet in game.bets)],
    ]


def _pay_table(game: Game, bet: Bet) -> h.Element:
    headings = (f"{tr(bet.name)}, {limits(bet)}", tr("Pays"))
    return h.div[
        h.table(".figures")[
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in headings)]],
            h.tbody[
                (h.tr[h.th(scope="row")[tr(row.name)], h.td[row.pay.words]] for row in bet.rows)
            ],
        ],
        (h.p(".note")[note] for note in rules_text.bet_notes(game, bet)),
    ]


def _full_odds(game: Game, decks: int) -> dict[str, BetOdds]:
    return priced(game, Composition.of_shoe(game, decks), game.starting_jackpot)


def _worked_hands(game: Game, decks: int) -> h.Node:
    figures = [_worked_hand(game, decks, *hands) for hands in game.about.examples]
    return figures and [h.h3[tr("Worked hands")], h.div(".worked")[figures]]


def _worked_hand(game: Game, decks: int, player: Hand, dealer: Hand) -> h.Element:
    stakes = {bet.key: bet.minimum for bet in game.bets}
    played = Round(0, game, decks, stakes, player, dealer, game.starting_jackpot, 0)
    return h.figure[
        (
            h.div[
                hand_of_faces(hand, game.scoring_cards(hand)),
                h.span[h.b[tr(game.side(side).name)], " ", score_sum(game, hand)],
            ]
            for side, hand in zip(Side, (player, dealer), strict=True)
        ),
        h.figcaption[dealer_call(played)],
    ]


def _strategy_card(game: Game, decks: int) -> h.Element:
    odds = _full_odds(game, decks)
    if game.player.chooses:
        rule = basic_strategy(game)
    elif game.best_cards:
        rule = tr("Try each pair, then all three. Keep the highest last digit.")
    else:
        rule = tr("The rules play both hands. Your only choice is the bet.")
    return h.div(".strategy-card")[
        h.h3[tr("{game} strategy card", game=tr(game.name))],
        h.p(".strategy-rule")[rule],
        game.player.chooses and _draw_values(game, Composition.of_shoe(game, decks)),
        h.ul[(h.li[rules_text.cost(bet)] for bet in odds.values())],
        h.p[rules_text.break_even(JackpotOdds.of(odds))],
    ]


def _draw_values(game: Game, shoe: Composition) -> h.Node:
    bet = game.headline_bet
    hands: dict[int, Hand] = {}
    # The first hand of each score, going through a deck from its kings.
    for hand in combinations(
        sorted(game.deck, key=lambda card: (card.points, -card.place)), game.opening_cards
    ):
        hands.setdefault(game.score(hand), hand)

    def row(hand: Hand) -> h.Element:
        choices = tally_choices(game, shoe.without(hand), hand)
        values = [choices[a].price(game, game.starting_jackpot)[bet.key].ev for a in Action]
        return h.tr[
            h.th(scope="row")[game.score(hand)],
            h.td["-".join(rank_label(card.rank) for card in hand)],
            h.td[h.b[tr(ACTION_NAMES[game.basic_action(hand)])]],
            [h.td[percent(value, 1, signed=True)] for value in values],
        ]

    headings = (tr("Score"), tr("Hand"), tr("Play"), tr("If you draw"), tr("If you stand"))
    return [
        h.table(".figures")[
            h.thead[h.tr[(h.th(scope="col")[heading] for heading in headings)]],
            h.tbody[[row(hands[score]) for score in sorted(hands)]],
        ],
        h.p(".note")[
            tr("Values are the average result of {bet}, from a full shoe.", bet=tr(bet.name))
        ],
    ]
