"""Wording that the Lab's pages, commands and reports share."""

from collections.abc import Sequence

from pannine.rules.bets import Stakes
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars


def listed(items: Sequence[str]) -> str:
    """Items joined as in a sentence: `a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return tr("{items} and {last}", items=tr(", ").join(items[:-1]), last=items[-1])


def describe_stakes(game: Game, stakes: Stakes) -> str:
    """Stakes in words, such as `$25 on Banker and $5 on Tie`."""
    return listed(
        [
            tr("{stake} on {bet}", stake=dollars(cents), bet=tr(game.bet[key].name))
            for key, cents in stakes.items()
        ]
    )
