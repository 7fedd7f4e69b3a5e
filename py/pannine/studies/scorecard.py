"""What recorded results show: the longest streak, and what a system would have done on them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pannine.odds.tally import row_nets
from pannine.rules.facts import Winner
from pannine.rules.money import DOLLAR
from pannine.rules.systems import Ending, SystemPlay, bets_on_sides
from pannine.studies.results import round_rows
from pannine.studies.scenario import Scenario

NetsByWinner = dict[Winner, int]  # of $1, in cents


class Streak(NamedTuple):
    """The longest of either side, with ties dropped."""

    winner: Winner
    length: int
    decided: int  # rounds
    chance: float  # of one at least as long, in as many decided rounds


def longest_streak(scenario: Scenario, winners: Sequence[Winner]) -> Streak | None:
    """Each round is taken to be dealt from the scenario's shoe. None before a decided round."""
    decided = [winner for winner in winners if winner is not Winner.TIE]
    chances = scenario.tally.winners()
    if not decided or chances.get(Winner.TIE, 1) == 1:
        return None
    streaks = ((winner, len(list(run))) for winner, run in groupby(decided))
    winner, length = max(streaks, key=lambda streak: streak[1])
    player = float(chances[Winner.PLAYER] / (1 - chances[Winner.TIE]))
    return Streak(winner, length, len(decided), chance_of_streak(player, length, len(decided)))


def chance_of_streak(player: float, length: int, rounds: int) -> float:
    """That either side wins `length` or more in a row, if the Player wins with this chance."""
    sides, found = (player, 1 - player), 0.0
    # By round and side: the chance, with no such streak yet, that a streak of it can begin next.
    can_begin, last_won = [(1.0, 1.0)], [0.0, 0.0]
    for played in range(1, rounds + 1):
        for side, chance in enumerate(sides):
            completed = chance**length * can_begin[played - length][side] if played >= length else 0
            last_won[side] = chance * (last_won[side] + can_begin[-1][side]) - completed
            found += completed
        can_begin.append((last_won[1], last_won[0]))
    return min(found, 1)


def settled_by_results(scenario: Scenario) -> dict[str, NetsByWinner]:
    """Those of the Player and Banker bets for which the winner alone says what is paid."""
    settled = {}
    for bet in () if scenario.game.required_bets else bets_on_sides(scenario.game).values():
        if bet.key not in scenario.odds or bet.progressive:
            continue
        by_row, nets = row_nets(bet, DOLLAR, 0), defaultdict(set)
        for (row, mark), chance in round_rows(scenario, [bet.key]).items():
            if chance:
                nets[Winner(mark)].add(by_row[row])
        if all(len(nets[winner]) == 1 for winner in Winner):
            settled[bet.key] = {winner: nets[winner].pop() for winner in Winner}
    return settled


class Replay(NamedTuple):
    """Amounts are cents."""

    nets: list[int]  # before the first round, and after each that was played
    staked: int
    ending: Ending | None


def replay(play: SystemPlay, pays: dict[str, NetsByWinner], winners: Sequence[Winner]) -> Replay:
    """A system on these results, with `pays` from `settled_by_results`."""
    position, nets, staked = play.start, [0], 0
    for winner in winners:
        if play.ending(position, nets[-1]):
            break
        stake = play.stakes(position, nets[-1])[position.bet]
        net = stake // DOLLAR * pays[position.bet][winner]
        nets.append(nets[-1] + net)
        position, staked = play.after(position, net, winner), staked + stake
    return Replay(nets, staked, play.ending(position, nets[-1]))
