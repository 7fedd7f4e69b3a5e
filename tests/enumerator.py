"""Slow and obvious odds: deal every round, and settle it through the rules."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, perm, prod

from pannine.rules.cards import DECK, total
from pannine.rules.ez9 import EZ9, triple_outcome
from pannine.rules.pan9 import PAN9


def piles(cards, alike):
    """How many there are of each kind of card, under one card that stands for the kind."""
    first = {}
    counts = Counter()
    for card, count in zip(DECK, cards.counts, strict=True):
        if count:
            counts[first.setdefault(alike(card), card)] += count
    return dict(counts)


def pan9_rounds(cards, draws=lambda hand: total(hand) <= 5, player=(), dealer=()):
    """The ordered ways of each set of outcomes, over the rest of a round's six cards."""
    left = piles(cards, lambda card: card.points)
    joint = Counter()

    def deal(player, dealer, ways, size):
        to_player = len(player) < 2 or (len(player) == 2 and draws(player))
        if not to_player and len(dealer) >= 2 and not PAN9.dealer_draws(dealer):
            joint[PAN9.outcomes(player, dealer)] += ways * perm(size, 6 - len(player + dealer))
            return
        for card, count in left.items():
            if count:
                left[card] -= 1
                hands = ((*player, card), dealer) if to_player else (player, (*dealer, card))
                deal(*hands, ways * count, size - 1)
                left[card] += 1

    deal(player, dealer, 1, cards.size)
    return dict(joint)


def three_card_hands(left):
    for hand in combinations_with_replacement(left, 3):
        if ways := prod(comb(left[card], count) for card, count in Counter(hand).items()):
            yield hand, ways


def ez9_main_bet(cards):
    left = piles(cards, lambda card: card.rank)
    rows = Counter()
    for player, ways in three_card_hands(left):
        rest = {card: count - player.count(card) for card, count in left.items()}
        for dealer, more in three_card_hands(rest):
            rows[EZ9.outcomes(player, dealer)[0]] += ways * more
    return dict(rows)


def ez9_triple_match(cards):
    rows = Counter()
    for hand, ways in three_card_hands(piles(cards, lambda card: card)):
        rows[triple_outcome(hand)] += ways
    return dict(rows)


def every_card(cards):
    return [card for card, count in zip(DECK, cards.counts, strict=True) for _ in range(count)]


def ez9_card_by_card(cards):
    """For a handful of cards: no grouping at all."""
    shoe = every_card(cards)
    joint = Counter()
    for mine in combinations(range(len(shoe)), 3):
        rest = [card for place, card in enumerate(shoe) if place not in mine]
        for dealer in combinations(rest, 3):
            joint[EZ9.outcomes(tuple(shoe[place] for place in mine), dealer)] += 1
    return dict(joint)


def pan9_card_by_card(cards):
    """For a handful of cards: every order, dealt as the table deals it."""
    joint = Counter()
    for order in permutations(every_card(cards), 6):
        player, dealer, rest = order[0:4:2], order[1:4:2], list(order[4:])
        if total(player) <= 5:
            player += (rest.pop(0),)
        if total(dealer) <= 5:
            dealer += (rest.pop(0),)
        joint[PAN9.outcomes(player, dealer)] += 1
    return dict(joint)
