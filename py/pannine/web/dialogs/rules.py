"""The rules page. Its pays, worked hands and figures all come from the game."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import htpy as h

from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import priced
from pannine.odds.figures import nearest, percent
from pannine.odds.jackpot import JackpotOdds
from pannine.odds.tally import BetOdds
from pannine.play.calls import dealer_call
from pannine.play.rounds import Round
from pannine.play.sums import score_sum
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand, rank_label
from pannine.rules.composition import Composition
from pannine.rules.draw_rules import basic_strategy
from pannine.rules.facts import Action, Side
from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.sheets import card_room
from pannine.sheets import rules as rules_text
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Sheet
from pannine.web.kit.cards import hand_of_faces
from pannine.web.kit.widgets import button, segmented
from pannine.web.table.views.panel import ACTION_NAMES, plain_words


def rules_page(
    games: Iterable[Game], setup: Setup, buy_in: int, *, shared: bool = True
) -> h.Fragment:
    """One game's rules, with a way to each of the others'. They may have a `shared` bankroll."""
    game, names = setup.game, {other.key: tr(other.name) for other in games}
    return h.fragment[
        segmented(tr("Game"), "open-rules", names, game.key, wrapping=True),
        _plain_truth(),
        h.div(".rules-page.stacked")[
            _how_to_play(setup),
            _worked_hands(game, setup.decks),
            _strategy_card(game, setup.decks),
            button(tr("Print the strategy card"), "print", "strategy-card"),
            _first_visit(setup),
            h.h3[tr("House rules")],
            h.p[tr("The sources are silent on these. They are ours, and a casino's may differ.")],
            h.ul[(h.li[rule] for rule in _house_rules(setup, buy_in, shared=shared))],
            h.h3[tr("With other players")],
            h.ul[(h.li[rule] for rule in card_room.seat_rules(game))],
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
            h.details(".fold-away.rules-page.stacked", open=game is games[0])[
                h.summary[tr(game.name)], _how_to_play(Setup.usual(game))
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


def _house_rules(setup: Setup, buy_in: int, *, shared: bool) -> list[str]:
    bankroll = tr(
        "One bankroll of {amount} serves every game. When it cannot cover the minimum bet you "
        "may rebuy for {amount}, and rebuys are counted."
        if shared
        else "This table has its own bankroll of {amount}. When it cannot cover the minimum bet "
        "you may rebuy for {amount}, and rebuys are counted.",
        amount=dollars(buy_in),
    )
    settings = tr(
        "In Settings you can move the cut card as deep as {deepest}, shuffle after every round, "
        "or deal from 1 to {most} decks.",
        deepest=setup.game.longest_round,
        most=MAX_DECKS,
    )
    return [bankroll, *rules_text.dealing(setup), settings]


def _first_visit(setup: Setup) -> h.Node:
    """One page to print, for a game that card rooms deal or a table that has their terms."""
    if not card_room.room_fee(setup) and setup.bank_fee is None:
        return None
    shoe, _bets, *steps = rules_text.how_to_play(setup)  # a card room deals no free rounds
    guide = h.div(".first-visit.stacked")[
        h.h3[tr("A first visit to a card room: {game}", game=tr(setup.game.name))],
        h.div(".on-paper.stacked")[
            h.h4[tr("How to play {game}", game=tr(setup.game.name))],
            h.ol[(h.li[step] for step in (shoe, *steps))],
            _grid(setup.game),
        ],
        h.h4[tr("What the sources say")],
        h.ul[(h.li[fact] for fact in card_room.sourced_facts())],
        h.h4[tr("A round, by our house rules")],
        h.ol[(h.li[step] for step in card_room.round_steps(setup))],
        h.p(".note")[tr("Rooms differ. Ask for the fee and the rules of the bank before you sit.")],
        h.h4[tr("What an evening costs")],
        on_page(card_room.evening_costs(setup)),
        h.p(".note")[tr("That is from a full shoe, by basic strategy, if your money lasts.")],
        h.p[card_room.bank_advice(setup)],
    ]
    return [guide, button(tr("Print the card-room page"), "print", "first-visit")]


def _grid(game: Game) -> h.Node:
    grid = rules_text.drawing_grid(game)
    return grid and h.div(".drawing-grid")[on_page(grid)]


def _how_to_play(setup: Setup) -> h.Node:
    game = setup.game
    headline = _full_odds(game, setup.decks)[game.headline_bet.key]
    return [
        h.h3[tr("How to play {game}", game=tr(game.name))],
        h.ol[(h.li[step] for step in rules_text.how_to_play(setup))],
        _grid(game),
        [h.p(".note")[note] for note in rules_text.game_notes(game, headline, setup.fee)],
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
    return h.div[
        on_page(rules_text.pay_sheet(bet), captioned=False),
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
    return h.div(".strategy-card.stacked")[
        h.h3[tr("{game} strategy card", game=tr(game.name))],
        h.p[trn("For a shoe of {n} deck.", "For a shoe of {n} decks.", decks)],
        h.p(".strategy-rule")[rule],
        not game.player.chooses and _grid(game),
        game.player.chooses and _draw_values(game, Composition.of_shoe(game, decks)),
        h.ul[(h.li[_cost(bet)] for bet in odds.values())],
        h.p[_break_even(JackpotOdds.of(odds))],
    ]


def _cost(odds: BetOdds) -> str:
    """A bet's edge from a full shoe, as a sentence."""
    values = {"bet": tr(odds.bet.name), "edge": percent(odds.edge), "fares": plain_words(odds)}
    if odds.bet.progressive:
        return tr(
            "{bet}, at a {jackpot} jackpot: house edge {edge} ({fares}).",
            jackpot=dollars(odds.jackpot),
            **values,
        )
    return tr("{bet}: house edge {edge} ({fares}).", **values)


def _break_even(line: JackpotOdds | None) -> str:
    """The jackpot at which a progressive bet becomes fair, as a sentence."""
    jackpot = line.break_even() if line else None
    if line is None or jackpot is None:
        return ""
    return tr(
        "{bet} breaks even once the jackpot reaches {jackpot}.",
        bet=tr(line.bet.name),
        jackpot=dollars(nearest(jackpot)),
    )


def _draw_values(game: Game, shoe: Composition) -> h.Node:
    bet = game.headline_bet
    hands: dict[int, Hand] = {}
    # The first hand of each score, going through a deck from its kings.
    for hand in combinations(
        sorted(game.deck, key=lambda card: (card.points, -card.place)), game.opening_cards
    ):
        hands.setdefault(game.score(hand), hand)

    def row(hand: Hand) -> list[str]:
        choices = tally_choices(game, shoe.without(hand), hand)
        values = [
            choices[a].price(game, game.starting_jackpot, only=[bet.key])[bet.key].ev
            for a in Action
        ]
        return [
            str(game.score(hand)),
            "-".join(rank_label(card.rank) for card in hand),
            tr(ACTION_NAMES[game.basic_action(hand)]),
            *(percent(value, 1, signed=True) for value in values),
        ]

    headings = (tr("Score"), tr("Hand"), tr("Play"), tr("If you draw"), tr("If you stand"))
    return [
        on_page(
            Sheet(tr("Play"), headings, [row(hands[n]) for n in sorted(hands)]), captioned=False
        ),
        h.p(".note")[
            tr("Values are the average result of {bet}, from a full shoe.", bet=tr(bet.name))
        ],
    ]
