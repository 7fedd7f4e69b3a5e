"""Dealing shoes in bulk, to the table's cut card.

This is `rules.sequence` with every verdict looked up in a table. Dealing through the rules
themselves takes many times as long as the shuffle; tests hold the two equal.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import floor
from random import Random
from typing import Any, Generic, TypeVar

from pannine.odds.kinds import Kind, Kinds, Opening
from pannine.odds.one_side import named_hands, side_read
from pannine.odds.road import ROAD, road_of
from pannine.odds.selection import points_enumerator
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.cards import DECK, RANKS, RED_SUITS, SUITS, Card
from pannine.rules.facts import Facts, Points, Side, Winner
from pannine.rules.game import Game
from pannine.rules.sequence import burn_size, burns
from pannine.studies.scenario import Scenario

_LONGEST_BURN = 11
_NAMED = 1  # in a card's mask: a row names this card
_SHARED_BITS = {"coloured": 0b11 << 1, "suited": 0b1111 << 3, "matched": 0x1FFF << 7}
_LIKENESSES = 6
_MOST_REMEMBERED = 200_000
_POINTS = [card.points for card in DECK]

T = TypeVar("T")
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
    size, latest = len(cards), max(last_start(scenario, cut), _LONGEST_BURN * has_burn(scenario))
    reach = min(size, latest + scenario.game.longest_round)
    steps = [(here, float(size - here)) for here in range(reach)]
    while True:
        for here, left in steps:
            there = here + floor(random() * left)
            cards[here], cards[there] = cards[there], cards[here]
        yield cards


def shuffled_shoes(scenario: Scenario, cut: int, seed: str) -> Iterator[Sequence[Card]]:
    """`shuffled_places`, as cards."""
    return ([DECK[place] for place in shoe] for shoe in shuffled_places(scenario, cut, seed))


class _Remembered(dict[int, T], Generic[T]):
    """A function of a number, worked out the first time that it is looked up."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        self[key] = self._work_out(key)
        return self[key]


def _likeness(card: Card) -> int:
    """A bit for its colour, one for its suit and one for its rank."""
    return (
        2 << (card.suit in RED_SUITS) | 8 << SUITS.index(card.suit) | 128 << RANKS.index(card.rank)
    )


def _reads_each_side_alone(bet: Bet) -> bool:
    """As Either Pair does: only what the cards of each side's opening share."""
    alone = all(fact.name in _SHARED_BITS and fact.group != "both" for fact in bet.card_facts)
    return bet.settled_by_openings and alone and not side_read(bet)


class _CardRows:
    """Numbers the sets of rows that the bets on one side's ranks and suits can have.

    A card's mask has a bit for its rank, its suit and its colour. The bits that a hand's cards
    share settle those bets, unless all the cards are among those that a row names. Openings are
    also told apart by whatever the bets `on_each_side` read of them.
    """

    def __init__(self, bets: list[Bet], on_each_side: list[Bet]) -> None:
        self.bets, self.needed = bets, bool(bets or on_each_side)
        self._read = {_SHARED_BITS[fact.name] for bet in on_each_side for fact in bet.card_facts}
        hands = {hand for bet in self.bets for hand in named_hands(bet)}
        self.most = _LIKENESSES + len(hands)
        self.masks = [
            _NAMED * any(card in hand for hand in hands) | _likeness(card) for card in DECK
        ]
        self.by_shared_bits: dict[int, int] = {}
        self._numbers: dict[tuple[object, ...], int] = {}
        # By number, the rows and an opening that has them.
        self.numbered: list[tuple[RowKeys, Facts]] = [] if self.needed else [((), Facts())]

    def number(self, opening: Places, shared_bits: int) -> int:
        facts = Facts(opening=tuple(DECK[place] for place in opening))
        rows = tuple(bet.settle(facts, facts).key for bet in self.bets)
        alike = rows, *(bool(shared_bits & bits) for bits in self._read)
        if alike not in self._numbers:
            self._numbers[alike] = len(self.numbered)
            self.numbered.append((rows, facts))
        if not shared_bits & _NAMED:
            self.by_shared_bits[shared_bits] = self._numbers[alike]
        return self._numbers[alike]


