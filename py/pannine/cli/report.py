"""`pannine report`: a game's mathematics report, as one file."""

import argparse
import sys

from rich.console import Console

from pannine.cli.arguments import add_game
from pannine.design.report import write_report


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("report", help="write a game's mathematics report")
    add_game(parser)
    parser.add_argument("-o", "--output", metavar="FILE.html", required=True, help="where to")
    for key in ("author", "client", "revision"):
        parser.add_argument(f"--{key}", metavar="TEXT", help="for the first page, over the file's")
    parser.add_argument("--fee", metavar="DOLLARS", help="what a card room charges for each hand")
    parser.add_argument("--force", action="store_true", help="replace a file that is no report")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Write the report, with a sign of life on a terminal."""
    with Console(stderr=True).status("Writing the report"):
        write_report(
            args.game,
            args.output,
            decks=args.decks,
            jackpot=args.jackpot,
            pays=",".join(args.pays),
            author=args.author,
            client=args.client,
            revision=args.revision,
            fee=args.fee,
            force=args.force,
        )
    sys.stdout.write(f"Wrote {args.output}\n")
