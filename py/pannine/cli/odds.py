"""`pannine odds`: the exact odds of a shoe, as tables or JSON."""

import argparse
import json
import sys

from pannine.cli.arguments import add_game, game_of
from pannine.sheets.odds import BetReport, Report, analyze


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Register the command."""
    parser = commands.add_parser("odds", help="exact odds of a shoe")
    add_game(parser)
    parser.add_argument(
        "--seen", metavar="CARDS", action="append", default=[], help="cards gone, such as '3d Ks'"
    )
    parser.add_argument("--hand", metavar="CARDS", default="", help="your cards, gone as well")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the report."""
    game = game_of(args)
    report = analyze(game, decks=args.decks, seen=args.seen, jackpot=args.jackpot, hand=args.hand)
    if args.json:
        sys.stdout.write(json.dumps(_as_json(report), indent=2, default=float) + "\n")
    else:
        sys.stdout.write(f"{report}\n")


def _as_json(report: Report) -> dict[str, object]:
    fields: dict[str, object] = {
        "game": report.game,
        "decks": report.decks,
        "cards_left": report.cards_left,
        "hand": report.hand,
        "bets": {key: _bet_as_json(bet) for key, bet in report.bets.items()},
    }
    if report.actions:
        fields["actions"] = report.actions
    if report.jackpot:
        fields["jackpot"] = vars(report.jackpot)
    if report.withheld:
        fields["withheld"] = report.withheld
    return fields


def _bet_as_json(bet: BetReport) -> dict[str, object]:
    names = ("key", "name", "pays", "pays_text", "combinations", "probability")
    return {
        "ev": bet.ev,
        "ev_exact": str(bet.ev),
        "variance": bet.variance,
        "outcomes": [{name: getattr(line, name) for name in names} for line in bet.outcomes],
    }
