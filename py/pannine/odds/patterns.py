"""Rows that read card facts, rewritten by inclusion and exclusion over facts that are true.

"A pair on either side" becomes "the player's pair, plus the dealer's, less both". Each such
pattern is a plain conjunction, whose ways are a sum of products over the shoe's piles.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from pannine.odds.enumerator import Joint, TooCostlyError
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.card_facts import CARD_FACTS, GROUPS, card_fact
from pannine.rules.conditions import Formula, Node, formula
from pannine.rules.facts import Facts
from pannine.rules.language import tr

MAX_CASES = 100_000  # of card facts' values, that the rows may have to be tried on
_MOST_OPEN_FACTS = 60  # each deepens the stack, which is shallow in a browser
LANE_BITS = 104  # eight cards from the largest shoe have under 2**99 ways

# Facts by their places in `Patterns.facts`, each with how far it is above its least value.
Pattern = tuple[tuple[int, int], ...]
# Coefficients have a signed lane for each set of rows. Only their sum over a shoe is unpacked.
Expansion = dict[Pattern, int]

_NO_HAND = Facts()
_READING = "reading"


class Patterns:
    """Expands some bets' rows, given what a round's points have already settled."""

    def __init__(self, bets: Sequence[Bet]) -> None:
        self._bets = bets
        self.facts = tuple(dict.fromkeys(fact for bet in bets for fact in bet.card_facts))
        self._readings: dict[Node, int] = {}
        self._known: dict[int, object] = {}
        self._rows = [
            [
                (row.key, formula(self._cut(row.when.tree), self._read))
                for row in bet.rows
                if row.when
            ]
            for bet in bets
        ]
        # The largest parts of the rows that read points alone.
        self.readings = [formula(node) for node in self._readings]
        # The last rows take whatever ways are left, and so need no lane.
        self._otherwise = tuple(bet.rows[-1].key for bet in bets)
        self._lanes: dict[RowKeys, int] = {}
        self._cases = 0
        self.limited = True  # until the bets have been accepted, so that no later hand refuses them
        self.expand = cache(self._expand)
        self._joined = cache(self._join)

    def _cut(self, node: Node) -> Node:
        """The tree with a numbered leaf for each card fact, and for each reading."""
        names = {fact.name for fact in node.facts()}
        if node.name in CARD_FACTS:
            return Node(_READING, value=self.facts.index(node), group=_READING)
        if names and names.isdisjoint(CARD_FACTS):
            place = self._readings.setdefault(node, len(self.facts) + len(self._readings))
            return Node(_READING, value=place, group=_READING)
        return node._replace(parts=tuple(map(self._cut, node.parts)))

    def _read(self, leaf: Node) -> Formula:
        known, place = self._known, leaf.value
        return lambda _player, _dealer: known[place]

    def _expand(self, readings: tuple[object, ...], spans: tuple[range, ...]) -> Expansion:
        """The rows as a sum of patterns, given the values that each card fact can still take."""
        self._known.clear()
        self._known.update(enumerate(readings, len(self.facts)))
        self._known.update((place, span[0]) for place, span in enumerate(spans) if len(span) == 1)
        return self._branch(spans, 0)

    def _branch(self, spans: tuple[range, ...], depth: int) -> Expansion:
        """Shannon's expansion, on only the facts that settling the rows comes to read."""
        self._cases += 1
        if self.limited and (self._cases > MAX_CASES or depth > _MOST_OPEN_FACTS):
            limit = tr("{most} cases of card facts", most=f"{MAX_CASES:,}")
            raise TooCostlyError(self._bets[0], limit)
        try:
            rows = tuple(self._settle())
        except KeyError as unknown:
            place = unknown.args[0]
        else:
            if rows == self._otherwise:
                return {}
            return {(): 1 << LANE_BITS * self._lanes.setdefault(rows, len(self._lanes))}
        branches = []
        for value in spans[place]:
            self._known[place] = value
            branches.append(self._branch(spans, depth + 1))
        del self._known[place]
        least, expansion = branches[0], dict(branches[0])
        for above, branch in enumerate(branches[1:], 1):
            for pattern in dict.fromkeys([*least, *branch]):
                change = branch.get(pattern, 0) - least.get(pattern, 0)
                if change and (joined := self._joined(pattern, place, above)):
                    expansion[joined] = expansion.get(joined, 0) + change
        self._cases += len(expansion) // 10
        return {pattern: packed for pattern, packed in expansion.items() if packed}

    def _settle(self) -> Iterator[str]:
        for rows, otherwise in zip(self._rows, self._otherwise, strict=True):
            yield next((key for key, holds in rows if holds(_NO_HAND, _NO_HAND)), otherwise)

    def _join(self, pattern: Pattern, place: int, above: int) -> Pattern | None:
        """The pattern with one more fact, less any that another implies; None if it cannot be."""
        new, kept = self.facts[place], []
        for other, value in pattern:
            follows, leads = _implies(self.facts[other], new), _implies(new, self.facts[other])
            if follows is False or leads is False:
                return None
            if follows:
                return pattern
            if not leads:
                kept.append((other, value))
        return tuple(sorted([*kept, (place, above)]))

    def possible_rows(self, readings: tuple[object, ...], spans: tuple[range, ...]) -> set[str]:
        """Every row of the first bet that may apply, and perhaps some that cannot."""
        expansion, half = self.expand(readings, spans), 1 << LANE_BITS - 1
        bias = sum(half << LANE_BITS * lane for lane in self._lanes.values())
        rows = {
            rows[0]
            for packed in expansion.values()
            for rows, lane in self._lanes.items()
            if (packed + bias) >> LANE_BITS * lane & 2 * half - 1 != half
        }
        return rows if expansion.keys() == {()} else rows | {self._otherwise[0]}

    def unpack(self, packed: int, every: int) -> Joint:
        """The ways of each set of rows, out of `every` way."""
        mask = (1 << LANE_BITS) - 1
        joint = {rows: packed >> LANE_BITS * lane & mask for rows, lane in self._lanes.items()}
        joint[self._otherwise] = every - sum(joint.values())
        return {rows: ways for rows, ways in joint.items() if ways}


def _implies(fact: Node, other: Node) -> bool | None:
    """What `other` must be wherever `fact` is true, if that is plain."""
    if "count" in {fact.name, other.name}:
        return None
    if fact.name == "holds" and fact.group == other.group:
        return bool(card_fact(other.name, other.value, fact.value))
    wide, narrow = GROUPS[fact.group], GROUPS[other.group]
    within = set(narrow.sides) <= set(wide.sides) and narrow.with_drawn <= wide.with_drawn
    alike = fact.name == other.name != "holds" or (fact.name, other.name) == ("suited", "coloured")
    return (within and alike) or None
