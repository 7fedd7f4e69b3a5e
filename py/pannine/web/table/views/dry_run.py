"""A game's first rounds, played and painted out of sight, so that the real ones find all ready."""

from collections.abc import Iterator

from pannine.odds.decisions import warming
from pannine.odds.enumeration import preparing
from pannine.play.correlation import correlation_of
from pannine.play.game_state import GameState
from pannine.play.names import SIMULATED
from pannine.play.pending_odds import slow_bets
from pannine.play.preferences import Preferences
from pannine.play.scenes import current_scene
from pannine.play.seating import seat_everyone
from pannine.play.table import Table
from pannine.rules.setup import Setup
from pannine.storage.saves.saving import dump
from pannine.web.table.views import felt, panel, seats, talk

_PRESSES = 12
_SEED = "dry run"


def dry_run(setup: Setup, seat_count: int = 1) -> Iterator[object]:
    """Play a few rounds in short steps. A browser compiles each part of Python once it has run."""
    game = setup.game
    table = Table(_SEED, {game.key: GameState.new(setup, _SEED)}, game.key, [], jackpot_given=True)
    seat_everyone(table, ["", *[SIMULATED] * (seat_count - 1)])
    yield from preparing(game)
    yield from warming(game, table.unseen())
    if slow_bets(game):
        return  # its rounds would not fit between presses
    table.seat.stakes = {bet.key: bet.minimum for bet in game.bets}
    for _ in range(_PRESSES):
        if not table.deciding:
            table.seat.bankroll = table.cost(table.seat.stakes)
        table.play_by_the_book()
        yield dump(table)
        scene = current_scene(table)
        yield felt.paint_felt(scene, ()) | talk.paint_talk(scene, table, Preferences())
        yield seats.paint_seats(scene, table)
        yield panel.paint_panel(scene, quiz=False, what_if=None, replaying=False)
    if setup.bank_fee is not None and not table.shares_hands:
        yield from correlation_of(game, setup.decks).steps()