class _AnyCardRows:
    """Numbers the sets of rows of any other bets that read card facts.

    Each side's opening, and its whole hand, is cut down to the bits that its cards share and a sum
    with a field for each `count`, and for each card that a `holds` names. Rounds that agree in
    those and in their points settle alike, so only the first of them goes through the rules.
    """

    def __init__(self, game: Game, bets: list[Bet]) -> None:
        self._game, self.bets = game, bets
        facts = [fact for bet in bets for fact in bet.card_facts]
        read = sum({_SHARED_BITS.get(fact.name, 0) for fact in facts})
        self._masks = [_likeness(card) & read for card in DECK]
        sets = {fact.value for fact in facts if fact.name == "count"}
        sets |= {(card,) for fact in facts if fact.name == "holds" for card in fact.value}
        self._sums = [sum(8**n for n, cards in enumerate(sets) if card in cards) for card in DECK]
        self.reads_draws = not all(bet.settled_by_openings for bet in bets)
        self._by_summary: dict[tuple[object, ...], int] = {}
        self.numbered: dict[tuple[int, RowKeys], int] = {}  # with the result of the other bets

    def refine(
        self, cards: Places, starts: list[int], results: list[int], drew: list[bool]
    ) -> None:
        """Renumber a shoe's results. `starts` ends with where a next round would begin."""
        masks, sums, known = self._masks, self._sums, self._by_summary
        opening = 2 * self._game.opening_cards
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        for number, result in enumerate(results):
            start = starts[number]
            if opening == 6:
                a, x, b, y, c, z = cards[start : start + 6]
                mine, my_sum = masks[a] & masks[b] & masks[c], sums[a] + sums[b] + sums[c]
                theirs, their_sum = masks[x] & masks[y] & masks[z], sums[x] + sums[y] + sums[z]
            else:
                a, x, b, y = cards[start : start + 4]
                mine, my_sum = masks[a] & masks[b], sums[a] + sums[b]
                theirs, their_sum = masks[x] & masks[y], sums[x] + sums[y]
            summary: tuple[object, ...] = result, mine, theirs, my_sum, their_sum
            drawn = cards[start + opening : starts[number + 1]]
            if drawn and self.reads_draws:
                shared = mine if drew[number] else theirs
                first, last = drawn[0], drawn[-1]
                summary += (
                    len(drawn),
                    shared & masks[first],
                    sums[first],
                    theirs & masks[last],
                    sums[last],
                )
            if summary not in known:
                known[summary] = self._number(
                    result, cards[start : start + opening], drawn, drew[number]
                )
            results[number] = known[summary]

    def _number(self, result: int, opening: Places, drawn: Places, drew: int) -> int:
        player, dealer = (*opening[::2], *drawn[:drew]), (*opening[1::2], *drawn[drew:])
        hands = [tuple([DECK[place] for place in hand]) for hand in (player, dealer)]
        rows = tuple([self._game.row_for(bet, *hands).key for bet in self.bets])
        return self.numbered.setdefault((result, rows), len(self.numbered))


