"""Pay tables near a target house edge: customary pays, with a rarer row never paying less."""

import re
from bisect import bisect
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from heapq import nsmallest
from math import floor, log, sqrt
from typing import NamedTuple

from pannine.design.pay_tables import pay_rows
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Row
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.loading import GameLike
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.normalise import as_it_looks
from pannine.rules.pays import MAX_PAY
from pannine.sheets.display import Block, Displayed
from pannine.sheets.odds import Dollars, Pays, setup_of
from pannine.sheets.sheet import Sheet, SheetCell, number, share

NEAR_ENOUGH = Fraction(25, 10_000)  # a table this near the target meets it
MOST_TABLES = 6

# Whole pays as felts print them, in hundredths: each step is used up to the pay beside it.
_STEPS = {1: 40, 5: 100, 10: 200, 25: 500, 50: 1_000, 100: 3_000, 500: 10_000, 5_000: 100_000}
_LADDER = sorted(
    {DOLLAR * pay for step, most in _STEPS.items() for pay in range(step, most + 1, step)}
    | set(range(MAX_PAY // 10, MAX_PAY + 1, MAX_PAY // 20))
)
# 1 to 2, commissions, 6 to 5, 7 to 5 and 3 to 2: customary only for a row that is common.
_NEAR_EVENS = (50, 75, 80, 90, 95, 96, 97, 98, 120, 140, 150)
_COMMON = Fraction(1, 4)
# How steeply pays rise with rarity. At 1, every row gives back the same share of the return.
_SLOPES = (0.3, 0.55, 0.8, 1.05, 1.3, 1.7)
_REACH = 3  # steps of the ladder to try on each side of a row's ideal pay
_BEAM = 250
_MISS = 0.0002  # costs as much as doubling one pay away from its ideal


@dataclass(frozen=True)
class PayTable:
    """A proposed pay table. `pays` is the N of "N to 1", or "N for 1", for each winning row."""

    edge: Fraction
    standard_deviation: float
    pays: Mapping[str, Fraction]
    game: Game = field(compare=False)  # with these pays

    @property
    def favours_player(self) -> bool:
        """Whether the house would lose at these pays."""
        return self.edge < 0


@dataclass(frozen=True, repr=False)
class Solution(Displayed):
    """Pay tables for one bet, nearest the target first. `met` is whether any is near enough.

    `exact` has one pay set to the cent, customary or not, where that meets the target.
    """

    bet: str
    target: Fraction
    met: bool
    tables: tuple[PayTable, ...]
    exact: PayTable | None = None
    _obstacle: str = ""  # what the jackpot does to put the target out of reach

    @property
    def verdict(self) -> str:
        """Whether the target was met and, if not, why."""
        target = percent(self.target)
        if self.met:
            return f"Pay tables near a house edge of {target}, nearest first."
        nearest = percent(self.tables[0].edge) if self.tables else ""
        if self._obstacle:
            rest = f" The nearest found is {nearest}." if nearest else ""
            return f"A house edge of {target} cannot be met: {self._obstacle}.{rest}"
        if not self.tables:
            return (
                f"A house edge of {target} cannot be met: the pinned rows leave no pays at which "
                "a rarer row never pays less."
            )
        return (
            f"A house edge of {target} cannot be met with whole or customary pays: "
            f"the nearest found is {nearest}.{self._exact_pay()}"
        )

    def _exact_pay(self) -> str:
        if not (exact := self.exact):
            return ""
        key = next(key for key, pay in exact.pays.items() if pay != self.tables[0].pays[key])
        row = exact.game.bet[self.bet].row[key]
        where = f" on “{row.name}”" if len(exact.pays) > 1 else ""
        return f" A pay of {row.pay.words}{where} gives {percent(exact.edge, 4)}."

    def _blocks(self) -> list[Block]:
        return [self.verdict, *([proposals_sheet(self)] if self.tables else [])]


def proposals(solution: Solution) -> dict[str, PayTable]:
    """The pay tables by heading. The exact one leads if no customary one meets the target."""
    tables = {f"Table {number}": table for number, table in enumerate(solution.tables, 1)}
    if not solution.exact or solution.exact in solution.tables:
        return tables
    exact = {"Exact": solution.exact}
    return tables | exact if solution.met else exact | tables


def proposals_sheet(solution: Solution) -> Sheet:
    """The proposed pay tables side by side, each with its edge."""
    tables = proposals(solution)
    bets = [table.game.bet[solution.bet] for table in tables.values()]
    rows: list[list[SheetCell]] = [
        *pay_rows(bets, solution.tables[0].pays),
        ["House edge", *(share(table.edge, 4) for table in tables.values())],
        ["Standard deviation", *(number(t.standard_deviation, 2) for t in tables.values())],
    ]
    if any(table.favours_player for table in tables.values()):
        favoured = ("the player" if t.favours_player else "the house" for t in tables.values())
        rows.append(["Favours", *favoured])
    return Sheet("", [bets[0].name, *tables], rows)


def solve(
    game: GameLike,
    bet: str,
    *,
    edge_percent: str | float | Fraction,
    pinned: str | Iterable[str] = (),
    decks: int | str | None = None,
    jackpot: Dollars | None = None,
    pays: Pays = None,
) -> Solution:
    """Pay tables for a bet whose house edge, from a full shoe, is near a target.

    A target that cannot be met is an answer, with `met` false, and not an error.

    Args:
        game: A built-in game's name, a game file's path, or a `Game`.
        bet: The bet whose pays may change.
        edge_percent: The target, such as `5` for a house edge of 5%.
        pinned: The keys of rows that keep their pays.
        decks: As `analyze` takes it, and so are `jackpot` and `pays`.

    Raises:
        InputError: An argument cannot be honoured, or the bet has no pay that can change.

    >>> best = solve("baccarat", "tie", edge_percent=5).tables[0]
    >>> f"{best.pays['tie']} to 1 gives {float(best.edge):.2%}"
    '9 to 1 gives 4.84%'
    """
    setup = setup_of(game, decks=decks, pays=pays, jackpot=jackpot)
    rules, key = setup.game, setup.game.bet_named(bet).key
    odds = tally_round(rules, setup.full).price(rules, setup.jackpot, only=[key])[key]
    keys = re.findall(r"[^\s,]+", pinned if isinstance(pinned, str) else ",".join(pinned))
    return solve_odds(rules, odds, parse_edge(str(edge_percent)), keys)


def parse_edge(text: str) -> Fraction:
    """A house edge typed in per cent, such as `5` or `2,85 %`, as a fraction of the stake."""
    written = as_it_looks(text).replace("\u2212", "-").replace(",", ".").strip().removesuffix("%")
    if re.fullmatch(
        r"[-+]?([0-9]{1,2}(\.[0-9]{0,20})?|\.[0-9]{1,20}|[0-9]{1,20}/[1-9][0-9]{0,20}) ?", written
    ):
        edge = Fraction(written) / 100
        if abs(edge) < 1:
            return edge
    raise InputError(
        f"The edge must be a percentage below 100 and above −100, such as 4.5, not {quote(text)}."
    )


def solvable_rows(odds: BetOdds) -> list[Row]:
    """The rows that can come up and win a fixed amount."""
    rows = odds.bet.row.values()
    return [r for r in rows if r.editable and odds.ways[r.key] and r.pay.cents_back(0) > DOLLAR]


class _Rung(NamedTuple):
    """A winning row, on the way from the commonest to the rarest."""

    row: Row
    chance: float
    choices: Sequence[int]  # of what $1 brings back
    bounds: tuple[int, int]  # on that, from the rows that keep their pays


def solve_odds(game: Game, odds: BetOdds, target: Fraction, pinned: Collection[str]) -> Solution:
    """Pay tables near a target edge, for a bet that has already been tallied."""
    bet = odds.bet
    for key in pinned:
        if key not in bet.row:
            raise InputError(
                f"{bet.name} has no row {quote(key)}: its rows are {', '.join(bet.row)}."
            )
    free = [row for row in solvable_rows(odds) if row.key not in pinned]
    if not free:
        raise InputError(f"{bet.name} has no pay to solve: every winning row is pinned or fixed.")
    held = sum(
        row.pay.cents_back(odds.jackpot) * odds.ways[row.key] for row in bet.rows if row not in free
    )
    budget = float(DOLLAR * (1 - target) - Fraction(held) / odds.total)
    rungs = _rungs(odds, free, budget)
    # The first shape is the table's own, and the rest rise with rarity at different rates.
    shapes = [[float(rung.row.pay.cents_back(0)) / DOLLAR - 1 for rung in rungs]]
    shapes += [[rung.chance**-slope for rung in rungs] for slope in _SLOPES]
    found = [_search(rungs, _ideals(rungs, shape, budget), budget) for shape in shapes]
    # Each shape's best comes first, for variety; runners-up fill the list where those coincide.
    varied = dict.fromkeys(
        t for place in range(MOST_TABLES) for ts in found for t in ts[place : place + 1]
    )
    tables = [_table(game, odds, rungs, returns) for returns in varied]
    near = [table for table in tables if abs(table.edge - target) <= NEAR_ENOUGH]

    def miss(table: PayTable) -> Fraction:
        return abs(table.edge - target)

    best = near[:MOST_TABLES] if len(near) >= MOST_TABLES else nsmallest(MOST_TABLES, tables, miss)
    best.sort(key=miss)
    exact = _exact(game, odds, rungs, best[0], target) if best else None
    obstacle = "" if near or exact else _jackpot_obstacle(odds, rungs, budget)
    return Solution(bet.key, target, bool(near), tuple(best), exact, obstacle)


def _exact(
    game: Game, odds: BetOdds, rungs: list[_Rung], nearest: PayTable, target: Fraction
) -> PayTable | None:
    """The nearest table, with one pay moved to the cent that is best and keeps the rows' order."""
    rows = nearest.game.bet[odds.bet.key].row
    returns = [int(rows[rung.row.key].pay.cents_back(0)) for rung in rungs]
    tables = []
    for place, rung in enumerate(rungs):
        back = returns[place] + round(DOLLAR * (nearest.edge - target) / rung.chance)
        moved = [*returns[:place], back, *returns[place + 1 :]]
        if rung.bounds[0] <= back <= rung.bounds[1] and moved == sorted(moved):
            tables.append(_table(game, odds, rungs, tuple(moved)))
    best = min(tables, key=lambda table: abs(table.edge - target), default=None)
    return best if best and abs(best.edge - target) <= NEAR_ENOUGH else None


def _jackpot_obstacle(odds: BetOdds, rungs: list[_Rung], budget: float) -> str:
    """Why the jackpot's rows put the target out of reach; empty if they do not."""
    prizes = [row for row in odds.bet.rows if row.pay.jackpot and odds.ways[row.key]]
    jackpot = dollars(odds.jackpot)
    cramped = any(not rung.choices for rung in rungs)
    if cramped or sum(rung.chance * rung.bounds[1] for rung in rungs) < budget:
        for row in prizes:
            if floor(row.pay.cents_back(odds.jackpot)) in (rung.bounds[1] for rung in rungs):
                return (
                    f"the jackpot caps the other rows. At {jackpot}, “{row.name}” pays "
                    f"{dollars(row.pay.prize(odds.jackpot))}, and no commoner row may pay more, "
                    "so raise the jackpot"
                )
    paid = Fraction(sum(r.pay.cents_back(odds.jackpot) * odds.ways[r.key] for r in prizes))
    # It is to blame only if the least that the rest can pay would fit without it.
    if 0 < sum(rung.chance * rung.bounds[0] for rung in rungs) - budget <= paid / odds.total:
        returned = percent(paid / (DOLLAR * odds.total))
        return f"at {jackpot} the jackpot returns {returned}, which leaves too little for the rest"
    return ""


def _rungs(odds: BetOdds, free: list[Row], budget: float) -> list[_Rung]:
    def back(row: Row) -> int:
        return floor(row.pay.cents_back(odds.jackpot))

    ways = odds.ways
    held = [r for r in odds.bet.rows if r not in free and ways[r.key] and back(r) > DOLLAR]
    rungs = []
    for row in sorted(free, key=lambda row: -ways[row.key]):
        chance, stake = Fraction(ways[row.key], odds.total), 0 if row.pay.for_one else DOLLAR
        pays = {*_LADDER, row.pay.quoted, *(_NEAR_EVENS if chance >= _COMMON and stake else ())}
        if len(free) == 1:  # with nothing to trade against, any whole number is worth having
            exact = round((budget / chance - stake) / DOLLAR)
            pays |= {DOLLAR * pay for pay in range(exact - _REACH, exact + _REACH + 1)}
        least = max([back(r) for r in held if ways[r.key] > ways[row.key]], default=DOLLAR + 1)
        most = min([back(r) for r in held if ways[r.key] < ways[row.key]], default=MAX_PAY)
        choices = sorted(pay + stake for pay in pays if least <= pay + stake <= most)
        rungs.append(_Rung(row, float(chance), choices, (least, most)))
    return rungs


def _ideals(rungs: list[_Rung], shape: list[float], budget: float) -> list[float]:
    """The rows' ideal returns: a given shape, scaled to the budget within each row's limits."""

    def scaled(scale: float) -> list[float]:
        ideals, last = [], 0.0
        for rung, weight in zip(rungs, shape, strict=True):
            least, most = (rung.choices[0], rung.choices[-1]) if rung.choices else (1, 1)
            last = min(most, max(least, last, DOLLAR * (1 + scale * weight)))
            ideals.append(last)
        return ideals

    low, high = 1e-12, 1e7
    for _ in range(50):
        middle = sqrt(low * high)
        spent = sum(rung.chance * ideal for rung, ideal in zip(rungs, scaled(middle), strict=True))
        low, high = (middle, high) if spent < budget else (low, middle)
    return scaled(low)


def _search(rungs: list[_Rung], ideals: list[float], budget: float) -> list[tuple[int, ...]]:
    """Beam search: the tables that best combine a small miss with keeping to the ideals."""
    beam: list[tuple[float, float, tuple[int, ...]]] = [(0, 0, ())]  # distortion, spent, returns
    planned = [rung.chance * ideal for rung, ideal in zip(rungs, ideals, strict=True)]
    for place, (rung, ideal) in enumerate(zip(rungs, ideals, strict=True)):
        to_come, grown = sum(planned[place + 1 :]), []
        for distortion, spent, returns in beam:
            # What is over or under so far is shared among the rows that remain.
            aim = ideal * (budget - spent) / (planned[place] + to_come)
            choices = rung.choices[bisect(rung.choices, returns[-1] - 1) if returns else 0 :]
            middle = bisect(choices, aim)
            for back in choices[max(0, middle - _REACH) : middle + _REACH]:
                cost = distortion + (log(back / ideal) / log(2)) ** 2
                grown.append((cost, spent + rung.chance * back, (*returns, back)))
        # A gap that is small beside the rows to come can still be closed by them.
        slack = _MISS * DOLLAR + to_come / 2
        ranked = (
            (cost + (abs(spent + to_come - budget) / slack) ** 2, cost, spent, returns)
            for cost, spent, returns in grown
        )
        beam = [entry[1:] for entry in nsmallest(_BEAM, ranked)]
    return [returns for *_, returns in beam[:MOST_TABLES]]


def _table(game: Game, odds: BetOdds, rungs: list[_Rung], returns: tuple[int, ...]) -> PayTable:
    key = odds.bet.key
    pays = {
        (key, rung.row.key): rung.row.pay._replace(returns=back).quoted
        for rung, back in zip(rungs, returns, strict=True)
    }
    changed = game.with_pays(pays)
    priced = replace(odds, bet=changed.bet[key])
    quoted = {row.key: Fraction(row.pay.quoted, DOLLAR) for row in solvable_rows(priced)}
    return PayTable(priced.edge, sqrt(priced.variance), quoted, changed)
