"""The report's return tables, and the other parts that are counted exactly."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import groupby

from pannine.design.pay_tables import pay_tables_sheet
from pannine.design.report.paper import across_pages, without_empty_columns
from pannine.design.report.workings import Workings
from pannine.design.review import StrategyReview, one_in
from pannine.odds.decisions import OpeningValue
from pannine.odds.enumeration import Combination, combination
from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.cards import SUITS, Card
from pannine.rules.draw_rules import basic_strategy
from pannine.rules.facts import Action
from pannine.rules.money import dollars
from pannine.sheets.display import Block
from pannine.sheets.returns import return_sheet
from pannine.sheets.sheet import Sheet, SheetCell, chance, share
from pannine.sheets.studies.jackpot import jackpot_sheet
from pannine.sheets.studies.removal import removal_sheets
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.removal import Effects
from pannine.studies.wording import listed

_WORTH_NOTHING = ("10", "J", "Q", "K")


def return_tables(workings: Workings) -> list[Block]:
    """Each bet's return table, after a sentence that says what one combination is."""
    game, bets = workings.game, workings.scenario.odds.values()
    meanings = {
        Combination.RUN: f"an ordered run of {game.longest_round} cards, used or not",
        Combination.HANDS: f"a set of {game.opening_cards} opening cards for each side",
        Combination.HAND: f"a set of one side’s {game.opening_cards} opening cards",
    }
    names = defaultdict(list)
    for bet in game.bets:
        names[meanings[combination(game, bet)]].append(bet.name)
    usual, *others = sorted(names, key=lambda meaning: -len(names[meaning]))
    exceptions = "".join(f" For {listed(names[other])}, it is {other}." for other in others)
    return [
        (
            f"A combination is {usual}.{exceptions} A row’s return is its net result per unit "
            "staked, times its probability."
        ),
        *map(_return_table, bets),
        _resolved(workings),
    ]


def _return_table(odds: BetOdds) -> Sheet:
    sheet, chances = return_sheet(odds), [one_in(line.probability) for line in odds.outcomes]
    return Sheet(
        f"{odds.bet.name}: house edge {percent(odds.edge, 4)}",
        [*sheet.headings[:-1], "Chance", sheet.headings[-1]],
        [[*row[:-1], rarity, row[-1]] for row, rarity in zip(sheet.rows, chances, strict=True)],
        [*sheet.total[:-1], "", sheet.total[-1]],
    )


def _resolved(workings: Workings) -> Sheet:
    rows: list[list[SheetCell]] = [
        [
            odds.bet.name,
            *(chance(each, 4) for each in odds.chances),
            share(odds.edge, 4),
            share(odds.edge / resolved, 4) if (resolved := 1 - odds.chances.push) else "none",
        ]
        for odds in workings.scenario.odds.values()
    ]
    headings = ("Bet", "Wins", "Pushes", "Loses", "Edge on all bets", "Edge on resolved bets")
    caption = "The house edge with pushes counted as bets, and without them"
    return without_empty_columns(Sheet(caption, headings, rows))


def strategy(workings: Workings) -> list[Block]:
    """Each action's value by score, and what the best play would gain; empty with no choice."""
    game, jackpot = workings.game, workings.setup.jackpot
    if not game.player.chooses:
        return []
    review = StrategyReview.of(game, workings.setup.full, jackpot)
    by_score: dict[int, list[OpeningValue]] = defaultdict(list)
    for value in review.openings:
        by_score[game.facts(value.points).score].append(value)

    def mean(values: list[OpeningValue], action: Action) -> Fraction:
        net = sum(
            v.ways * v.tallies[action].moments(game, review.stakes, jackpot)[0] for v in values
        )
        return Fraction(net) / (sum(review.stakes.values()) * sum(v.ways for v in values))

    rows: list[list[SheetCell]] = [
        [str(score), *(share(mean(values, action), 4, signed=True) for action in Action)]
        for score, values in sorted(by_score.items())
    ]
    title = f"Expected result of {review.bets}, over all the openings with each score"
    return [
        f"Basic strategy, which every figure assumes: {basic_strategy(game)}",
        Sheet(title, ("Score", "Drawing", "Standing"), rows),
        review.warning or f"From a full shoe, no play does better for {review.bets}.",
    ]


