"""Links from the Lab to a guest table."""

from collections import Counter

from pannine.links.setups import table_link
from pannine.web.lab.fields import Inputs, gone_of


def table_under_study(inputs: Inputs, **more: object) -> str:
    """The link to a guest table with this setup. Ranks removed are taken evenly from the suits."""
    setup, gone = inputs.scenario.setup, gone_of(inputs.words["seen"])
    seen = gone.cards
    if gone.ranks:
        left = Counter(inputs.scenario.unseen.cards())
        seen = tuple((Counter(setup.full.cards()) - left).elements())
    return table_link(setup, seen, **more)
