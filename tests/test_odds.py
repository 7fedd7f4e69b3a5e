"""The fast counts equal the plain enumerator's, on seeded shoes of every awkward kind."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

import pytest

import enumerator
from pannine.odds import pan9
from pannine.odds.counting import count_choices, count_hand, count_round
from pannine.odds.tally import Tally
from pannine.rules.cards import DECK, parse_cards
from pannine.rules.composition import Composition
from pannine.rules.ez9 import EZ9
from pannine.rules.pan9 import PAN9

KINDS = ("nearly empty", "ranks gone", "1 deck", "100 decks", "worn")


def holding(cards):
    counts = Counter(cards)
    return Composition(tuple(counts[card] for card in DECK))


def shoe(game, kind, seed=0):
    random = Random(f"{kind} {seed}")
    if kind == "nearly empty":
        return holding(random.sample(game.deck * 12, 6 + seed % 3))
    if kind == "ranks gone":
        gone = random.sample(game.ranks, 5)
        return holding(random.sample([c for c in game.deck * 8 if c.rank not in gone], 90))
    if kind == "worn":
        return holding(random.sample(game.deck * 8, 40))
    return Composition.of_shoe(game, int(kind.split()[0]))


def shares(joint):
    return {outcomes: Fraction(ways, sum(joint.values())) for outcomes, ways in joint.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_pan9_round(kind):
    cards = shoe(PAN9, kind)
    assert count_round(PAN9, cards).joint == enumerator.pan9_rounds(cards)


@pytest.mark.parametrize("kind", KINDS)
def test_ez9_round(kind):
    cards = shoe(EZ9, kind)
    priced = count_round(EZ9, cards).price(EZ9, 0)
    assert +Counter(priced["main"].ways) == enumerator.ez9_main_bet(cards)
    assert +Counter(priced["triple_match"].ways) == enumerator.ez9_triple_match(cards)


@pytest.mark.parametrize("seed", range(12))
def test_a_handful_of_cards_dealt_one_by_one(seed):
    cards = shoe(PAN9, "nearly empty", seed)
    assert count_round(PAN9, cards).joint == enumerator.pan9_card_by_card(cards)
    rich_in_triples = [card for card in EZ9.deck if card.rank in "234JK"] * 3
    cards = holding([*Random(seed).sample(rich_in_triples, 8), *(parse_cards("3d") * (seed % 4))])
    assert count_round(EZ9, cards).joint == enumerator.ez9_card_by_card(cards)


@pytest.mark.parametrize("kind", KINDS)
def test_pan9_from_each_card_shown(kind):
    cards = shoe(PAN9, kind, 1)
    dealt = Random(kind).sample(enumerator.every_card(cards), 5)
    player, unseen = tuple(dealt[:2]), cards.without(dealt[:2])
    choices = count_choices(unseen, player)
    assert choices["draw"].joint == enumerator.pan9_rounds(unseen, lambda _: True, player)
    assert choices["stand"].joint == enumerator.pan9_rounds(unseen, lambda _: False, player)
    for mine in (player, tuple(dealt[:3])):
        for shown in range(3):
            dealer = tuple(dealt[3 : 3 + shown])
            unseen = cards.without(mine + dealer)
            plain = enumerator.pan9_rounds(unseen, lambda _: False, mine, dealer)
            assert shares(count_hand(PAN9, unseen, mine, dealer).joint) == shares(plain)


@pytest.mark.parametrize("kind", KINDS[:3])
def test_ez9_from_each_card_shown(kind):
    cards = shoe(EZ9, kind, 2)
    dealt = Random(kind).sample(enumerator.every_card(cards), 6)
    player = tuple(dealt[:3])
    for shown in range(4):
        dealer = tuple(dealt[3 : 3 + shown])
        unseen = cards.without(player + dealer)
        endings = combinations(enumerator.every_card(unseen), 3 - shown)
        plain = Counter(EZ9.outcomes(player, dealer + rest) for rest in endings)
        assert shares(count_hand(EZ9, unseen, player, dealer).joint) == shares(plain)


@pytest.mark.parametrize("seed", range(3))
def test_perfect_play_takes_the_better_action_with_every_hand(seed):
    cards = holding(Random(seed).sample(PAN9.deck * 2, 10))
    stakes = {"ante": 500, "tie": 300, "dragon": 700}

    @cache
    def better_to_draw(hand):
        unseen = cards
        for card in hand:
            alike = (c for c in enumerator.every_card(unseen) if c.points == card.points)
            unseen = unseen.without([next(alike)])
        choices = count_choices(unseen, hand)
        draw, stand = (choices[a].moments(PAN9, stakes, 0)[0] for a in ("draw", "stand"))
        return draw > stand

    plain = Tally(enumerator.pan9_rounds(cards, better_to_draw))
    fast = pan9.count_perfect_round(cards, PAN9, stakes)
    assert fast.moments(PAN9, stakes, 0)[0] == plain.moments(PAN9, stakes, 0)[0]


def test_moments_of_one_bet_agree_with_its_return_table():
    tally = count_round(EZ9, Composition.of_shoe(EZ9, 12))
    odds = tally.price(EZ9, 500_000)["triple_match"]
    moments = tally.moments(EZ9, {"triple_match": 100}, 500_000)
    assert moments == (100 * odds.ev, 100**2 * odds.variance)
    assert odds.chances == (Fraction(155664, 13343760), 0, Fraction(13188096, 13343760))
