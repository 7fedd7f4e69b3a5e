"""`pannine odds`: the exact odds of a shoe, as tables or JSON."""

import argparse
import json
import sys
from fractions import Fraction

from rich.table import Table

from pannine.cli.printing import begin_report, figures_table
from pannine.odds.figures import decimal, percent
from pannine.odds.jackpot import FORMULA_TERMS, in_thousands
from pannine.odds.report import BetReport, JackpotReport, Report, analyze
from pannine.rules.games import GAMES
from pannine.rules.money import DOLLAR, dollars


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Register the command."""
    parser = commands.add_parser("odds", help="exact odds of a shoe")
    parser.add_argument("game", metavar="GAME", help=" or ".join(GAMES))
    parser.add_argument("--decks", metavar="N", help="decks in the shoe, 1 to 100")
    parser.add_argument(
        "--seen", metavar="CARDS", action="append", default=[], help="cards gone, such as '3d Ks'"
    )
    parser.add_argument("--jackpot", metavar="DOLLARS", help="EZ-9's meter")
    parser.add_argument("--hand", metavar="CARDS", default="", help="your cards, gone as well")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the report."""
    seen = " ".join(args.seen)
    report = analyze(args.game, decks=args.decks, seen=seen, jackpot=args.jackpot, hand=args.hand)
    if args.json:
        sys.stdout.write(json.dumps(_as_json(report), indent=2, default=float) + "\n")
    else:
        _print(report)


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
    return fields


def _bet_as_json(bet: BetReport) -> dict[str, object]:
    names = ("key", "name", "pays", "pays_text", "combinations", "probability")
    return {
        "ev": bet.ev,
        "ev_exact": str(bet.ev),
        "variance": bet.variance,
        "outcomes": [{name: getattr(line, name) for name in names} for line in bet.outcomes],
    }


def _print(report: Report) -> None:
    game = GAMES[report.game]
    hand = f", holding {report.hand}" if report.hand else ""
    title = f"{game.name}: {report.decks}-deck shoe, {report.cards_left:,} cards unseen{hand}"
    console = begin_report(game, title, least_width=110)
    for bet in report.bets.values():
        console.print(f"\n{bet.name}: house edge {percent(-bet.ev, 4)}", style="bold")
        console.print(_return_table(bet))
    if report.actions:
        table = figures_table("Expected value", *(bet.name for bet in report.bets.values()))
        for action, values in report.actions.items():
            table.add_row(action.capitalize(), *(decimal(ev, 9) for ev in values.values()))
        console.print("", table)
    if report.jackpot:
        console.print("", *_jackpot_lines(report.jackpot), sep="\n", soft_wrap=True)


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


def _jackpot_lines(jackpot: JackpotReport) -> list[str]:
    thousands = in_thousands(jackpot.meter * DOLLAR)
    break_even = jackpot.break_even
    return [
        f"Triple Match with the meter at {_money(jackpot.meter)}",
        f"  Exact return: {percent(jackpot.exact_return, 4)}",
        f"  Published formula: {FORMULA_TERMS}{thousands} = {percent(jackpot.formula_return)}",
        *([f"  {jackpot.formula_caveat}"] if jackpot.formula_caveat else []),
        "  Break-even meter: "
        + ("none, as the jackpot cannot be dealt" if break_even is None else _money(break_even)),
    ]
