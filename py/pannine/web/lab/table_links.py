"""Links from the Lab to a guest table."""

from collections import Counter

from pannine.odds.card_count import Count
from pannine.rules.composition import Composition
from pannine.rules.setup import Setup
from pannine.table.links import table_link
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
    return table_link(_setup(inputs), seen)


def trainer(inputs: Inputs, bet: str, count: Count) -> str:
    """The same table with a full shoe, and the trainer beside it."""
    return table_link(_setup(inputs), count=Counted(bet, *count))


def _setup(inputs: Inputs) -> Setup:
    scenario = inputs.scenario
    setup = Setup.usual(scenario.game, scenario.decks)
    return setup._replace(cut=min(inputs.numbers["cut"], setup.full.size), jackpot=scenario.jackpot)
