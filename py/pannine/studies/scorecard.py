"""What recorded results show: the longest streak, and what a system would have done on them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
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
    """The longest run of wins by either side, with ties dropped."""

    winner: Winner
    length: int
    decided: int  # rounds
    chance: float  # of one at least as long, in as many decided rounds


def longest_streak(scenario: Scenario, winners: Sequence[Winner]) -> Streak | None:
    """The longest streak, with its chance from the scenario's shoe. None before a decided round."""
    decided = [winner for winner in winners if winner is not Winner.TIE]
    chances = scenario.tally.winners()
    if not decided or chances.get(Winner.TIE, 1) == 1:
        return None
    streaks = ((winner, len(list(run))) for winner, run in groupby(decided))
    winner, length = max(streaks, key=lambda streak: streak[1])
    player = float(chances[Winner.PLAYER] / (1 - chances[Winner.TIE]))
    return Streak(winner, length, len(decided), chance_of_streak(player, length, len(decided)))


def chance_of_streak(player: float, length: int, rounds: int) -> float:
    """The chance that either side wins `length` in a row, given the `player`'s chance to win."""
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


@lru_cache(maxsize=8)
def settled_by_results(scenario: Scenario) -> dict[str, NetsByWinner]:
    """What each winner pays, for the Player and Banker bets that depend on nothing else.

    EZ Baccarat's Banker bet is not one, since it pushes on a three-card 7.
    """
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
    """How a system fared on recorded results. Amounts are cents, after any fees."""

    nets: list[int]  # before the first round, and after each that was played
    staked: int
    ending: Ending | None


class Replayer:
    """Plays a system on recorded results, with `pays` from `settled_by_results`.

    It remembers each round, so that a shoe with one result more or less costs one round's work.
    """

    def __init__(self, play: SystemPlay, pays: dict[str, NetsByWinner]) -> None:
        self._play, self._pays = play, pays
        self._winners: list[Winner] = []  # of the rounds that were played
        # These three are as things stood before the first round, and after each.
        self._positions, self._nets, self._staked = [play.start], [0], [0]

    def on(self, winners: list[Winner]) -> Replay:
        """The system's course through rounds with these winners."""
        play, shared = self._play, min(len(winners), len(self._winners))
        kept = shared if winners[:shared] == self._winners[:shared] else 0
        del self._winners[kept:], self._positions[kept + 1 :]
        del self._nets[kept + 1 :], self._staked[kept + 1 :]
        for winner in winners[kept:]:
            position, net = self._positions[-1], self._nets[-1]
            if play.ending(position, net):
                break
            stake = play.stakes(position, net)[position.bet]
            won = stake // DOLLAR * self._pays[position.bet][winner]
            self._winners.append(winner)
            self._positions.append(play.after(position, won, winner))
            self._nets.append(net + won - play.fee)
            self._staked.append(self._staked[-1] + stake)
        ending = play.ending(self._positions[-1], self._nets[-1])
        return Replay(list(self._nets), self._staked[-1], ending)
