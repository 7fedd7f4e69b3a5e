"""The common conditions and draw rules, as a form's choices and as the text that they stand for."""

from functools import lru_cache
from typing import NamedTuple

from pannine.rules.facts import Side
from pannine.rules.games import GAMES

CUSTOM = "custom"
TIE, CARDS_DEALT = "tie", "cards_dealt"
_WINS, _ON_CARDS = "wins", ("matched", "matched_suited", "matched_coloured", "suited", "coloured")


class Sides(NamedTuple):
    """What a form must know of a game to word its choices."""

    player: str
    dealer: str
    opening_cards: int

    def name(self, side: str) -> str:
        """Of `player` or `dealer`."""
        return self.player if side == Side.PLAYER else self.dealer


class Picked(NamedTuple):
    """An event, such as `dealer:wins`, and what narrows it. An empty detail means any."""

    event: str
    score: str = ""
    margin: str = ""  # `5` for exactly that, `5+` for that or more
    cards: str = ""

    @property
    def condition(self) -> str:
        """As a file writes it."""
        return " and ".join(self.parts())

    def parts(self) -> list[str]:
        """The conditions that must all hold."""
        side, _, happens = self.event.rpartition(":")
        if happens in _ON_CARDS:
            return [f"{side}.{fact}" for fact in happens.split("_")]
        dealt = f"{side}.cards" if side else "player.cards + dealer.cards"
        details = [
            f"{side or Side.PLAYER}.score == {self.score}" * bool(self.score),
            f"{dealt} == {self.cards}" * bool(self.cards),
        ]
        return list(filter(None, [self._margin_part(side), *details]))

    def _margin_part(self, side: str) -> str:
        if not side:
            return "margin == 0" * (self.event == TIE)
        more, minus = (">", "") if side == Side.PLAYER else ("<", "-")
        if not self.margin:
            return f"margin {more} 0"
        return f"margin {more if '+' in self.margin else '='}= {minus}{self.margin.rstrip('+')}"

    def name(self, sides: Sides) -> str:
        """A row's name, such as `Banker wins with 6 on 2 cards`."""
        if self.event == CARDS_DEALT:
            return f"{self.cards} cards are dealt"
        words = [
            events(sides)[self.event],
            f"{'at' if self.event == TIE else 'with'} {self.score}" * bool(self.score),
        ]
        words += [f"by {self.margin.replace('+', ' or more')}" * bool(self.margin)]
        words += [f"on {self.cards} cards" * bool(self.cards)]
        return " ".join(filter(None, words))

    def fitted(self, sides: Sides) -> "Picked":
        """Without the details that its event does not have."""
        offered = details(self.event, sides)
        kept = {
            name: value if value in offered[name] else next(iter(offered[name]))
            for name, value in self._asdict().items()
            if name in offered
        }
        return Picked(self.event, **kept)


def events(sides: Sides) -> dict[str, str]:
    """Their names, by key."""
    alike = "pair" if sides.opening_cards == 2 else "triple"
    holds = (
        f"a {alike}",
        f"a suited {alike}",
        f"a {alike} of one colour",
        "one suit",
        "one colour",
    )
    return {
        **{f"{side}:{_WINS}": f"{sides.name(side)} wins" for side in Side},
        TIE: "Tie",
        CARDS_DEALT: "Number of cards dealt",
        **{
            f"{side}:{key}": f"{sides.name(side)} opens with {words}"
            for side in Side
            for key, words in zip(_ON_CARDS, holds, strict=True)
        },
    }


def details(event: str, sides: Sides) -> dict[str, dict[str, str]]:
    """What can narrow an event: for each detail, its choices' names by value."""
    opening = sides.opening_cards
    scores = {"": "Any", **{str(score): str(score) for score in range(10)}}
    in_all = {str(cards): f"{cards} in all" for cards in range(2 * opening, 2 * opening + 3)}
    if event.endswith(_WINS):
        margins = {"": "Any", **{str(by): f"By {by}" for by in range(1, 10)}}
        margins |= {f"{by}+": f"By {by} or more" for by in range(2, 9)}
        cards = {"": "Any", **{str(n): f"{n} cards" for n in (opening, opening + 1)}}
        return {"score": scores, "margin": margins, "cards": cards}
    if event == TIE:
        return {"score": scores, "cards": {"": "Any", **in_all}}
    return {"cards": in_all} if event == CARDS_DEALT else {}


@lru_cache(maxsize=64)
def recognise(condition: str, sides: Sides) -> Picked | None:
    """The choices that would write this condition, in any order; None if there are none."""
    drew = {f"{side}.drew": f"{side}.cards == {sides.opening_cards + 1}" for side in Side}
    parts = {drew.get(part, part) for part in " ".join(condition.split()).split(" and ")}
    for event in events(sides):
        picked = Picked(event)
        for name, choices in details(event, sides).items():
            plain = set(Picked(event).parts())
            for value in filter(None, choices):
                if set(Picked(event, **{name: value}).parts()) - plain <= parts:
                    picked = picked._replace(**{name: value})
        if set(picked.parts()) == parts:
            return picked
    return None


def draw_choices(side: Side) -> dict[str, str]:
    """Names of draw rules, by their text. The empty rule never draws."""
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
