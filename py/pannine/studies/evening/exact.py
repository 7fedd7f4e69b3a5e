"""The exact distribution of an evening, carried forward a round at a time.

All the net results that share a position and a stake move alike, so they move as one `Run`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import gcd
from typing import NamedTuple

from pannine.rules.money import DOLLAR
from pannine.rules.systems import Position
from pannine.studies.evening.plan import Endings, Plan, Result, Turn
from pannine.studies.evening.runs import Run, TooLongError, merged
from pannine.studies.intervals import around
from pannine.studies.luck import binomial

BUDGET = 300_000_000  # chances moved, which takes a browser some twenty seconds
_RUN_COST = 2_000  # the handling of a run, in chances moved
_NEGLIGIBLE = 1e-15  # a chance that is dropped; within the budget, such come to under 1e-9
_MOST_LOOSE_ENDS = 200  # runs of ended evenings that wait to be merged


class Progress(NamedTuple):
    """How far the working has come."""

    done: float  # from 0 to 1
    work: int  # as `BUDGET` measures it
    endings: Endings | None = None  # last of all


def exact_endings(plan: Plan, budget: int = BUDGET) -> Iterator[Progress]:
    """Progress after each round. It stops short, with no endings, if it would pass the `budget`."""
    chain, work = _Chain(plan), 0
    try:
        for played in range(plan.rounds + 1):
            left = plan.rounds - played
            cost = chain.advance(binomial(plan.rounds, chain.idle, played), last=not left)
            work += cost
            if work + cost * left > budget:
                return
            yield Progress(work / (work + cost * left + 1), work)
        yield Progress(1, work, chain.endings())
    except TooLongError:
        return


def _by_dollar(run: Run, per_dollar: int) -> Iterator[Run]:
    """For a loss of part of the stake, which lays each dollar's results over the next one's."""
    rest: Run | None = run
    for dollars in count():
        if not rest:
            return
        block, rest = rest.split(run.start + (dollars + 1) * DOLLAR)
        if block:
            yield block._replace(start=block.start + dollars * per_dollar)


class _Chain:
    """Idle rounds change nothing, so an evening with k of them is one that joins k rounds late."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        each = plan.results.values()
        self.idle = min(sum(r.chance for r in results if r.idle) for results in each)
        if any(all(result.idle for result in results) for results in each):
            self.idle = 0
        self._chances = {bet: self._decided(results) for bet, results in plan.results.items()}
        self._arriving: dict[Position, list[Run]] = defaultdict(list)
        self._ended: list[Run] = []
        self._broke = self._stopped = self._played = self._dollars = self._mean = 0.0

    def _decided(self, results: Sequence[Result]) -> list[float]:
        return [(r.chance - self.idle * r.idle) / (1 - self.idle) for r in results]

    def advance(self, joining: float, *, last: bool) -> int:
        """End the evenings that are over, and play a round of the rest. Returns the work."""
        plan, arriving = self._plan, self._arriving
        if joining > _NEGLIGIBLE:
            arriving[plan.start].append(Run.lone(0, joining))
        self._arriving = defaultdict(list)
        short: dict[tuple[str, tuple[Position, ...]], list[Run]] = defaultdict(list)
        for position, runs in arriving.items():
            turn = plan.turn(position)
            for run in filter(None, (self._playing(run, turn, last) for run in merged(runs))):
                poor, covered = run.split(turn.wanted * DOLLAR + plan.fixed_stake - plan.bankroll)
                if poor:
                    short[position.bet, self._after_all_in(position.bet, turn)].append(poor)
                if covered:
                    self._play(covered, position.bet, turn)
        for (bet, following), runs in short.items():
            for run in merged(runs):
                self._play_all_in(run, bet, following)
        if len(self._ended) > _MOST_LOOSE_ENDS:
            self._ended = list(merged(self._ended))
        return sum([_RUN_COST + run.size for runs in self._arriving.values() for run in runs])

    def _playing(self, run: Run, turn: Turn, last: bool) -> Run | None:
        """What is left of a run, once the evenings that are over have been taken out."""
        lost, rest = run.split(turn.floor)
        if lost:
            broke, stopped = lost.split(turn.broke_below)
            self._broke += broke.mass if broke else 0
            self._stopped += stopped.mass if stopped else 0
        playing, over = (None, rest) if last or not rest else rest.split(self._plan.goal)
        self._ended += filter(None, (lost, over))
        return playing

    def _play(self, run: Run, bet: str, turn: Turn) -> None:
        start, stride, lanes, weight = run
        if (mass := run.mass) < _NEGLIGIBLE:
            return
        self._note(mass, mass * turn.wanted, bet)
        moves = zip(turn.results, self._chances[bet], turn.following, strict=True)
        for (_, per_dollar, fixed, _), chance, position in moves:
            if chance:
                moved = start + turn.wanted * per_dollar + fixed
                self._arriving[position].append(Run(moved, stride, lanes, weight * chance))

    def _after_all_in(self, bet: str, turn: Turn) -> tuple[Position, ...]:
        """Where the position cannot matter, as after losing everything, it is always the first."""
        plan = self._plan
        moves = zip(turn.results, self._chances[bet], turn.following, strict=True)
        return tuple(
            position if chance and (plan.fixed_stake or result.per_dollar > -DOLLAR) else plan.start
            for result, chance, position in moves
        )

    def _play_all_in(self, run: Run, bet: str, following: Sequence[Position]) -> None:
        """The stake is the whole dollars that are left, so each dollar's results move together."""
        plan, results = self._plan, self._plan.results[bet]
        stake, cents = divmod(plan.bankroll + run.start - plan.fixed_stake, DOLLAR)
        stride = gcd(run.stride, DOLLAR, *[result.per_dollar for result in results])
        run, period = run.respaced(stride, cents // stride), DOLLAR // stride
        first_dollar = run.folded(period)
        mass = first_dollar.mass
        self._note(mass, stake * mass + run.mean_block(period), bet)
        for result, chance, position in zip(results, self._chances[bet], following, strict=True):
            if not chance:
                continue
            if result.per_dollar == -DOLLAR:
                parts = [first_dollar]
            elif result.per_dollar >= 0:
                parts = [run.spread(period, result.per_dollar // stride)]
            else:
                parts = list(_by_dollar(run, result.per_dollar))
            shift = stake * result.per_dollar + result.fixed
            self._arriving[position] += (
                Run(start + shift, stride, lanes, weight * chance)
                for start, _, lanes, weight in parts
            )

    def _note(self, mass: float, dollars: float, bet: str) -> None:
        self._played += mass
        self._dollars += dollars
        self._mean += dollars * self._plan.mean_per_dollar[bet]

    def endings(self) -> Endings:
        """Once the last round is played. Each decided round stands for its share of idle ones."""
        plan, rounds_each = self._plan, 1 / (1 - self.idle)
        chances = dict(pair for run in merged(self._ended) for pair in run.chances())
        played = self._played * rounds_each
        mean = self._mean * rounds_each + played * plan.fixed_mean
        staked = self._dollars * rounds_each * DOLLAR + played * plan.fixed_stake
        averages = around(mean), around(staked), around(played)
        return Endings(chances, self._broke, self._stopped, *averages, 0)
