"""`pannine odds`: the exact odds of a shoe, as tables or JSON."""

import argparse
import json
import sys
from fractions import Fraction

from rich.table import Table

from pannine.cli.arguments import add_game, game_of
from pannine.cli.printing import begin_report, figures_table
from pannine.odds.figures import decimal, percent
from pannine.odds.formula import FORMULA_TERMS
from pannine.odds.jackpot import in_thousands
from pannine.odds.report import BetReport, JackpotReport, Report, analyze
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars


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
        _print(game, report)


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


def _print(game: Game, report: Report) -> None:
    hand = f", holding {report.hand}" if report.hand else ""
    title = f"{game.name}: {report.decks}-deck shoe, {report.cards_left:,} cards unseen{hand}"
    console = begin_report(game, title, least_width=110)
    for bet in report.bets.values():
        console.print(f"\n{bet.name}: house edge {percent(-bet.ev, 4)}", style="bold")
        console.print(_return_table(bet))
    for key, reason in report.withheld.items():
        console.print(f"\n{game.bet[key].name}: withheld. {reason}", soft_wrap=True)
    if report.actions:
        table = figures_table("Expected value", *(bet.name for bet in report.bets.values()))
        for action, values in report.actions.items():
            table.add_row(action.capitalize(), *(decimal(ev, 9) for ev in values.values()))
        console.print("", table)
    if report.jackpot:
        console.print("", *_jackpot_lines(game, report.jackpot), sep="\n", soft_wrap=True)


def _return_table(bet: BetReport) -> Table:
    table = figures_table("Event", "Pays", "Combinations", "Probability", "Return")
    for line in bet.outcomes:
        figures = decimal(line.probability, 6), decimal(line.contribution, 6)
        table.add_row(line.name, line.pays_text, f"{line.combinations:,}", *figures)
    total = sum(line.combinations for line in bet.outcomes)
    table.add_row("Total", "", f"{total:,}", decimal(1, 6), decimal(bet.ev, 6), style="bold")
    return table


def _money(amount: Fraction) -> str:
    return dollars(round(amount * DOLLAR), exact=True)


def _jackpot_lines(game: Game, jackpot: JackpotReport) -> list[str]:
    name = next(bet.name for bet in game.bets if bet.progressive)
    break_even, formula = jackpot.break_even, []
    if jackpot.formula_return is not None:
        terms = FORMULA_TERMS + in_thousands(jackpot.meter * DOLLAR, 2)
        formula = [f"  Published formula: {terms} thousand = {percent(jackpot.formula_return)}"]
        formula += [f"  {jackpot.formula_caveat}"] if jackpot.formula_caveat else []
    return [
        f"{name} with the jackpot at {_money(jackpot.meter)}",
        f"  Exact return: {percent(jackpot.exact_return, 4)}",
        *formula,
        "  Break-even jackpot: "
        + ("none, as the jackpot cannot be dealt" if break_even is None else _money(break_even)),
    ]
