"""The exact odds of a round, or of the rest of one, for any game and shoe."""

from functools import lru_cache
from math import factorial

from pannine.odds.card_bets import card_sets, card_ways
from pannine.odds.points import Play, point_ways
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.errors import InputError
from pannine.rules.facts import Action, Points, Side, points_of
from pannine.rules.game import Game

NEEDS_SUITS = "It depends on suits, and some of the cards gone were given by rank alone."


@lru_cache(maxsize=32)
def tally_round(
    game: Game, unseen: Composition, player: Hand = (), dealer: Hand = (), play: Play = None
) -> Tally:
    """Every way that a round can go on from the cards on view, which are not among `unseen`.

    Opening cards may be on view in any order, and a drawn card once its side's opening is. A player
    with the choice follows `play`; without one, basic strategy until the dealer shows a card.
    With draws, a way is an ordered run of cards. Without, it is a set of cards for each side.
    """
    cards = game.opening_cards
    require_cards(unseen, game.longest_round - len(player) - len(dealer))
    if game.player.chooses and dealer and play is None and len(player) == cards:
        play = Action.STAND
    joint = point_ways(game, unseen.by_points, _points(player, cards), _points(dealer, cards), play)
    if not joint:
        raise InputError(f"The rules of {game.name} cannot deal that hand from this shoe.")
    if game.longest_round == 2 * cards:
        orders = factorial(cards - len(player)) * factorial(cards - len(dealer))
        joint = {outcomes: ways // orders for outcomes, ways in joint.items()}
    by_bet = {}
    for bet in game.card_bets:
        held = (player if bet.card_side is Side.PLAYER else dealer)[:cards]
        if len(held) == cards:
            row = game.row_for(bet, held, held).key
            by_bet[bet.key] = {**dict.fromkeys(bet.row, 0), row: sum(joint.values())}
        elif bet.needs_suits and unseen.ranks_gone:
            continue
        elif len(player) > cards and not game.player.chooses:
            by_bet[bet.key] = _ways_given_a_draw(game, bet, unseen, player, held)
        else:
            by_bet[bet.key] = card_ways(bet, unseen, held, cards - len(held))
    return Tally(joint, by_bet)


def _ways_given_a_draw(
    game: Game, bet: Bet, unseen: Composition, player: Hand, held: Hand
) -> dict[str, int]:
    """That the player drew can rule out some of the dealer's openings, such as naturals."""
    mine = points_of(player[: game.opening_cards])
    ways = dict.fromkeys(bet.row, 0)
    for more, count in card_sets(unseen, game.opening_cards - len(held)):
        if game.draws(Side.PLAYER, mine, points_of(held + more)):
            ways[game.row_for(bet, player, held + more).key] += count
    return ways


def _points(hand: Hand, opening_cards: int) -> Points:
    points = points_of(hand)
    return (*sorted(points[:opening_cards]), *points[opening_cards:])


@lru_cache(maxsize=6)
def priced(game: Game, cards: Composition, jackpot: int) -> dict[str, BetOdds]:
    """Each bet's odds for a round dealt from these cards."""
    return tally_round(game, cards).price(game, jackpot)
