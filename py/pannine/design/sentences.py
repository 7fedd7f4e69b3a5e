"""A condition in plain English."""

import re
from itertools import groupby

from pannine.rules.card_facts import GROUPS
from pannine.rules.cards import RANKS, SUITS, Hand, rank_label
from pannine.rules.conditions import Condition, Node
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.studies.wording import listed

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
_NUMBERS = dict(enumerate(("no", "one", "two", "three", "four", "five", "six", "seven", "eight")))
_SO_MANY = {"==": "exactly", "<=": "at most", ">=": "at least"}
_COMPARED = {
    "==": "as many {} as",
    "<": "fewer {} than",
    "<=": "no more {} than",
    ">": "more {} than",
    ">=": "no fewer {} than",
}
_VERB = re.compile(" (?=(?:has|have|holds|scores|wins|drew|include|differ) )")
_SCORES = tuple(Node("score", group=side) for side in Side)
_MARGIN = Node("-", _SCORES)
_OF_BOTH = {
    Node("abs", (_MARGIN,)): "the gap between the scores",
    Node("+", _SCORES): "the sum of the scores",
    Node("+", tuple(Node("cards", group=side) for side in Side)): "the number of cards dealt",
}


def in_words(game: Game, condition: Condition) -> str:
    """A condition as a clause, such as `Banker has the higher score and scores 6`."""
    return _Describer(game).clause(condition.tree)


def _all_of(clauses: list[str]) -> str:
    """Join clauses with "and". Neighbours with one subject name it once."""

    def subject(clause: str) -> str:
        compound = clause.startswith(("(", "it ")) or " and " in clause
        return clause if compound else _VERB.split(clause)[0]

    runs = []
    for said_of, run in groupby(dict.fromkeys(clauses), subject):
        first, *rest = run
        runs.append(listed([first, *(clause.removeprefix(f"{said_of} ") for clause in rest)]))
    joined = (", and " if len(runs) < len(clauses) else " and ").join(runs)
    return re.sub(r"(one \w+(?:,| and)) have (?=one)", r"\1 ", joined)


def _any_of(things: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(things[:-1]), things[-1])))


class _Describer:
    def __init__(self, game: Game) -> None:
        self._game = game

    def clause(self, node: Node, *, inside: bool = False) -> str:
        if node.name in {"and", "or"}:
            clauses = [self.clause(part, inside=True) for part in node.parts]
            joined = _all_of(clauses) if node.name == "and" else " or ".join(clauses)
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
        if self._game.longest_round == len(Side) * self._game.opening_cards:
            group = "all the cards dealt" if sides[1:] else f"{side}'s cards"
        elif sides[1:]:
            group = "all the cards dealt" if with_drawn else f"the first {_NUMBERS[opening]} cards"
        else:
            group = (
                f"all {side}'s cards" if with_drawn else f"{side}'s first {_NUMBERS[opening]} cards"
            )
        cards = " ".join(card.symbol for card in node.value or ())
        if node.name == "count":
            cards = self._named(node.value)
        return wording.format(side=side, group=group, cards=cards)

    def _named(self, cards: Hand, *, one: bool = False) -> str:
        """The cards of a `count`, such as `diamonds, 9s and K♠` or, for `one`, `diamond or 9`."""
        deck, named = self._game.deck, set(cards)
        suits = [s for s in SUITS if named >= {card for card in deck if card.suit == s}]
        ranks = "".join(r for r in RANKS if sum(card.rank == r for card in cards) == len(SUITS))
        if len(suits) == len(SUITS):
            return "card" if one else "cards"
        words = [_SUIT_NAMES[suit] for suit in suits]
        words += [_RANK_NAMES.get(r, f"{rank_label(r)}s") for r in ranks.removesuffix("JQK")]
        if ranks.endswith("JQK"):
            words.append("faces")
        if one:
            words = [word.removesuffix("s") for word in words]
        words += [
            card.symbol for card in cards if card.suit not in suits and card.rank not in ranks
        ]
        return _any_of(words) if one else listed(words)

    def _comparison(self, left: Node, sign: str, right: Node) -> str:
        if left.name == "constant" and right.name != "constant" and sign[0] in "<>":
            left, sign, right = right, sign.translate(str.maketrans("<>", "><")), left
        if left.name == "count" and sign in _COMPARED and (words := self._count(left, sign, right)):
            return words
        if right.name == "constant":
            if left.name == "score" and sign == "==":
                return self._fact(f"{{side}} scores {right.value}", left)
            if left.name == "drawn" and sign == "==" and right.value in range(10):
                return self._fact(f"{{side}} drew a card worth {right.value}", left)
            if left == _MARGIN and (words := self._margin(sign, right.value)):
                return words
            if left.name == "cards" and sign == "==":
                return self._fact(f"{{side}} holds {right.value} cards", left)
            if left.name == "points" and sign in {"==", "in"}:
                hands = [right.value] if sign == "==" else right.value
                worth = " or ".join("-".join(map(str, hand)) for hand in hands) or "nothing"
                return self._fact(f"{{side}}'s cards are worth {worth}", left)
            if sign == "in" and (words := self._among(left, right.value)):
                return words
        return f"{self._amount(left)} {_RELATIONS[sign]} {self._amount(right)}"

    def _count(self, left: Node, sign: str, right: Node) -> str:
        if right.name == "count" and right.value == left.value:
            ours = self._fact(f"{{group}} include {_COMPARED[sign].format('{cards}')}", left)
            return f"{ours} {self._fact('{group}', right)}"
        if right.name != "constant":
            return ""
        # "More than 0" is "at least one".
        number = right.value + (sign == ">") - (sign == "<")
        sign = f"{sign[0]}="
        if number not in _NUMBERS or (sign, number) == (">=", 0):
            return ""
        so_many = f"{_SO_MANY[sign]} {_NUMBERS[number]}" if number else "no"
        cards = self._named(left.value, one=number == 1)
        return self._fact(f"{{group}} include {so_many} {cards}", left)

    def _among(self, left: Node, options: tuple[object, ...]) -> str:
        if not options:
            return ""
        if all(isinstance(option, int) for option in options):
            numbers = _any_of(list(map(str, options))).replace("-", "−")
            return f"{self._amount(left)} is {numbers}"
        if left == Node("list", _SCORES):
            scores = (re.sub("[()]", "", str(option)).replace(", ", "–") for option in options)
            first = self._game.player.name
            return f"the scores, {first}'s first, are {_any_of(list(scores))}"
        return ""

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
        if node in _OF_BOTH:
            return _OF_BOTH[node]
        if node.name not in {"+", "-", "negate", "abs", "list"}:
            return f"(1 if {self.clause(node)}, else 0)"
        parts = [self._amount(part) for part in node.parts]
        if node.name in {"+", "-"}:
            return f"({parts[0]} {'plus' if node.name == '+' else 'less'} {parts[1]})"
        if node.name == "list":
            return f"({', '.join(parts)})"
        return f"the {'negative' if node.name == 'negate' else 'size'} of {parts[0]}"
