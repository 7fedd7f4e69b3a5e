"""What a card counter could win, and what would stop one."""

from bisect import bisect_left

from pannine.design.report.findings import Findings
from pannine.design.report.paper import with_columns, without_empty_columns, without_empty_rows
from pannine.odds.card_count import tag_groups
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.visit import USUAL_PACE
from pannine.sheets.display import Block
from pannine.sheets.sheet import Cell, Sheet, number, result
from pannine.sheets.studies.counts import counts_sheet, survey_sheet, whole_dollars
from pannine.studies.counts.prospects import Habits, prospects
from pannine.studies.counts.ratings import count_of
from pannine.studies.counts.verdicts import WORTHWHILE, how_to_count
from pannine.studies.wording import listed

_CUTS_SHOWN = 7
_MOST_NAMED = 4
_EXPOSED = DOLLAR  # an hour, from which a bet is named in the verdict


class Counter:
    """A perfect counter who makes every bet that is good. Amounts are cents an hour."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._money = {
            key: prospects(findings.scenario, key, rating, Habits())
            for key, rating in findings.perfect.items()
        }
        self._gains = {key: dict(rating["by_cut"]) for key, rating in findings.perfect.items()}
        self._cut = findings.scenario.cut
        self.cost = next(iter(self._money.values())).cost  # of the required bets
        worst_first = sorted(self._money, key=lambda key: -self.on_bet(key, self._cut))
        self.exposed = [key for key in worst_first if self.on_bet(key, self._cut) >= _EXPOSED]

    def on_bet(self, key: str, cut: int, most: int | None = None) -> float:
        """From what is staked beyond the required bets, up to the bet's maximum or to `most`."""
        money = self._money[key]
        extra = min(money.wager, most or money.wager) - money.every_round.get(key, 0)
        return extra * USUAL_PACE * self._gains[key][cut]["value"] / 100

    def in_all(self, cut: int, most: int | None = None) -> float:
        """After the required bets. `most` is a lower maximum on the exposed bets."""
        won = sum(self.on_bet(k, cut, most if k in self.exposed else None) for k in self._money)
        return won - self.cost

    @property
    def safe_cut(self) -> int | None:
        """The deepest cut that holds the counter under `WORTHWHILE`."""
        return next((cut for cut in self._findings.cuts if self.in_all(cut) < WORTHWHILE), None)

    @property
    def safe_maximum(self) -> int | None:
        """The highest maximum on the exposed bets that does so."""
        bets = [self._findings.game.bet[key] for key in self.exposed]
        least = max((bet.minimum for bet in bets), default=DOLLAR)
        stakes = range(least, max((bet.maximum for bet in bets), default=0), DOLLAR)
        safe = bisect_left(stakes, float(WORTHWHILE), key=lambda most: self.in_all(self._cut, most))
        return stakes[safe - 1] if safe else None


def verdict(findings: Findings) -> str:
    """Whether the game can be beaten and, if so, the least that would end it."""
    if not (findings.perfect or findings.unrated):
        return "A counter has nothing to count, since every round is dealt from a fresh shuffle."
    unrated = f"A counter was not rated on {listed(findings.unrated)}, for the work it would take."
    sentences = [findings.unrated and unrated, findings.perfect and _verdict_on_rated(findings)]
    return " ".join(map(str, filter(None, sentences)))


def _verdict_on_rated(findings: Findings) -> str:
    game, cut, counter = findings.game, findings.scenario.cut, Counter(findings)
    hourly, worthwhile = counter.in_all(cut), f"{dollars(WORTHWHILE)} an hour"
    about = f"about {whole_dollars(abs(hourly)).text}" if abs(hourly) >= DOLLAR else "under $1"
    if hourly < WORTHWHILE:
        fares = "loses" if hourly < 0 else "makes only"
        return (
            f"Counting is{' otherwise' * bool(findings.unrated)} not worth the trouble at these "
            f"limits: even a perfect counter {fares} {about} an hour."
        )
    names = [game.bet[key].name for key in counter.exposed or findings.perfect]
    remedies = []
    if (safe_cut := counter.safe_cut) == findings.setup.full.size:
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
        f"{listed(names[:_MOST_NAMED])}. {remedy}"
    )


def section(findings: Findings) -> list[Block]:
    """A perfect counter on each bet and at each cut, and a count for the most exposed bet."""
    if not findings.perfect:
        return []
    game, scenario = findings.game, findings.scenario
    required = " The required bets are made every round, at their minimum." * bool(
        game.required_bets
    )
    survey = survey_sheet(scenario, findings.perfect, Habits())
    caption = f"A perfect counter, with {scenario.cut} cards behind the cut, and 95% intervals"
    untagged = [bet.name for bet in game.bets if not game.by_points(bet)]
    return [
        (
            "A perfect counter knows every card that has been seen, and makes a bet only when it "
            f"favours the player. No person does better. An hour is {USUAL_PACE} rounds, with the "
            f"bet at its maximum.{required} These figures are estimates."
        ),
        survey._replace(caption=caption),
        *_by_cut(findings),
        *_count(findings),
        f"Ranks or suits decide {listed(untagged)}, which no count of card values can follow."
        if untagged
        else "",
        verdict(findings),
    ]


def _by_cut(findings: Findings) -> list[Block]:
    counter, cuts = Counter(findings), findings.cuts
    safe = cuts.index(counter.safe_cut or cuts[0])
    wanted = dict.fromkeys([cuts[0], *cuts[max(0, safe - 1) : safe + 1], *cuts[:4], *cuts[5::2]])
    shown = sorted(list(wanted)[:_CUTS_SHOWN])
    # Past the first cut that leaves a counter nothing, the columns would all be alike.
    left = [sum(counter.on_bet(key, cut) for key in findings.perfect) >= 1 for cut in shown]
    shown = shown[: [*left, False].index(False) + 1]
    units: list[list[Cell]] = []
    hours: list[list[Cell]] = []
    for key, rating in findings.perfect.items():
        name, gains = findings.game.bet[key].name, dict(rating["by_cut"])
        units.append([name, *(number(gains[cut]["value"], 3) for cut in shown)])
        hours.append([name, *(result(counter.on_bet(key, cut)) for cut in shown)])
    hours.append(["Required bets, at their minimum", *[result(-counter.cost)] * len(shown)])
    total: list[Cell] = ["In all", *(result(counter.in_all(cut)) for cut in shown)]
    headings = ["Cards behind the cut", *map(str, shown)]
    sheets = (
        Sheet("A perfect counter’s units per 100 rounds, by cut", headings, units),
        Sheet("A perfect counter’s hour, by cut", headings, hours, total),
    )
    return [without_empty_columns(s) for s in map(without_empty_rows, sheets) if s.rows]


def _count(findings: Findings) -> list[Block]:
    if not findings.count:
        return []
    game, (key, found) = findings.game, findings.count
    count = count_of(found["counts"][0])
    tags = "; ".join(f"{tag} for {ranks}" for tag, ranks in tag_groups(game, count))
    # The search has its own sample of the perfect counter, whose figures are given above.
    sheet = with_columns(counts_sheet(findings.scenario, key, found, Habits()), [1])
    return [
        f"A person could count {game.bet[key].name} with these tags: {tags}. "
        + how_to_count(game, key, count),
        sheet._replace(rows=sheet.rows[:-1]),
    ]
