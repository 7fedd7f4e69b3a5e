"""`pannine simulate`: deal real shoes and compare with the exact odds."""

import argparse
import json
import secrets
import sys
from dataclasses import replace

from rich.console import Console
from rich.progress import Progress

from pannine.cli.printing import begin_report, figures_table
from pannine.odds.figures import decimal, percent
from pannine.odds.lab.scenario import Scenario
from pannine.odds.lab.simulation import MAX_ROUNDS, Run, errors_off, simulate, standard_error
from pannine.odds.report import read_meter
from pannine.rules.game import MAX_DECKS
from pannine.rules.games import GAMES, find_game
from pannine.rules.money import DOLLAR, dollars, parse_whole
from pannine.table.house import DEEPEST_CUT, DEFAULT_CUT
from pannine.table.invitation import parse_seed


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Register the command."""
    parser = commands.add_parser("simulate", help="deal shoes and compare with the exact odds")
    parser.add_argument("game", metavar="GAME", help=" or ".join(GAMES))
    parser.add_argument("--rounds", metavar="N", required=True, help=f"1 to {MAX_ROUNDS:,}")
    parser.add_argument("--decks", metavar="N", help=f"decks in the shoe, 1 to {MAX_DECKS}")
    parser.add_argument("--seed", metavar="TEXT", help="one seed always deals the same cards")
    parser.add_argument(
        "--cut",
        metavar="N",
        default=str(DEFAULT_CUT),
        help="shuffle once fewer cards are left (default: %(default)s)",
    )
    parser.add_argument("--jackpot", metavar="DOLLARS", help="EZ-9's meter, which is held still")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Deal, with progress on standard error, and print the comparison."""
    scenario = _scenario(args)
    rounds = parse_whole(args.rounds, "Rounds", 1, MAX_ROUNDS)
    cut = parse_whole(args.cut, "The cut", DEEPEST_CUT, scenario.unseen.size)
    seed = secrets.token_hex(4) if args.seed is None else parse_seed(args.seed)

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Dealing", total=rounds)
        for dealt in simulate(scenario, rounds, cut, seed):
            progress.update(task, completed=dealt["rounds"])
    if args.json:
        sys.stdout.write(json.dumps(_as_json(scenario, dealt, cut, seed), indent=2) + "\n")
    else:
        _print(scenario, dealt, seed)


def _scenario(args: argparse.Namespace) -> Scenario:
    game = find_game(args.game)
    decks = None if args.decks is None else parse_whole(args.decks, "Decks", 1, MAX_DECKS)
    return replace(Scenario.fresh(game, decks), jackpot=read_meter(game, args.jackpot))


def _as_json(scenario: Scenario, dealt: Run, cut: int, seed: str) -> dict[str, object]:
    meter = {"jackpot": scenario.jackpot / DOLLAR} if scenario.game.progressive else {}
    return {
        "game": scenario.game.key,
        "decks": scenario.decks,
        "cut": cut,
        **meter,
        "seed": seed,
        "rounds": dealt["rounds"],
        "shoes": dealt["shoes"],
        "bets": {
            key: {
                "mean": dealt["means"][key][-1],
                "standard_error": standard_error(odds, dealt["rounds"]),
                "ev": float(odds.ev),
                "outcomes": dealt["ways"][key],
            }
            for key, odds in scenario.odds.items()
        },
    }


def _print(scenario: Scenario, dealt: Run, seed: str) -> None:
    game, rounds = scenario.game, dealt["rounds"]
    table = figures_table("Bet", "Dealt", "Exact", "Standard error", "Errors apart")
    for key, odds in scenario.odds.items():
        mean = dealt["means"][key][-1]
        table.add_row(
            odds.bet.name,
            percent(mean, 4, signed=True),
            percent(odds.ev, 4, signed=True),
            percent(standard_error(odds, rounds), 4),
            decimal(errors_off(odds, mean, rounds), 2, signed=True),
        )
    title = (
        f"{game.name}, {scenario.decks}-deck shoe. "
        f"Rounds: {rounds:,}. Shoes: {dealt['shoes']:,}. Seed: {seed}"
    )
    console = begin_report(game, title, least_width=80)
    if game.progressive:
        console.print(f"The meter is held at {dollars(scenario.jackpot)}.")
    console.print("Net result per unit staked. Standard errors come from the exact variance.\n")
    console.print(table)
