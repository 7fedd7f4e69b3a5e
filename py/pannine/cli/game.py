"""`pannine game`: a game's file, as the start of a design."""

import argparse
import re
import sys
from pathlib import Path

from pannine.cli.arguments import add_game
from pannine.design.editing import GameFile
from pannine.design.output import require_replaceable, write_text
from pannine.odds.offers import require_offered
from pannine.rules.catalogue import CATALOGUE, add_bets
from pannine.rules.game import Game
from pannine.rules.loading import load_game, read_game


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("game", help="print a game's file, to start a design from")
    add_game(parser, table=False)
    parser.add_argument(
        "--add", metavar="KEYS", action="append", default=[], help="side bets, from `pannine bets`"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write it to this file")
    parser.add_argument("--force", action="store_true", help="replace a FILE that differs")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the game's file, or write it, as UTF-8."""
    game = load_game(args.game)
    keys = [key for key in map(str.strip, re.split("[,;，、]", ",".join(args.add))) if key]
    text = _with_bets(game, keys) if keys else game.source
    if args.output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        if not args.force and not _is_extended_in_place(args, game):
            require_replaceable(args.output, lambda content: content == text.encode())
        write_text(args.output, text)
        sys.stdout.write(f"Wrote {args.output}\n")


def _is_extended_in_place(args: argparse.Namespace, game: Game) -> bool:
    """Whether the output is the very file that was read, and all of its text is kept."""
    path = Path(args.output)
    return (
        args.game == args.output
        and path.is_file()
        and path.read_text("utf-8-sig", "replace") == game.source
    )


def _with_bets(game: Game, keys: list[str]) -> str:
    added = add_bets(game, keys).added
    require_offered(game, added)
    file = GameFile(game.source)
    for key in added:
        file.add_bet(CATALOGUE[key])
    return read_game(file.text).source
