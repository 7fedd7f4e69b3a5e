"""An evening of the same bets, round after round, until it is over or the money is.

Every round is dealt from the scenario's shoe with the jackpot standing still, so rounds are
independent. A round's results come from the bets' joint distribution.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple, TypedDict

from pannine.odds.enumeration import NEEDS_SUITS
from pannine.rules.errors import InputError
from pannine.rules.money import dollars
from pannine.studies.intervals import Estimate, around, proportion
from pannine.studies.results import round_results
from pannine.studies.scenario import Scenario

MAX_ROUNDS = 10_000
PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
# Multiplications that the exact method may spend, and rounds that the simulation may deal.
EXACT_BUDGET = 10_000_000
_SIMULATED_ROUNDS = 20_000_000
MOST_EVENINGS = 100_000
_ROUNDS_PER_REPORT = 250_000
# Bankrolls less likely than this are dropped. Within the budget they come to under 1e-8 in all.
_NEGLIGIBLE = 1e-15
_MOST_BINS = 44
_TAIL = 0.001  # left out of the histogram at each end


def require_playable(scenario: Scenario, bankroll: int) -> None:
    """Refuse an evening that cannot begin, or cannot be priced."""
    stake = sum(scenario.stakes.values())
    if not stake:
        raise InputError("An evening needs a stake on at least one bet.")
    if bankroll < stake:
        raise InputError(
            f"A bankroll of {dollars(bankroll)} cannot cover one round's {dollars(stake)}."
        )
    for key in scenario.stakes.keys() - scenario.odds.keys():
        raise InputError(f"{scenario.game.bet[key].name} cannot be priced. {NEEDS_SUITS}")


class Plan(NamedTuple):
    """Amounts are cents."""

    bankroll: int
    stake: int  # of all the bets of one round; with less than this the player is broke
    rounds: int
    chances: Mapping[int, float]  # of each net result of one round
    step: int  # the largest single stake, to which the histogram's bins are fitted
    most_evenings: int = MOST_EVENINGS  # to simulate

    @classmethod
    def of(
        cls, scenario: Scenario, bankroll: int, rounds: int, most_evenings: int = MOST_EVENINGS
    ) -> "Plan":
        """The scenario's stakes, played from `bankroll`."""
        require_playable(scenario, bankroll)
        stakes, chances = scenario.stakes.values(), round_results(scenario)
        return cls(bankroll, sum(stakes), rounds, chances, max(stakes), most_evenings)

    @property
    def floor(self) -> int:
        """The worst net result from which another round can be played."""
        return self.stake - self.bankroll


class Endings(NamedTuple):
    """How evenings end."""

    chances: Mapping[int, float]  # of each net result
    rounds_played: Estimate
    evenings: int  # simulated; 0 when exact


class Outlook(TypedDict):
    """Amounts are net results in cents."""

    evenings: int  # simulated so far; 0 when the figures are exact
    ahead: Estimate
    level: Estimate
    behind: Estimate
    broke: Estimate
    mean: Estimate
    rounds_played: Estimate
    percentiles: list[Estimate]  # at PERCENTILES
    bins: list[tuple[int, int, float]]  # above, up to and including, chance


def exact_endings(plan: Plan, budget: int = EXACT_BUDGET) -> Endings | None:
    """Carry the bankroll's distribution forward round by round; None if that costs too much."""
    floor = plan.floor
    playing, broke = {0: 1.0}, defaultdict[int, float](float)
    played = 0.0
    for rounds_left in range(plan.rounds, 0, -1):
        work = len(playing) * len(plan.chances)
        if work * rounds_left > budget:
            return None
        budget -= work
        played += sum(playing.values())
        after = defaultdict[int, float](float)
        for step, step_chance in plan.chances.items():
            for net, chance in playing.items():
                after[net + step] += chance * step_chance
        playing = {}
        for net, chance in after.items():
            if net < floor:
                broke[net] += chance
            elif chance >= _NEGLIGIBLE:
                playing[net] = chance
    return Endings(playing | broke, around(played), 0)


def evenings_to_simulate(plan: Plan) -> int:
    """As many as take a few seconds."""
    return min(plan.most_evenings, _SIMULATED_ROUNDS // plan.rounds)


def simulated_endings(plan: Plan, seed: str) -> Iterator[Endings]:
    """The endings of more and more evenings."""
    random = Random(seed).random
    steps, bounds = list(plan.chances), list(accumulate(plan.chances.values()))[:-1]
    floor, evenings = plan.floor, evenings_to_simulate(plan)
    ends: Counter[int] = Counter()
    played = squares = 0
    for evening in range(1, evenings + 1):
        net = length = 0
        while length < plan.rounds and net >= floor:
            net += steps[bisect(bounds, random())]
            length += 1
        ends[net] += 1
        played += length
        squares += length * length
        if evening == evenings or not evening % (_ROUNDS_PER_REPORT // plan.rounds):
            error = sqrt((squares * evening - played**2) / (evening - 1)) / evening
            chances = {net: times / evening for net, times in ends.items()}
            yield Endings(chances, around(played / evening, error), evening)


def summarise(plan: Plan, endings: Endings) -> Outlook:
    """What a player would ask about these endings."""
    chances, played, evenings = endings
    nets = sorted(chances)
    at_most = list(accumulate(chances[net] for net in nets))

    def estimate(share: float) -> Estimate:
        return proportion(share, evenings) if evenings else around(share)

    def quantile(share: float) -> int:
        return nets[min(bisect(at_most, share - 1e-12), len(nets) - 1)]

    def percentile(rank: int) -> Estimate:
        share = estimate(rank / 100)
        low, high = quantile(share["low"]), quantile(share["high"])
        return {"value": quantile(share["value"]), "low": low, "high": high}

    # Wald's identity. Unlike the evenings' own average, it does not hang on meeting a jackpot.
    per_round = sum(net * chance for net, chance in plan.chances.items())
    low, high = sorted((per_round * played["low"], per_round * played["high"]))
    return {
        "evenings": evenings,
        "ahead": estimate(sum(chances[net] for net in nets if net > 0)),
        "level": estimate(chances.get(0, 0)),
        "behind": estimate(sum(chances[net] for net in nets if net < 0)),
        "broke": estimate(sum(chances[net] for net in nets if net < plan.floor)),
        "mean": {"value": per_round * played["value"], "low": low, "high": high},
        "rounds_played": played,
        "percentiles": [percentile(rank) for rank in PERCENTILES],
        "bins": _histogram(chances, quantile(_TAIL), quantile(1 - _TAIL), plan.step),
    }


def _histogram(
    chances: Mapping[int, float], least: int, most: int, step: int
) -> list[tuple[int, int, float]]:
    # Bins of any other width would hold unequal numbers of the results that can occur.
    width = step * max(1, -((least - most) // (step * _MOST_BINS)))
    bins = dict.fromkeys(range((least - 1) // width, (most - 1) // width + 1), 0.0)
    for net, chance in chances.items():
        if (place := (net - 1) // width) in bins:
            bins[place] += chance
    return [(place * width, (place + 1) * width, chance) for place, chance in bins.items()]


def forecast(plan: Plan, seed: str) -> Iterator[Outlook]:
    """One exact outlook where that is cheap; else ever better simulated ones."""
    exact = exact_endings(plan)
    for endings in [exact] if exact else simulated_endings(plan, seed):
        yield summarise(plan, endings)
