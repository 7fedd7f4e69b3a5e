"""A condition in plain English."""

from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Side
from pannine.rules.game import Game

_RELATIONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is among",
    "not in": "is not among",
}
_AMOUNTS = {
    "score": "{side}'s score",
    "cards": "{side}'s number of cards",
    "drawn": "the value of the card that {side} drew (−1 for none)",
    "points": "{side}'s list of points",
}
# True, and false.
_TRUTHS = {
    "natural": ("{side} has a natural", "{side} has no natural"),
    "drew": ("{side} drew a card", "{side} drew no card"),
    "matched": ("{opening} have one rank", "{opening} differ in rank"),
    "suited": ("{opening} have one suit", "{opening} differ in suit"),
    "coloured": ("{opening} have one colour", "{opening} differ in colour"),
    "holds": ("{opening} are {cards}", "{opening} are not {cards}"),
}
_MARGIN = Node("-", tuple(Node("score", group=side) for side in Side))


def in_words(game: Game, condition: Condition) -> str:
    """A clause, such as `Banker has the higher score and Banker's score is 6`."""
    return _Speaker(game).clause(condition.tree)


class _Speaker:
    def __init__(self, game: Game) -> None:
        self._game = game

    def clause(self, node: Node, *, inside: bool = False) -> str:
        if node.name in {"and", "or"}:
            joined = f" {node.name} ".join(self.clause(part, inside=True) for part in node.parts)
            return f"({joined})" if inside else joined
        if node.name == "not" and node.parts[0].name in _TRUTHS:
            return self._fact(_TRUTHS[node.parts[0].name][1], node.parts[0])
        if node.name == "not":
            return f"it is not so that ({self.clause(node.parts[0])})"
        if node.name in _TRUTHS:
            return self._fact(_TRUTHS[node.name][0], node)
        if node.name == "compare":
            pairs = zip(node.parts, node.value, node.parts[1:], strict=False)
            return " and ".join(self._comparison(*pair) for pair in pairs)
        return f"{self._amount(node)} is not 0"

    def _fact(self, wording: str, node: Node) -> str:
        side = self._game.side(Side(node.group)).name
        cards = " ".join(card.symbol for card in node.value or ())
        opening = f"{side}'s first {'two' if self._game.opening_cards == 2 else 'three'} cards"
        return wording.format(side=side, opening=opening, cards=cards)

    def _comparison(self, left: Node, sign: str, right: Node) -> str:
        if left.name == "constant" and right.name != "constant" and sign[0] in "<>":
            left, sign, right = right, sign.translate(str.maketrans("<>", "><")), left
        if right.name == "constant":
            if left == _MARGIN and (words := self._margin(sign, right.value)):
                return words
            if left.name == "cards" and sign == "==":
                return self._fact(f"{{side}} holds {right.value} cards", left)
            if left.name == "points" and sign in {"==", "in"}:
                hands = [right.value] if sign == "==" else right.value
                worth = " or ".join("-".join(map(str, hand)) for hand in hands) or "nothing"
                return self._fact(f"{{side}}'s cards are worth {worth}", left)
        return f"{self._amount(left)} {_RELATIONS[sign]} {self._amount(right)}"

    def _margin(self, sign: str, by: object) -> str:
        if not isinstance(by, int):
            return ""
        ahead = self._game.dealer if by < 0 or (not by and "<" in sign) else self._game.player
        if not by:
            higher = f"{ahead.name} has the higher score"
            return {
                "==": "the scores are equal",
                "!=": "the scores differ",
                ">": higher,
                "<": higher,
            }.get(sign, "")
        if sign == "==":
            return f"{ahead.name} wins by {abs(by)}"
        return (
            f"{ahead.name} wins by {abs(by)} or more" if sign == (">=" if by > 0 else "<=") else ""
        )

    def _amount(self, node: Node) -> str:
        if node.name == "constant":
            return str(node.value).replace("-", "−").replace(",)", ")")
        if node.name in _AMOUNTS:
            return self._fact(_AMOUNTS[node.name], node)
        if node == Node("abs", (_MARGIN,)):
            return "the gap between the scores"
        if node.name not in {"+", "-", "negate", "abs", "list"}:
            return f"(1 if {self.clause(node)}, else 0)"
        parts = [self._amount(part) for part in node.parts]
        if node.name in {"+", "-"}:
            return f"({parts[0]} {'plus' if node.name == '+' else 'less'} {parts[1]})"
        if node.name == "list":
            return f"({', '.join(parts)})"
        return f"the {'negative' if node.name == 'negate' else 'size'} of {parts[0]}"
