"""`pannine evening`: how an evening of a betting system ends."""

import argparse
import json
import sys
from dataclasses import fields

from pannine.cli.arguments import TABLE_OPTIONS, add_game, add_room, game_of
from pannine.cli.progress import progress_bar
from pannine.rules.systems import MAX_ROUNDS, SYSTEMS, USUAL_ROUNDS
from pannine.rules.visit import USUAL_PACE
from pannine.sheets.counts import Measured
from pannine.sheets.evening import EveningReport, analyze_evening

# Each is the argument of `analyze_evening` with that name.
_OPTIONS = {
    "bet": ("BET", "the bet that the system stakes on (default: the game's chief bet)"),
    "system": ("KEY", f"{', '.join(SYSTEMS)}, or your own: win:1,3,2,6 or loss:1,2,4"),
    "follow": ("SIDE", "last bets on the last winner, and opposite against it"),
    "unit": ("DOLLARS", "the system's first stake (default: the bet's minimum)"),
    "bankroll": ("DOLLARS", "the money brought (default: 1,000)"),
    "rounds": ("N", f"1 to {MAX_ROUNDS:,} (default: {USUAL_ROUNDS})"),
    "hours": ("N", "the length of the evening, in place of --rounds"),
    "pace": ("N", f"rounds an hour, with --hours (default: {USUAL_PACE})"),
    "stop_win": ("DOLLARS", "stop once this far ahead"),
    "stop_loss": ("DOLLARS", "stop once this far behind"),
    "seed": ("TEXT", "for an answer that has to be simulated"),
}


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("evening", help="how an evening of a betting system ends")
    add_game(parser)
    add_room(parser)
    for name, (metavar, words) in _OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=metavar, help=words)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Work out the evening, with progress on standard error, and print it."""
    names = (*_OPTIONS, *TABLE_OPTIONS)
    given = {name: vars(args)[name] for name in names if vars(args)[name] is not None}
    with progress_bar("Working") as progress:
        report = analyze_evening(game_of(args), **given, progress=progress)
    sys.stdout.write(f"{json.dumps(_as_json(report), indent=2) if args.json else report}\n")


def _as_json(report: EveningReport) -> dict[str, object]:
    figures = {f.name: getattr(report, f.name) for f in fields(report) if f.name[0] != "_"}
    errors = {name: f.error for name, f in figures.items() if isinstance(f, Measured)}
    figures["flat"] = report.flat and _as_json(report.flat)
    figures["other_fee"] = report.other_fee and _as_json(report.other_fee)
    return figures if report.exact else {**figures, "errors": errors}
