"""The finder's figures as tables and charts."""

from collections.abc import Callable, Mapping

import htpy as h

from pannine.odds.card_count import signed
from pannine.odds.figures import plural
from pannine.rules.money import DOLLAR
from pannine.studies.counts.dealt import DealtRating
from pannine.studies.counts.finder import Findings
from pannine.studies.counts.prospects import Prospects, prospects
from pannine.studies.counts.ratings import CountRating, Rating
from pannine.studies.counts.verdicts import tag_labels
from pannine.studies.intervals import Estimate
from pannine.web.kit.chart import Axis, Band, Line, Marker, chart
from pannine.web.lab.fields import Inputs
from pannine.web.lab.sheets import Figure, Sheet, SheetCell, estimated, money, number, result, share
from pannine.web.lab.widgets import number_tick, percent_tick


def units(gain: Estimate) -> Figure:
    """Units per 100 rounds, with enough decimals to show a small gain."""
    return estimated(gain, lambda value: number(value, 3 if gain["high"] >= 0.05 else 4))


def whole_dollars(cents: float) -> Figure:
    """An amount whose cents are far inside its error."""
    return money(round(cents / DOLLAR) * DOLLAR, exact=False)._replace(values=(cents / DOLLAR,))


def money_of(inputs: Inputs, rating: Rating, bet: str = "") -> Prospects:
    """A rating in money, for the bet being counted unless another is named."""
    return prospects(inputs.scenario, bet or inputs.words["bet"], rating, inputs.habits)


def _perhaps(estimate: Estimate | None, show: Callable[[float], Figure], missing: str) -> SheetCell:
    return estimated(estimate, show) if estimate else missing


def _figures(rating: Rating, prospect: Prospects) -> dict[str, SheetCell]:
    return {
        "Rounds bet": estimated(rating["share"], share),
        "Edge when betting": _perhaps(rating["edge"], share, "never bet"),
        "Units per 100 rounds": units(rating["gain"]),
        "An hour, after required bets": estimated(prospect.hourly, result),
        "Standard deviation of an hour": estimated(prospect.deviation, whole_dollars),
        "Bankroll": _perhaps(prospect.bankroll, whole_dollars, "none will do"),
    }


def comparison(findings: Findings, inputs: Inputs) -> Sheet:
    """Each count beside the perfect counter."""
    perfect = _figures(findings["perfect"], money_of(inputs, findings["perfect"]))
    columns: dict[str, Mapping[str, SheetCell]] = {
        f"Level {level}": {
            "Trigger": Figure(signed(rating["trigger"]), (rating["trigger"],)),
            "Betting correlation": number(rating["correlation"], 3),
            **_figures(rating, money_of(inputs, rating)),
            "Share of a perfect counter’s gain": _perhaps(
                rating["of_perfect"], lambda value: share(value, 1), ""
            ),
        }
        for level, rating in zip(findings["levels"], findings["counts"], strict=True)
    }
    columns["Perfect"] = perfect
    measures = next(iter(columns.values()))
    rows = [[name, *(column.get(name, "") for column in columns.values())] for name in measures]
    name = inputs.scenario.game.bet[inputs.words["bet"]].name
    name += " from a full shoe" * bool(inputs.scenario.cards_gone)
    return Sheet(f"Counting {name}, with 95% intervals", ["Measure", *columns], rows, stacks=True)


def tags(findings: Findings) -> Sheet:
    """Of each count."""
    rows: list[list[SheetCell]] = [
        [f"Level {level}", *(Figure(signed(tag), (tag,)) for tag in rating["tags"])]
        for level, rating in zip(findings["levels"], findings["counts"], strict=True)
    ]
    return Sheet("Tags", ["Count", *tag_labels()], rows, stacks=True)


def by_true_count(rating: CountRating) -> Sheet:
    """The chart's figures."""
    rows = [
        [number(at, 0), estimated(rounds, share), estimated(edge, share)]
        for at, rounds, edge in rating["by_true_count"]
    ]
    return Sheet("By true count, rounded down", ["True count", "Rounds", "Player’s edge"], rows)


def by_cut(perfect: Rating, rating: CountRating | None) -> Sheet:
    """The chart's figures."""
    columns = {"This count": rating, "Perfect": perfect} if rating else {"Perfect": perfect}
    rows = [
        [number(cut, 0), *(units(each["by_cut"][place][1]) for each in columns.values())]
        for place, (cut, _) in enumerate(perfect["by_cut"])
    ]
    return Sheet("Units per 100 rounds, by cut", ["Cards behind the cut", *columns], rows)


def survey(ratings: Mapping[str, Rating], inputs: Inputs) -> Sheet:
    """The perfect counter on each bet in turn, at its maximum."""
    usual = inputs._replace(numbers={**inputs.numbers, "wager": 0})
    rows: list[list[SheetCell]] = []
    for key, rating in ratings.items():
        prospect = money_of(usual, rating, key)
        rows.append(
            [
                inputs.scenario.game.bet[key].name,
                estimated(rating["share"], share),
                units(rating["gain"]),
                money(prospect.wager, exact=False),
                estimated(prospect.hourly, result),
            ]
        )
    headings = ["Bet", "Rounds bet", "Units per 100", "Stake", "An hour, after required bets"]
    return Sheet("A perfect counter on every bet, roughly", headings, rows, stacks=True)


def dealt(found: DealtRating, rating: CountRating) -> Sheet:
    """What dealing gave, beside what the finder said."""
    rows: list[list[SheetCell]] = [
        ["Rounds bet", estimated(found["share"], share), estimated(rating["share"], share)],
        ["Units per 100 rounds", units(found["gain"]), units(rating["gain"])],
    ]
    caption = f"{plural(found['shoes'], 'shoe')} dealt, with a bet in {found['shoes_bet']:,}"
    return Sheet(caption, ["Measure", "Dealt", "Finder"], rows)


def true_count_chart(rating: CountRating) -> h.Element:
    """The player's edge as the count rises. Each point is halfway up its whole true count."""
    edges = [(at + 0.5, edge) for at, _, edge in rating["by_true_count"]]
    trigger = rating["trigger"]
    charted = edges and edges[0][0] - 1 <= trigger <= edges[-1][0] + 1
    return chart(
        "The player’s edge by true count. Export CSV has the figures.",
        Axis("True count", lambda at: signed(round(at)), smallest_step=1),
        Axis("Player’s edge", percent_tick, include=[0]),
        lines=[Line("Edge", [(at, edge["value"]) for at, edge in edges])],
        band=Band("95% interval", [(at, edge["low"], edge["high"]) for at, edge in edges]),
        marks=[Marker(f"Bet from {signed(trigger)}", trigger, 0, below=True)] if charted else [],
    )


def cut_chart(perfect: Rating, rating: CountRating | None, cut: int) -> h.Element:
    """The gain as the casino cuts off more."""

    def points(of: Rating) -> list[tuple[float, float]]:
        return [(left, gain["value"]) for left, gain in of["by_cut"]]

    chief = rating or perfect
    lines = [Line("This count", points(rating))] if rating else []
    return chart(
        "The gain by the depth of the cut card. Export CSV has the figures.",
        Axis("Cards behind the cut", include=[0], smallest_step=1),
        Axis("Units per 100 rounds", number_tick, include=[0, 0.01]),
        lines=[*lines, Line("Perfect", points(perfect), "ink", "dashed")],
        band=Band("95% interval", [(at, g["low"], g["high"]) for at, g in chief["by_cut"]]),
        marks=[Marker("Now", cut, chief["gain"]["value"], below=bool(rating))],
    )
