"""The report's long work: everything that is counted again, searched for or sampled."""

from collections.abc import Iterator
from math import comb

from pannine.design.costliest import Costliest, costliest_round
from pannine.design.pay_tables import Ways, ways_by_decks
from pannine.odds.enumeration import is_slow, preparing
from pannine.rules.errors import InputError
from pannine.rules.setup import Setup
from pannine.rules.visit import least_main_stakes
from pannine.studies.counts import finder
from pannine.studies.counts.prospects import Habits
from pannine.studies.counts.ratings import Rating
from pannine.studies.published import PublishedEdge, published_edge, published_edges
from pannine.studies.removal import Effects, effects_of_removal
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import Simulation, simulate

ROUNDS = 1_000_000
SEED = "report"
_WORTH_A_COUNT = 0.05  # units per 100 rounds
_COUNT_LEVEL = 2
# Terms of the tally, over all the bets and tries, that keep a browser within a minute.
_TERM_BUDGET = 150_000_000
_FEWEST_TRIES = 400
_CUT_STEPS = 16  # to a shoe


class Workings:
    """Everything that the report has to work out. It is incomplete until `work` has run."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.game, self.scenario = setup, setup.game, Scenario.of(setup)
        self.by_decks: dict[int, Ways] = {}
        self.published: list[PublishedEdge] = []
        self.costliest = Costliest(None, 0, 0)
        self.removal: dict[str, Effects] = {}
        self.perfect: dict[str, Rating] = {}  # by bet; none where no card is ever seen
        self.unrated: list[str] = []  # the names of bets that take too long to tally
        self.count: tuple[str, finder.Findings] | None = None  # for the most exposed bet
        self.simulation: Simulation

    @property
    def cuts(self) -> list[int]:
        """The cuts at which to rate a counter: the table's, and shallower ones."""
        size, cut = self.setup.full.size, self.scenario.cut
        steps = (size * step // _CUT_STEPS for step in range(1, _CUT_STEPS + 1))
        return sorted(
            {cut, *(other for other in steps if other > cut + size / _CUT_STEPS / 2), size}
        )

    @property
    def published_here(self) -> dict[str, str]:
        """By bet, the edges that were published for this very shoe, jackpot and play."""
        edges = {key: published_edge(self.scenario, key) for key in self.game.bet}
        return {key: edge for key, edge in edges.items() if edge}

    @property
    def habits(self) -> Habits:
        """How the report's counter plays. Where there is a fee, a seat is kept by betting."""
        return Habits(every_round=least_main_stakes(self.game) if self.setup.fee else None)

    def work(self) -> Iterator[float]:
        """Work everything out, yielding the share that is done."""
        yield from (0.05 * done for done in preparing(self.game))
        for decks, ways in ways_by_decks(self.setup):
            self.by_decks[decks] = ways
            yield 0.05
        self.published = published_edges(self.setup)
        self.costliest = costliest_round(self.setup)
        yield 0.1
        game = self.game
        quick = [bet.key for bet in game.bets if game.by_points(bet) or not is_slow(game, bet)]
        if self.setup.full.size > game.longest_round:
            self.removal = effects_of_removal(self.scenario, quick)
        if self.scenario.cut < self.setup.full.size:
            yield from (0.15 + 0.55 * done for done in self._rate_counters())
        for done, run in simulate(self.scenario, ROUNDS, self.scenario.cut, SEED):
            if run:
                self.simulation = run
            yield 0.7 + 0.3 * done

    def _rate_counters(self) -> Iterator[float]:
        scenario, game, cut = self.scenario, self.game, self.scenario.cut
        terms = comb(len(game.values) + game.longest_round - 1, game.longest_round)
        tries = min(finder.LEAST_TRIES, max(_FEWEST_TRIES, _TERM_BUDGET // terms // len(game.bets)))
        for number, key in enumerate(game.bet):
            try:
                for _, rating in finder.rate_perfect_counter(
                    scenario, key, cut, SEED, tries, self.cuts
                ):
                    self.perfect |= {key: rating} if rating else {}
                    yield 0.7 * number / len(game.bets)
            except InputError:
                self.unrated.append(game.bet[key].name)
        gains = {
            key: rating["gain"]["value"]
            for key, rating in self.perfect.items()
            if game.by_points(game.bet[key])
        }
        if gains and gains[best := max(gains, key=gains.__getitem__)] >= _WORTH_A_COUNT:
            for _, found in finder.find(
                scenario, best, cut, finder.Search(_COUNT_LEVEL), SEED, tries
            ):
                if found and found["counts"]:
                    self.count = best, found
                yield 0.8
