"""A game file's condition, as a checked tree. `files.conditions` makes one from text."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pannine.rules.card_facts import CARD_FACTS, GROUPS, card_fact
from pannine.rules.facts import Facts, Side

POINT_FACTS = ("score", "cards", "natural", "drew", "drawn", "points")

Formula = Callable[[Facts, Facts], Any]  # of the player and the dealer

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, group: item in group,
    "not in": lambda item, group: item not in group,
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "negate": operator.neg,
    "abs": abs,
    "+": operator.add,
    "-": operator.sub,
    "list": lambda *items: items,
}


class Node(NamedTuple):
    """A `constant`, a fact, a `compare` or an operation on its parts."""

    name: str
    parts: "tuple[Node, ...]" = ()
    value: Any = None  # a constant's; the comparisons of a chain; the cards that a fact names
    group: str = ""  # of a fact: a key of `GROUPS`, which for a fact of points is a side

    def facts(self) -> "Iterator[Node]":
        """Every fact that this part of a condition reads."""
        if self.group:
            yield self
        for part in self.parts:
            yield from part.facts()

    def parts_on_points(self) -> "Iterator[Node]":
        """The largest parts that read points and no card facts."""
        names = {fact.name for fact in self.facts()}
        if names and names.isdisjoint(CARD_FACTS):
            yield self
        else:
            for part in self.parts:
                yield from part.parts_on_points()

    def readings(self, side: Side) -> "Iterator[Node]":
        """The largest parts that read `side`'s points alone: all that the whole knows of them."""
        read = {fact.group == side and fact.name in POINT_FACTS for fact in self.facts()}
        if read == {True}:
            yield self
        elif True in read:
            for part in self.parts:
                yield from part.readings(side)


def read_fact(node: Node) -> Formula:
    """A fact as a function of the two hands."""
    if node.name in CARD_FACTS:
        name, named, cards = node.name, node.value, GROUPS[node.group].cards
        return lambda player, dealer: card_fact(name, named, cards(player, dealer))
    read = operator.attrgetter(node.name)
    if node.group == Side.PLAYER:
        return lambda player, _dealer: read(player)
    return lambda _player, dealer: read(dealer)


def formula(node: Node, fact: Callable[[Node], Formula] = read_fact) -> Formula:
    """The node as a function. It is put together from closures, so no file's text is ever run."""
    name, value = node.name, node.value
    if name == "constant":
        return lambda _player, _dealer: value
    if node.group:
        return fact(node)
    parts = [formula(part, fact) for part in node.parts]
    if name == "compare":
        return _chain([_COMPARISONS[sign] for sign in value], parts)
    if name in {"and", "or"}:
        return _junction(parts, settled_by=name == "or")
    operation = _OPERATIONS[name]
    return lambda player, dealer: operation(*[part(player, dealer) for part in parts])


def _chain(tests: list[Callable[[Any, Any], bool]], parts: list[Formula]) -> Formula:
    if len(tests) == 1:
        (only,), (left, right) = tests, parts
        return lambda player, dealer: only(left(player, dealer), right(player, dealer))
    first, steps = parts[0], list(zip(tests, parts[1:], strict=True))

    def chain(player: Facts, dealer: Facts) -> bool:
        left = first(player, dealer)
        for test, part in steps:
            right = part(player, dealer)
            if not test(left, right):
                return False
            left = right
        return True

    return chain


def _junction(parts: list[Formula], *, settled_by: bool) -> Formula:
    def junction(player: Facts, dealer: Facts) -> bool:
        for part in parts:
            if part(player, dealer) == settled_by:
                return settled_by
        return not settled_by

    return junction


@dataclass(frozen=True)
class Condition:
    """When a row applies, or a side draws."""

    text: str = field(compare=False)  # two spellings of one condition are equal
    tree: Node

    @cached_property
    def holds(self) -> Formula:
        """Whether it is true of the player's and the dealer's facts."""
        return formula(self.tree)

    @cached_property
    def reads(self) -> frozenset[tuple[str, str]]:
        """The group and the name of each fact that it mentions."""
        return frozenset((fact.group, fact.name) for fact in self.tree.facts())
