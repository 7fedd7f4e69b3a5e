"""A game file's condition, as a checked tree. `files.conditions` makes one from text."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pannine.rules.facts import Facts, Side

POINT_FACTS = ("score", "cards", "natural", "drew", "drawn", "points")
CARD_FACTS = ("matched", "suited", "coloured", "holds")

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

    kind: str
    parts: "tuple[Node, ...]" = ()
    value: Any = None  # a constant's; the comparisons of a chain; the cards of `holds`
    side: str = ""  # of a fact

    def facts(self) -> "Iterator[Node]":
        """Every fact that is read."""
        if self.side:
            yield self
        for part in self.parts:
            yield from part.facts()

    def readings(self, side: Side) -> "Iterator[Node]":
        """The largest parts that read `side` alone: all that the whole can know of that hand."""
        sides = {fact.side for fact in self.facts()}
        if sides == {side}:
            yield self
        elif side in sides:
            for part in self.parts:
                yield from part.readings(side)


def formula(node: Node) -> Formula:
    """The node as a function. It is put together from closures, so no file's text is ever run."""
    kind, value = node.kind, node.value
    if kind == "constant":
        return lambda _player, _dealer: value
    if node.side:
        return _fact(node)
    parts = [formula(part) for part in node.parts]
    if kind == "compare":
        return _chain([_COMPARISONS[sign] for sign in value], parts)
    if kind in {"and", "or"}:
        return _junction(parts, settled_by=kind == "or")
    operation = _OPERATIONS[kind]
    return lambda player, dealer: operation(*[part(player, dealer) for part in parts])


def _chain(tests: list[Callable[[Any, Any], bool]], parts: list[Formula]) -> Formula:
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


def _fact(node: Node) -> Formula:
    read: Callable[[Facts], Any] = operator.attrgetter(node.kind)
    if node.kind == "holds":
        read = lambda facts: facts.opening == node.value  # noqa: E731
    if node.side == Side.PLAYER:
        return lambda player, _dealer: read(player)
    return lambda _player, dealer: read(dealer)


@dataclass(frozen=True)
class Condition:
    """When a row applies, or a side draws."""

    text: str
    tree: Node

    @cached_property
    def holds(self) -> Formula:
        """Whether it is true of the player's and the dealer's facts."""
        return formula(self.tree)

    @cached_property
    def reads(self) -> frozenset[tuple[str, str]]:
        """The side and the name of each fact that it mentions."""
        return frozenset((fact.side, fact.kind) for fact in self.tree.facts())
