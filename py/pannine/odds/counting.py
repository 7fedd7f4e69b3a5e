"""The questions that can be put to either game."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from pannine.odds import ez9, pan9
from pannine.odds.tally import Outcomes, Tally
from pannine.rules.cards import DECK, Hand
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import LONGEST_ROUND, Game

_ROUND: dict[str, Callable[[Composition], Tally]] = {
    "ez9": ez9.count_round,
    "pan9": pan9.count_round,
}
_HAND = {"ez9": ez9.count_hand, "pan9": pan9.count_hand}
_CARD_WORTH = {card.points: card for card in DECK}  # the last of each: a king for 0


def require_cards(unseen: Composition, needed: int = LONGEST_ROUND) -> None:
    """Refuse a shoe that might run out before the round ends."""
    if unseen.size < needed:
        raise InputError(
            f"Too few cards left: the round may need {needed} and the shoe has {unseen.size}."
        )


@lru_cache(maxsize=16)
def count_round(game: Game, unseen: Composition) -> Tally:
    """The next round from these cards, played by basic strategy."""
    require_cards(unseen)
    return _ROUND[game.key](unseen)


@lru_cache(maxsize=4)
def count_choices(unseen: Composition, player: Hand) -> dict[str, Tally]:
    """Pan N9ne's `draw` and `stand` for the player's two cards, which are not among `unseen`."""
    require_cards(unseen, LONGEST_ROUND - len(player))
    return pan9.count_choices(unseen, player)


def count_hand(game: Game, unseen: Composition, player: Hand, dealer: Hand = ()) -> Tally:
    """The rest of a round, from the player's finished hand and the dealer's cards on view."""
    if not dealer:
        require_cards(unseen, 3)
        return _HAND[game.key](unseen, player)
    joint: dict[Outcomes, int] = defaultdict(int)
    counts = list(unseen.by_points)

    # With one dealer card up there are at most a hundred endings: no need for a fast form.
    def finish(hand: Hand, ways: int) -> None:
        if len(hand) < game.opening_cards or game.dealer_draws(hand):
            for points, count in enumerate(counts):
                if count:
                    counts[points] -= 1
                    finish((*hand, _CARD_WORTH[points]), ways * count)
                    counts[points] += 1
        else:
            # A dealer who stands leaves a card unused, which keeps all ways equally likely.
            unused = sum(counts) if len(dealer) < len(hand) < 3 else 1
            joint[game.outcomes(player, hand)] += ways * unused

    finish(dealer, 1)
    return Tally(dict(joint))
