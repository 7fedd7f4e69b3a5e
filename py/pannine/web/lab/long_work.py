"""What the Lab's parts ask of the worker, and the fields on which each answer depends."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pannine.odds.card_count import Count
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.studies.counts.dealt import LEAST_SHOES, rate_by_dealing
from pannine.studies.counts.finder import find, rate_perfect_counter
from pannine.studies.evening import Plan, evenings_to_simulate, forecast
from pannine.studies.simulation import simulate
from pannine.web.lab.fields import Inputs, Texts, read_inputs
from pannine.web.worker import jobs
from pannine.web.worker.jobs import JobStep


def _counting(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, words = inputs
    steps = find(
        scenario, words["bet"], numbers["cut"], inputs.search, words["seed"], numbers["samples"]
    )
    for done, findings in steps:
        yield JobStep(done, findings, findings and {"samples": str(findings["tries"])})


def _survey(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, words = inputs
    ratings = {}
    for place, key in enumerate(scenario.game.bet):
        for rating in rate_perfect_counter(scenario, key, numbers["cut"], words["seed"]):
            ratings[key] = rating
            yield JobStep(place / len(scenario.game.bets))
    yield JobStep(1, ratings)


def _dealing(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, words = inputs
    count = Count(inputs.search.tags or (), int(words["trigger"]))
    shoes = numbers["shoes"]
    for found in rate_by_dealing(
        scenario, words["bet"], numbers["cut"], count, words["seed"], shoes
    ):
        dealt = found["shoes"]
        yield JobStep(dealt / shoes, found if dealt >= LEAST_SHOES else None, {"shoes": str(dealt)})


def _evening(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, words = inputs
    plan = Plan.of(scenario, numbers["bankroll"], numbers["evening"], numbers["evenings"])
    for outlook in forecast(plan, words["seed"]):
        evenings = outlook["evenings"]
        reached = {"evenings": str(evenings)} if evenings else None
        yield JobStep(evenings / evenings_to_simulate(plan), outlook, reached)


def _simulation(inputs: Inputs) -> Iterator[JobStep]:
    scenario, numbers, words = inputs
    for dealt in simulate(scenario, numbers["rounds"], numbers["cut"], words["seed"]):
        yield JobStep(dealt["rounds"] / numbers["rounds"], dealt, {"rounds": str(dealt["rounds"])})


class Work(NamedTuple):
    """A kind of job."""

    steps: Callable[[Inputs], Iterator[JobStep]]
    fields: tuple[str, ...]  # beyond those that describe the table
    ignores: tuple[str, ...] = ()  # of those that do
    unasked: bool = False  # it is quick, so it follows the fields without a press


_FULL_SHOE = ("seen", "stake")
WORK = {
    "counting": Work(_counting, ("bet", "tags", "trigger", "samples", "seed"), _FULL_SHOE, True),
    "survey": Work(_survey, ("seed",), _FULL_SHOE, True),
    "dealing": Work(_dealing, ("bet", "tags", "trigger", "shoes", "seed"), _FULL_SHOE),
    "evening": Work(_evening, ("bankroll", "evening", "evenings", "seed"), ("cut",), True),
    "simulation": Work(_simulation, ("rounds", "seed")),
}
_TABLE_FIELDS = frozenset(
    {"game", "file", "decks", "cut", "pays", "pay", "stake", "seen", "strategy"}
    | {"jackpot", "reset", "contribution"}
)


def describes_table(name: str) -> bool:
    """Whether a field or a link's key belongs to the table under study."""
    return name.partition(".")[0] in _TABLE_FIELDS


def bears_on(name: str, kind: str) -> bool:
    """Whether a kind of job depends on a field or a link's key."""
    if describes_table(name):
        return name.partition(".")[0] not in WORK[kind].ignores
    return name in WORK[kind].fields


def request(kind: str, standard: Game, texts: Texts) -> str:
    """The message that starts a job. A designer's game travels as the text of its file."""
    game = standard.key if standard.built_in else standard.source
    return jobs.request(steps, kind=kind, game=game, texts=texts)


def steps(kind: str, game: str, texts: Texts) -> Iterator[JobStep]:
    """What the worker does with `request`."""
    return WORK[kind].steps(read_inputs(_game(game), texts))


@lru_cache(maxsize=2)
def _game(key_or_source: str) -> Game:
    return GAMES.get(key_or_source) or read_game(key_or_source)
