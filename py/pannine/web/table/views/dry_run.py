"""A game's first rounds, played and painted out of sight, so that the real ones find all ready."""

from collections.abc import Iterator

from pannine.odds.decisions import warming
from pannine.odds.enumeration import preparing
from pannine.play.pending_odds import slow_bets
from pannine.play.scenes import current_scene
from pannine.play.seat import Seat
from pannine.play.table import Table
from pannine.rules.game import Game
from pannine.rules.setup import Setup
from pannine.storage.saves.saving import dump
from pannine.web.table.views import felt, panel, talk

_PRESSES = 12
_SEED = "dry run"


def dry_run(game: Game) -> Iterator[object]:
    """In short steps. A browser compiles each part of Python only once it has been run."""
    table = Table(_SEED, {game.key: Seat.new(Setup.usual(game), _SEED)}, game.key)
    yield from preparing(game)
    yield from warming(game, table.unseen())
    if slow_bets(game):
        return  # its rounds would not fit between presses
    table.seat.stakes = {bet.key: bet.minimum for bet in game.bets}
    for _ in range(_PRESSES):
        if table.deciding:
            table.decide(game.basic_action(table.opening_hands()[0]))
        else:
            table.bankroll = sum(table.seat.stakes.values())
            table.deal()
        yield dump(table)
        scene = current_scene(table)
        yield felt.paint_felt(scene, ()) | talk.paint_talk(scene, table)
        yield panel.paint_panel(scene, quiz=False, what_if=None, replaying=False)
