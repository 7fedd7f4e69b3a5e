"""The common conditions and draw rules, as a form's choices and as the text that they stand for."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pannine.rules.cards import RANKS, rank_label
from pannine.rules.facts import Side
from pannine.rules.games import GAMES

CUSTOM = "custom"
TIE, CARDS_DEALT, ALIKE, NAMED = "tie", "cards_dealt", "alike", "named"
DETAILS = {
    "score": "Score",
    "margin": "Margin",
    "cards": "Cards",
    "group": "Among",
    "shared": "Sharing",
    "rank": "Rank",
    "suit": "Suit",
    "times": "How many",
}
_WINS, _ENDS, _EITHER, _EACH = "wins", "ends", "either", "each"
# Card facts, joined by `_` where both must hold.
_SHARED = {
    "matched": "one rank",
    "matched_suited": "one rank and suit",
    "matched_coloured": "one rank and colour",
    "suited": "one suit",
    "coloured": "one colour",
}
_SUITS = {
    "c": "clubs",
    "d": "diamonds",
    "h": "hearts",
    "s": "spades",
}
_SUITS |= {"dh": "red cards", "cs": "black cards"}
_COUNTED = re.compile(r"([\w.]+)\.count\('([\w ]+)'\) (==|>=) (\d)")


class Sides(NamedTuple):
    """What a form must know of a game to word its choices."""

    player: str
    dealer: str
    opening_cards: int
    ranks: str = RANKS

    def name(self, side: str) -> str:
        """The game's name for `player` or for `dealer`."""
        return self.player if side == Side.PLAYER else self.dealer


class Picked(NamedTuple):
    """An event, such as `dealer:wins`, and what narrows it. An empty detail means any."""

    event: str
    score: str = ""
    margin: str = ""  # `5` for exactly that, `5+` for that or more
    cards: str = ""
    group: str = ""
    shared: str = ""  # a key of `_SHARED`
    rank: str = ""  # one or more, such as `JQK`
    suit: str = ""
    times: str = ""  # written as `margin` is

    @property
    def condition(self) -> str:
        """These choices as a game file's condition."""
        side, _, happens = self.event.rpartition(":")
        if happens in _SHARED:
            groups = list(Side) if side in {_EITHER, _EACH} else [side]
            return (" or " if side == _EITHER else " and ").join(_all(g, happens) for g in groups)
        if happens == ALIKE:
            return _all(self.group, self.shared)
        if happens == NAMED:
            names = " ".join(map("".join, product(self.rank or [""], self.suit or [""])))
            sign = ">=" if "+" in self.times else "=="
            return f"{self.group}.count('{names}') {sign} {self.times.rstrip('+')}"
        dealt = f"{side}.cards" if side else "player.cards + dealer.cards"
        parts = [
            self._margin_part(side) if happens in {_WINS, TIE} else "",
            self.score and f"{side or Side.PLAYER}.score == {self.score}",
            self.cards and f"{dealt} == {self.cards}",
            self.shared and _all(f"{side or 'both'}.all", self.shared),
        ]
        return " and ".join(filter(None, parts))

    def _margin_part(self, side: str) -> str:
        if not side:
            return "margin == 0"
        more, minus = (">", "") if side == Side.PLAYER else ("<", "-")
        if not self.margin:
            return f"margin {more} 0"
        return f"margin {more if '+' in self.margin else '='}= {minus}{self.margin.rstrip('+')}"

    def name(self, sides: Sides) -> str:
        """A row's name, such as `Banker wins with 6 on 2 cards`."""
        if self.event == CARDS_DEALT:
            return f"{self.cards} cards are dealt"
        if self.event == ALIKE:
            among = _groups(sides)[self.group]
            return f"{among[0].upper()}{among[1:]}, of {_SHARED[self.shared]}"
        if self.event == NAMED:
            ranks = _ranks(sides)[self.rank] if self.rank else ""
            ranks = f"{ranks}s" if len(self.rank) == 1 else ranks
            suit = _SUITS.get(self.suit, "")
            what = f"{ranks} ({suit})" if ranks and suit else ranks or suit.capitalize()
            return f"{what} in {_groups(sides)[self.group]}: {self.times.replace('+', ' or more')}"
        words = [
            events(sides)[self.event].removesuffix(" with a score"),
            self.score and f"{'at' if self.event == TIE else 'with'} {self.score}",
            self.margin and f"by {self.margin.replace('+', ' or more')}",
            self.cards and f"on {self.cards} cards",
            self.shared and f"of {_SHARED[self.shared]}",
        ]
        return " ".join(filter(None, words))

    def fitted(self, sides: Sides) -> "Picked":
        """These choices less any detail that the event lacks, and with any that it needs."""
        offered = details(self.event, sides)
        kept = {
            name: value if value in offered[name] else next(iter(offered[name]))
            for name, value in self._asdict().items()
            if name in offered
        }
        if self.event == NAMED and not (kept["rank"] or kept["suit"]):
            kept["rank"] = next(filter(None, offered["rank"]))
        return Picked(self.event, **kept)


def _all(group: str, shared: str) -> str:
    return " and ".join(f"{group}.{fact}" for fact in shared.split("_"))


def _groups(sides: Sides) -> dict[str, str]:
    return {
        "both.all": "all the cards",
        "both": "all the opening cards",
        **{f"{side}.all": f"{sides.name(side)}’s final hand" for side in Side},
        **{str(side): f"{sides.name(side)}’s opening" for side in Side},
    }


