"""The order of a round. The table, the scenes, saves and the rules page all deal through it."""

from collections.abc import Callable

from pannine.rules.cards import Card, Hand
from pannine.rules.facts import Action, Side, points_of
from pannine.rules.game import Game

Take = Callable[[Side, int], Card]  # the card for a place in a side's hand


def opening_order(game: Game) -> list[tuple[Side, int]]:
    """The side and place of each opening card: alternately, the player's first."""
    return [(side, place) for place in range(game.opening_cards) for side in Side]


def deal_opening(game: Game, take: Take) -> tuple[Hand, Hand]:
    """The player's and the dealer's opening cards."""
    cards = [take(side, place) for side, place in opening_order(game)]
    return tuple(cards[::2]), tuple(cards[1::2])


def deal_draws(
    game: Game, take: Take, player: Hand, dealer: Hand, action: Action | None = None
) -> tuple[Hand, Hand]:
    """The finished hands. Without an `action`, the rules or basic strategy decide."""
    place, theirs = game.opening_cards, points_of(dealer)
    if action is Action.DRAW if action else game.draws(Side.PLAYER, points_of(player), theirs):
        player += (take(Side.PLAYER, place),)
    if game.draws(Side.DEALER, points_of(player), theirs):
        dealer += (take(Side.DEALER, place),)
    return player, dealer


def action_taken(game: Game, player: Hand) -> Action | None:
    """The choice that a finished hand shows; None in a game without one."""
    if not game.player.chooses:
        return None
    return Action.DRAW if len(player) > game.opening_cards else Action.STAND


def dealing_order(game: Game, player: Hand, dealer: Hand) -> list[tuple[Side, int]] | None:
    """The side and place of each card of a finished round; None if the rules deal no such round."""
    order = []

    def take(side: Side, place: int) -> Card:
        order.append((side, place))
        return (player if side is Side.PLAYER else dealer)[place]

    try:
        dealt = deal_draws(game, take, *deal_opening(game, take), action_taken(game, player))
    except IndexError:
        return None
    return order if dealt == (player, dealer) else None


def burn_size(game: Game, shown: Card, cards_left: int) -> int:
    """How many cards follow the one that is shown, unseen. A small shoe keeps a round's worth."""
    return min(shown.points or 10, cards_left - game.longest_round)


def burns(game: Game, cards: int) -> bool:
    """Whether a newly shuffled shoe of so many cards has a burn."""
    return game.burn and cards > game.longest_round
