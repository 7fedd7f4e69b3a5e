"""What a counter stakes in every round, whatever the count.

With the field `every_round` empty, those are the stakes that are entered for the main bets.
"""

from collections.abc import Mapping

import htpy as h

from pannine.rules.bets import Stakes
from pannine.rules.language import tr
from pannine.rules.money import write_hundredths
from pannine.rules.visit import NO_STAKES, parse_stakes, spell_stakes
from pannine.studies.wording import describe_stakes
from pannine.web.lab.fields import Inputs, stake_field
from pannine.web.lab.form import Form
from pannine.web.lab.state import LabState
from pannine.web.lab.widgets import menu, stake_entry

FIELD = "every_round"


def stakes_of(inputs: Inputs) -> Stakes:
    """The stakes of every round. With none, the counter sits out until the bet is good."""
    scenario, text = inputs.scenario, inputs.words[FIELD]
    if text not in {"", NO_STAKES}:
        return parse_stakes(scenario.game, text)
    bets = scenario.game.required_bets if text else scenario.game.main_bets
    return {bet.key: scenario.stakes[bet.key] for bet in bets if bet.key in scenario.stakes}


def link_keys(inputs: Inputs) -> dict[str, str]:
    """The key that Counting's links always have, since leaving it out means sitting out."""
    return {FIELD: spell_stakes(stakes_of(inputs))}


def in_export(inputs: Inputs) -> str:
    """The stakes of every round in words, for the head of a CSV file."""
    return (
        describe_stakes(inputs.scenario.game, stakes_of(inputs)) or "nothing: the counter sits out"
    )


def take_from_link(lab: LabState, keys: Mapping[str, str]) -> None:
    """Move a link's stakes into the main bets' fields, where those can hold them."""
    form, game = lab.study.form, lab.study.scenario.game
    if FIELD not in keys:
        form.enter({FIELD: NO_STAKES})
    stakes, main = stakes_of(form.inputs), {bet.key: bet for bet in game.main_bets}
    fits = all(key in main and cents <= main[key].maximum for key, cents in stakes.items())
    if stakes and fits and FIELD not in form.problems:
        texts = {stake_field(b): write_hundredths(stakes.get(b.key, 0)) for b in main.values()}
        form.enter({**texts, FIELD: ""})


def entries(form: Form) -> h.Node:
    """The choice between betting and sitting out, and the stakes that go with it."""
    game, text = form.setup.game, form.inputs.words[FIELD]
    options = {"": tr("Keep betting")}
    if not game.required_bets:
        options[NO_STAKES] = tr("Sit out")
    if text and text not in options:
        options[text] = describe_stakes(game, stakes_of(form.inputs))
    return [
        len(options) > 1 and menu(form, FIELD, form.problems, options, text),
        (stake_entry(form, bet, form.problems) for bet in game.main_bets if not text),
    ]
