"""The fields of a betting system, which Evening and the scorecard share."""

from collections.abc import Mapping

import htpy as h

from pannine.play.house import BUY_IN
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR
from pannine.rules.normalise import loosely
from pannine.rules.systems import (
    FLAT,
    SYSTEMS,
    SystemPlay,
    bets_on_sides,
    parse_follow,
    parse_steps,
    parse_system,
    require_bankroll,
)
from pannine.web.lab.fields import Field, Inputs, WordField, blaming, money_field
from pannine.web.lab.form import Form
from pannine.web.lab.widgets import entry, menu

_OWN = {"win": translatable("Mine, on wins"), "loss": translatable("Mine, on losses")}
_USUAL_STEPS = "1,2,4"


def _read_system(text: str) -> str:
    return loosely(text) if loosely(text) in {"", *_OWN} else parse_system(text).key


FIELDS: dict[str, Field] = {
    "system": WordField(translatable("System"), _read_system),
    "steps": WordField(
        translatable("Stakes, in units"),
        lambda text: text.strip() and ",".join(map(str, parse_steps(text))),
    ),
    "unit": money_field(translatable("Unit")),
    "follow": WordField(translatable("Side"), parse_follow),
    "stop_win": money_field(translatable("Stop-win")),
    "stop_loss": money_field(translatable("Stop-loss")),
    "bankroll": money_field(translatable("Bankroll"), BUY_IN),
}


def system_play(inputs: Inputs) -> SystemPlay:
    """Flat, unless the fields name a system. Raises a `FieldError` if it cannot begin."""
    (scenario, numbers, words), game = inputs, inputs.scenario.game
    key, _, steps = (words["system"] or FLAT.key).partition(":")
    system = parse_system(
        f"{key}:{words['steps'] or steps or _USUAL_STEPS}" if key in _OWN else key
    )
    bet = game.bet.get(words["bet"], game.headline_bet)
    play = SystemPlay(
        scenario.game,
        system,
        bet.key,
        numbers["unit"] or bet.minimum,
        numbers["bankroll"],
        numbers["evening"],
        words["follow"],
        numbers["stop_win"],
        numbers["stop_loss"],
        scenario.setup.fee,
    )
    with blaming("bankroll"):
        require_bankroll(play.bankroll, play.least(bet.key))
    with blaming("unit"):
        play._replace(follow="").check()
    with blaming("follow"):
        play.check()
    return play


def entries(
    form: Form,
    problems: Mapping[str, str],
    bets: Mapping[str, str],
    bet: str = "",
    *,
    optional: bool = False,
) -> h.Node:
    """`bets` are those on offer. An `optional` system may give way to the table's own stakes."""
    words, game = form.inputs.words, form.setup.game
    key, _, steps = (words["system"] or ("" if optional else FLAT.key)).partition(":")
    options = {"": tr("Same stakes")} if optional else {}
    options |= {key: tr(system.name) for key, system in SYSTEMS.items()}
    options |= {key: tr(name) for key, name in _OWN.items()}
    chosen = game.bet.get(bet or words["bet"], game.headline_bet)
    sides = bets_on_sides(game).values()
    can_follow = chosen in sides and all(side.key in bets for side in sides)
    following = {
        "": tr("Stay on it"),
        "last": tr("Last winner"),
        "opposite": tr("Last loser"),
    }
    return [
        menu(form, "system", problems, options, key),
        key in _OWN and entry(form, "steps", problems, (steps or _USUAL_STEPS).replace(",", " ")),
        key
        and [
            menu(form, "bet", problems, bets, chosen.key),
            bool(can_follow or form.typed["follow"])
            and menu(form, "follow", problems, following, words["follow"]),
            entry(form, "unit", problems, str(chosen.minimum // DOLLAR)),
            entry(form, "stop_win", problems, tr("none")),
            entry(form, "stop_loss", problems, tr("none")),
        ],
        entry(form, "bankroll", problems),
    ]
