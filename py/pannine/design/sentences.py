"""A condition in plain English."""

from pannine.rules.card_facts import GROUPS
from pannine.rules.cards import RANKS, SUITS, Hand, rank_label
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
    "count": "the number of {cards} among {group}",
}
# True, and false.
_TRUTHS = {
    "natural": ("{side} has a natural", "{side} has no natural"),
    "drew": ("{side} drew a card", "{side} drew no card"),
    "matched": ("{group} have one rank", "{group} differ in rank"),
    "suited": ("{group} have one suit", "{group} differ in suit"),
    "coloured": ("{group} have one colour", "{group} differ in colour"),
    "holds": ("{group} are {cards}", "{group} are not {cards}"),
}
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_RANK_NAMES = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings"}
_NUMBERS = {2: "two", 3: "three", 4: "four", 6: "six"}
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
        sides, with_drawn = GROUPS[node.group]
        side, opening = self._game.side(sides[0]).name, self._game.opening_cards * len(sides)
        if sides[1:]:
            group = "all the cards dealt" if with_drawn else f"the first {_NUMBERS[opening]} cards"
        else:
            group = (
                f"all {side}'s cards" if with_drawn else f"{side}'s first {_NUMBERS[opening]} cards"
            )
        cards = " ".join(card.symbol for card in node.value or ())
        if node.name == "count":
            cards = self._named(node.value)
        return wording.format(side=side, group=group, cards=cards)

    def _named(self, cards: Hand) -> str:
        """Such as `faces`, or `diamonds, 9s and K♠`: whole suits, whole ranks and the rest."""
        deck, named = self._game.deck, set(cards)
        suits = [s for s in SUITS if named >= {card for card in deck if card.suit == s}]
        ranks = "".join(r for r in RANKS if sum(card.rank == r for card in cards) == len(SUITS))
        if len(suits) == len(SUITS):
            return "cards"
        words = [_SUIT_NAMES[suit] for suit in suits]
        words += [_RANK_NAMES.get(r, f"{rank_label(r)}s") for r in ranks.removesuffix("JQK")]
        words += ["faces"] * ranks.endswith("JQK")
        words += [
            card.symbol for card in cards if card.suit not in suits and card.rank not in ranks
        ]
        return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))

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
