"""`pannine game`: a game's file, as the start of a design."""

import argparse
import sys

from pannine.cli.arguments import add_game
from pannine.design.output import write_text
from pannine.rules.loading import load_game


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Register the command."""
    parser = commands.add_parser("game", help="print a game's file, to start a design from")
    add_game(parser, table=False)
    parser.add_argument("-o", "--output", metavar="FILE", help="write it to this file")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """A file is UTF-8, whatever the terminal's encoding."""
    text = load_game(args.game).source
    if args.output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(args.output, text)
        sys.stdout.write(f"Wrote {args.output}\n")
