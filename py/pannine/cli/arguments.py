"""The arguments that several commands take."""

import argparse

from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.games import GAMES
from pannine.rules.loading import load_game
from pannine.rules.pay_lists import read_pays


def add_game(parser: argparse.ArgumentParser, *, table: bool = True) -> None:
    """GAME and, for a command that studies a `table`, --decks, --pays and --jackpot."""
    parser.add_argument("game", metavar="GAME", help=f"{', '.join(GAMES)}, or a game file's path")
    if not table:
        return
    parser.add_argument("--decks", metavar="N", help=f"decks in the shoe, 1 to {MAX_DECKS}")
    parser.add_argument(
        "--pays",
        metavar="PAYS",
        action="append",
        default=[],
        help="other pays, as BET.ROW:PAY with commas between",
    )
    parser.add_argument("--jackpot", metavar="DOLLARS", help="the jackpot, which is held still")


def game_of(args: argparse.Namespace) -> Game:
    """The game that `add_game`'s arguments describe."""
    return read_pays(load_game(args.game), ",".join(args.pays))
