"""`pannine simulate`: deal real shoes and compare with the exact odds."""

import argparse
import json
import secrets
import sys
from dataclasses import replace

from pannine.cli.arguments import TABLE_OPTIONS, add_game, add_room, add_stakes, game_of
from pannine.cli.progress import progress_bar
from pannine.links.tables import parse_seed
from pannine.odds.card_room import RoundCost
from pannine.odds.progress import final_result
from pannine.rules.money import DOLLAR, dollars, parse_whole
from pannine.rules.visit import least_main_stakes, parse_stakes
from pannine.sheets.display import Block, as_text
from pannine.sheets.odds import setup_of, strategy_note
from pannine.sheets.studies.simulation import cost_sheet, simulation_sheet
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import MAX_ROUNDS, Simulation, simulate, standard_error


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add this subcommand and its options to the `pannine` command."""
    parser = commands.add_parser("simulate", help="deal shoes and compare with the exact odds")
    add_game(parser)
    add_room(parser)
    add_stakes(parser)
    parser.add_argument("--rounds", metavar="N", required=True, help=f"1 to {MAX_ROUNDS:,}")
    parser.add_argument("--seed", metavar="TEXT", help="one seed always deals the same cards")
    parser.add_argument("--cut", metavar="N", help="shuffle once fewer cards are left")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Deal, with progress on standard error, and print the comparison."""
    setup = setup_of(
        game_of(args), cut=args.cut, **{name: vars(args)[name] for name in TABLE_OPTIONS}
    )
    game, rounds = setup.game, parse_whole(args.rounds, "Rounds", 1, MAX_ROUNDS)
    stakes = least_main_stakes(game) if args.stakes is None else parse_stakes(game, args.stakes)
    scenario = replace(Scenario.of(setup), stakes=stakes)
    seed = secrets.token_hex(4) if args.seed is None else parse_seed(args.seed)
    with progress_bar("Dealing") as progress:
        dealt = final_result(simulate(scenario, rounds, scenario.cut, seed), progress)
    costed = args.fee is not None or args.stakes is not None
    if args.json:
        sys.stdout.write(
            json.dumps(_as_json(scenario, dealt, seed, costed=costed), indent=2) + "\n"
        )
    else:
        _print(scenario, dealt, seed, costed=costed)


def _as_json(
    scenario: Scenario, dealt: Simulation, seed: str, *, costed: bool
) -> dict[str, object]:
    jackpot = {"jackpot": scenario.jackpot / DOLLAR} if scenario.game.progressive else {}
    cost = RoundCost.of(scenario.odds, scenario.stakes, scenario.setup.fee)
    net = sum(dealt["means"][key][-1] * cents for key, cents in scenario.stakes.items())
    round_cost = {
        "fee": cost.fee / DOLLAR,
        "dealt": (cost.fee - net) / DOLLAR,
        "exact": float(cost.total / DOLLAR),
    }
    return {
        "game": scenario.game.key,
        "decks": scenario.decks,
        "cut": scenario.cut,
        **jackpot,
        "seed": seed,
        "rounds": dealt["rounds"],
        "shoes": dealt["shoes"],
        **({"round_cost": round_cost} if costed else {}),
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


def _print(scenario: Scenario, dealt: Simulation, seed: str, *, costed: bool) -> None:
    game, rounds = scenario.game, dealt["rounds"]
    blocks: list[Block] = [
        (
            f"{game.name}, {scenario.decks}-deck shoe. "
            f"Rounds: {rounds:,}. Shoes: {dealt['shoes']:,}. Seed: {seed}"
        ),
        strategy_note(game),
        f"The jackpot is held at {dollars(scenario.jackpot)}." if game.progressive else "",
        "Net result per unit staked. Standard errors come from the exact variance.",
        simulation_sheet(scenario, dealt),
        cost_sheet(scenario, dealt) if costed else "",
    ]
    sys.stdout.write(as_text(blocks) + "\n")
