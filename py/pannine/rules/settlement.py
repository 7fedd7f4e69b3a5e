"""The limits on stakes, and paying a finished round."""

from pannine.rules.bets import Bet, Payout, Stakes
from pannine.rules.cards import Hand
from pannine.rules.errors import quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars


def settle(
    game: Game, stakes: Stakes, player: Hand, dealer: Hand, jackpot: int
) -> tuple[Payout, ...]:
    """Pay every bet that has a stake, in the game's order."""
    return tuple(
        Payout.of(bet, game.row_for(bet, player, dealer), stakes[bet.key], jackpot)
        for bet in game.bets
        if stakes.get(bet.key)
    )


def stakes_fault(game: Game, stakes: Stakes, *, complete: bool = True) -> str | None:
    """Why these stakes break the limits, if they do. Chips still being placed are not complete."""
    for key, cents in stakes.items():
        if key not in game.bet:
            return tr("{game} has no bet called {bet}.", game=tr(game.name), bet=quote(key))
        if fault := _over_limit(game.bet[key], cents):
            return fault
    for bet in game.bets if complete else ():
        if stakes.get(bet.key, 0) < bet.minimum and (bet.required or bet.key in stakes):
            return _under_minimum(bet, stakes)
    return None


def _over_limit(bet: Bet, cents: int) -> str | None:
    if cents <= 0 or cents % DOLLAR:
        return tr("Bets are in whole dollars.")
    if cents <= bet.maximum:
        return None
    if bet.minimum == bet.maximum:
        return tr("{bet} is exactly {amount}.", bet=tr(bet.name), amount=dollars(bet.maximum))
    return tr("The {bet} limit is {amount}.", bet=tr(bet.name), amount=dollars(bet.maximum))


def _under_minimum(bet: Bet, stakes: Stakes) -> str:
    values = {"bet": tr(bet.name), "amount": dollars(bet.minimum)}
    if bet.key in stakes:
        return tr("The {bet} minimum is {amount}.", **values)
    if stakes:
        return tr("A side bet needs the {bet} bet: at least {amount}.", **values)
    return tr("Place a bet on {bet} first: at least {amount}.", **values)
