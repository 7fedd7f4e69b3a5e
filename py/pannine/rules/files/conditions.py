"""Reading a condition: Python's parser gives a tree, and only a few types of node are accepted."""

import ast
import re
import warnings
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple, NoReturn

from pannine.rules.card_facts import CARD_FACTS, GROUPS
from pannine.rules.cards import DECK, SUIT_SYMBOLS, Card, Hand, parse_cards
from pannine.rules.conditions import POINT_FACTS, Condition, Node, formula
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Facts, Side
from pannine.rules.normalise import as_it_looks

MAX_LENGTH = 2_000
MAX_NESTING = 20
_MAX_SIGNS = 100  # each `not`, `+` or `-` can deepen the parser's stack, with no bracket
_LARGEST = 1_000_000

_TRUTH, _NUMBER, _EMPTY = "true or false", "a number", "an empty list"
_POINTS = "a list of numbers"
_HANDS = "a list of lists"
_FACT_TYPES = {"score": _NUMBER, "cards": _NUMBER, "drawn": _NUMBER, "points": _POINTS}
_SUIT_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})
_CALLED = ("holds", "count", "all")  # none is a fact as it stands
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
_MARGIN = Node("-", tuple(Node("score", group=side.value) for side in Side))


class _Typed(NamedTuple):
    node: Node
    holds: str  # the type of its value, in the words of a message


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
    """Turns Python's syntax tree into a condition's, checking the type of each part."""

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
                word = "and" if isinstance(op, ast.And) else "or"
                return _Typed(Node(word, tuple(self.truth(v, depth) for v in values)), _TRUTH)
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
                ast.Attribute(owner, "holds" | "count" as fact), [ast.Constant(str(text))], []
            ) if group := _group(owner):
                if fact == "count":
                    return _Typed(Node(fact, value=self._counted(text), group=group), _NUMBER)
                return _Typed(Node(fact, value=self._held(text, group), group=group), _TRUTH)
            case ast.Attribute(owner, fact) if (group := _group(owner)) and fact not in _CALLED:
                _require_fact(fact, group)
                return _Typed(Node(fact, group=group), _FACT_TYPES.get(fact, _TRUTH))
            case ast.Attribute(ast.Name(name)) | ast.Name(name) if name not in GROUPS:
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
        types = [_NUMBER if part.holds == _TRUTH else part.holds for part in parts]
        for sign, left, right in zip(signs, types, types[1:], strict=False):
            if sign.endswith("in"):
                fits = right == _EMPTY or (left, right) in {(_NUMBER, _POINTS), (_POINTS, _HANDS)}
            else:
                fits = left == right
            if not fits:
                raise InputError(f"{_shown(source)} sets {left} against {right}, with {sign}.")
        return Node("compare", tuple(part.node for part in parts), signs)

    @staticmethod
    def _list(source: ast.expr, items: list[_Typed]) -> _Typed:
        types = {_NUMBER if item.holds == _TRUTH else item.holds for item in items}
        if types not in ({_NUMBER}, {_POINTS}, set()):
            raise InputError(f"{_shown(source)} must list numbers alone, or lists of them alone.")
        holds = _POINTS if _NUMBER in types else _HANDS if types else _EMPTY
        return _Typed(Node("list", tuple(item.node for item in items)), holds)

    def _held(self, text: str, group: str) -> Hand:
        cards, (sides, with_drawn) = parse_cards(text), GROUPS[group]
        least = self._opening_cards * len(sides)
        if not with_drawn and len(cards) != least:
            raise InputError(f"holds takes the {least} opening cards, not {len(cards)}.")
        if not least <= len(cards) <= least + len(sides):
            most = least + len(sides)
            raise InputError(f"{group}.holds takes {least} to {most} cards, not {len(cards)}.")
        for card in cards:
            if card.rank not in self._ranks:
                raise InputError(f"holds names {card}, whose rank is not among the game's ranks.")
        return tuple(sorted(cards))

    def _counted(self, text: str) -> Hand:
        """The game's cards that the argument of `count('J Q K')` names by rank, suit or both."""
        named: set[Card] = set()
        for word in re.findall(r"[^\s,;、]+", as_it_looks(text)):
            name = word.lower().replace("10", "t").translate(_SUIT_LETTERS)
            cards = {c for c in DECK if name in {c.rank.lower(), c.suit, str(c).lower()}}
            if not cards:
                raise InputError(
                    f"count takes ranks, suits or cards with spaces between, such as 'J Q K', "
                    f"'d' or '9d', not {quote(word)}."
                )
            if not any(card.rank in self._ranks for card in cards):
                raise InputError(f"count names {word}, whose rank is not among the game's ranks.")
            named |= cards
        if not named:
            raise InputError("count needs a rank, a suit or a card, such as count('J Q K').")
        return tuple(sorted(card for card in named if card.rank in self._ranks))


def _group(source: ast.expr) -> str:
    """The key in `GROUPS` that an expression names, or "" if it names no group of cards."""
    match source:
        case ast.Name(name) if name in GROUPS:
            return name
        case ast.Attribute(ast.Name(name), "all") if name in GROUPS:
            return f"{name}.all"
    return ""


def _require_fact(fact: str, group: str) -> None:
    if fact in POINT_FACTS and group not in tuple(Side):
        raise InputError(f"{group} has only card facts. Write player.{fact} or dealer.{fact}.")
    facts = POINT_FACTS + CARD_FACTS
    if fact not in facts:
        near = get_close_matches(fact, facts, 1)
        advice = f"Did you mean “{near[0]}”?" if near else f"The facts are {', '.join(facts)}."
        raise InputError(f"There is no fact called {quote(fact)}. {advice}")


def _shown(source: ast.expr) -> str:
    if sum(1 for _ in ast.walk(source)) > _MAX_SIGNS:
        return "A long part of it"
    return quote(ast.unparse(source))
