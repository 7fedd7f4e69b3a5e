"""The rules in sentences, worked out from a game's file."""

from fractions import Fraction

from pannine.odds.figures import percent
from pannine.odds.jackpot import JackpotOdds
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.cards import RANKS, rank_label
from pannine.rules.draw_rules import draw_rules
from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.table.house import BUY_IN
from pannine.web.table.views.panel import plain_words

_STAKE_FOR_A_FEE = 25_00


def how_to_play(game: Game, decks: int) -> list[str]:
    """From the shoe to the result."""
    if len(game.ranks) == len(RANKS):
        shoe = trn("The shoe has {n} ordinary deck.", "The shoe has {n} ordinary decks.", decks)
    else:
        shoe = trn(
            "The shoe has {n} deck of {cards} cards: {ranks}.",
            "The shoe has {n} decks of {cards} cards: {ranks}.",
            decks,
            cards=len(game.deck),
            ranks=" ".join(map(rank_label, game.ranks)),
        )
    if game.required_bets:
        names = ", ".join(tr(bet.name) for bet in game.required_bets)
        bets = tr("Every round needs this bet: {bets}.", bets=names)
    else:
        bets = tr("Place any bets that you like. With none, Deal gives a free round.")
    if game.player.chooses:
        deal = tr("Each side gets {cards} cards, the dealer's face down.", cards=game.opening_cards)
    else:
        deal = tr("Each side gets {cards} cards.", cards=game.opening_cards)
    points = tr(
        "An ace counts 1, other number cards their pips, and tens and faces 0. "
        "A group of cards scores the last digit of its sum: 6 + 5 = 11, so 1."
    )
    if game.best_cards:
        end = tr("Each side plays its best two cards or all three. The higher score wins.")
    else:
        end = tr("All of a side's cards count. The higher score wins.")
    return [shoe, bets, deal, points, *draw_rules(game), end]


def bet_notes(game: Game, bet: Bet) -> list[str]:
    """What its pay table does not say."""
    notes = [tr(bet.note)] if bet.note and bet == game.standard.bet[bet.key] else []
    if any(row.pay.for_one for row in bet.rows):
        notes.append(tr("A pay “for 1” does not return the stake."))
    if bet.progressive and game.progressive:
        notes.append(
            tr(
                "The jackpot starts at {reset}, gains {cents}¢ from each bet as the cards are "
                "dealt, and starts again once won.",
                reset=dollars(game.progressive.reset),
                cents=game.progressive.contribution,
            )
        )
    return notes


def game_notes(game: Game, headline: BetOdds) -> list[str]:
    """The file's own remarks, and what a card room's fee would do."""
    notes = [tr(note) for note in game.about.notes]
    if fee := game.about.fee:
        notes += [
            tr(
                "A fee of {fee} a hand would raise the house edge on a {stake} bet to {edge}.",
                fee=dollars(fee),
                stake=dollars(stake),
                edge=percent(headline.edge + Fraction(fee, stake)),
            )
            for stake in sorted({headline.bet.minimum, _STAKE_FOR_A_FEE})
        ]
    return notes


def cost(odds: BetOdds) -> str:
    """A bet's edge from a full shoe."""
    values = {"bet": tr(odds.bet.name), "edge": percent(odds.edge), "fares": plain_words(odds)}
    if odds.bet.progressive:
        return tr(
            "{bet}, at a {jackpot} jackpot: house edge {edge} ({fares}).",
            jackpot=dollars(odds.jackpot),
            **values,
        )
    return tr("{bet}: house edge {edge} ({fares}).", **values)


def break_even(line: JackpotOdds | None) -> str:
    """When a jackpot's bet becomes fair."""
    jackpot = line.break_even() if line else None
    if line is None or jackpot is None:
        return ""
    return tr(
        "{bet} breaks even once the jackpot reaches {jackpot}.",
        bet=tr(line.bet.name),
        jackpot=dollars(round(jackpot)),
    )


def house_rules(game: Game) -> list[str]:
    """Ours, where the sources are silent."""
    if game.burn:
        burn = tr(
            "After a shuffle one card is shown, and that many are burned unseen: ten for a ten or "
            "a face. Burned cards count as unseen in the odds."
        )
    else:
        burn = tr("No card is burned.")
    return [
        tr(
            "One bankroll of {amount} serves every game. When it cannot cover the minimum bet you "
            "may rebuy for {amount}, and rebuys are counted.",
            amount=dollars(BUY_IN),
        ),
        tr("Bets are in whole dollars, within the limits above."),
        tr("Cards are dealt alternately, the player's first. All end the round face up."),
        burn,
        tr(
            "The shoe is shuffled between rounds once fewer than {cut} cards are left. In Settings "
            "you can move the cut card as deep as {deepest}, shuffle after every round, or deal "
            "from 1 to {most} decks.",
            cut=game.default_cut,
            deepest=game.longest_round,
            most=MAX_DECKS,
        ),
    ]
