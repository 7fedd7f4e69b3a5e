"""Several pay tables for one bet, side by side."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pannine.odds.enumeration import tally_round
from pannine.odds.figures import plural
from pannine.odds.tally import BetOdds
from pannine.rules.bets import LOSE, Bet
from pannine.rules.composition import Composition
from pannine.rules.files.bets import OWN_PAY_TABLE
from pannine.rules.pays import Pay
from pannine.rules.setup import Setup
from pannine.sheets.sheet import Sheet, SheetCell, share

_USUAL_DECKS = (1, 2, 4, 6, 8, 12)

Ways = Mapping[str, Mapping[str, int]]  # by bet and row


def repaid(bet: Bet, pays: Mapping[str, Pay]) -> Bet:
    """The bet with other pays, by row."""
    return replace(
        bet, rows=tuple(row._replace(pay=pays.get(row.key, row.pay)) for row in bet.rows)
    )


def tables_of(bet: Bet) -> dict[str, Bet]:
    """The bet at each of its pay tables, by name."""
    return {OWN_PAY_TABLE: bet} | {
        table.name: repaid(bet, dict(table.pays)) for table in bet.pay_tables
    }


def ways_by_decks(setup: Setup, *, every: bool = True) -> Iterator[tuple[int, Ways]]:
    """Each row's ways from the setup's shoe and, with `every`, from each usual shoe too."""
    game = setup.game
    for decks in sorted({setup.decks, *(_USUAL_DECKS if every else ())}):
        if decks * len(game.deck) >= game.longest_round:
            priced = tally_round(game, Composition.of_shoe(game, decks)).price(game, 0)
            yield decks, {key: dict(odds.ways) for key, odds in priced.items()}


def pay_rows(bets: list[Bet], rows: Iterable[str]) -> list[list[SheetCell]]:
    """A line for each of a bet's rows, with its pay in each of these tables."""
    return [[bets[0].row[key].name, *(bet.row[key].pay.words for bet in bets)] for key in rows]


def pay_tables_sheet(bet: Bet, by_decks: Mapping[int, Ways], jackpot: int) -> Sheet:
    """Each table's pays, and under them its house edge from each shoe."""
    tables = tables_of(bet)
    edges: list[list[SheetCell]] = [
        [
            f"House edge, {plural(decks, 'deck')}",
            *(share(BetOdds(t, ways[bet.key], jackpot).edge, 4) for t in tables.values()),
        ]
        for decks, ways in by_decks.items()
    ]
    headings = ["Pay table", *tables]
    pays = pay_rows(list(tables.values()), (key for key in bet.row if key != LOSE))
    return Sheet(f"{bet.name}: pay tables", headings, [*pays, *edges])
