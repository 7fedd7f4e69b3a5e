"""The round that costs the house most with every bet at its maximum, by branch and bound.

Rounds are first told apart by points alone, which bounds what each could cost. The most promising
then have their ranks and suits chosen a card at a time, until no bound beats the best found.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, islice, product
from operator import itemgetter
from typing import NamedTuple

from pannine.odds.kinds import HandKind, Kinds
from pannine.rules.bets import Bet, Payout
from pannine.rules.card_facts import CARD_FACTS, GROUPS, SHARED, card_fact
from pannine.rules.cards import Card, Hand
from pannine.rules.conditions import Formula, Node, formula, read_fact
from pannine.rules.facts import Facts, Points, Side
from pannine.rules.setup import Setup

Slot = Card | int  # a card, or only its points
Slots = tuple[Slot, ...]

# Past these, a browser would take too long, and the answer is a bound.
_MOST_BOUNDS = 150_000
_MOST_CASES = 256  # of one row's card facts together


class Costliest(NamedTuple):
    """The costliest round that was found, and a bound on any. Amounts are a player's net win."""

    hands: tuple[Hand, Hand] | None  # the costliest that was found
    cost: int
    bound: int  # no round costs more; it equals `cost` unless the search was cut short


def costliest_round(setup: Setup) -> Costliest:
    """The costliest round from a full shoe. A player who has the choice may play any way."""
    return _Search(setup).run()


class _AlikeHands(NamedTuple):
    """Some of a side's final points, which no rule or bound tells apart."""

    hands: list[Points]
    drew: bool
    opening: HandKind  # to the draw rules
    final: HandKind
    views: list[int]  # for each bet, a number for all that its bound depends on


