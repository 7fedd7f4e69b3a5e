"""The parts of the report that are sampled: what a counter could win, and the simulation."""

from collections.abc import Iterator
from math import comb

from pannine.odds.card_count import tag_groups
from pannine.odds.figures import decimal, percent
from pannine.rules.money import DOLLAR, dollars
from pannine.sheets.display import Block, FigureTable
from pannine.studies.counts.finder import LEAST_TRIES, Search, find, rate_perfect_counter
from pannine.studies.counts.prospects import USUAL_PACE, Habits, prospects
from pannine.studies.counts.ratings import CountRating, Rating, count_of
from pannine.studies.counts.verdicts import how_to_count, why_no_tags
from pannine.studies.intervals import Estimate, standard_error_of
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import Simulation, errors_off, simulate, standard_error

ROUNDS = 1_000_000
SEED = "report"
_WORTH_A_COUNT = 0.05  # units per 100 rounds
_COUNT_LEVEL = 2
_MOST_APART = 3  # standard errors
# Terms of the count, over all the bets and tries, that keep a browser within a minute.
_TERM_BUDGET = 150_000_000
_FEWEST_TRIES = 400


class Estimates:
    """Empty until `work` has run to its end."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, game = scenario, scenario.game
        self.cut = game.cut_for(scenario.decks)
        self._perfect: dict[str, Rating] = {}
        self._count: tuple[str, CountRating] | None = None
        self._simulation: Simulation | None = None
        terms = comb(len(game.values) + game.longest_round - 1, game.longest_round)
        self._tries = min(LEAST_TRIES, max(_FEWEST_TRIES, _TERM_BUDGET // terms // len(game.bets)))

    def work(self) -> Iterator[float]:
        """The share that is done."""
        scenario, bets = self._scenario, self._scenario.game.bets
        can_count = scenario.unseen.size > scenario.game.longest_round
        for number, bet in enumerate(bets if can_count else ()):
            for rating in rate_perfect_counter(scenario, bet.key, self.cut, SEED, self._tries):
                self._perfect |= {bet.key: rating} if rating else {}
                yield 0.5 * number / len(bets)
        gains = {
            k: r["gain"]["value"]
            for k, r in self._perfect.items()
            if not scenario.game.bet[k].card_side
        }
        if gains and gains[best := max(gains, key=gains.__getitem__)] >= _WORTH_A_COUNT:
            for _, found in find(scenario, best, self.cut, Search(_COUNT_LEVEL), SEED, self._tries):
                if found and found["counts"]:
                    self._count = best, found["counts"][0]
                yield 0.55
        for run in simulate(scenario, ROUNDS, self.cut, SEED):
            self._simulation = run
            yield 0.7 + 0.3 * run["rounds"] / ROUNDS

    def counting(self) -> list[Block]:
        """A perfect counter on each bet, and a count for the most exposed."""
        game = self._scenario.game
        rows = [self._counter_row(game.bet[key].name, key, r) for key, r in self._perfect.items()]
        notes: list[Block] = []
        if self._count:
            key, rating = self._count
            rows.append(self._counter_row(f"{game.bet[key].name}, by the count below", key, rating))
            tags = "; ".join(
                f"{tag} for {ranks}" for tag, ranks in tag_groups(game, count_of(rating))
            )
            notes.append(f"The count: {tags}. {how_to_count(game, key, count_of(rating))}")
        notes += [why_no_tags(bet) for bet in game.card_bets]
        required = " It pays for the required bets at their minimum." * bool(game.required_bets)
        headings = ("Bet", "Rounds bet, %", "Units per 100 rounds", "Stake", "Dollars an hour")
        return [
            (
                "A perfect counter knows every card that has been seen, and makes a bet only when "
                f"it favours the player. The shoe is shuffled once fewer than {self.cut} cards are "
                f"left. An hour is {USUAL_PACE} rounds, with the bet at its limit.{required} "
                "These are estimates, each ± one standard error."
            ),
            FigureTable("What a counter could win", headings, rows),
            *notes,
        ]

    def _counter_row(self, name: str, key: str, rating: Rating) -> list[str]:
        money = prospects(self._scenario, key, rating, Habits())
        return [
            name,
            _with_error(rating["share"], 2, 100),
            _with_error(rating["gain"], 3),
            dollars(money.wager),
            _with_error(money.hourly, 2, 1 / DOLLAR),
        ]

    def simulation(self) -> list[Block]:
        """Dealt edges beside the exact ones."""
        run, rows, far = self._simulation, [], []
        assert run
        for key, odds in self._scenario.odds.items():
            mean = run["means"][key][-1]
            apart = -errors_off(odds, mean, ROUNDS)
            edges = (odds.edge, -mean, standard_error(odds, ROUNDS))
            rows.append(
                [odds.bet.name, *(percent(e, 4) for e in edges), decimal(apart, 2, signed=True)]
            )
            far += [odds.bet.name] * (abs(apart) > _MOST_APART)
        agreement = (
            f"These lie more than {_MOST_APART} standard errors from their exact edges: "
            f"{', '.join(far)}. Chance does that to about one bet in 370. So can a rare large pay, "
            "or a small shoe, in which the cut card moves the edge."
            if far
            else f"Every bet lies within {_MOST_APART} standard errors of its exact edge."
        )
        headings = ("Bet", "Exact edge", "Dealt edge", "Standard error", "Errors apart")
        return [
            (
                f"{run['rounds']:,} rounds were dealt from {run['shoes']:,} shuffled shoes, with "
                f"the seed “{SEED}”. Standard errors come from the exact variance."
            ),
            FigureTable("", headings, rows),
            agreement,
        ]


def _with_error(estimate: Estimate, places: int, scale: float = 1) -> str:
    value, error = estimate["value"] * scale, standard_error_of(estimate) * scale
    return f"{decimal(value, places)} ± {decimal(error, places)}"
