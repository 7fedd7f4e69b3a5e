"""`pannine bets`: the catalogue of side bets."""

import argparse
import json
import sys

from pannine.odds.offers import offered
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.games import GAMES
from pannine.sheets.display import as_text
from pannine.sheets.sheet import Sheet, SheetCell, share


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("bets", help="list the side bets that `game --add` can add")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Each is priced in baccarat, which they were all made for."""
    game = GAMES["baccarat"]
    odds = offered(game)
    if args.json:
        bets = {
            key: {
                "name": entry.name,
                "rule": entry.rule,
                "ev": float(odds[key].ev),
                "published_edge": entry.published,
            }
            for key, entry in CATALOGUE.items()
        }
        printed = json.dumps(
            {"game": game.key, "decks": game.default_decks, "bets": bets}, indent=2
        )
    else:
        widest = max(map(len, CATALOGUE))
        rows: list[list[SheetCell]] = [
            [f"{key:<{widest}}   {entry.name}", share(odds[key].edge, 4), entry.published or ""]
            for key, entry in CATALOGUE.items()
        ]
        caption = f"Side bets, from {game.default_decks} full decks of {game.name}"
        sheet = Sheet(caption, [f"{'Key':<{widest}}   Name", "House edge", "Published"], rows)
        rules = "\n".join(f"{key}: {entry.rule}" for key, entry in CATALOGUE.items())
        printed = as_text([sheet, rules])
    sys.stdout.write(f"{printed}\n")
