"""The best count for a bet at each level, and what it and a perfect counter would win."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from random import Random
from typing import NamedTuple, TypedDict

from pannine.odds.card_count import Count, Tags
from pannine.odds.progress import Progress
from pannine.studies.counts.candidates import candidates, correlation, neighbours
from pannine.studies.counts.depths import Shares
from pannine.studies.counts.pricing import PricedDraw, Pricer
from pannine.studies.counts.ratings import CountLedger, CountRating, Ledger, Rating, best_trigger
from pannine.studies.counts.subject import Subject
from pannine.studies.intervals import Estimate, clamped, standard_error_of
from pannine.studies.scenario import Scenario

HIGHEST_LEVEL = 4
PRECISION = 0.0125  # the standard error aimed at, as a share of the perfect counter's gain
# The precision is tested only after every so many tries. That keeps down the bias of optional
# stopping, where a run ends because its error happened to look small.
LEAST_TRIES = 4_000
MOST_TRIES = 64_000
GOOD_ENOUGH = 0.95  # a simpler count is preferred if it wins this much of what the best does
_NEGLIGIBLE_ERROR = 0.0002  # units per 100 rounds
_WORTH_A_LEVEL = 1.01  # larger tags must win this much more, or it may be the sample's luck
_CANDIDATES = 6  # at each level, and as many neighbours of the best of them
_DRAWS_TO_CHOOSE = 12_000
_BATCH = 200  # tries
_CHARTED_CUTS = (1 / 16, 1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2)  # of the shoe


class Search(NamedTuple):
    """What to look for: the best count at every level or at one, or the worth of given tags."""

    level: int | None = None
    tags: Tags | None = None
    trigger: int | None = None  # the best, unless given


class Findings(TypedDict):
    """What a search for counts has found so far."""

    perfect: Rating
    counts: list[CountRating]  # by level; none for a bet that tags cannot follow
    levels: list[int]  # the largest tag that each was allowed
    chosen: int  # the place of the one to learn
    tries: int  # at drawing a round's unseen cards, that the ratings rest on
    priced: int  # of them, exactly


def find(
    scenario: Scenario, bet: str, cut: int, search: Search, seed: str, tries: int = MOST_TRIES
) -> Iterator[Progress[Findings]]:
    """Search for the best counts and rate them, with ever more precise findings.

    Counts are chosen on one sample and rated on another. Neither depends on the `search`, so the
    same count always gets the same figures, and two counts are compared on the same shoes.
    """
    subject = Subject(scenario, bet)
    cuts = _cuts_to_chart(subject, cut)
    shares = {charted: subject.depths.shares(charted) for charted in cuts}
    pricer = Pricer(subject, shares[cut], shares[cuts[0]], seed)
    yield Progress(0)
    best: dict[int, tuple[float, Count]] = {}
    for level, gain, count in _choose(subject, pricer, shares[cut], search, seed):
        best[level] = gain, count
        yield Progress(0)
    enough = GOOD_ENOUGH * max((gain for gain, _ in best.values()), default=0)
    chosen = next((place for place, (gain, _) in enumerate(best.values()) if gain >= enough), 0)

    perfect = Ledger(shares, cut)
    ledgers = {count: CountLedger(subject, count, shares, cut) for _, count in best.values()}
    source, priced, done = Random(f"rate {seed}"), 0, 0.0
    for tried in range(_BATCH, tries + _BATCH, _BATCH):
        draws = pricer.priced(source, _BATCH)
        priced += sum(draw.stands_for > 0 for draw in draws)
        gain = perfect.add(_favourable(draws))
        for ledger in ledgers.values():
            ledger.add(draws, gain)
        if tried % LEAST_TRIES and tried < tries:
            yield Progress(done)
            continue
        done = max(done, min(1, tried / tries), _precision_reached(perfect.gain))
        counts = [
            ledgers[count].rating(correlation(subject.deck, pricer.effects, count.tags))
            for _, count in best.values()
        ]
        yield Progress(
            done,
            Findings(
                perfect=_never_losing(perfect.rating()),
                counts=counts,
                levels=list(best),
                chosen=chosen,
                tries=tried,
                priced=priced,
            ),
        )
        if done == 1:
            return


def rate_perfect_counter(
    scenario: Scenario,
    bet: str,
    cut: int,
    seed: str,
    tries: int = LEAST_TRIES,
    cuts: Sequence[int] = (),
) -> Iterator[Progress[Rating]]:
    """A quick, rough rating of the perfect counter alone.

    Its gain is charted at any further `cuts` too.
    """
    subject = Subject(scenario, bet)
    shares = {charted: subject.depths.shares(charted) for charted in sorted({cut, *cuts})}
    pricer, ledger = Pricer(subject, shares[cut], shares[min(shares)], seed), Ledger(shares, cut)
    source = Random(f"survey {seed}")
    for tried in range(0, tries, _BATCH):
        ledger.add(_favourable(pricer.priced(source, _BATCH)))
        yield Progress(tried / tries)
    yield Progress(1, _never_losing(ledger.rating()))


def _never_losing(perfect: Rating) -> Rating:
    by_cut = [(cut, clamped(gain, 0)) for cut, gain in perfect["by_cut"]]
    edge = perfect["edge"] and clamped(perfect["edge"], 0)
    return {**perfect, "gain": clamped(perfect["gain"], 0), "edge": edge, "by_cut": by_cut}


def _favourable(draws: Sequence[PricedDraw]) -> list[tuple[PricedDraw, float, float]]:
    return [(draw, draw.favourable, draw.advantage) for draw in draws if draw.favourable]


def _precision_reached(gain: Estimate) -> float:
    """The share, from 0 to 1, of the draws that the wanted precision needs."""
    wanted, error = max(_NEGLIGIBLE_ERROR, PRECISION * gain["value"]), standard_error_of(gain)
    return 1 if error <= wanted else (wanted / error) ** 2


def _cuts_to_chart(subject: Subject, cut: int) -> list[int]:
    size = sum(subject.shoe)
    deepest = min(cut, max(subject.longest_round, min(cut // 2, size // 16)))
    others = (round(size * part) for part in _CHARTED_CUTS)
    return sorted({deepest, cut, *(other for other in others if other > deepest)})


def _choose(
    subject: Subject, pricer: Pricer, shares: Shares, search: Search, seed: str
) -> Iterator[tuple[int, float, Count]]:
    """Each level with its best count, and that count's gain on the sample that chose it."""
    if not subject.by_points:
        return
    if search.tags and search.trigger is not None:
        yield max(map(abs, search.tags)), 0, Count(search.tags, search.trigger)
        return
    draws = pricer.rough(Random(f"choose {seed}"), _DRAWS_TO_CHOOSE)
    draws = [draw for draw in draws if draw.size in shares]
    gains = [draw.weight * shares[draw.size] * draw.value for draw in draws]

    def tried(many: Sequence[Tags]) -> list[tuple[float, Count]]:
        results = [best_trigger(subject, tags, draws, gains) for tags in many]
        return [(gain, Count(tags, at)) for tags, (gain, at) in zip(many, results, strict=True)]

    if search.tags:
        yield max(map(abs, search.tags)), *tried([search.tags])[0]
        return
    best = None
    for level in range(1, (search.level or HIGHEST_LEVEL) + 1):
        found = tried(candidates(subject.deck, pricer.effects, level, _CANDIDATES))
        if found:
            tags = max(found, key=itemgetter(0))[1].tags
            found += tried(neighbours(subject.deck, pricer.effects, tags, level, _CANDIDATES))
        larger = max(found, key=itemgetter(0), default=None)
        if larger and (not best or larger[0] > best[0] * _WORTH_A_LEVEL + _NEGLIGIBLE_ERROR / 100):
            best = larger
        if best and search.level in {None, level}:
            yield level, *best
