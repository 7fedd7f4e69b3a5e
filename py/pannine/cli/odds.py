"""`pannine odds`: the exact odds of a shoe, as tables or JSON."""

import argparse
import json
import re
import sys
from collections.abc import Iterable

from pannine.cli.arguments import add_game, add_room, add_stakes, game_of
from pannine.design.pay_tables import tables_of
from pannine.odds.figures import plural
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Bet
from pannine.rules.composition import parse_decks
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.normalise import as_it_looks
from pannine.sheets.display import Block, as_text
from pannine.sheets.odds import BetReport, Report, analyze, read_jackpot, strategy_note
from pannine.sheets.sheet import Sheet, SheetCell, money, share


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("odds", help="exact odds of a shoe")
    add_game(parser)
    add_room(parser)
    add_stakes(parser)
    parser.add_argument(
        "--bank", metavar="DOLLARS", help="the bank's fee, to value banking the stakes"
    )
    parser.epilog = "With a list, such as --decks 6,8, it prints the house edges side by side."
    parser.add_argument(
        "--seen", metavar="CARDS", action="append", default=[], help="cards gone, such as '3d Ks'"
    )
    parser.add_argument("--hand", metavar="CARDS", default="", help="your cards, gone as well")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the report or, for several numbers of decks, the edges side by side."""
    game = game_of(args)
    names = ("seen", "jackpot", "hand", "limits", "stakes", "fee", "bank")
    reports = [
        analyze(game, decks=decks, **{name: vars(args)[name] for name in names})
        for decks in _each_of(game, args.decks)
    ]
    if args.json:
        several = {"game": game.key, "shoes": list(map(_as_json, reports))}
        fields = several if len(reports) > 1 else _as_json(reports[0])
        printed = json.dumps(fields, indent=2, default=float)
    else:
        printed = (
            str(reports[0]) if len(reports) == 1 else as_text(_side_by_side(game, args, reports))
        )
    sys.stdout.write(f"{printed}\n")


def _each_of(game: Game, decks: str | None) -> Iterable[int]:
    """Each number of decks in a list such as `6,8`. `1,000` is one number, and too many."""
    listed = as_it_looks(decks or "").replace("、", ",")
    if decks is None or re.search(r",0", listed) or not re.search("[,;]", listed):
        return [parse_decks(game, decks)]
    return dict.fromkeys(parse_decks(game, number) for number in re.split("[,;]", listed))


def _side_by_side(game: Game, args: argparse.Namespace, reports: list[Report]) -> list[Block]:
    """A line for each bet, or for each of its pay tables."""
    jackpot = read_jackpot(game, args.jackpot)

    def edge(report: Report, bet: Bet) -> SheetCell:
        if bet.key in report.withheld:
            return "withheld"
        ways = {line.key: line.combinations for line in report.bets[bet.key].outcomes}
        return share(BetOdds(bet, ways, jackpot).edge, 4)

    rows: list[list[SheetCell]] = [
        [
            f"{bet.name}, table {name}" if bet.pay_tables else bet.name,
            *(edge(r, table) for r in reports),
        ]
        for bet in game.bets
        for name, table in tables_of(bet).items()
    ]
    if costs := [report.round_cost for report in reports if report.round_cost]:
        rows.append(["A round, with its fee", *(share(cost.share, 4) for cost in costs)])
    if values := [cost.bank_value for cost in costs if cost.bank_value is not None]:
        rows.append(["Value of banking it", *(money(value * DOLLAR) for value in values)])
    headings = ["Bet", *(plural(report.decks, "deck") for report in reports)]
    meter = f", with the jackpot at {dollars(jackpot)}" if game.progressive else ""
    gone = ", less the cards seen" if args.seen else ""
    held = f", holding {reports[0].hand}" if reports[0].hand else ""
    return [
        Sheet(f"{game.name}: house edge{gone}{held}{meter}", headings, rows),
        strategy_note(game),
        *dict.fromkeys(reports[0].withheld.values()),
    ]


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
    if report.round_cost:
        fields["round_cost"] = vars(report.round_cost)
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