class Dealer:
    """Plays shoes through by a scenario's rules and strategy. A round's result is one number."""

    def __init__(self, scenario: Scenario) -> None:
        game = self._game = scenario.game
        bets = (*game.bets, road_of(game))
        self._chart, self._burns = scenario.draw_chart, has_burn(scenario)
        on_each = self._on_each_side = list(filter(_reads_each_side_alone, bets))
        self._player_cards, self._dealer_cards = (
            _CardRows([bet for bet in bets if side_read(bet) is side], on_each) for side in Side
        )
        self._span = self._player_cards.most * self._dealer_cards.most
        others = [bet for bet in bets if bet.card_facts and not (side_read(bet) or bet in on_each)]
        self._others = _AnyCardRows(game, others)
        self._on_points = points_enumerator(game, [bet for bet in bets if not bet.card_facts])
        self._kinds = Kinds(game, bets) if self._others.reads_draws else self._on_points.kinds
        # The rows of the bets on points, and what else the other bets need to know of the points.
        self._outcomes: dict[tuple[RowKeys, tuple[Kind, ...], bool], int] = {}
        self._player_drew: list[bool] = []  # by outcome
        # Openings that play alike share a number, and the two sides' numbers add up to a cell's.
        self._mine: dict[tuple[Opening, bool | None], int] = {}
        self._theirs: dict[tuple[Opening, bool | None], int] = {}
        self._dealer_numbers = self._numbers(Side.DEALER, (), 1)
        self._player_numbers = self._numbers(Side.PLAYER, (), len(self._theirs))
        self._rows_on_points = (
            cache(self._settle) if self._others.reads_draws else self._on_points.rows
        )
        self._cells = _Remembered(self._cell)

    def first_start(self, cards: Sequence[Card]) -> int:
        """How many cards the burn takes. Only the first of them is seen."""
        return self._burned(cards[0], len(cards))

    def _burned(self, first: Card, size: int) -> int:
        return 1 + burn_size(self._game, first, size - 1) if self._burns else 0

    def deal(self, cards: Sequence[Card], last: int) -> Iterator[tuple[int, int]]:
        """For each round, the cards gone before it and its result. None begins past `last`."""
        return zip(*self.play([card.place for card in cards], last), strict=True)

    def play(self, cards: Places, last: int) -> tuple[list[int], list[int]]:
        """As `deal`, in two lists."""
        starts, results = [], []
        mine, theirs, cells = self._player_numbers, self._dealer_numbers, self._cells
        opening = 2 * self._game.opening_cards
        three, start = opening == 6, self._burned(DECK[cards[0]], len(cards))
        on_mine, on_theirs = self._player_cards, self._dealer_cards
        my_masks, my_rows = on_mine.masks if on_mine.needed else None, on_mine.by_shared_bits
        their_masks = on_theirs.masks if on_theirs.needed else None
        their_rows, scale = on_theirs.by_shared_bits, on_mine.most
        last = max(last, start)
        while start <= last:
            end = start + opening
            if three:
                a, x, b, y, c, z = cards[start:end]
                cell = mine[a][b][c] + theirs[x][y][z]
            else:
                a, x, b, y = cards[start:end]
                c, z, cell = a, x, mine[a][b] + theirs[x][y]
            result = cells[cell]
            while type(result) is list:
                result = result[cards[end]]
                end += 1
            if my_masks:
                bits = my_masks[a] & my_masks[b] & my_masks[c]
                if bits in my_rows:
                    result += my_rows[bits]
                else:
                    result += on_mine.number(cards[start : start + opening : 2], bits)
            if their_masks:
                bits = their_masks[x] & their_masks[y] & their_masks[z]
                if bits in their_rows:
                    result += scale * their_rows[bits]
                else:
                    result += scale * on_theirs.number(cards[start + 1 : start + opening : 2], bits)
            starts.append(start)
            results.append(result)
            start = end
        if self._others.bets:
            drew = [self._player_drew[result // self._span] for result in results]
            self._others.refine(cards, [*starts, start], results, drew)
        return starts, results

    def rows(self, result: int) -> dict[str, str]:
        """Each bet's row, from a round's result."""
        return {key: row for key, row in self._rows(result).items() if key != ROAD}

    def mark(self, result: int) -> Winner:
        """The road's mark, from a round's result."""
        return Winner(self._rows(result)[ROAD])

    def _rows(self, result: int) -> dict[str, str]:
        others = self._others
        result, rest = list(others.numbered)[result] if others.bets else (result, ())
        on_points, on_cards = divmod(result, self._span)
        theirs, mine = divmod(on_cards, self._player_cards.most)
        bets = (
            *self._on_points.bets,
            *self._player_cards.bets,
            *self._dealer_cards.bets,
            *self._on_each_side,
            *others.bets,
        )
        my_rows, my_opening = self._player_cards.numbered[mine]
        their_rows, their_opening = self._dealer_cards.numbered[theirs]
        both = (bet.settle(my_opening, their_opening).key for bet in self._on_each_side)
        rows = (*list(self._outcomes)[on_points][0], *my_rows, *their_rows, *both, *rest)
        return {bet.key: row for bet, row in zip(bets, rows, strict=True)}

    def _settle(self, player: Kind, dealer: Kind) -> RowKeys:
        mine, theirs = self._kinds.example[player], self._kinds.example[dealer]
        return tuple([bet.settle(mine, theirs).key for bet in self._on_points.bets])

    def _numbers(self, side: Side, held: Points, step: int) -> Any:
        """Lists within lists, by the place of each opening card."""
        if len(held) < self._game.opening_cards:
            return self._by_place(
                [self._numbers(side, (*held, v), step) for v in self._game.values]
            )
        points, chart = tuple(sorted(held)), self._chart if side is Side.PLAYER else None
        alike = self._kinds.opening(side, points), None if chart is None else points in chart
        numbers = self._mine if side is Side.PLAYER else self._theirs
        return step * numbers.setdefault(alike, len(numbers))

    def _by_place(self, items: list[Any]) -> list[Any]:
        """From one item for each of the game's values, to one for each card."""
        found = dict(zip(self._game.values, items, strict=True))
        return list(map(found.get, _POINTS))

    def _cell(self, cell: int) -> Any:
        """A result or, where another card is dealt, a list of such by its place."""
        kinds, (row, column) = self._kinds, divmod(cell, len(self._theirs))
        (player, draws), (dealer, _) = list(self._mine)[row], list(self._theirs)[column]

        drew = kinds.draws(Side.PLAYER, player.kind, dealer.kind) if draws is None else draws
        exactly = self._others.reads_draws

        def result(mine: Kind, theirs: Kind) -> int:
            outcome = self._rows_on_points(mine, theirs), (mine, theirs) * exactly, drew and exactly
            if outcome not in self._outcomes:
                self._outcomes[outcome] = len(self._outcomes)
                self._player_drew.append(outcome[2])
            return self._span * self._outcomes[outcome]

        def dealers_turn(mine: Kind) -> Any:
            if kinds.draws(Side.DEALER, mine, dealer.kind):
                return self._by_place([result(mine, theirs) for theirs in dealer.after])
            return result(mine, dealer.kind)

        if drew:
            return self._by_place([dealers_turn(mine) for mine in player.after])
        return dealers_turn(player.kind)