def by_decks(workings: Workings) -> list[Block]:
    """The house edges by number of decks: of every bet, and of each of its other pay tables."""
    bets, jackpot = workings.game.bets, workings.setup.jackpot
    rows: list[list[SheetCell]] = [
        [str(decks), *(share(BetOdds(bet, ways[bet.key], jackpot).edge, 4) for bet in bets)]
        for decks, ways in workings.by_decks.items()
    ]
    grids = [pay_tables_sheet(bet, workings.by_decks, jackpot) for bet in bets if bet.pay_tables]
    return [
        *across_pages(Sheet("House edge", ["Decks", *(bet.name for bet in bets)], rows)),
        "The rest of this report is for each bet’s pay table A." if grids else "",
        *(part for grid in grids for part in across_pages(grid)),
    ]


def published(workings: Workings) -> list[Block]:
    """Our edges beside the published ones; empty unless the first page lacks some of them."""
    rows: list[list[SheetCell]] = []
    for entry, edge, ours in workings.published:
        table = f"{entry.decks} decks"
        table += f", jackpot at {dollars(entry.jackpot)}" if entry.jackpot else ""
        table += "" if entry.draws_to is None else f", standing on {entry.draws_to + 1}"
        rows.append([ours.bet.name, table, share(ours.edge, 4), edge])
    sheet = Sheet("", ("Bet", "Table", "Our edge", "Published edge"), rows)
    more = len(rows) > len(workings.published_here)
    return ["No published figure is used in our calculations.", sheet] if more else []


def jackpot(workings: Workings) -> list[Block]:
    """The jackpot's terms and long-run figures; empty for a game without one."""
    life, game = JackpotLife.of(workings.scenario), workings.game
    if life is None:
        return []
    reset, contribution = dollars(life.terms.reset), life.terms.contribution
    bets = listed([f"{dollars(b.maximum)} {b.name}" for b in game.bets if b.progressive])
    shares = any(row.pay.jackpot and str(row.pay) != "jackpot" for b in game.bets for row in b.rows)
    after = (
        f"A share comes off it, and it never falls below {reset}."
        if shares
        else f"It returns to {reset} once won."
    )
    return [
        (
            f"The jackpot starts at {reset}, gains {contribution}% of each {bets} bet as the cards "
            f"are dealt, and is paid for 1. {after} {life.assumption}"
        ),
        without_empty_columns(jackpot_sheet(workings.scenario, life)),
    ]


def removal(workings: Workings) -> list[Block]:
    """The effects of removal, by rank, and by suit where that matters."""
    game = workings.game
    moved = {key: effects for key, effects in workings.removal.items() if any(effects.values())}
    varied = {
        key: effects for key, effects in moved.items() if len(_exceptions(effects)) >= len(SUITS)
    }
    unmoved = [game.bet[key].name for key in workings.removal if key not in moved]
    slow = [bet.name for bet in game.bets if bet.key not in workings.removal]
    if not workings.removal:
        return []
    return [
        (
            "The change in the player’s expected result when one card leaves the full shoe. "
            "A positive effect helps the player."
            + (f" The effect on {listed(unmoved)} is zero for every card." if unmoved else "")
            + (f" Left out, as too slow to tally for every card: {listed(slow)}." if slow else "")
        ),
        *(
            _tens_together(part)
            for sheet in (removal_sheets(game, varied) if varied else ())
            for part in across_pages(without_empty_columns(sheet))
        ),
        *(_few_cards(game.bet[key].name, moved[key]) for key in moved if key not in varied),
    ]


def _commonest(effects: Effects) -> Fraction:
    return Counter(effects.values()).most_common(1)[0][0]


def _exceptions(effects: Effects) -> list[Card]:
    usual = _commonest(effects)
    return [card for card, change in effects.items() if change != usual]


def _few_cards(name: str, effects: Effects) -> Sheet:
    changes = {card.symbol: effects[card] for card in _exceptions(effects)}
    changes["Any other"] = _commonest(effects)
    rows = [(card, share(change, 4, signed=True)) for card, change in changes.items()]
    return Sheet(f"Effects of removal on {name}", ("Card", name), rows)


def _tens_together(sheet: Sheet) -> Sheet:
    """The sheet with one row for those of 10, J, Q and K whose effects are equal."""
    rows = []
    for _, run in groupby(sheet.rows, lambda row: row[1:] if row[0] in _WORTH_NOTHING else row):
        alike = list(run)
        rows.append([", ".join(str(row[0]) for row in alike), *alike[0][1:]])
    return sheet._replace(rows=rows)
