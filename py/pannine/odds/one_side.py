"""Tallying a bet on one side's opening ranks and suits, by piles of cards and not by hands."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, repeat
from math import comb, prod
from operator import add

from pannine.odds.enumerator import Combination, Enumerator, Joint, RoundSoFar
from pannine.odds.points import every_run
from pannine.odds.progress import Work
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.card_facts import CARD_FACTS, card_fact
from pannine.rules.cards import RANKS, RED_SUITS, SUITS, Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.conditions import Formula, Node, formula
from pannine.rules.deal import Deal
from pannine.rules.facts import Facts, Side, points_of

Likeness = tuple[bool, bool, bool]  # matched, suited and coloured


def _red(card: Card) -> bool:
    return card.suit in RED_SUITS


def _rank(card: Card) -> int:
    return card.place // 4


def side_read(bet: Bet) -> Side | None:
    """The side whose opening is all that a bet reads, by any card fact but `count`."""
    groups = {fact.group for fact in bet.card_facts}
    plain = bet.settled_by_openings and all(fact.name != "count" for fact in bet.card_facts)
    return next((side for side in Side if plain and groups == {side}), None)


class OneSideEnumerator(Enumerator):
    """Tallies one bet that reads only one side's opening cards, as `side_read` tells."""

    instant = True

    def __init__(self, deal: Deal, bets: tuple[Bet, ...]) -> None:
        super().__init__(deal, bets)
        self.combination, self._side = Combination.HAND, side_read(bets[0])

    def _held(self, position: RoundSoFar) -> Hand:
        hand = position.player if self._side is Side.PLAYER else position.dealer
        return hand[: self.deal.opening_cards]

    def is_settled(self, position: RoundSoFar) -> bool:
        """Whether the cards on view already settle its bet, whatever follows."""
        return len(self._held(position)) == self.deal.opening_cards

    def tallying(self, position: RoundSoFar) -> Work[Joint]:
        """The ways of each row, over every way that the round can go on."""
        deal, bet, held = self.deal, self.bets[0], self._held(position)
        more = deal.opening_cards - len(held)
        if not more:
            orders = self.orders(position) if deal.longest_round == 2 * len(held) else 1
            return {(deal.row_for(bet, held, held).key,): every_run(deal, position) // orders}
        if len(position.player) <= deal.opening_cards or deal.player.chooses:
            return {(row,): n for row, n in _card_ways(bet, position.unseen, held, more).items()}
        # That the player drew can rule out some of the dealer's openings, such as naturals.
        mine, joint = points_of(position.player[: deal.opening_cards]), Counter[RowKeys]()
        for rest, ways in _card_sets(position.unseen, more):
            if deal.draws(Side.PLAYER, mine, points_of(held + rest)):
                joint[deal.row_for(bet, position.player, held + rest).key,] += ways
            yield 0
        return joint


def named_hands(bet: Bet) -> set[Hand]:
    """The hands that the bet's rows ask for by `holds`."""
    return {fact.value for fact in bet.card_facts if fact.name == "holds"}


@lru_cache(maxsize=64)
def _rows(bet: Bet) -> tuple[dict[Likeness, str], list[tuple[Hand, Likeness, str]]]:
    by_likeness = {}
    for matched in (True, False):
        for suited, coloured in ((True, True), (False, True), (False, False)):
            known = {"matched": matched, "suited": suited, "coloured": coloured}
            by_likeness[matched, suited, coloured] = _row_given(bet, known)
    named = []
    for hand in named_hands(bet):
        facts = Facts(opening=hand)
        matched, suited, coloured = (bool(card_fact(name, (), hand)) for name in CARD_FACTS[:3])
        named.append((hand, (matched, suited, coloured), bet.settle(facts, facts).key))
    return by_likeness, named


def _row_given(bet: Bet, known: dict[str, bool]) -> str:
    """The row of a bet on card facts alone, given each fact's value."""

    def fact(node: Node) -> Formula:
        return lambda _player, _dealer: known.get(node.name, False)

    rows = (r for r in bet.rows if not r.when or formula(r.when.tree, fact)(Facts(), Facts()))
    return next(rows).key


def _card_ways(bet: Bet, unseen: Composition, held: Hand, more: int) -> dict[str, int]:
    """The ways of each row, over every set of `more` cards that can join those `held`."""

    def alike(piles: Sequence[int], pile_of: Callable[[Card], int]) -> int:
        """The hands whose cards all come from one pile."""
        if not held:
            return sum(map(comb, piles, repeat(more)))
        pile, *others = set(map(pile_of, held))
        return 0 if others else comb(piles[pile], more)

    by_likeness, named = _rows(bet)
    every, matched = comb(unseen.size, more), alike(list(unseen.by_rank.values()), _rank)
    hands = {(True, False, False): matched, (False, False, False): every - matched}
    if bet.needs_suits:
        clubs, diamonds, hearts, spades = by_suit = [unseen.counts[suit::4] for suit in range(4)]
        blacks, reds = list(map(add, clubs, spades)), list(map(add, diamonds, hearts))
        same_card = alike(unseen.counts, lambda card: card.place)
        same_rank_and_colour = alike(blacks + reds, lambda c: _rank(c) + len(RANKS) * _red(c))
        suited = alike(list(map(sum, by_suit)), lambda card: SUITS.index(card.suit))
        coloured = alike([sum(blacks), sum(reds)], _red)
        hands = {
            (True, True, True): same_card,
            (True, False, True): same_rank_and_colour - same_card,
            (True, False, False): matched - same_rank_and_colour,
            (False, True, True): suited - same_card,
            (False, False, True): coloured - suited - (same_rank_and_colour - same_card),
            (False, False, False): every - coloured - (matched - same_rank_and_colour),
        }
    ways = dict.fromkeys(bet.row, 0)
    for hand, likeness, row in named:
        wanted = Counter(hand)
        wanted.subtract(held)
        if min(wanted.values()) >= 0:
            count = prod(comb(unseen[card], copies) for card, copies in wanted.items())
            ways[row] += count
            hands[likeness] -= count
    for likeness, count in hands.items():
        ways[by_likeness[likeness]] += count
    return ways


def _card_sets(unseen: Composition, size: int) -> Iterator[tuple[Hand, int]]:
    """Each set of so many cards, and the ways of dealing it: the slow way."""
    counts = Counter(unseen.cards())
    for hand in combinations_with_replacement(counts, size):
        if ways := prod([comb(counts[card], hand.count(card)) for card in set(hand)]):
            yield hand, ways
