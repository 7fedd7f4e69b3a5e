"""How rare a hand is: the exact chance, from a full shoe, of the rarest row that it makes."""

from functools import lru_cache
from typing import NamedTuple

from pannine.odds.enumeration import tally_round
from pannine.odds.figures import nearest
from pannine.play.house import MOST_SEATS
from pannine.play.pending_odds import slow_bets
from pannine.play.rounds import Round
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand, spell
from pannine.rules.composition import Composition
from pannine.rules.facts import Side
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR


class HeldHand(NamedTuple):
    """A winning hand and its rarity. The names are as the game's file has them."""

    game: str
    row: str
    player: Hand
    dealer: Hand
    one_in: int

    @classmethod
    def load(cls, saved: Field) -> "HeldHand":
        """The hand that `saved` wrote."""
        cards = (saved["player"].cards(), saved["dealer"].cards())
        return cls(saved["game"].text(), saved["row"].text(), *cards, saved["one_in"].whole(1))

    def saved(self) -> dict[str, object]:
        """The hand as JSON."""
        return self._asdict() | {"player": spell(self.player), "dealer": spell(self.dealer)}


def held_hand(played: Round) -> HeldHand | None:
    """The rarest winning row that a seat's round makes; None if it makes none.

    A seat with a hand of its own holds that hand whatever it bet on. Where all seats bet on the
    same two hands, only the bets that it made count.
    """
    if not played.stakes:
        return None
    return _rarest(played.game, played.decks, played.player, played.dealer, tuple(played.stakes))


@lru_cache(maxsize=MOST_SEATS)  # the sitting and the list of rare hands both ask
def _rarest(
    game: Game, decks: int, player: Hand, dealer: Hand, staked: tuple[str, ...]
) -> HeldHand | None:
    rarities, best = _rarities(game, decks), None
    for bet in game.bets:
        if bet.key in rarities and (game.required_bets or bet.key in staked):
            row = game.row_for(bet, player, dealer)
            one_in = rarities[bet.key].get(row.key)
            if one_in and (best is None or one_in > best.one_in):
                best = HeldHand(game.name, row.name, player, dealer, one_in)
    return best


@lru_cache(maxsize=4)
def _rarities(game: Game, decks: int) -> dict[str, dict[str, int]]:
    """The N of "1 in N" for each winning row, by bet and row."""
    keys = {bet.key for bet in game.bets if _is_held(game, bet)} - {*slow_bets(game)}
    full = Composition.of_shoe(game, decks)
    return {
        key: {
            line.key: nearest(1 / line.probability)
            for line in odds.outcomes
            if line.probability and odds.bet.row[line.key].pay.cents_back(odds.jackpot) > DOLLAR
        }
        for key, odds in tally_round(game, full).price(game, game.starting_jackpot, keys).items()
    }


def _is_held(game: Game, bet: Bet) -> bool:
    """Whether a bet is about the seat's own cards, and not only about the dealer's."""
    about_the_dealer = all(group.startswith(Side.DEALER) for group, _ in bet.reads)
    return not (game.required_bets and about_the_dealer)
