"""A slow and obvious reading of a game file, which shares no rule with the product.

Conditions go to Python's own `eval`, and odds come from dealing every round card by card.
"""

import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import perm

from pannine.rules.cards import DECK


class Cards:
    def __init__(self, cards, whole=None):
        self.names = sorted(map(str, cards))
        self.matched = len({card.rank for card in cards}) == 1
        self.suited = len({card.suit for card in cards}) == 1
        self.coloured = len({card.suit in "dh" for card in cards}) == 1
        self.all = whole and Cards(whole)

    def holds(self, cards):
        return sorted(cards.split()) == self.names

    def count(self, names):
        return sum(any(name in card for name in names.split()) for card in self.names)


class Side(Cards):
    def __init__(self, file, hand):
        def score(cards):
            groups = [cards, *combinations(cards, 2)] if file.get("scoring") == "best" else [cards]
            return max(sum(map(points, group)) % 10 for group in groups)

        self.opening = opening = hand[: file["cards"]]
        super().__init__(opening, hand)
        self.score, self.cards, self.natural = score(hand), len(hand), score(opening) >= 8
        self.drew = len(hand) > len(opening)
        self.drawn = points(hand[-1]) if self.drew else -1
        self.points = tuple(sorted(map(points, hand)))


def points(card):
    return "A23456789".find(card.rank) + 1


@cache
def _code(condition):
    return compile(f"({condition})", "condition", "eval")


class PlainGame:
    def __init__(self, text):
        self.file = file = tomllib.loads(text)
        self.player, self.dealer = file.get("player", {}), file.get("dealer", {})
        draws = "draws" in self.player or "chooses" in self.player, "draws" in self.dealer
        self.longest = 2 * file["cards"] + sum(draws)
        self.side = cache(lambda hand: Side(file, hand))

    def holds(self, condition, player, dealer):
        mine, theirs = self.side(player), self.side(dealer)
        names = {"player": mine, "dealer": theirs, "margin": mine.score - theirs.score}
        if "both" in condition:
            names["both"] = Cards(mine.opening + theirs.opening, player + dealer)
        return eval(_code(condition), names)

    def rows(self, player, dealer):
        return {
            key: next(
                (r["key"] for r in bet["rows"] if self.holds(r["when"], player, dealer)), "lose"
            )
            for key, bet in self.file["bets"].items()
        }

    def mark(self, player, dealer):
        for key, row in self.rows(player, dealer).items():
            for written in self.file["bets"][key]["rows"]:
                if written["key"] == row and "mark" in written:
                    return written["mark"]
        margin = self.side(player).score - self.side(dealer).score
        return "P" if margin > 0 else "B" if margin else "T"

    def rounds(self, piles, player=(), dealer=(), draws=None):
        """Each finished round that begins so, with its ordered ways over the longest round."""
        opening, left = self.file["cards"], dict(piles)

        def deal(mine, theirs, ways, size):
            if len(mine) < opening or len(theirs) < opening:
                to_player = len(mine) < opening
            else:
                first = mine[:opening], theirs[:opening]
                wants = (
                    draws(first[0]) if draws else self.holds(self.player.get("draws", "0"), *first)
                )
                to_player = wants and len(mine) == opening
                if len(mine) > opening and not wants:
                    return
                more = self.holds(self.dealer.get("draws", "0"), mine, first[1])
                if not to_player and not (more and len(theirs) == opening):
                    yield mine, theirs, ways * perm(size, self.longest - len(mine + theirs))
                    return
            for card, count in left.items():
                if count:
                    left[card] -= 1
                    hands = ((*mine, card), theirs) if to_player else (mine, (*theirs, card))
                    yield from deal(*hands, ways * count, size - 1)
                    left[card] += 1

        return deal(player, dealer, 1, sum(piles.values()))

    def chances(self, piles, *start, **play):
        """Of each row that can come up, by bet."""
        ways = {key: Counter() for key in self.file["bets"]}
        for player, dealer, count in self.rounds(piles, *start, **play):
            for key, row in self.rows(player, dealer).items():
                ways[key][row] += count
        return {key: shares(rows) for key, rows in ways.items()}


def shares(ways):
    return {key: Fraction(count, sum(ways.values())) for key, count in ways.items() if count}


def piles(cards, alike=lambda card: card):
    """How many there are of each kind of card, under one card that stands for the kind."""
    first = {}
    counts = Counter()
    for card, count in zip(DECK, cards.counts, strict=True):
        if count:
            counts[first.setdefault(alike(card), card)] += count
    return dict(counts)