class _Search:
    """Branch and bound over the rounds of one setup."""

    def __init__(self, setup: Setup) -> None:
        self._setup, game = setup, setup.game
        self._game = game
        self._worth = {v: [card for card in game.deck if card.points == v] for v in game.values}
        self._needs_suits = any(bet.needs_suits for bet in game.bets)
        facts = dict.fromkeys(fact for bet in game.bets for fact in bet.card_facts)
        self._facts = sorted(facts, key=lambda fact: fact.group)
        self._groups = sorted({fact.group for fact in facts})
        self._possible: dict[tuple[int, Slots], tuple[int, ...]] = {}
        self._bets = [_BetBound(bet, setup.jackpot, self._facts) for bet in game.bets]
        self._values_in, self._told_by = cache(self._group_values), cache(self._readings)
        self._kinds = Kinds(game.deal, ())
        self._views: dict[object, int] = {}
        self._by_views: dict[tuple[int, int], int] = {}  # a bet's bound, by each side's view
        self._bounds_left = _MOST_BOUNDS // 5
        self._best: tuple[int, tuple[Hand, Hand]] | None = None

    def run(self) -> Costliest:
        mine, theirs = map(self._alike_hands, Side)
        if len(mine) * len(theirs) > _MOST_BOUNDS:
            return Costliest(None, 0, sum(max(bet.nets) for bet in self._bets))
        rounds = [
            (self._bound_on_points(one, other), one.hands, other.hands)
            for one, other in product(mine, theirs)
            if self._is_dealt(one, other)
        ]
        unsettled = None
        for bound, one, other in sorted(rounds, key=itemgetter(0), reverse=True):
            for player, dealer in product(one, other):
                if self._beats(bound) and self._bounds_left > 0:
                    self._choose(player + dealer, len(player), 0)
            if self._bounds_left <= 0 and self._beats(bound):
                unsettled = bound
                break
        cost, hands = self._best or (0, None)
        return Costliest(hands, cost, cost if unsettled is None else unsettled)

    def _beats(self, bound: int) -> bool:
        return self._best is None or bound > self._best[0]

    def _alike_hands(self, side: Side) -> list[_AlikeHands]:
        """A side's final points, in groups that no rule or bound tells apart."""
        game = self._game
        draws = [rules.draws for rules in (game.player, game.dealer) if rules.draws]
        rows = [row.when for bet in game.bets for row in bet.rows if row.when]
        of_draws, of_rows = (
            list(map(formula, dict.fromkeys(n for c in some for n in c.tree.readings(side))))
            for some in (draws, rows)
        )
        groups: dict[object, list[Points]] = defaultdict(list)
        drawn = [(), *((value,) for value in game.values if game.side(side).may_draw)]
        for opening, more in product(
            combinations_with_replacement(game.values, game.opening_cards), drawn
        ):
            first, last = game.facts(opening), game.facts(opening + more)
            told = (
                [read(first, first) for read in of_draws],
                [read(last, last) for read in (*of_draws, *of_rows)],
                [self._told(place, side, opening, more) for place in range(len(self._facts))],
            )
            groups[len(more), *map(tuple, told)].append(opening + more)
        return [self._described(side, hands) for hands in groups.values()]

    def _described(self, side: Side, hands: list[Points]) -> _AlikeHands:
        points, size = hands[0], self._game.opening_cards
        opening, more = points[:size], points[size:]
        views = []
        for bet, readings in zip(self._bets, self._told_by(side, points)[1], strict=True):
            view = bet, readings, *[self._told(place, side, opening, more) for place in bet.places]
            views.append(self._views.setdefault(view, len(self._views)))
        kinds = self._kinds.kind(side, opening), self._kinds.kind(side, points)
        return _AlikeHands(hands, bool(more), *kinds, views)

    def _told(self, place: int, side: Side, opening: Points, more: Points) -> object:
        """All that a card fact's possible values depend on, of one side's points."""
        fact = self._facts[place]
        group = GROUPS[fact.group]
        points = opening + more if group.with_drawn else opening
        if side not in group.sides:
            return None
        if len(group.sides) == 1 or fact.name in {"count", "suited", "coloured"}:
            return self._values(place, points)
        if fact.name == "matched":
            return points[0] if len(set(points)) == 1 else None
        named = {card.points for card in fact.value}
        return tuple(sorted(points)) if named.issuperset(points) else None

    def _is_dealt(self, player: _AlikeHands, dealer: _AlikeHands) -> bool:
        draws = self._kinds.draws
        if dealer.drew != draws(Side.DEALER, player.final, dealer.opening):
            return False
        return self._game.player.chooses or player.drew == draws(
            Side.PLAYER, player.opening, dealer.opening
        )

    def _bound_on_points(self, player: _AlikeHands, dealer: _AlikeHands) -> int:
        """A round's bound before any card is chosen. Each bet alone tells few such rounds apart."""
        cases = list(zip(player.views, dealer.views, strict=True))
        try:
            return sum(map(self._by_views.__getitem__, cases))
        except KeyError:
            bounds = self._bounds_by_bet(player.hands[0], dealer.hands[0])
            self._by_views.update(zip(cases, bounds, strict=True))
            return sum(bounds)

    def _bound(self, player: Slots, dealer: Slots) -> int:
        """The most that a round with these cards could cost; exact once they are all chosen."""
        self._bounds_left -= 1
        return sum(self._bounds_by_bet(player, dealer))

    def _bounds_by_bet(self, player: Slots, dealer: Slots) -> list[int]:
        size, values = self._game.opening_cards, list[tuple[int, ...]]()
        for name in self._groups:
            sides, with_drawn = GROUPS[name]
            slots: Slots = ()
            for side in sides:
                held = player if side is Side.PLAYER else dealer
                slots += held if with_drawn else held[:size]
            values += self._values_in(name, slots)
        mine, my_readings = self._told_by(Side.PLAYER, player)
        theirs, their_readings = self._told_by(Side.DEALER, dealer)
        cases = zip(self._bets, my_readings, their_readings, strict=True)
        return [bet.most(mine, theirs, (a, b), values) for bet, a, b in cases]

    def _group_values(self, group: str, slots: Slots) -> list[tuple[int, ...]]:
        return [self._values(at, slots) for at, f in enumerate(self._facts) if f.group == group]

    def _readings(self, side: Side, slots: Slots) -> tuple[Facts, list[object]]:
        """A hand's facts of points, and all that each bet reads of them."""
        facts = self._game.facts(tuple([s if isinstance(s, int) else s.points for s in slots]))
        return facts, [bet.read(side, facts) for bet in self._bets]

    def _values(self, place: int, slots: Slots) -> tuple[int, ...]:
        """The values that a card fact may yet take."""
        if (place, slots) not in self._possible:
            piles = [self._worth[slot] if isinstance(slot, int) else [slot] for slot in slots]
            self._possible[place, slots] = _possible_values(self._facts[place], piles)
        return self._possible[place, slots]

    def _choose(self, slots: Slots, players: int, place: int) -> None:
        """Try each card for the slot at `place`, the most promising first."""
        tries = []
        for card in self._cards_for(slots, place):
            tried = (*slots[:place], card, *slots[place + 1 :])
            tries.append((self._bound(tried[:players], tried[players:]), tried))
        for bound, tried in sorted(tries, key=itemgetter(0), reverse=True):
            if not self._beats(bound) or self._bounds_left <= 0:
                return
            if place + 1 < len(slots):
                self._choose(tried, players, place + 1)
            else:
                cards = tuple(slot for slot in tried if not isinstance(slot, int))
                self._best = bound, (cards[:players], cards[players:])

    def _cards_for(self, slots: Slots, place: int) -> list[Card]:
        points = slots[place]
        assert isinstance(points, int)
        left = [card for card in self._worth[points] if slots.count(card) < self._setup.decks]
        if self._needs_suits:
            return left
        # One card of each rank will do: the least used, so that the round looks ordinary.
        left.sort(key=slots.count, reverse=True)
        return list({card.rank: card for card in left}.values())


