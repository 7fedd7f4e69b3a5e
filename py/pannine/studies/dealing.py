"""Dealing shoes in bulk, to the table's cut card.

Dealing through `rules.sequence` takes many times as long as the shuffle, so here every verdict of
the rules is looked up. Tests hold the two equal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import floor
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from pannine.odds.kinds import HandKind, Kinds, Opening
from pannine.odds.road import ROAD, road_of
from pannine.odds.selection import points_enumerator
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.card_facts import CARD_FACTS
from pannine.rules.cards import DECK, Card
from pannine.rules.conditions import Formula, Node, formula, read_fact
from pannine.rules.deal import CardSlot
from pannine.rules.facts import Points, Side, Winner
from pannine.rules.sequence import burn_size, burns
from pannine.studies.packed_facts import PackedFacts
from pannine.studies.scenario import Scenario

_LONGEST_BURN = 11
# The low bits of a round's result number its outcome on points. Its card facts lie above them.
_OUTCOME_BITS = 20
_MOST_REMEMBERED = 20_000  # results, for each bet

# Cards by their places in `DECK`. A plain number indexes a table much sooner than a card's points.
Places = Sequence[int]


def last_start(scenario: Scenario, cut: int) -> int:
    """The most cards that can be gone when a round begins. Every shoe deals at least one."""
    return max(0, scenario.unseen.size - max(cut, scenario.game.longest_round))


def has_burn(scenario: Scenario) -> bool:
    """A shoe that already lacks cards is past its burn."""
    return not scenario.cards_gone and burns(scenario.game, scenario.unseen.size)


def shuffled_places(scenario: Scenario, cut: int, seed: str) -> Iterator[Places]:
    """Shoes without end, each valid until the next. Cards that cannot be dealt stay unshuffled.

    Python promises the same `random()` for a seed in every version, and makes no such promise for
    `shuffle`. This is Fisher-Yates on `random()`, so the browser and a terminal agree.
    """
    random = Random(seed).random
    cards = [card.place for card in scenario.unseen.cards()]
    size, latest = (
        len(cards),
        max(last_start(scenario, cut), _LONGEST_BURN if has_burn(scenario) else 0),
    )
    reach = min(size, latest + scenario.game.longest_round)
    steps = [(here, float(size - here)) for here in range(reach)]
    while True:
        for here, left in steps:
            there = here + floor(random() * left)
            cards[here], cards[there] = cards[there], cards[here]
        yield cards


def shuffled_shoes(scenario: Scenario, cut: int, seed: str) -> Iterator[Sequence[Card]]:
    """Shuffled shoes without end, as `shuffled_places` gives them but with cards."""
    return ([DECK[place] for place in shoe] for shoe in shuffled_places(scenario, cut, seed))


class _Hand(NamedTuple):
    """All that matters about a side's opening cards."""

    opening: Opening
    draws: bool | None  # as the scenario's strategy has it; None leaves it to the rules


