"""Rounds worked through, for a dealer to check against."""

from pannine.design.examples import Examples, Hands
from pannine.rules.bets import Stakes
from pannine.rules.cards import Hand
from pannine.rules.facts import Side, Winner
from pannine.rules.game import Game
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from pannine.sheets.display import Block
from pannine.sheets.sheet import Sheet, SheetCell, money


def worked_hands(setup: Setup) -> list[Block]:
    """A win, a loss and a tie, with every bet at its minimum."""
    game = setup.game
    examples, stakes = Examples(game), {bet.key: bet.minimum for bet in game.bets}
    titles = {
        Winner.PLAYER: f"{game.player.name} wins",
        Winner.DEALER: f"{game.player.name} loses",
        Winner.TIE: "A tie",
    }
    return [
        round_sheet(setup, title, hands, stakes)
        if (hands := examples.with_mark(winner))
        else f"{title}: it cannot happen."
        for winner, title in titles.items()
    ]


def round_sheet(setup: Setup, title: str, hands: Hands, stakes: Stakes) -> Sheet:
    """How each bet is settled on these hands."""
    game = setup.game
    told = [_telling(game, side, hand) for side, hand in zip(Side, hands, strict=True)]
    payouts = settle(game, stakes, *hands, setup.jackpot)

    def amounts(stake: int, net: int) -> list[SheetCell]:
        return [money(stake, exact=False), money(net, signed=True, exact=False)]

    rows = [[p.bet.name, p.row.name, *amounts(p.stake, p.net)] for p in payouts]
    total = ["Total", "", *amounts(sum(stakes.values()), sum(p.net for p in payouts))]
    headings = ("Bet", "Row", "Stake", "Result")
    return Sheet(f"{title}. {' '.join(told)}", headings, rows, total if len(rows) > 1 else ())


def _telling(game: Game, side: Side, hand: Hand) -> str:
    opening, drawn = hand[: game.opening_cards], hand[game.opening_cards :]
    told = f"{game.side(side).name} has {' '.join(c.symbol for c in opening)}"
    told += f", which scores {game.score(opening)}"
    return f"{told}, and draws {drawn[0].symbol} for {game.score(hand)}." if drawn else f"{told}."