def _possible_values(fact: Node, piles: list[list[Card]]) -> tuple[int, ...]:
    """A card fact's values with one card from each pile: perhaps more, but never fewer."""
    if fact.name == "count":
        least = sum(all(card in fact.value for card in pile) for pile in piles)
        return tuple(range(least, 1 + sum(any(c in fact.value for c in pile) for pile in piles)))
    if all(len(pile) == 1 for pile in piles):
        return (card_fact(fact.name, fact.value, tuple(pile[0] for pile in piles)),)
    if fact.name == "holds":
        fits = sorted(pile[0].points for pile in piles) == sorted(c.points for c in fact.value)
        return (0, 1) if fits and all(set(pile) & set(fact.value) for pile in piles) else (0,)
    traits = [set(map(SHARED[fact.name], pile)) for pile in piles]
    possible = {0: len(set().union(*traits)) > 1, 1: bool(set.intersection(*traits))}
    return tuple(value for value, can_be in possible.items() if can_be)


class _BetBound:
    """The most that one bet could win, given the points and what its card facts may be."""

    def __init__(self, bet: Bet, jackpot: int, facts: list[Node]) -> None:
        self.nets = [Payout.of(bet, row, bet.maximum, jackpot).net for row in bet.rows]
        self._supposed: dict[int, int] = {}

        def fact(node: Node) -> Formula:
            if node.name not in CARD_FACTS:
                return read_fact(node)
            place = facts.index(node)
            return lambda _player, _dealer: self._supposed[place]

        trees = [row.when.tree for row in bet.rows if row.when]
        self._rows = [
            (formula(tree, fact), sorted({facts.index(f) for f in tree.facts() if f in facts}))
            for tree in trees
        ]
        self.places = [facts.index(node) for node in bet.card_facts]
        self._readers = {
            side: list(map(formula, dict.fromkeys(n for t in trees for n in t.readings(side))))
            for side in Side
        }
        self._known: dict[object, int] = {}

    def read(self, side: Side, facts: Facts) -> object:
        """All that the bet's rows can learn of one side's points."""
        return tuple([read(facts, facts) for read in self._readers[side]])

    def most(
        self, mine: Facts, theirs: Facts, readings: object, values: Sequence[tuple[int, ...]]
    ) -> int:
        """The bound. Rounds with the same `readings` and values of the bet's facts share one."""
        case = readings, *[values[at] for at in self.places]
        if (known := self._known.get(case)) is None:
            known = self._known[case] = max(self._reachable(mine, theirs, values))
        return known

    def _reachable(
        self, mine: Facts, theirs: Facts, values: Sequence[tuple[int, ...]]
    ) -> Iterator[int]:
        for net, (holds, places) in zip(self.nets, self._rows, strict=False):
            truths = set()
            cases = list(islice(product(*(values[at] for at in places)), _MOST_CASES))
            for case in cases:
                self._supposed = dict(zip(places, case, strict=True))
                truths.add(bool(holds(mine, theirs)))
            unsure = len(cases) == _MOST_CASES
            if unsure or True in truths:
                yield net
            if not unsure and False not in truths:
                return
        yield self.nets[-1]
