"""Whether a game is won as its family's are."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from pannine.odds.enumeration import tally_together
from pannine.odds.enumerator import TooCostlyError
from pannine.odds.progress import finish
from pannine.odds.ready_made import HIGHER_SCORE_WINS
from pannine.odds.road import road_of
from pannine.odds.selection import points_enumerator
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.composition import Composition
from pannine.rules.facts import Winner
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR

_SIDES = {Winner.PLAYER.value, Winner.DEALER.value}


@lru_cache(maxsize=8)
def higher_score_wins(game: Game) -> bool:
    """Whether each main bet backs a side, never losing on its higher score nor winning on a lower.

    False, then, where the low hand wins, or where some hand beats any score.
    """
    game = game.standard
    if game in HIGHER_SCORE_WINS:
        return HIGHER_SCORE_WINS[game]
    return all(
        _backs_the_higher_score(game, bet) for bet in game.required_bets or [game.headline_bet]
    )


def _backs_the_higher_score(game: Game, bet: Bet) -> bool:
    by_score, full = road_of(replace(game, bets=())), Composition.of_shoe(game, game.default_decks)
    try:
        joint: Iterable[RowKeys] = (
            tally_together(game, full, [bet, by_score])
            if bet.card_facts
            else finish(points_enumerator(game.deal, [bet, by_score]).possible_rows())
        )
    except TooCostlyError:
        return False
    backs = [(bet.row[row].pay.cents_back(game.starting_jackpot), side) for row, side in joint]
    wins = {side for back, side in backs if back > DOLLAR} & _SIDES
    losses = {side for back, side in backs if back < DOLLAR}
    return len(wins) == 1 and wins <= _backed(game, bet) and not wins & losses


def _backed(game: Game, bet: Bet) -> set[str]:
    """The sides that a bet may be on: the one that it is named for, or the person's own."""
    if bet.key in {"banker", "dealer"} or bet.name == game.dealer.name:
        return {Winner.DEALER.value}
    on_player = bet.required or bet.key == "player" or bet.name == game.player.name
    return {Winner.PLAYER.value} if on_player else _SIDES