class Dealer:
    """Plays shoes through by a scenario's rules and strategy. A round's result is one number."""

    def __init__(self, scenario: Scenario) -> None:
        game = self._game = scenario.game
        deal, bets = game.deal, (*game.bets, road_of(game))
        self._chart, self._burns = scenario.draw_chart, has_burn(scenario)
        facts = (fact for bet in bets for fact in bet.card_facts)
        self._packed = PackedFacts(deal, facts, _OUTCOME_BITS)
        self._on_cards = [(bet, self._settler(bet)) for bet in bets if bet.card_facts]
        opening_adds = [self._packed.adds[slot] for slot in deal.opening_order()]
        self._reads_dealer = any(map(any, opening_adds[1::2]))
        # What each side's first two cards add to the packed facts, and what its third does.
        self._by_two_cards = [self._packed.by_two_cards(s) if self._on_cards else [] for s in Side]
        self._third_cards = opening_adds[4:] or [[], []]
        self._on_points = points_enumerator(deal, [bet for bet in bets if not bet.card_facts])
        trees = [row.when.tree for bet, _ in self._on_cards for row in bet.rows if row.when]
        self._readings = [formula(part) for tree in trees for part in tree.parts_on_points()]
        # The enumerator has the rows of each pair of kinds, unless other bets tell more apart.
        self._kinds = Kinds(deal, bets) if self._readings else self._on_points.kinds
        # An outcome is the rows of the bets on points, and what the other bets read of the points.
        self._outcomes: dict[tuple[RowKeys, tuple[object, ...]], int] = {}
        self._outcome_rows: list[dict[str, str]] = []
        self._outcome_readings: list[int] = []  # the first outcome with the same readings
        self._by_readings: dict[tuple[object, ...], int] = {}
        self._examples: list[
            tuple[HandKind, HandKind]
        ] = []  # finished hands that have each outcome
        self._outcome = cache(self._number_outcome)
        values = deal.values
        self._spread = itemgetter(*[values.index(c.points) if c in deal.deck else -1 for c in DECK])
        self._pairs: dict[tuple[_Hand, _Hand], int] = {}  # numbers the pairs of openings
        self._openings = self._openings_tree()
        self._hands = list(self._pairs)
        self._rest: list[Any] = [None] * len(self._pairs)  # filled in as each pair is first dealt

    def first_start(self, cards: Sequence[Card]) -> int:
        """How many cards the burn takes. Only the first of them is seen."""
        return self._burned(cards[0], len(cards))

    def _burned(self, first: Card, size: int) -> int:
        return 1 + burn_size(self._game, first, size - 1) if self._burns else 0

    def deal(self, cards: Sequence[Card], last: int) -> Iterator[tuple[int, int]]:
        """For each round, the cards gone before it and its result. None begins past `last`."""
        return zip(*self.play([card.place for card in cards], last), strict=True)

    def play(self, cards: Places, last: int) -> tuple[list[int], list[int]]:
        """The cards gone before each round, and each round's result, as two lists."""
        start = self._burned(DECK[cards[0]], len(cards))
        if self._packed.looked_up:
            return self._play_looking_up(cards, start, max(last, start))
        return self._play_adding(cards, start, max(last, start))

    def _play_looking_up(self, cards: Places, start: int, last: int) -> tuple[list[int], list[int]]:
        """Play a game in which each side's two opening cards settle its card facts."""
        starts, results = [], []
        openings, rest, kept = self._openings, self._rest, self._packed.kept
        mine, theirs = self._by_two_cards
        while start <= last:
            starts.append(start)
            a, b, c, d = cards[start : (start := start + 4)]
            if (step := rest[pair := openings[a][b][c][d]]) is None:
                step = rest[pair] = self._rest_of_round(*self._hands[pair])
            while type(step) is list:
                step = step[cards[start]]
                start += 1
            results.append(mine[a][c] + theirs[b][d] + step if kept else step)
        return starts, results

    def _play_adding(self, cards: Places, start: int, last: int) -> tuple[list[int], list[int]]:
        """Play any game, adding up its card facts as the cards are dealt."""
        starts, results = [], []
        openings, rest, packed = self._openings, self._rest, self._packed
        mine, theirs = self._by_two_cards
        fifth, sixth = self._third_cards
        three_each, reads_dealer = bool(fifth), self._reads_dealer
        total, answers, carries, kept = 0, packed.answers, packed.carries, packed.kept
        while start <= last:
            starts.append(start)
            if three_each:
                a, b, c, d, e, f = cards[start : (start := start + 6)]
                pair = openings[a][b][c][d][e][f]
                if kept:
                    total = mine[a][c] + fifth[e]
                    if reads_dealer:
                        total += theirs[b][d] + sixth[f]
            else:
                a, b, c, d = cards[start : (start := start + 4)]
                pair = openings[a][b][c][d]
                total = mine[a][c] + theirs[b][d]
            if (step := rest[pair]) is None:
                step = rest[pair] = self._rest_of_round(*self._hands[pair])
            while type(step) is list:
                if adds := step[-1]:
                    total += adds[cards[start]]
                step = step[cards[start]]
                start += 1
            results.append(((total & answers) + carries & kept) + step if kept else step)
        return starts, results

    def rows(self, result: int) -> dict[str, str]:
        """Each bet's row, from a round's result."""
        rows = self._rows(result)
        del rows[ROAD]
        return rows

    def mark(self, result: int) -> Winner:
        """The road's mark, from a round's result."""
        return Winner(self._rows(result)[ROAD])

    def _rows(self, result: int) -> dict[str, str]:
        outcome = result % (1 << _OUTCOME_BITS)
        rows, alike = dict(self._outcome_rows[outcome]), self._outcome_readings[outcome]
        for bet, (bits, settle) in self._on_cards:
            rows[bet.key] = settle(alike, result & bits)
        return rows

    def _settler(self, bet: Bet) -> tuple[int, Callable[[int, int], str]]:
        """The bits of a result that a bet reads, and its row given an outcome and those bits."""
        known = 0

        def read(fact: Node) -> Formula:
            if fact.name in CARD_FACTS:
                return lambda _player, _dealer: self._packed.value(fact, known)
            return read_fact(fact)

        rows = [(row.key, formula(row.when.tree, read)) for row in bet.rows if row.when]

        @lru_cache(_MOST_REMEMBERED)
        def settle(outcome: int, facts: int) -> str:
            nonlocal known
            known, hands = facts, [self._kinds.example[kind] for kind in self._examples[outcome]]
            return next((key for key, holds in rows if holds(*hands)), bet.rows[-1].key)

        return sum(self._packed.bits[fact] for fact in bet.card_facts), settle

    def _openings_tree(self) -> Any:
        """Lists within lists, by the place of each opening card, down to the pair's number."""
        deal = self._game.deal
        order = deal.opening_order()

        @cache
        def finished(side: Side, points: Points) -> _Hand:
            chart = self._chart if side is Side.PLAYER else None
            return _Hand(
                self._kinds.opening(side, points), None if chart is None else points in chart
            )

        @cache
        def with_card(side: Side, held: Points, value: int) -> Points | _Hand:
            points = tuple(sorted((*held, value)))
            return finished(side, points) if len(points) == deal.opening_cards else points

        @cache
        def branch(dealt: int, player: Any, dealer: Any) -> Any:
            if dealt == len(order):
                return self._pairs.setdefault((player, dealer), len(self._pairs))
            side = order[dealt].side
            return self._by_place(
                branch(dealt + 1, with_card(side, player, value), dealer)
                if side is Side.PLAYER
                else branch(dealt + 1, player, with_card(side, dealer, value))
                for value in deal.values
            )

        return branch(0, (), ())

    def _by_place(self, items: Iterable[Any]) -> list[Any]:
        """From one item for each of the game's values, to one for each card."""
        return list(self._spread([*items, None]))

    def _rest_of_round(self, player: _Hand, dealer: _Hand) -> Any:
        """An outcome or, where a card is drawn, a list of what follows by its place.

        The list ends with what each such card adds to the packed facts, if any of them reads it.
        """
        hands = {Side.PLAYER: player, Side.DEALER: dealer}

        def after(turns: Sequence[CardSlot], held: dict[Side, HandKind]) -> Any:
            mine, theirs = held[Side.PLAYER], held[Side.DEALER]
            if not turns:
                return self._outcome(mine, theirs)
            side, later = turns[0].side, turns[1:]
            opening, draws = hands[side]
            if not (self._kinds.draws(side, mine, theirs) if draws is None else draws):
                return after(later, held)
            following = self._by_place(after(later, held | {side: kind}) for kind in opening.after)
            adds = self._packed.adds[turns[0]]
            return [*following, adds if any(adds) else None]

        openings = {side: hand.opening.kind for side, hand in hands.items()}
        return after(self._game.deal.drawing_order(), openings)

    def _number_outcome(self, player: HandKind, dealer: HandKind) -> int:
        hands = self._kinds.example[player], self._kinds.example[dealer]
        if self._readings:
            rows = tuple([bet.settle(*hands).key for bet in self._on_points.bets])
        else:
            rows = self._on_points.rows(player, dealer)
        readings = tuple([read(*hands) for read in self._readings])
        outcome = self._outcomes.setdefault((rows, readings), len(self._outcomes))
        if outcome == len(self._examples):
            self._examples.append((player, dealer))
            self._outcome_rows.append(dict(zip(self._on_points.keys, rows, strict=True)))
            self._outcome_readings.append(self._by_readings.setdefault(readings, outcome))
        return outcome
