"""A card count: a tag for each card, and the true count from which a bet is made."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from operator import mul
from typing import NamedTuple

from pannine.odds.figures import decimal
from pannine.rules.cards import RANK_POINTS, rank_label
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks

TAG_RANKS = "A23456789T"  # the last tag is for tens and faces
LARGEST_TAG = 99
LARGEST_TRIGGER = 9_999

Tags = tuple[int, ...]

_MINUS_SIGNS = str.maketrans("\u2212\u2013\u2014", "---")
_WHOLE = re.compile(r"[-+]?[0-9]{1,4}")


def in_tag_order(by_points: Sequence[int]) -> tuple[int, ...]:
    """Reorder ten numbers from 0 points to 9 into the order of tags, from ace to ten."""
    return (*by_points[1:], by_points[0])


def by_points(in_order_of_tags: Sequence[int]) -> tuple[int, ...]:
    """Reorder ten numbers from the order of tags, ace to ten, into that of points, 0 to 9."""
    return (in_order_of_tags[-1], *in_order_of_tags[:-1])


class Count(NamedTuple):
    """A card count. Each card seen adds its tag, and the bet is made from the `trigger` up."""

    tags: Tags
    trigger: int

    def tag(self, rank: str) -> int:
        """The tag of a card of this rank."""
        return self.tags[RANK_POINTS[rank] - 1]

    def running(self, full: Composition, unseen: Composition) -> int:
        """The sum of the tags of the cards that have been seen."""
        seen = [a - b for a, b in zip(full.by_points, unseen.by_points, strict=True)]
        return sum(map(mul, self.tags, in_tag_order(seen)))

    def bets(self, running: int, unseen: int, deck_size: int) -> bool:
        """Whether the true count, the running count per deck unseen, has reached the trigger."""
        return running * deck_size >= self.trigger * unseen


def true_count(game: Game, running: int, unseen: int) -> Fraction:
    """The running count per deck unseen."""
    return Fraction(running * len(game.deck), unseen)


def write_true_count(true: Fraction) -> str:
    """A true count to a tenth, never rounded up to a trigger that it has not reached."""
    return decimal(min(true, floor(true) + Fraction(9, 10)), 1, signed=True)


def signed(number: int) -> str:
    """A whole number with its sign, such as `+2`. Zero has none."""
    return f"{number:+}".replace("-", "\u2212") if number else "0"


def tag_groups(game: Game, count: Count) -> list[tuple[str, str]]:
    """Each tag, from the highest, with the game's ranks that have it."""
    ranks: dict[int, list[str]] = {}
    for rank in dict.fromkeys(card.rank for card in game.deck):
        ranks.setdefault(count.tag(rank), []).append(rank_label(rank))
    return [(signed(tag), " ".join(ranks[tag])) for tag in sorted(ranks, reverse=True)]


def spell_tags(tags: Tags) -> str:
    """Tags as the text that `parse_tags` reads."""
    return ",".join(map(str, tags))


def parse_tags(text: str) -> Tags:
    """Read ten tags, for ace to nine and then tens and faces. Thirteen may name each face."""
    words = re.findall(r"[^\s,;、()\[\]]+", as_it_looks(text).translate(_MINUS_SIGNS))
    if len(words) == len(RANK_POINTS) and len({word.lstrip("+") for word in words[-4:]}) == 1:
        words = words[: len(TAG_RANKS)]
    if len(words) != len(TAG_RANKS):
        raise InputError(
            tr(
                "A count needs ten tags, for ace to nine and then tens and faces, not {number}.",
                number=len(words),
            )
        )
    tags = tuple(_signed_whole(word, tr("A tag"), LARGEST_TAG) for word in words)
    if not any(tags):
        raise InputError(tr("A count needs at least one tag that is not 0."))
    return tags


def parse_trigger(text: str) -> int:
    """A whole true count, with or without its sign."""
    word = as_it_looks(text).translate(_MINUS_SIGNS).strip()
    return _signed_whole(word, tr("The trigger"), LARGEST_TRIGGER)


def _signed_whole(word: str, what: str, largest: int) -> int:
    if not _WHOLE.fullmatch(word) or abs(int(word)) > largest:
        raise InputError(
            tr(
                "{what} must be a whole number from {least} to {most}, not {text}.",
                what=what,
                least=signed(-largest),
                most=signed(largest),
                text=quote(word),
            )
        )
    return int(word)
