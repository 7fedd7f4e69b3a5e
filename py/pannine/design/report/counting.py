"""What a card counter could win, and what would stop one."""

from bisect import bisect_left

from pannine.design.report.paper import with_columns, without_empty_columns, without_empty_rows
from pannine.design.report.workings import Workings
from pannine.odds.card_count import tag_groups
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.visit import USUAL_PACE
from pannine.sheets.display import Block
from pannine.sheets.sheet import Sheet, SheetCell, number, result
from pannine.sheets.studies.counts import counts_sheet, survey_sheet, whole_dollars
from pannine.studies.counts.prospects import prospects
from pannine.studies.counts.ratings import count_of
from pannine.studies.counts.verdicts import WORTHWHILE, assumption, how_to_count
from pannine.studies.wording import listed

_CUTS_SHOWN = 7
_MOST_NAMED = 4
_EXPOSED = DOLLAR  # an hour, from which a bet is named in the verdict


class PerfectCounter:
    """A perfect counter who makes every bet that is good. Amounts are cents an hour."""

    def __init__(self, workings: Workings) -> None:
        self._findings = workings
        self._money = {
            key: prospects(workings.scenario, key, rating, workings.habits)
            for key, rating in workings.perfect.items()
        }
        self._gains = {key: dict(rating["by_cut"]) for key, rating in workings.perfect.items()}
        self._cut = workings.scenario.cut
        first = next(iter(self._money.values()))
        self.cost = first.cost  # of the stakes made in every round, and the fee
        self.assumption = assumption(workings.game, first).replace("you sit", "they sit")
        worst_first = sorted(self._money, key=lambda key: -self.on_bet(key, self._cut))
        self.exposed = [key for key in worst_first if self.on_bet(key, self._cut) >= _EXPOSED]

    def on_bet(self, key: str, cut: int, most: int | None = None) -> float:
        """The gain from raising one bet when it is good, to its maximum or to `most`."""
        money = self._money[key]
        extra = min(money.wager, most or money.wager) - money.every_round.get(key, 0)
        return extra * USUAL_PACE * self._gains[key][cut]["value"] / 100

    def in_all(self, cut: int, most: int | None = None) -> float:
        """The gain on every bet, after costs. `most` is a lower maximum on the exposed bets."""
        won = sum(self.on_bet(k, cut, most if k in self.exposed else None) for k in self._money)
        return won - self.cost

    @property
    def safe_cut(self) -> int | None:
        """The deepest cut that holds the counter under `WORTHWHILE`."""
        return next((cut for cut in self._findings.cuts if self.in_all(cut) < WORTHWHILE), None)

    @property
    def safe_maximum(self) -> int | None:
        """The highest maximum on the exposed bets that holds the counter under `WORTHWHILE`."""
        bets = [self._findings.game.bet[key] for key in self.exposed]
        least = max((bet.minimum for bet in bets), default=DOLLAR)
        stakes = range(least, max((bet.maximum for bet in bets), default=0), DOLLAR)
        safe = bisect_left(stakes, float(WORTHWHILE), key=lambda most: self.in_all(self._cut, most))
        return stakes[safe - 1] if safe else None


def verdict(workings: Workings) -> str:
    """Whether the game can be beaten and, if so, the least that would end it."""
    if not (workings.perfect or workings.unrated):
        return "A counter has nothing to count, since every round is dealt from a fresh shuffle."
    unrated = f"A counter was not rated on {listed(workings.unrated)}, for the work it would take."
    sentences = [workings.unrated and unrated, workings.perfect and _verdict_on_rated(workings)]
    return " ".join(map(str, filter(None, sentences)))


