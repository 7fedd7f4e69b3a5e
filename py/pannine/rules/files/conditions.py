"""Reading a condition: Python's parser gives a tree, and only a few kinds of node are accepted."""

import ast
import re
import warnings
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple, NoReturn

from pannine.rules.cards import parse_cards
from pannine.rules.conditions import CARD_FACTS, POINT_FACTS, Condition, Node, formula
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Facts, Side

MAX_LENGTH = 2_000
MAX_NESTING = 20
_MAX_SIGNS = 100  # each `not`, `+` or `-` can deepen the parser's stack, with no bracket
_LARGEST = 1_000_000

_TRUTH, _NUMBER, _EMPTY = "true or false", "a number", "an empty list"
_POINTS = "a list of numbers"
_HANDS = "a list of lists"
_FACT_TYPES = {"score": _NUMBER, "cards": _NUMBER, "drawn": _NUMBER, "points": _POINTS}
_SIGNS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_MARGIN = Node("-", tuple(Node("score", side=side.value) for side in Side))


class _Typed(NamedTuple):
    node: Node
    holds: str  # what kind of value it has, in the words of a message


@lru_cache(maxsize=512)  # a file that is being edited is read again and again
def parse_condition(text: str, ranks: str, opening_cards: int) -> Condition:
    """A condition of a game with these cards. Raises InputError with the reason."""
    _check_size(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            # As the first item of a list, it can run over several lines and cannot end in a comma.
            tree = ast.parse(f"[\n{text}\n, 0]", mode="eval").body
    except (SyntaxError, ValueError):
        raise InputError(_why_unreadable(text)) from None
    if not isinstance(tree, ast.List) or len(tree.elts) != 2:
        raise InputError("It must be one condition, such as margin > 0. Join two with and or or.")
    return Condition(text.strip(), _Reader(ranks, opening_cards).truth(tree.elts[0], 0))


def _check_size(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise InputError(f"It is longer than the limit of {MAX_LENGTH:,} characters.")
    depth = 0
    for bracket in re.findall(r"[][(){}]", text):
        depth += 1 if bracket in "[({" else -1
        if depth > MAX_NESTING:
            _refuse_nesting()
    # Nothing but a plain comparison, a bracket or a comma is harmless in any number.
    if len(re.findall(r"[-+~*/%@&|^:]|<<|>>|\b(?:not|if|await)\b|[])]\s*[.[(]", text)) > _MAX_SIGNS:
        _refuse_nesting()


def _refuse_nesting() -> NoReturn:
    raise InputError(
        f"It is nested too deeply: the limits are {MAX_NESTING} levels, and {_MAX_SIGNS} signs."
    )


def _why_unreadable(text: str) -> str:
    if not text.strip():
        return "It is empty, and must be one condition, such as margin > 0."
    if re.search("[“”‘’]", text):
        return "It has curly quotes, as word processors write them. Use straight ones: ' or \"."
    if stray := re.search(r"[^\s -~]", text):
        return f"It has the character {quote(stray[0])}. Use plain signs such as <=, != and -."
    if re.search(r"(?<![=<>!])=(?!=)", text):
        return "It has a single =. Write == to compare, or <= or >=."
    if re.search(r"&&|\|\||!(?!=)|\b(AND|OR|NOT)\b", text):
        return "Write and, or and not as words, in lower case."
    return f"{quote(text.strip())} cannot be read as a condition, such as margin > 0."


class _Reader:
    def __init__(self, ranks: str, opening_cards: int) -> None:
        self._ranks, self._opening_cards = ranks, opening_cards

    def truth(self, source: ast.expr, depth: int) -> Node:
        return self._expect(source, depth, _TRUTH)

    def _number(self, source: ast.expr, depth: int) -> Node:
        return self._expect(source, depth, _NUMBER, _TRUTH)

    def _expect(self, source: ast.expr, depth: int, *wanted: str) -> Node:
        node, holds = self._read(source, depth + 1)
        if holds not in wanted:
            raise InputError(f"{_shown(source)} is {holds}, where {wanted[0]} is needed.")
        return node

    def _read(self, source: ast.expr, depth: int) -> _Typed:
        if depth > 2 * MAX_NESTING:
            _refuse_nesting()
        node, holds = self._operation(source, depth) or self._value(source, depth)
        if not any(node.facts()):
            node = Node("constant", value=formula(node)(Facts(), Facts()))
        return _Typed(node, holds)

    def _operation(self, source: ast.expr, depth: int) -> _Typed | None:
        match source:
            case ast.BoolOp(op, values):
                kind = "and" if isinstance(op, ast.And) else "or"
                return _Typed(Node(kind, tuple(self.truth(v, depth) for v in values)), _TRUTH)
            case ast.UnaryOp(ast.Not(), operand):
                return _Typed(Node("not", (self._number(operand, depth),)), _TRUTH)
            case ast.UnaryOp(ast.USub(), operand):
                return _Typed(Node("negate", (self._number(operand, depth),)), _NUMBER)
            case ast.UnaryOp(ast.UAdd(), operand):
                return _Typed(self._number(operand, depth), _NUMBER)
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                parts = self._number(left, depth), self._number(right, depth)
                return _Typed(Node("+" if isinstance(sign, ast.Add) else "-", parts), _NUMBER)
            case ast.Call(ast.Name("abs"), [operand], []):
                return _Typed(Node("abs", (self._number(operand, depth),)), _NUMBER)
            case ast.Compare(_, signs) if all(type(sign) in _SIGNS for sign in signs):
                return _Typed(self._comparison(source, depth), _TRUTH)
        return None

    def _value(self, source: ast.expr, depth: int) -> _Typed:
        match source:
            case ast.Constant(int(number)) if type(number) is int and number <= _LARGEST:
                return _Typed(Node("constant", value=number), _NUMBER)
            case ast.List(items) | ast.Tuple(items):
                return self._list(source, [self._read(item, depth + 1) for item in items])
            case ast.Name("margin"):
                return _Typed(_MARGIN, _NUMBER)
            case ast.Call(
                ast.Attribute(ast.Name("player" | "dealer" as side), "holds"),
                [ast.Constant(str(cards))],
                [],
            ):
                return _Typed(Node("holds", value=self._opening(cards), side=side), _TRUTH)
            case ast.Attribute(ast.Name("player" | "dealer" as side), fact) if fact != "holds":
                return _Typed(Node(_known(fact), side=side), _FACT_TYPES.get(fact, _TRUTH))
            case ast.Attribute(ast.Name(name)) | ast.Name(name) if name not in tuple(Side):
                raise InputError(
                    f"There is no fact called {_shown(source)}. "
                    "Use margin, or a fact of player or dealer, such as dealer.score."
                )
        raise InputError(
            f"{_shown(source)} is not allowed. A condition has facts such as player.score or "
            "player.holds('3d 3d'), numbers, lists, comparisons, and, or, not, in, +, - and abs."
        )

    def _comparison(self, source: ast.Compare, depth: int) -> Node:
        parts = [self._read(part, depth + 1) for part in (source.left, *source.comparators)]
        signs = tuple(_SIGNS[type(sign)] for sign in source.ops)
        kinds = [_NUMBER if part.holds == _TRUTH else part.holds for part in parts]
        for sign, left, right in zip(signs, kinds, kinds[1:], strict=False):
            if sign.endswith("in"):
                fits = right == _EMPTY or (left, right) in {(_NUMBER, _POINTS), (_POINTS, _HANDS)}
            else:
                fits = left == right
            if not fits:
                raise InputError(f"{_shown(source)} sets {left} against {right}, with {sign}.")
        return Node("compare", tuple(part.node for part in parts), signs)

    @staticmethod
    def _list(source: ast.expr, items: list[_Typed]) -> _Typed:
        kinds = {_NUMBER if item.holds == _TRUTH else item.holds for item in items}
        if kinds not in ({_NUMBER}, {_POINTS}, set()):
            raise InputError(f"{_shown(source)} must list numbers alone, or lists of them alone.")
        holds = _POINTS if _NUMBER in kinds else _HANDS if kinds else _EMPTY
        return _Typed(Node("list", tuple(item.node for item in items)), holds)

    def _opening(self, text: str) -> object:
        cards = parse_cards(text)
        if len(cards) != self._opening_cards:
            raise InputError(
                f"holds takes the {self._opening_cards} opening cards, not {len(cards)}."
            )
        for card in cards:
            if card.rank not in self._ranks:
                raise InputError(f"holds names {card}, whose rank is not among the game's ranks.")
        return tuple(sorted(cards))


def _known(fact: str) -> str:
    facts = POINT_FACTS + CARD_FACTS
    if fact not in facts:
        near = get_close_matches(fact, facts, 1)
        advice = f"Did you mean “{near[0]}”?" if near else f"The facts are {', '.join(facts)}."
        raise InputError(f"There is no fact called {quote(fact)}. {advice}")
    return fact


def _shown(source: ast.expr) -> str:
    if sum(1 for _ in ast.walk(source)) > _MAX_SIGNS:
        return "A long part of it"
    return quote(ast.unparse(source))
