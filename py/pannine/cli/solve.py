"""`pannine solve`: pay tables near a house edge."""

import argparse
import json
import sys

from pannine.cli.arguments import add_game, game_of
from pannine.design.solving import PayTable, Solution, solve


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("solve", help="propose pay tables near a house edge")
    add_game(parser)
    parser.add_argument("bet", metavar="BET", help="the bet's key")
    parser.add_argument("--edge", metavar="PERCENT", required=True, help="the house edge to aim at")
    parser.add_argument(
        "--pin", metavar="ROWS", action="append", default=[], help="keys of rows to leave alone"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the pay tables. A target that cannot be met is an answer, and not an error."""
    solution = solve(
        game_of(args),
        args.bet,
        edge_percent=args.edge,
        pinned=args.pin,
        decks=args.decks,
        jackpot=args.jackpot,
    )
    sys.stdout.write(f"{json.dumps(_as_json(solution), indent=2) if args.json else solution}\n")


def _as_json(solution: Solution) -> dict[str, object]:
    return {
        "bet": solution.bet,
        "target": float(solution.target),
        "met": solution.met,
        "verdict": solution.verdict,
        "tables": list(map(_table_as_json, solution.tables)),
        "exact": solution.exact and _table_as_json(solution.exact),
    }


def _table_as_json(table: PayTable) -> dict[str, object]:
    return {
        "edge": float(table.edge),
        "standard_deviation": table.standard_deviation,
        "pays": {key: float(n) if n % 1 else int(n) for key, n in table.pays.items()},
        "favours_player": table.favours_player,
    }
