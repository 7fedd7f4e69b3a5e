"""What the last face-down card has to be."""

from collections import defaultdict
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from pannine.play.scenes import Scene, Shown
from pannine.rules.cards import DECK, Card, Hand
from pannine.rules.money import DOLLAR
from pannine.rules.sequence import dealing_order


class Fate(StrEnum):
    """What a card does to the followed bet."""

    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    GOES_ON = "goes-on"  # another card is drawn


class Outs(NamedTuple):
    """The ranks with one fate. A rank whose suit matters is among those of more than one."""

    ranks: str
    chance: Fraction


def outs(scene: Scene) -> dict[Fate, Outs]:
    """The ranks with each fate; empty unless just one card is face down and may end the round."""
    if not scene.player or (scene.player + scene.dealer).count(None) != 1:
        return {}
    cards: dict[Fate, list[Card]] = defaultdict(list)
    for card in DECK:
        if scene.unseen[card]:
            cards[_fate(scene, _with(scene.player, card), _with(scene.dealer, card))].append(card)
    if cards.keys() == {Fate.GOES_ON}:
        return {}
    return {
        fate: Outs(
            "".join(dict.fromkeys(card.rank for card in cards[fate])),
            Fraction(sum(scene.unseen[card] for card in cards[fate]), scene.unseen.size),
        )
        for fate in Fate
        if cards[fate] or fate is not Fate.GOES_ON
    }


def _with(shown: Shown, turned: Card) -> Hand:
    return tuple(card or turned for card in shown)


def _fate(scene: Scene, player: Hand, dealer: Hand) -> Fate:
    if dealing_order(scene.game, player, dealer) is None:
        return Fate.GOES_ON
    back = scene.game.row_for(scene.followed_bet, player, dealer).pay.cents_back(scene.jackpot)
    return Fate.WIN if back > DOLLAR else Fate.PUSH if back == DOLLAR else Fate.LOSE
