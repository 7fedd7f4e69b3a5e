"""Dealing one player's hand and the dealer's, in the order that the game's `Deal` gives."""

from collections.abc import Callable

from pannine.rules.cards import Card, Hand
from pannine.rules.facts import Action, Side, points_of
from pannine.rules.game import Game

CardSource = Callable[[Side, int], Card]  # gives the card for a place in a side's hand


def opening_order(game: Game) -> list[tuple[Side, int]]:
    """The side and place of each opening card."""
    return [(slot.side, slot.place) for slot in game.deal.opening_order()]


def deal_opening(game: Game, take: CardSource) -> tuple[Hand, Hand]:
    """The player's and the dealer's opening cards."""
    hands: dict[Side, Hand] = dict.fromkeys(Side, ())
    for side, _, place in game.deal.opening_order():
        hands[side] += (take(side, place),)
    return hands[Side.PLAYER], hands[Side.DEALER]


def deal_draws(
    game: Game, take: CardSource, player: Hand, dealer: Hand, action: Action | None = None
) -> tuple[Hand, Hand]:
    """The finished hands. Without an `action`, the rules or basic strategy decide."""
    deal = game.deal

    def turn(side: Side, player: Hand, dealer: Hand) -> list[Hand]:
        hand = player if side is Side.PLAYER else dealer
        if action and side is Side.PLAYER:
            draws = action is Action.DRAW
        else:
            draws = deal.draws(side, points_of(player), points_of(dealer))
        return [(*hand, take(side, deal.opening_cards)) if draws else hand]

    return deal.endings(player, dealer, turn)[0]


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
