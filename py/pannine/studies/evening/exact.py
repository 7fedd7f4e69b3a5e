"""The exact distribution of an evening, carried forward a round at a time.

All the net results that share a position and a stake move alike, so they move as one `Run`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import gcd

from pannine.odds.progress import Progress
from pannine.rules.money import DOLLAR
from pannine.rules.systems import Position
from pannine.studies.evening.distribution import Distribution
from pannine.studies.evening.model import Endings, Evening, RoundResult, Turn
from pannine.studies.evening.runs import Run, TooLongError, merged
from pannine.studies.intervals import around
from pannine.studies.luck import binomial

BUDGET = 300_000_000  # chances moved, which takes a browser some twenty seconds
_RUN_COST = 2_000  # the handling of a run, in chances moved
_NEGLIGIBLE = 1e-15  # a chance that is dropped; within the budget, such come to under 1e-9
# These keep any evening, with the two that it is compared to, within 300 MB.
_MOST_HELD = 4_000_000  # chances, from one round to the next
_MOST_ENDINGS = 2_000_000
_MOST_LOOSE_ENDS = 200  # runs of ended evenings that wait to be merged


def exact_endings(evening: Evening, budget: int = BUDGET) -> Iterator[Progress[Endings]]:
    """Progress after each round. Past the `budget`, or 300 MB, it stops with no endings."""
    return Chain(evening).steps(budget)


def _by_dollar(run: Run, per_dollar: int) -> Iterator[Run]:
    """An all-in run after losing part of each dollar staked, as one run for each dollar."""
    rest: Run | None = run
    for dollars in count():
        if not rest:
            return
        block, rest = rest.split(run.start + (dollars + 1) * DOLLAR)
        if block:
            yield block._replace(start=block.start + dollars * per_dollar)


class Chain:
    """The chances of every state of an evening, as its rounds are played.

    Idle rounds change nothing, so an evening with k of them is one that joins k rounds late.
    """

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.work = 0  # so far, as `BUDGET` measures it
        each = evening.results.values()
        self.idle = min(sum(r.chance for r in results if r.idle) for results in each)
        if any(all(result.idle for result in results) for results in each):
            self.idle = 0
        self._chances = {bet: self._decided(results) for bet, results in evening.results.items()}
        self._arriving: dict[Position, list[Run]] = defaultdict(list)
        self._ended: list[Run] = []
        self._held = 0  # the chances in those runs, counting shared ones once
        self._broke = self._stopped = self._played = self._dollars = self._mean = 0.0

    def steps(self, budget: int) -> Iterator[Progress[Endings]]:
        """Play every round, as `exact_endings` describes."""
        rounds = self._evening.rounds
        try:
            for played in range(rounds + 1):
                left = rounds - played
                cost = self._advance(binomial(rounds, self.idle, played), last=not left)
                self.work += cost
                if self.work + cost * left > budget:
                    return
                yield Progress(self.work / (self.work + cost * left + 1))
            yield Progress(1, self._endings())
        except TooLongError:
            return

    def _decided(self, results: Sequence[RoundResult]) -> list[float]:
        return [(r.chance - self.idle * r.idle) / (1 - self.idle) for r in results]

    def _advance(self, joining: float, *, last: bool) -> int:
        """End the evenings that are over, and play a round of the rest. Returns the work."""
        evening, arriving = self._evening, self._arriving
        if joining > _NEGLIGIBLE:
            arriving[evening.start].append(Run.lone(0, joining))
        self._arriving, self._held = defaultdict(list), sum([run.size for run in self._ended])
        short: dict[tuple[str, tuple[Position, ...]], list[Run]] = defaultdict(list)
        for position in list(arriving):
            turn, runs = evening.turn(position), arriving.pop(position)
            for run in filter(None, (self._playing(run, turn, last) for run in merged(runs))):
                poor, covered = run.split(
                    turn.wanted * DOLLAR + evening.fixed_outlay - evening.bankroll
                )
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
        self._hold(run)
        lost, rest = run.split(turn.floor)
        if lost:
            broke, stopped = lost.split(turn.broke_below)
            self._broke += broke.mass if broke else 0
            self._stopped += stopped.mass if stopped else 0
        playing, over = (None, rest) if last or not rest else rest.split(self._evening.goal)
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
        """The position after each result. It is moot once all is lost, so those runs merge."""
        evening = self._evening
        moves = zip(turn.results, self._chances[bet], turn.following, strict=True)
        return tuple(
            position
            if chance and (evening.fixed_stake or result.per_dollar > -DOLLAR)
            else evening.start
            for result, chance, position in moves
        )

    def _play_all_in(self, run: Run, bet: str, following: Sequence[Position]) -> None:
        """Play a run that stakes all its whole dollars. The results within a dollar move alike."""
        evening, results = self._evening, self._evening.results[bet]
        stake, cents = divmod(evening.bankroll + run.start - evening.fixed_outlay, DOLLAR)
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
            self._hold(*parts)
            shift = stake * result.per_dollar + result.fixed
            self._arriving[position] += (
                Run(start + shift, stride, lanes, weight * chance)
                for start, _, lanes, weight in parts
            )

    def _hold(self, *runs: Run) -> None:
        self._held += sum([run.size for run in runs])
        if self._held > _MOST_HELD:
            raise TooLongError

    def _note(self, mass: float, dollars: float, bet: str) -> None:
        self._played += mass
        self._dollars += dollars
        self._mean += dollars * self._evening.mean_per_dollar[bet]

    def _endings(self) -> Endings:
        """How the evenings ended. Each decided round stands for its share of idle ones too."""
        evening, rounds_each = self._evening, 1 / (1 - self.idle)
        results = (pair for run in merged(self._ended) for pair in run.chances())
        chances = Distribution(islice(results, _MOST_ENDINGS + 1))
        if len(chances) > _MOST_ENDINGS:
            raise TooLongError
        played = self._played * rounds_each
        mean = self._mean * rounds_each + played * evening.fixed_mean
        staked = self._dollars * rounds_each * DOLLAR + played * evening.fixed_stake
        averages = around(mean), around(staked), around(played)
        return Endings(chances, self._broke, self._stopped, *averages, 0)