def _verdict_on_rated(workings: Workings) -> str:
    game, cut, counter = workings.game, workings.scenario.cut, PerfectCounter(workings)
    hourly, worthwhile = counter.in_all(cut), f"{dollars(WORTHWHILE)} an hour"
    about = f"about {whole_dollars(abs(hourly)).text}" if abs(hourly) >= DOLLAR else "under $1"
    if hourly < WORTHWHILE:
        fares = "loses" if hourly < 0 else "makes only"
        otherwise = " otherwise" if workings.unrated else ""
        return (
            f"Counting is{otherwise} not worth the trouble at these limits: even a perfect "
            f"counter {fares} {about} an hour, {counter.assumption}."
        )
    names = [game.bet[key].name for key in counter.exposed or workings.perfect]
    remedies = []
    if (safe_cut := counter.safe_cut) == workings.setup.full.size:
        remedies.append("a shuffle after every round")
    elif safe_cut:
        remedies.append(f"a cut {safe_cut} cards from the end (now {cut})")
    if most := counter.safe_maximum:
        those = "that bet" if len(names) == 1 else "those bets"
        if len(names) > _MOST_NAMED:
            those = f"the {len(names)} bets that give {dollars(_EXPOSED)} an hour or more"
        remedies.append(f"a maximum of {dollars(most)} on {those}")
    remedy = (
        f"The least change that holds that under {worthwhile} is {', or else '.join(remedies)}."
        if remedies
        else f"No cut or limit holds that under {worthwhile}, so the pays must change."
    )
    return (
        f"The game can be counted: a perfect counter makes {about} an hour, mostly on "
        f"{listed(names[:_MOST_NAMED])}, {counter.assumption}. {remedy}"
    )


def section(workings: Workings) -> list[Block]:
    """A perfect counter on each bet and at each cut, and a count for the most exposed bet."""
    if not workings.perfect:
        return []
    game, scenario = workings.game, workings.scenario
    assuming = PerfectCounter(workings).assumption
    survey = survey_sheet(scenario, workings.perfect, workings.habits)
    caption = f"A perfect counter, with {scenario.cut} cards behind the cut, and 95% intervals"
    untagged = [bet.name for bet in game.bets if not game.by_points(bet)]
    return [
        (
            "A perfect counter knows every card that has been seen, and makes a bet only when it "
            f"favours the player. No person does better. An hour is {USUAL_PACE} rounds, with the "
            f"bet at its maximum. These figures are estimates, {assuming}."
        ),
        survey._replace(caption=caption),
        *_by_cut(workings),
        *_count(workings),
        f"Ranks or suits decide {listed(untagged)}, which no count of card values can follow."
        if untagged
        else "",
        verdict(workings),
    ]


def _by_cut(workings: Workings) -> list[Block]:
    counter, cuts = PerfectCounter(workings), workings.cuts
    safe = cuts.index(counter.safe_cut or cuts[0])
    wanted = dict.fromkeys([cuts[0], *cuts[max(0, safe - 1) : safe + 1], *cuts[:4], *cuts[5::2]])
    shown = sorted(list(wanted)[:_CUTS_SHOWN])
    # Past the first cut that leaves a counter nothing, the columns would all be alike.
    left = [sum(counter.on_bet(key, cut) for key in workings.perfect) >= 1 for cut in shown]
    shown = shown[: [*left, False].index(False) + 1]
    units: list[list[SheetCell]] = []
    hours: list[list[SheetCell]] = []
    for key, rating in workings.perfect.items():
        name, gains = workings.game.bet[key].name, dict(rating["by_cut"])
        units.append([name, *(number(gains[cut]["value"], 3) for cut in shown)])
        hours.append([name, *(result(counter.on_bet(key, cut)) for cut in shown)])
    hours.append(
        [
            "Costs of every round" if workings.setup.fee else "Required bets, at their minimum",
            *[result(-counter.cost)] * len(shown),
        ]
    )
    total: list[SheetCell] = ["In all", *(result(counter.in_all(cut)) for cut in shown)]
    headings = ["Cards behind the cut", *map(str, shown)]
    sheets = (
        Sheet("A perfect counter’s units per 100 rounds, by cut", headings, units),
        Sheet("A perfect counter’s hour, by cut", headings, hours, total),
    )
    return [without_empty_columns(s) for s in map(without_empty_rows, sheets) if s.rows]


def _count(workings: Workings) -> list[Block]:
    if not workings.count:
        return []
    game, (key, found) = workings.game, workings.count
    count = count_of(found["counts"][0])
    tags = "; ".join(f"{tag} for {ranks}" for tag, ranks in tag_groups(game, count))
    # The search has its own sample of the perfect counter, whose figures are given above.
    sheet = with_columns(counts_sheet(workings.scenario, key, found, workings.habits), [1])
    return [
        f"A person could count {game.bet[key].name} with these tags: {tags}. "
        + how_to_count(game, key, count),
        sheet._replace(rows=sheet.rows[:-1]),
    ]
