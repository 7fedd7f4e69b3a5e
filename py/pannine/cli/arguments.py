"""The arguments that several commands take."""

import argparse

from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.games import GAMES
from pannine.rules.loading import load_game
from pannine.rules.pay_lists import read_pays

# What `add_game` and `add_room` add that the public functions take under the same names.
TABLE_OPTIONS = ("decks", "jackpot", "limits", "fee")


def add_game(parser: argparse.ArgumentParser, *, table: bool = True) -> None:
    """Add GAME and, for a command that studies a `table`, --decks, --pays and --jackpot."""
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


def add_room(parser: argparse.ArgumentParser) -> None:
    """Add --limits and --fee, for a command whose answer is in dollars."""
    parser.add_argument(
        "--limits", metavar="MIN,MAX", help="other limits on the main bets, in dollars"
    )
    parser.add_argument("--fee", metavar="DOLLARS", help="what a card room charges for each hand")


def add_stakes(parser: argparse.ArgumentParser) -> None:
    """Add --stakes, for a command that gives the cost of a round."""
    parser.add_argument(
        "--stakes",
        metavar="BET:DOLLARS,...",
        help="the round to give the cost of (default: the least main bet)",
    )


def game_of(args: argparse.Namespace) -> Game:
    """The game that `add_game`'s arguments describe."""
    return read_pays(load_game(args.game), ",".join(args.pays))
