"""A hand's score as the felt shows it, and the sum that makes it."""

from dataclasses import replace
from functools import lru_cache

from pannine.rules.bets import Bet, Row
from pannine.rules.cards import Hand
from pannine.rules.facts import Side, Winner
from pannine.rules.game import Game
from pannine.rules.language import tr

_BASE = 10
_BEATS_ANY_SCORE = "★"
_WINS = {Side.PLAYER: Winner.PLAYER, Side.DEALER: Winner.DEALER}


def score_mark(game: Game, side: Side, hand: Hand) -> str:
    """A hand's score, or a star if it is a hand such as three faces, which wins without one."""
    return _BEATS_ANY_SCORE if outranking_row(game, side, hand) else str(game.score(hand))


def outranking_row(game: Game, side: Side, hand: Hand) -> Row | None:
    """The row by which a hand short of 9 wins whatever the other side scores, if it has one."""
    for bet in _rows_about_one_side(game, side):
        row = game.row_for(bet, hand, hand)
        if row.when and game.score(hand) < _BASE - 1:
            return row
    return None


@lru_cache(maxsize=8)
def _rows_about_one_side(game: Game, side: Side) -> tuple[Bet, ...]:
    """Each row that gives a side the round for its own cards alone, as a bet of that one row."""
    return tuple(
        replace(bet, rows=(row, bet.rows[-1]))
        for bet in game.marking_bets
        for row in bet.rows
        if row.when and row.mark is _WINS[side]
        if all(group.startswith(side) for group, _ in row.when.reads)
    )


def score_sum(game: Game, hand: Hand) -> str:
    """The sum of a hand's points, such as `7 + 9 = 16, so 6`. It says if a card is left out."""
    counted = [hand[place] for place in game.scoring_cards(hand)]
    points = sum(card.points for card in counted)
    working = f"{' + '.join(str(card.points) for card in counted)} = {points}"
    if points >= _BASE:
        working = tr("{sum}, so {score}", sum=working, score=points % _BASE)
    return tr("Best two: {sum}", sum=working) if len(counted) < len(hand) else working
