"""The parts of the report that are counted exactly."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from pannine.design.review import SUMMARY_HEADINGS, StrategyReview, Summary, bet_warnings
from pannine.odds.decisions import OpeningValue
from pannine.odds.figures import decimal, percent
from pannine.rules.cards import RANKS, rank_label
from pannine.rules.draw_rules import basic_strategy
from pannine.rules.facts import Action, Side
from pannine.rules.money import DOLLAR, dollars
from pannine.sheets.display import Block, FigureTable
from pannine.sheets.odds import bet_report, return_table
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.removal import by_rank, effects_of_removal
from pannine.studies.scenario import Scenario

_USUAL_DECKS = (1, 2, 4, 6, 8, 12)
_BETS_ACROSS = 7  # in one table, on paper


def summary(scenario: Scenario) -> list[Block]:
    """Each bet in a line, and what a reader should be warned of."""
    game = scenario.game
    rows = [[odds.bet.name, *Summary.of(odds)] for odds in scenario.odds.values()]
    jackpot = f", with the jackpot at {dollars(scenario.jackpot)}" if game.progressive else ""
    return [
        (
            f"Figures are for the first round from a full {scenario.decks}-deck shoe{jackpot}"
            f"{', played by basic strategy' * game.player.chooses}. The house edge is the average "
            "loss as a share of the stake, counting pushes as rounds. The hit rate is the chance "
            "of a win. The standard deviation is of one round’s net result, per unit staked."
        ),
        FigureTable("", ["Bet", *SUMMARY_HEADINGS], rows),
        *(warning for odds in scenario.odds.values() for warning in bet_warnings(game, odds)),
    ]


def return_tables(scenario: Scenario) -> list[Block]:
    """With what a combination is."""
    game = scenario.game
    if any(game.side(side).may_draw for side in Side):
        counted = f"an ordered run of {game.longest_round} cards, whether or not all are used"
    else:
        counted = f"a set of {game.opening_cards} cards for each side"
    on_cards = (
        f" For a bet on ranks or suits, it is a set of one side’s {game.opening_cards} cards."
    )
    blocks: list[Block] = [
        (
            f"A combination is {counted}.{on_cards * bool(game.card_bets)} "
            "A row’s return is its net result per unit staked, times its probability."
        )
    ]
    for odds in scenario.odds.values():
        _, hit_rate, deviation, largest = Summary.of(odds)
        blocks.append(return_table(bet_report(odds)))
        blocks.append(
            f"Hit rate {hit_rate}. Standard deviation {deviation}. Largest payout {largest}."
        )
    return blocks


def strategy(scenario: Scenario) -> list[Block]:
    """Basic strategy, the value of each action by score, and what the best play would gain."""
    game = scenario.game
    if not game.player.chooses:
        return ["The player has no decision to make: the rules play both hands."]
    review = StrategyReview.of(game, scenario.unseen, scenario.jackpot)
    by_score: dict[int, list[OpeningValue]] = defaultdict(list)
    for value in review.openings:
        by_score[game.facts(value.points).score].append(value)

    def mean(values: list[OpeningValue], action: Action) -> Fraction:
        results = [v.tallies[action].results(game, review.stakes, scenario.jackpot) for v in values]
        pairs = [
            (net, v.ways * ways)
            for v, r in zip(values, results, strict=True)
            for net, ways in r.items()
        ]
        staked = sum(review.stakes.values()) * sum(ways for _, ways in pairs)
        return Fraction(sum(net * ways for net, ways in pairs), staked)

    rows = [
        [str(score), *(percent(mean(values, action), 4, signed=True) for action in Action)]
        for score, values in sorted(by_score.items())
    ]
    title = f"Expected result of {review.bets}, over all the openings with each score"
    return [
        f"Basic strategy, which every figure assumes: {basic_strategy(game)}",
        FigureTable(title, ("Score", "Drawing", "Standing"), rows),
        review.warning or f"From a full shoe, no play does better for {review.bets}.",
    ]


def _across(
    scenario: Scenario, title: str, first: str, rows: dict[str, dict[str, str]]
) -> list[Block]:
    """A column for each bet, in as many tables as paper needs."""
    bets = scenario.game.bets
    return [
        FigureTable(
            title,
            [first, *(bet.name for bet in some)],
            [[name, *(cells.get(bet.key, "") for bet in some)] for name, cells in rows.items()],
        )
        for some in (bets[at : at + _BETS_ACROSS] for at in range(0, len(bets), _BETS_ACROSS))
    ]


def by_decks(scenario: Scenario) -> list[Block]:
    """For the usual shoes that can deal a round, and this one."""
    game, rows = scenario.game, {}
    for decks in sorted({*_USUAL_DECKS, scenario.decks}):
        if decks * len(game.deck) >= game.longest_round:
            odds = replace(Scenario.fresh(game, decks), jackpot=scenario.jackpot).odds
            rows[str(decks)] = {key: percent(bet.edge, 4) for key, bet in odds.items()}
    return _across(scenario, "", "Decks", rows)


def jackpot(scenario: Scenario) -> list[Block]:
    """Empty for a game without one."""
    life = JackpotLife.of(scenario)
    if life is None:
        return []

    def money(cents: Fraction | None) -> str:
        return "never: it cannot be dealt" if cents is None else dollars(round(cents), exact=True)

    line, (reset, contribution) = life.line, life.terms
    rows = [
        (
            "Chance of the jackpot",
            f"1 in {decimal(1 / line.probability, 1)}" if line.probability else "0",
        ),
        ("Return from the fixed pays", percent(line.fixed_return, 4)),
        ("Return from each $1,000 in the jackpot", percent(line.per_thousand, 4)),
        ("Break-even jackpot", money(life.break_even)),
        ("Average jackpot when won", money(life.average_win)),
        ("Long-run return, over every jackpot", percent(life.long_run, 4)),
    ]
    if any(bet is not line.bet for bet in scenario.game.required_bets):
        rows.insert(4, ("Break-even with the required bets", money(life.break_even_with_main)))
    return [
        (
            f"The jackpot starts at {dollars(reset)}, gains {contribution}% of each "
            f"{dollars(DOLLAR)} {line.bet.name} bet as the cards are dealt, is paid for 1, and "
            f"returns to {dollars(reset)} once won."
        ),
        FigureTable("", (line.bet.name, "Figure"), rows),
    ]


def removal(scenario: Scenario) -> list[Block]:
    """By rank, and by suit where that matters."""
    game = scenario.game
    if scenario.unseen.size <= game.longest_round:
        return ["The shoe holds just one round, so no card can be removed."]
    changes = {key: dict(by_rank(effects)) for key, effects in effects_of_removal(scenario).items()}
    ranks = [rank_label(rank) for rank in RANKS]

    def rank_of(label: str) -> str:
        return label.rstrip("♣♦♥♠")

    labels = {label for by_label in changes.values() for label in by_label}
    rows = {
        label: {
            key: percent(own[label if label in own else rank_of(label)], 4, signed=True)
            for key, own in changes.items()
            if label in own or rank_of(label) in own
        }
        for label in sorted(labels, key=lambda label: (ranks.index(rank_of(label)), label))
    }
    return [
        (
            "The change in the player’s expected result when one card leaves the full shoe. "
            "A positive effect helps the player. Where a suit has its own line, the rank’s line "
            "is for the other suits."
        ),
        *_across(scenario, "", "Card", rows),
    ]
