"""The finder for programs and the command line."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from pannine.odds.card_count import Tags, parse_tags, parse_trigger
from pannine.odds.figures import percent
from pannine.rules.errors import InputError
from pannine.rules.loading import GameLike
from pannine.rules.money import DOLLAR, dollars, parse_whole
from pannine.sheets.display import Block, Displayed
from pannine.sheets.odds import Dollars, Pays, setup_of
from pannine.sheets.sheet import Sheet
from pannine.sheets.studies.counts import counts_sheet, tags_sheet
from pannine.studies.counts.finder import HIGHEST_LEVEL, Findings, Search, find
from pannine.studies.counts.prospects import (
    MOST_PACE,
    USUAL_PACE,
    USUAL_RISK,
    Habits,
    Prospects,
    parse_risk,
    parse_wager,
    prospects,
)
from pannine.studies.counts.ratings import CountRating, Rating, count_of
from pannine.studies.counts.verdicts import how_to_count, verdict, why_no_tags
from pannine.studies.intervals import Estimate, standard_error_of
from pannine.studies.scenario import Scenario, parse_strategy

Whole = int | str | None


class Measured(float):
    """A number that was estimated, with its standard `error`."""

    error: float = 0

    def __repr__(self) -> str:
        return f"{self:.6g} ± {self.error:.2g}"


@dataclass(frozen=True)
class CounterReport:
    """A count, or the perfect counter, who has no tags. Money is dollars."""

    level: int | None  # the largest tag allowed
    tags: Tags | None  # for ace to nine, then tens and faces
    trigger: int | None  # the true count from which the bet is made
    correlation: float | None  # between the tags and the effects of removal
    share: Measured  # of rounds bet
    edge: Measured | None  # the player's mean advantage in them
    gain: Measured  # units per 100 rounds dealt, on this bet alone
    of_perfect: Measured | None  # that, as a share of the perfect counter's
    hourly: Measured  # after the required bets
    deviation: Measured  # the standard deviation of an hour's result
    bankroll: Measured | None  # for the chosen risk of ruin; None unless the counter is ahead
    by_true_count: Mapping[int, Measured]  # the player's advantage, the true count rounded down
    by_cut: Mapping[int, Measured]  # the gain


@dataclass(frozen=True, repr=False)
class CountReport(Displayed):
    """What counting one bet can win. It prints as a table, and shows as one in a notebook."""

    game: str
    bet: str
    decks: int
    cut: int
    count: CounterReport | None  # the one to learn; None for a bet that tags cannot follow
    levels: tuple[CounterReport, ...]  # every count that was rated
    perfect: CounterReport
    title: str
    verdict: str
    notes: tuple[str, ...]
    _sheets: tuple[Sheet, ...] = field(default=(), compare=False)

    def _blocks(self) -> list[Block]:
        return [self.title, self.verdict, *self._sheets, *self.notes]


def find_count(
    game: GameLike,
    bet: str,
    *,
    level: Whole = None,
    tags: str | Iterable[int] | None = None,
    trigger: Whole = None,
    decks: Whole = None,
    cut: Whole = None,
    pays: Pays = None,
    jackpot: Dollars | None = None,
    strategy: Whole = None,
    stake: Whole = None,
    pace: int | str = USUAL_PACE,
    risk: float | str = USUAL_RISK,
    seed: str = "lab",
    progress: Callable[[float], object] | None = None,
) -> CountReport:
    """The best balanced count for a bet at each level, or at one; or the worth of given `tags`.

    `stake` is dollars on the bet when it is made, `pace` is rounds an hour, and `risk` is the
    per cent chance of ruin that the bankroll allows. It takes a few seconds, and calls `progress`
    with the share done. Raises `InputError` for anything that it cannot honour.
    """
    setup = setup_of(game, decks=decks, cut=cut, pays=pays, jackpot=jackpot)
    key = setup.game.bet_named(bet).key
    playing = parse_strategy(setup.game, "" if strategy is None else str(strategy))
    scenario = replace(Scenario.of(setup), strategy=playing)
    habits = Habits(
        parse_wager("" if stake is None else str(stake)),
        parse_whole(str(pace), "The pace", 1, MOST_PACE),
        parse_risk(str(risk)) / 10_000,
    )
    for done, findings in find(scenario, key, scenario.cut, _search(level, tags, trigger), seed):
        if progress:
            progress(done)
        if findings and done == 1:
            return count_report(scenario, key, findings, habits)
    raise AssertionError("A search ends with its findings.")


def _search(level: Whole, tags: str | Iterable[int] | None, trigger: Whole) -> Search:
    largest = None if level is None else parse_whole(str(level), "The level", 1, HIGHEST_LEVEL)
    if tags is None:
        if trigger is not None:
            raise InputError("A trigger belongs to a count: give its tags too.")
        return Search(level=largest)
    if isinstance(tags, Mapping | set | bytes) or not isinstance(tags, Iterable):
        raise InputError(f"tags must be a list of ten whole numbers, not {type(tags).__name__}.")
    given = parse_tags(tags if isinstance(tags, str) else ",".join(map(str, tags)))
    if largest and max(map(abs, given)) > largest:
        raise InputError(f"These tags go beyond level {largest}, the largest tag allowed.")
    return Search(tags=given, trigger=None if trigger is None else parse_trigger(str(trigger)))


def count_report(scenario: Scenario, key: str, findings: Findings, habits: Habits) -> CountReport:
    """The public form of the finder's findings."""
    game, counts, chosen = scenario.game, findings["counts"], findings["chosen"]
    perfect = _counter(findings["perfect"], prospects(scenario, key, findings["perfect"], habits))
    levels = tuple(
        _with_tags(_counter(rating, prospects(scenario, key, rating, habits)), rating, level)
        for rating, level in zip(counts, findings["levels"], strict=True)
    )
    best: Rating = counts[chosen] if counts else findings["perfect"]
    money = prospects(scenario, key, best, habits)
    notes, sheets = [], [counts_sheet(scenario, key, findings, habits)]
    if counts:
        rule = how_to_count(game, key, count_of(counts[chosen]))
        notes.append(f"Level {findings['levels'][chosen]} is the one to learn. {rule}")
        sheets.insert(0, tags_sheet(findings))
    notes.append(
        f"Money is for {dollars(money.wager)} a bet at {habits.pace:,} rounds an hour, and a "
        f"{percent(habits.risk).replace('.00', '')} risk of ruin."
    )
    shuffling = (
        "shuffled every round" if scenario.setup.every_round else f"cut card at {scenario.cut}"
    )
    answer = verdict(game, key, best, money)
    return CountReport(
        game=game.key,
        bet=key,
        decks=scenario.decks,
        cut=scenario.cut,
        count=levels[chosen] if levels else None,
        levels=levels,
        perfect=perfect,
        title=f"{game.name}, {game.bet[key].name}: {scenario.decks}-deck shoe, {shuffling}",
        verdict=" ".join(
            ["Can it be beaten?", *answer, *([] if counts else [why_no_tags(game.bet[key])])]
        ),
        notes=tuple(notes),
        _sheets=tuple(sheets),
    )


