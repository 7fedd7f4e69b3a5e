"""A game's rules in sentences and sheets, for the rules page and the report alike."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from pannine.odds.figures import percent
from pannine.odds.ranking import higher_score_wins
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.cards import RANKS, rank_label
from pannine.rules.conditions import Condition
from pannine.rules.draw_rules import STOOD, draw_rules, runs, score_chart_of
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars
from pannine.rules.pays import WHOLE
from pannine.rules.setup import Setup
from pannine.sheets.sheet import Sheet

_STAKE_FOR_A_FEE = 25_00

Describe = Callable[[Condition], str]


def how_to_play(setup: Setup, word: Describe = attrgetter("text")) -> list[str]:
    """The steps of a round. `word` puts into words a drawing rule that needs more than scores."""
    game, decks = setup.game, setup.decks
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
        end = tr("Each side plays its best two cards or all three.")
    else:
        end = tr("All of a side's cards count.")
    if higher_score_wins(game):
        winner = tr("The higher score wins.")
    else:
        winner = tr("The pay tables say which hands win.")
    draws = draw_rules(game, word)
    if drawing_grid(game):
        # The grid takes the place of the dealer's sentences.
        draws = draws[: score_chart_of(game).naturals_stop + game.player.may_draw]
        draws.append(tr("{side} draws or stands as the grid shows.", side=tr(game.dealer.name)))
    return [shoe, bets, deal, points, *draws, f"{end} {winner}"]


def drawing_grid(game: Game) -> Sheet | None:
    """The dealer's draw by score and by the player's card; None if that card never matters."""
    chart = score_chart_of(game).dealer
    if not chart or all(len(set(against.values())) == 1 for against in chart.values()):
        return None
    columns = sorted({drawn for against in chart.values() for drawn in against})
    # Scores that play alike share a row.
    alike = groupby(sorted(chart), key=lambda score: [chart[score].get(n) for n in columns])
    marks = {True: "●", False: "–", None: ""}
    sides = {"dealer": tr(game.dealer.name), "player": tr(game.player.name)}
    return Sheet(
        tr("{dealer} draws (●) by score, against the points of {player}'s drawn card", **sides),
        [tr("Score"), *(tr("Stood") if drawn == STOOD else str(drawn) for drawn in columns)],
        [[runs(scores), *(marks[draws] for draws in row)] for row, scores in alike],
    )


def pay_sheet(bet: Bet, word: Describe | None = None) -> Sheet:
    """A bet's rows in the order of settling; with `word`, each one's condition too."""
    limits = "–".join(dict.fromkeys(map(dollars, (bet.minimum, bet.maximum))))
    title = f"{tr(bet.name)}, {limits}"
    rows = [
        [
            tr(row.name),
            *([word(row.when) if row.when else "no row above applies"] if word else []),
            row.pay.words,
        ]
        for row in bet.rows
    ]
    return Sheet(title, ["Row", "When", "Pays"] if word else [title, tr("Pays")], rows)


def bet_notes(game: Game, bet: Bet) -> list[str]:
    """What a player should know of a bet that its pay table does not say."""
    notes = [tr(bet.note)] if bet.note and bet.rows == game.standard.bet[bet.key].rows else []
    if any(row.pay.for_one and row.pay.returns != 0 for row in bet.rows):
        notes.append(tr("A pay “for 1” does not return the stake."))
    if bet.progressive and game.progressive:
        terms = (
            translatable(
                "The jackpot starts at {reset} and gains {percent}% of each bet as the cards are "
                "dealt. A prize comes off it, but it never falls below its start."
            )
            if any(0 < row.pay.share < WHOLE for row in bet.rows)
            else translatable(
                "The jackpot starts at {reset}, gains {percent}% of each bet as the cards are "
                "dealt, and starts again once won."
            )
        )
        progressive = game.progressive
        notes.append(tr(terms, reset=dollars(progressive.reset), percent=progressive.contribution))
    return notes


def game_notes(game: Game, headline: BetOdds, fee: int = 0) -> list[str]:
    """The file's own remarks, and what the table's `fee`, or else a card room's, does."""
    notes = [tr(note) for note in game.about.notes]
    if fee := fee or game.about.fee:
        notes += [
            tr(
                "A fee of {fee} a hand raises the cost of a {stake} bet to {edge}.",
                fee=dollars(fee),
                stake=dollars(stake),
                edge=percent(headline.edge + Fraction(fee, stake)),
            )
            for stake in sorted({headline.bet.minimum, max(headline.bet.minimum, _STAKE_FOR_A_FEE)})
        ]
    return notes


def dealing(setup: Setup) -> list[str]:
    """How the cards leave the shoe, and when it is shuffled."""
    game = setup.game
    if game.burn:
        burn = tr(
            "After a shuffle one card is shown, and that many are burned unseen: ten for a ten or "
            "a face. Burned cards count as unseen in the odds."
        )
    else:
        burn = tr("No card is burned.")
    if setup.every_round:
        shuffle = tr("The shoe is shuffled after every round.")
    else:
        shuffle = tr(
            "The shoe is shuffled between rounds once fewer than {cut} cards are left.",
            cut=setup.cut,
        )
    return [
        tr("Bets are in whole dollars, within the limits above."),
        tr("Cards are dealt alternately, the player's first. All end the round face up."),
        burn,
        shuffle,
    ]
