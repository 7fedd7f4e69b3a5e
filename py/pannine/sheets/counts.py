"""Finding or rating a card count, for programs and the command line."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from pannine.odds.card_count import Tags, parse_tags, parse_trigger
from pannine.odds.figures import percent
from pannine.odds.progress import final_result
from pannine.rules.errors import InputError
from pannine.rules.loading import GameLike
from pannine.rules.money import DOLLAR, dollars, parse_whole
from pannine.rules.visit import USUAL_PACE, parse_hours, parse_pace, parse_stakes
from pannine.sheets.display import Block, Displayed
from pannine.sheets.odds import Dollars, Pays, setup_of
from pannine.sheets.sheet import Sheet
from pannine.sheets.studies.counts import counts_sheet, tags_sheet
from pannine.studies.counts.finder import HIGHEST_LEVEL, Findings, Search, find
from pannine.studies.counts.prospects import (
    USUAL_RISK,
    Habits,
    Prospects,
    parse_risk,
    parse_wager,
    prospects,
)
from pannine.studies.counts.ratings import CountRating, Rating, count_of
from pannine.studies.counts.verdicts import (
    how_to_count,
    is_refused,
    trip_sentences,
    verdict,
    why_no_tags,
)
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
    hourly: Measured  # after the stakes made in every round, and the fee
    deviation: Measured  # the standard deviation of an hour's result
    bankroll: Measured | None  # for the chosen risk of ruin; None unless the counter is ahead
    by_true_count: Mapping[int, Measured]  # the player's advantage, the true count rounded down
    by_cut: Mapping[int, Measured]  # the gain
    n0: Measured | None = None  # a round's variance over its mean squared; None unless ahead
    score: Measured | None = None  # a million over that
    behind: Measured | None = None  # the chance after the trip's hours, if those were given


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
    limits: str | None = None,
    every_round: str | None = None,
    fee: Dollars | None = None,
    hours: float | str | None = None,
    seed: str = "lab",
    progress: Callable[[float], object] | None = None,
) -> CountReport:
    """The best balanced card count for a bet, or the worth of given tags. It takes some seconds.

    Args:
        game: A built-in game's name, a game file's path, or a `Game`.
        bet: The bet to count.
        level: The largest tag allowed, from 1 to 4; by default each is tried.
        tags: A count to rate instead: ten whole numbers, for ace to nine and then tens and faces.
        trigger: The true count from which `tags` bets; by default the best.
        decks: As `analyze` takes it, and so are `pays`, `jackpot`, `limits` and `fee`.
        cut: The shoe is shuffled once fewer cards than this are left.
        strategy: `"perfect"`, or the highest score to draw on; by default basic strategy.
        stake: Dollars on the bet when it is made; by default its maximum.
        pace: Rounds an hour.
        risk: The per cent chance of ruin that the bankroll allows.
        every_round: Stakes made in every round, such as `"banker:25"`. By default they are the
            required bets, and with none of those the counter sits out.
        hours: The length of a trip, for the chance of being behind after it.
        seed: Another seed draws other samples.
        progress: Called now and then with the share of the work that is done.

    Raises:
        InputError: An argument cannot be honoured, or the bet is too costly to count.

    >>> report = find_count("ez_baccarat", "dragon7", level=1, every_round="banker:100")
    >>> report.count.gain > 0 > report.count.hourly
    True
    """
    setup = setup_of(game, decks=decks, cut=cut, pays=pays, jackpot=jackpot, limits=limits, fee=fee)
    key = setup.game.bet_named(bet).key
    playing = parse_strategy(setup.game, "" if strategy is None else str(strategy))
    scenario = replace(Scenario.of(setup), strategy=playing)
    habits = Habits(
        parse_wager("" if stake is None else str(stake)),
        parse_pace(str(pace)),
        parse_risk(str(risk)) / 10_000,
        None if every_round is None else parse_stakes(setup.game, str(every_round)),
        0 if hours is None else parse_hours(str(hours)),
    )
    search = find(scenario, key, scenario.cut, _search(level, tags, trigger), seed)
    return count_report(scenario, key, final_result(search, progress), habits)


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
    """The count finder's results, in the form that the public API returns."""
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
        praise = "comes closest" if is_refused(best, money) else "is the one to learn"
        notes.append(f"Level {findings['levels'][chosen]} {praise}. {rule}")
        sheets.insert(0, tags_sheet(findings))
    notes.append(
        f"Money is for {dollars(money.wager)} a bet at {habits.pace:,} rounds an hour, and a "
        f"{percent(habits.risk).replace('.00', '')} risk of ruin."
    )
    shuffling = (
        "shuffled every round" if scenario.setup.every_round else f"cut card at {scenario.cut}"
    )
    answer = verdict(game, key, best, money)
    trip = trip_sentences(money, habits) if habits.hours else []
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
            ["Can it be beaten?", *answer, *trip, *([] if counts else [why_no_tags(game.bet[key])])]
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
        n0=measured(money.n0) if money.n0 else None,
        score=measured(money.score) if money.score else None,
        behind=measured(money.behind) if money.behind else None,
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