def _ranks(sides: Sides) -> dict[str, str]:
    sets = {"JQK": "Faces", "TJQK": "Tens and faces"}
    return {
        **{ranks: name for ranks, name in sets.items() if set(ranks) <= set(sides.ranks)},
        **{rank: rank_label(rank) for rank in sides.ranks},
        "": "Any",
    }


@lru_cache(maxsize=8)
def events(sides: Sides) -> dict[str, str]:
    """The name of each event that a row can be about, by its key."""
    alike = "pair" if sides.opening_cards == 2 else "triple"
    holds = (
        f"a {alike}",
        f"a suited {alike}",
        f"a {alike} of one colour",
        "one suit",
        "one colour",
    )
    who = {**{str(side): sides.name(side) for side in Side}, _EITHER: "Either side"}
    who[_EACH] = "Each side"
    return {
        **{f"{side}:{_WINS}": f"{sides.name(side)} wins" for side in Side},
        TIE: "Tie",
        **{f"{side}:{_ENDS}": f"{sides.name(side)} ends with a score" for side in Side},
        CARDS_DEALT: "Number of cards dealt",
        **{
            f"{side}:{key}": f"{name} opens with {words}"
            for side, name in who.items()
            for key, words in zip(_SHARED, holds, strict=True)
        },
        ALIKE: "Cards share a rank, suit or colour",
        NAMED: "Certain cards are dealt",
    }


@lru_cache(maxsize=64)
def details(event: str, sides: Sides) -> dict[str, dict[str, str]]:
    """What can narrow an event: for each detail, its choices' names by value."""
    opening, any_ = sides.opening_cards, {"": "Any"}
    scores = {str(score): str(score) for score in range(10)}
    in_all = {str(cards): f"{cards} in all" for cards in range(2 * opening, 2 * opening + 3)}
    cards = any_ | {str(n): f"{n} cards" for n in (opening, opening + 1)}
    shared = {key: words.capitalize() for key, words in _SHARED.items()}
    groups = {key: words[0].upper() + words[1:] for key, words in _groups(sides).items()}
    margins = any_ | {str(by): f"By {by}" for by in range(1, 10)}
    margins |= {f"{by}+": f"By {by} or more" for by in range(2, 9)}
    times = {f"{n}+": f"{n} or more" for n in range(1, 2 * opening + 2)}
    times |= {str(n): f"Exactly {n}" for n in range(2 * opening + 3)}
    suits = any_ | {key: words.capitalize() for key, words in _SUITS.items()}
    of_a_side = {"cards": cards, "shared": any_ | shared}
    return {
        _WINS: {"score": any_ | scores, "margin": margins, **of_a_side},
        _ENDS: {"score": scores, **of_a_side},
        TIE: {"score": any_ | scores, "cards": any_ | in_all, "shared": any_ | shared},
        CARDS_DEALT: {"cards": in_all},
        # One side's opening has events of its own.
        ALIKE: {"group": dict(list(groups.items())[:-2]), "shared": shared},
        NAMED: {"group": groups, "rank": _ranks(sides), "suit": suits, "times": times},
    }.get(event.rpartition(":")[2], {})


@lru_cache(maxsize=64)
def recognise(condition: str, sides: Sides) -> Picked | None:
    """The choices that would write this condition, in any order; None if there are none."""
    written = " ".join(condition.split())
    drew = {f"{side}.drew": f"{side}.cards == {sides.opening_cards + 1}" for side in Side}
    parts = {drew.get(part, part) for part in written.split(" and ")}
    for event in events(sides):
        for picked in _guesses(event, written, parts, sides):
            # Where there is an `or`, the order of the parts matters.
            same = picked.condition == written if " or " in written else _parts(picked) == parts
            if same and picked.fitted(sides) == picked:
                return picked
    return None


def _parts(picked: Picked) -> set[str]:
    return set(picked.condition.split(" and ")) - {""}


def _guesses(event: str, written: str, parts: set[str], sides: Sides) -> list[Picked]:
    offered = details(event, sides)
    if event == ALIKE:
        return [Picked(event, group=g, shared=s) for g, s in product(*offered.values())]
    if event == NAMED:
        if not (counted := _COUNTED.fullmatch(written)):
            return []
        group, names, sign, times = counted.groups()
        signs = "".join(dict.fromkeys(names.replace(" ", "")))
        rank, suit = re.sub("[a-z]", "", signs), re.sub("[^a-z]", "", signs)
        return [
            Picked(
                event,
                group=group,
                rank=rank,
                suit=suit,
                times=times if sign == "==" else f"{times}+",
            )
        ]
    plain, found = _parts(Picked(event)), {}
    for name, choices in offered.items():
        adds = {value: _parts(Picked(event, **{name: value})) - plain for value in choices}
        fitting = [value for value, added in adds.items() if added <= parts]
        found[name] = max(fitting, key=lambda value: len(adds[value]), default="")
    return [Picked(event, **found)]


def draw_choices(side: Side) -> dict[str, str]:
    """The names of the common drawing rules, by their text. The empty rule never draws."""
    other = Side.DEALER if side is Side.PLAYER else Side.PLAYER
    choices = {"": "Never draws"}
    choices |= {f"{side}.score <= {score}": f"Draws on 0 to {score}" for score in range(2, 8)}
    choices |= {
        f"{rule} and not {other}.natural": f"{name}, but not against a natural"
        for rule, name in choices.items()
        if rule
    }
    for game in GAMES.values():
        if rule := game.side(side).draws:
            choices.setdefault(" ".join(rule.text.split()), f"As in {game.name}")
    return choices
