"""Links from the Lab to a guest table."""

from collections import Counter

from pannine.odds.count import Count
from pannine.rules.composition import Composition
from pannine.table.links import table_link, write_pairs
from pannine.table.training import Counted
from pannine.web.lab.fields import Inputs, gone_of


def table_under_study(inputs: Inputs) -> str:
    """A real shoe has suits, so cards removed by rank alone are taken from the suits evenly."""
    scenario = inputs.scenario
    gone = gone_of(inputs.words["seen"])
    seen = gone.cards
    if gone.ranks:
        full = Composition.of_shoe(scenario.game, scenario.decks)
        seen = tuple((Counter(full.cards()) - Counter(scenario.unseen.cards())).elements())
    return table_link(
        scenario.game, decks=scenario.decks, jackpot=scenario.jackpot, cut=_cut(inputs), seen=seen
    )


def trainer(inputs: Inputs, bet: str, count: Count) -> str:
    """The same table with a full shoe, and the trainer beside it."""
    scenario = inputs.scenario
    link = table_link(
        scenario.game, decks=scenario.decks, jackpot=scenario.jackpot, cut=_cut(inputs)
    )
    return f"{link}&{write_pairs({'count': Counted(bet, *count)})[1:]}"


def _cut(inputs: Inputs) -> int:
    return min(inputs.numbers["cut"], inputs.scenario.decks * len(inputs.scenario.game.deck))
