"""What a game can cost the house: in one round, and over many."""

from fractions import Fraction

from pannine.design.report.rounds import round_sheet
from pannine.design.report.workings import Workings
from pannine.design.review import best_row, one_in
from pannine.odds.figures import percent
from pannine.odds.tally import BetOdds
from pannine.rules.bets import Payout
from pannine.rules.money import dollars
from pannine.sheets.display import Block
from pannine.sheets.sheet import Sheet, SheetCell, money
from pannine.studies.luck import luck_band

_ROUNDS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)


def verdict(workings: Workings) -> str:
    """The costliest round, in a sentence."""
    _, cost, bound = workings.costliest
    if bound <= 0:
        return "With every bet at its maximum, no round costs the house anything."
    at_most = "at most " if cost < bound else ""
    return (
        f"With every bet at its maximum, the costliest round costs the house {at_most}"
        f"{dollars(bound)} a player."
    )


def _largest(odds: BetOdds) -> list[SheetCell]:
    bet, row = odds.bet, best_row(odds)
    payout = Payout.of(bet, row, bet.maximum, odds.jackpot)
    ways = sum(odds.ways[other.key] for other in bet.rows if other.pay == row.pay)
    stake, win = (money(cents, exact=False) for cents in (payout.stake, payout.net))
    return [bet.name, stake, row.pay.words, win, one_in(Fraction(ways, odds.total))]


def largest_payouts(workings: Workings) -> list[Block]:
    """The largest payout of each bet, and of all of them on one round."""
    setup, game, (hands, cost, bound) = workings.setup, workings.game, workings.costliest
    headings = ("Bet", "Maximum stake", "Top pay", "Largest win", "Chance")
    rows = list(map(_largest, workings.scenario.odds.values()))
    meter = f" The jackpot is at {dollars(setup.jackpot)}." if game.progressive else ""
    choice = " The player may draw or stand on anything." if game.player.chooses else ""
    blocks: list[Block] = [
        f"Wins are net of the stake, for one player.{meter}",
        Sheet("Each bet at its maximum", headings, rows),
        verdict(workings) + choice,
    ]
    if cost < bound:
        blocks.append("The bets have too many cases to search them all, so that is a bound.")
    if hands and len(game.bets) > 1:
        title = "The costliest round found" if cost < bound else "The costliest round"
        blocks.append(round_sheet(setup, title, hands, {b.key: b.maximum for b in game.bets}))
    return blocks


def ranges(workings: Workings) -> list[Block]:
    """The range that luck allows the return to player, after more and more rounds."""

    def returned(odds: BetOdds, rounds: int) -> str:
        low, high = (percent(1 + end, 2) for end in luck_band(odds, rounds))
        return f"{low} to {high}"

    rows = [
        [odds.bet.name, *(returned(odds, rounds) for rounds in _ROUNDS)]
        for odds in workings.scenario.odds.values()
    ]
    held = " The jackpot is held still." if workings.game.progressive else ""
    return [
        (
            "The return to player falls within these ranges 95 times in 100, at one stake and with "
            "each round from a full shoe. Above 100% the house is behind. A rare large pay makes a "
            f"range lopsided, and can leave the average outside it.{held}"
        ),
        Sheet("Return to player after so many rounds", ["Bet", *map("{:,}".format, _ROUNDS)], rows),
    ]
