"""What the count finder found."""

from collections.abc import Callable, Mapping

from pannine.odds.card_count import signed
from pannine.odds.figures import nearest
from pannine.rules.language import tr, trn
from pannine.rules.money import DOLLAR
from pannine.sheets.sheet import (
    Figure,
    Sheet,
    SheetCell,
    chance,
    estimated,
    money,
    number,
    result,
    share,
)
from pannine.studies.counts.dealt import DealtRating
from pannine.studies.counts.finder import Findings
from pannine.studies.counts.prospects import Habits, Prospects, prospects
from pannine.studies.counts.ratings import CountRating, Rating
from pannine.studies.counts.verdicts import tag_labels
from pannine.studies.intervals import Estimate
from pannine.studies.scenario import Scenario


def units(gain: Estimate) -> Figure:
    """Units per 100 rounds, with enough decimals to show a small gain."""
    return estimated(gain, lambda value: number(value, 3 if gain["high"] >= 0.05 else 4))


def whole_dollars(cents: float) -> Figure:
    """An amount whose cents are far inside its error."""
    return money(nearest(cents / DOLLAR) * DOLLAR, exact=False)._replace(values=(cents / DOLLAR,))


def level_name(level: int) -> str:
    """A count's level as a heading, such as `Level 2`."""
    return tr("Level {level}", level=level)


def _perhaps(estimate: Estimate | None, show: Callable[[float], Figure], missing: str) -> SheetCell:
    return estimated(estimate, show) if estimate else missing


def _figures(rating: Rating, prospect: Prospects) -> dict[str, SheetCell]:
    behind = {}
    if prospect.behind:
        behind[tr("Behind after the trip")] = estimated(prospect.behind, lambda p: chance(p, 1))
    return {
        tr("Rounds bet"): estimated(rating["share"], share),
        tr("Edge when betting"): _perhaps(rating["edge"], share, tr("never bet")),
        tr("Units per 100 rounds"): units(rating["gain"]),
        tr("An hour, after costs"): estimated(prospect.hourly, result),
        tr("Standard deviation of an hour"): estimated(prospect.deviation, whole_dollars),
        tr("Bankroll"): _perhaps(prospect.bankroll, whole_dollars, tr("none will do")),
        tr("N0, in rounds"): _perhaps(prospect.n0, lambda rounds: number(rounds, 0), tr("never")),
        "SCORE": _perhaps(prospect.score, lambda score: number(score, 2), tr("none")),
        **behind,
    }


def counts_sheet(scenario: Scenario, key: str, findings: Findings, habits: Habits) -> Sheet:
    """Each count of a bet, beside the perfect counter."""
    columns: dict[str, Mapping[str, SheetCell]] = {
        level_name(level): {
            tr("Trigger"): Figure(signed(rating["trigger"]), (rating["trigger"],)),
            tr("Betting correlation"): number(rating["correlation"], 3),
            **_figures(rating, prospects(scenario, key, rating, habits)),
            tr("Share of a perfect counter’s gain"): _perhaps(
                rating["of_perfect"], lambda value: share(value, 1), ""
            ),
        }
        for level, rating in zip(findings["levels"], findings["counts"], strict=True)
    }
    perfect = findings["perfect"]
    columns[tr("Perfect")] = _figures(perfect, prospects(scenario, key, perfect, habits))
    measures = next(iter(columns.values()))
    rows = [[name, *(column.get(name, "") for column in columns.values())] for name in measures]
    caption = tr(
        "Counting {bet} from a full shoe, with 95% intervals"
        if scenario.cards_gone
        else "Counting {bet}, with 95% intervals",
        bet=tr(scenario.game.bet[key].name),
    )
    return Sheet(caption, [tr("Measure"), *columns], rows, layout="stacks")


def tags_sheet(findings: Findings) -> Sheet:
    """The ten tags of each count that was found."""
    rows: list[list[SheetCell]] = [
        [level_name(level), *(Figure(signed(tag), (tag,)) for tag in rating["tags"])]
        for level, rating in zip(findings["levels"], findings["counts"], strict=True)
    ]
    return Sheet(tr("Tags"), [tr("Count"), *tag_labels()], rows, layout="stacks")


def by_true_count_sheet(rating: CountRating) -> Sheet:
    """How often each true count comes, and the edge there."""
    rows = [
        [number(at, 0), estimated(rounds, share), estimated(edge, share)]
        for at, rounds, edge in rating["by_true_count"]
    ]
    headings = [tr("True count"), tr("Rounds"), tr("Player’s edge")]
    return Sheet(tr("By true count, rounded down"), headings, rows)


def by_cut_sheet(perfect: Rating, rating: CountRating | None) -> Sheet:
    """The gain at each depth of the cut card."""
    columns: dict[str, Rating] = {tr("This count"): rating} if rating else {}
    columns[tr("Perfect")] = perfect
    rows = [
        [number(cut, 0), *(units(each["by_cut"][place][1]) for each in columns.values())]
        for place, (cut, _) in enumerate(perfect["by_cut"])
    ]
    return Sheet(tr("Units per 100 rounds, by cut"), [tr("Cards behind the cut"), *columns], rows)


def survey_sheet(scenario: Scenario, ratings: Mapping[str, Rating], habits: Habits) -> Sheet:
    """The perfect counter on each bet in turn, at its maximum."""
    rows: list[list[SheetCell]] = []
    for key, rating in ratings.items():
        prospect = prospects(scenario, key, rating, habits._replace(wager=0, hours=0))
        rows.append(
            [
                tr(scenario.game.bet[key].name),
                estimated(rating["share"], share),
                units(rating["gain"]),
                money(prospect.wager, exact=False),
                estimated(prospect.hourly, result),
            ]
        )
    headings = [tr("Bet"), tr("Rounds bet"), tr("Units per 100"), tr("Stake")]
    headings.append(tr("An hour, after costs"))
    return Sheet(tr("A perfect counter on every bet, roughly"), headings, rows, layout="stacks")


def dealt_sheet(found: DealtRating, rating: CountRating) -> Sheet:
    """A card count's results on simulated shoes, beside the count finder's estimates."""
    rows: list[list[SheetCell]] = [
        [tr("Rounds bet"), estimated(found["share"], share), estimated(rating["share"], share)],
        [tr("Units per 100 rounds"), units(found["gain"]), units(rating["gain"])],
    ]
    caption = trn(
        "{n} shoe dealt, with a bet in {bet_in}",
        "{n} shoes dealt, with a bet in {bet_in}",
        found["shoes"],
        bet_in=f"{found['shoes_bet']:,}",
    )
    return Sheet(caption, [tr("Measure"), tr("Dealt"), tr("Finder")], rows)
