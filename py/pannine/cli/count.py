"""`pannine count`: find a card count for a bet, or rate one."""

import argparse
import json
import sys
from dataclasses import fields

from pannine.cli.arguments import TABLE_OPTIONS, add_game, add_room, game_of
from pannine.cli.progress import progress_bar
from pannine.rules.visit import USUAL_PACE
from pannine.sheets.counts import CounterReport, CountReport, Measured, find_count
from pannine.studies.counts.finder import HIGHEST_LEVEL
from pannine.studies.counts.prospects import USUAL_RISK

# Each is the argument of `find_count` with that name.
_OPTIONS = {
    "level": ("N", f"the largest tag allowed, 1 to {HIGHEST_LEVEL} (default: try them all)"),
    "tags": ("LIST", "rate these: ten whole numbers, for ace to nine and then tens and faces"),
    "trigger": ("N", "the true count from which --tags bets (default: the best)"),
    "cut": ("N", "shuffle once fewer cards are left"),
    "strategy": ("NAME", "perfect, or the highest score to draw on (default: basic)"),
    "stake": ("DOLLARS", "on the bet when it is made (default: its maximum)"),
    "every_round": ("BET:DOLLARS,...", "the stakes made in every round (default: required bets)"),
    "hours": ("N", "the length of a trip, for the chance of being behind after it"),
    "pace": ("N", f"rounds an hour (default: {USUAL_PACE})"),
    "risk": ("PERCENT", f"the risk of ruin that the bankroll allows (default: {USUAL_RISK})"),
    "seed": ("TEXT", "another seed draws other samples"),
}


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("count", help="find a card count for a bet, or rate one")
    add_game(parser)
    add_room(parser)
    parser.add_argument("bet", metavar="BET", help="the bet to count")
    for name, (metavar, words) in _OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=metavar, help=words)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Search for a count, with progress on standard error, and print what was found."""
    given = {
        name: vars(args)[name]
        for name in (*_OPTIONS, *TABLE_OPTIONS)
        if vars(args)[name] is not None
    }
    with progress_bar("Counting") as progress:
        report = find_count(game_of(args), args.bet, **given, progress=progress)
    sys.stdout.write(f"{json.dumps(_as_json(report), indent=2) if args.json else report}\n")


def _as_json(report: CountReport) -> dict[str, object]:
    perfect = _counter_json(report.perfect)
    return {
        "game": report.game,
        "bet": report.bet,
        "decks": report.decks,
        "cut": report.cut,
        "verdict": report.verdict,
        **(_counter_json(report.count) if report.count else dict.fromkeys(perfect)),
        "perfect": perfect,
        "levels": list(map(_counter_json, report.levels)),
    }


def _counter_json(counter: CounterReport) -> dict[str, object]:
    """A counter's figures, with their standard errors laid out in the same way under `errors`."""
    figures = {field.name: getattr(counter, field.name) for field in fields(counter)}
    errors: dict[str, object] = {}
    for name, figure in figures.items():
        if isinstance(figure, Measured):
            errors[name] = figure.error
        elif isinstance(figure, dict):
            errors[name] = {at: estimate.error for at, estimate in figure.items()}
    return {**figures, "errors": errors}