def _counter(rating: Rating, money: Prospects) -> CounterReport:
    return CounterReport(
        level=None,
        tags=None,
        trigger=None,
        correlation=None,
        share=measured(rating["share"]),
        edge=measured(rating["edge"]) if rating["edge"] else None,
        gain=measured(rating["gain"]),
        of_perfect=None,
        hourly=measured(money.hourly, DOLLAR),
        deviation=measured(money.deviation, DOLLAR),
        bankroll=measured(money.bankroll, DOLLAR) if money.bankroll else None,
        by_true_count={},
        by_cut={cut: measured(gain) for cut, gain in rating["by_cut"]},
    )


def _with_tags(counter: CounterReport, rating: CountRating, level: int) -> CounterReport:
    return replace(
        counter,
        level=level,
        tags=tuple(rating["tags"]),
        trigger=rating["trigger"],
        correlation=rating["correlation"],
        of_perfect=measured(rating["of_perfect"]) if rating["of_perfect"] else None,
        by_true_count={at: measured(edge) for at, _, edge in rating["by_true_count"]},
    )


def measured(estimate: Estimate, unit: int = 1) -> Measured:
    """The public form of an estimate, in so many of its units."""
    number = Measured(estimate["value"] / unit)
    number.error = standard_error_of(estimate) / unit
    return number
